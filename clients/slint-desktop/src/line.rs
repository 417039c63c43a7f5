//! A sequence of moves with the positions between them, as a live game or a record shows it.

use xiangqi_engine::Severity;
use xiangqi_rules::xiangqi::{Move, Position, Side, Square};
use xiangqi_rules::{Game, Notation};

use crate::board::{Flight, Orientation, Scene};
use crate::language::Language;
use crate::{models, ui};

/// How moves are written for this player.
#[derive(Clone, Copy)]
pub(crate) struct Script {
    pub(crate) notation: Notation,
    pub(crate) language: Language,
}

impl Script {
    pub(crate) fn write(self, before: &Position, played: Move) -> String {
        self.language.spell(&before.write_move(played, self.notation))
    }

    /// At most the first `length` of some moves that would follow in `game`.
    pub(crate) fn write_line(self, game: &Game, line: &[xiangqi_rules::Move], length: usize) -> String {
        self.language.spell(&game.write_line(&line[..length.min(line.len())], self.notation).join("  "))
    }
}

pub(crate) struct Line {
    moves: Vec<Move>,
    /// One more than there are moves.
    positions: Vec<Position>,
}

impl Line {
    /// The moves have been judged already, by the service or by a record's reader.
    pub(crate) fn new(start: Position, moves: impl IntoIterator<Item = Move>) -> Line {
        let mut line = Line { moves: Vec::new(), positions: vec![start] };
        for played in moves {
            let mut next = line.latest().clone();
            next.play_unchecked(played);
            line.moves.push(played);
            line.positions.push(next);
        }
        line
    }

    pub(crate) fn plies(&self) -> usize {
        self.moves.len()
    }

    pub(crate) fn position(&self, ply: usize) -> &Position {
        &self.positions[ply.min(self.plies())]
    }

    pub(crate) fn latest(&self) -> &Position {
        self.position(self.plies())
    }

    pub(crate) fn move_before(&self, ply: usize) -> Option<Move> {
        self.moves.get(ply.checked_sub(1)?).copied()
    }

    pub(crate) fn written(&self, script: Script) -> impl Iterator<Item = String> {
        self.positions.iter().zip(&self.moves).map(move |(before, &played)| script.write(before, played))
    }

    /// The animation for a single step, forwards or back.
    pub(crate) fn flight(&self, from: usize, to: usize) -> Option<Flight> {
        let played = self.move_before(from.max(to)).filter(|_| from.abs_diff(to) == 1)?;
        let before = self.position(from.min(to));
        let path = if to > from { played } else { Move { from: played.to, to: played.from } };
        let captured = before.piece_at(played.to).filter(|_| to > from);
        Some(Flight { path, piece: before.piece_at(played.from), captured })
    }
}

/// A move as the list shows it.
pub(crate) fn listed(text: String, mistake: Option<Severity>) -> ui::ListedMove {
    ui::ListedMove {
        text: text.into(),
        mark: mistake.map_or("", |severity| severity.mark()).into(),
        severity: mistake.map(models::severity).unwrap_or_default(),
    }
}

/// Fills the move list. `first` is the side that makes the first move.
pub(crate) fn show_moves(game: &ui::GameModel, first: Side, moves: Vec<ui::ListedMove>, shown_ply: usize) {
    // When Black moves first, the first row has a gap where Red's move would be.
    let gap = usize::from(first == Side::Black && !moves.is_empty());
    let cells: Vec<_> = std::iter::repeat_n(ui::ListedMove::default(), gap).chain(moves).collect();
    let rows = (0..).zip(cells.chunks(2)).map(|(row, pair)| ui::MoveRow {
        number: row + 1,
        red: pair[0].clone(),
        black: pair.get(1).cloned().unwrap_or_default(),
        red_ply: 2 * row + 1 - models::int(gap),
    });
    game.set_moves(models::updated(game.get_moves(), rows));
    game.set_shown_ply(models::int(shown_ply));
    game.set_shown_row(models::int((shown_ply + gap).saturating_sub(1) / 2));
}

impl Scene {
    /// A position that is being played, with the targets of the piece that is `held`.
    pub(crate) fn of(
        position: &Position,
        orientation: Orientation,
        held: Option<Square>,
        last_move: Option<Move>,
    ) -> Scene {
        let moves = position.legal_moves().into_iter().filter(|legal| Some(legal.from) == held);
        Scene {
            selected: held,
            targets: moves.map(|legal| legal.to).collect(),
            last_move,
            check: position.in_check().then(|| position.king(position.turn())),
            ..Scene::diagram(position.to_setup(), orientation)
        }
    }
}

/// Where a stepping button leads from `ply`, which may be beyond the end. `None` for any other action.
pub(crate) fn ply_after(action: ui::GameAction, ply: usize) -> Option<usize> {
    match action {
        ui::GameAction::First => Some(0),
        ui::GameAction::Previous => Some(ply.saturating_sub(1)),
        ui::GameAction::Next => Some(ply + 1),
        ui::GameAction::Last => Some(usize::MAX),
        _ => None,
    }
}
