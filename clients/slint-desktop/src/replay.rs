//! Walking through records, and trying moves in them.

use xiangqi_records::{GameResult, NodeId, Reading, Record};
use xiangqi_rules::xiangqi::{Move, Setup, Side, Square};

use crate::board::{Flight, Hand, Orientation, Scene};
use crate::line::{self, Line, Script};
use crate::message::Message;
use crate::ui::GameAction;
use crate::{models, ui};

/// Enough to show what kind of trouble a file has.
const WARNINGS_SHOWN: usize = 20;

pub(crate) struct Replay {
    /// Never empty.
    records: Vec<Record>,
    /// Each record's number in its file.
    numbers: Vec<usize>,
    warnings: Vec<String>,
    game: usize,
    /// The line in the move list, from the root to a leaf.
    nodes: Vec<NodeId>,
    /// `None` for a diagram that cannot be played from.
    line: Option<Line>,
    ply: usize,
    pub(crate) orientation: Orientation,
    hand: Hand,
    pub(crate) unsaved: bool,
    /// The player tried to leave with moves unsaved.
    pub(crate) asking: bool,
}

/// What the board should animate, or why nothing happened.
pub(crate) type Stepped = Result<Option<Flight>, Message>;

impl Replay {
    pub(crate) fn new(Reading { records, numbers, warnings }: Reading) -> Replay {
        let mut replay = Replay {
            records,
            numbers,
            warnings: warnings.iter().take(WARNINGS_SHOWN).map(ToString::to_string).collect(),
            game: 0,
            nodes: Vec::new(),
            line: None,
            ply: 0,
            orientation: Orientation { bottom: Side::Red },
            hand: Hand::default(),
            unsaved: false,
            asking: false,
        };
        replay.go_to(Record::ROOT);
        replay
    }

    pub(crate) fn records(&self) -> &[Record] {
        &self.records
    }

    pub(crate) fn record(&self) -> &Record {
        &self.records[self.game]
    }

    fn node(&self) -> NodeId {
        self.nodes[self.ply]
    }

    pub(crate) fn setup(&self) -> Setup {
        self.record().setup_at(self.node())
    }

    /// The moves that lead to the position on show.
    pub(crate) fn moves_so_far(&self) -> impl Iterator<Item = Move> {
        self.nodes[..=self.ply].iter().filter_map(|&node| self.record().played(node))
    }

    pub(crate) fn pick(&mut self, game: usize) {
        self.game = game.min(self.records.len() - 1);
        self.go_to(Record::ROOT);
    }

    /// Shows `node`, on the line that goes on from it by first choices.
    fn go_to(&mut self, node: NodeId) {
        let record = self.record();
        let mut nodes = [vec![Record::ROOT], record.path(node)].concat();
        let ply = nodes.len() - 1;
        nodes.extend(
            std::iter::successors(Some(node), |&node| record.children(node).first().copied()).skip(1),
        );
        let moves = nodes.iter().filter_map(|&node| record.played(node));
        self.line = record.position_at(Record::ROOT).map(|start| Line::new(start, moves));
        (self.nodes, self.ply, self.hand) = (nodes, ply, Hand::default());
    }

    fn flight_from(&self, ply: usize) -> Option<Flight> {
        self.line.as_ref()?.flight(ply, self.ply)
    }

    pub(crate) fn show_ply(&mut self, ply: usize) -> Stepped {
        let from = std::mem::replace(&mut self.ply, ply.min(self.nodes.len() - 1));
        (self.hand, self.asking) = (Hand::default(), false);
        Ok(self.flight_from(from))
    }

    pub(crate) fn act(&mut self, action: GameAction) -> Stepped {
        if action == GameAction::Flip {
            self.orientation.bottom = self.orientation.bottom.other();
        }
        self.show_ply(line::ply_after(action, self.ply).unwrap_or(self.ply))
    }

    pub(crate) fn follow(&mut self, variation: usize) -> Stepped {
        let Some(&child) = self.record().children(self.node()).get(variation) else { return Ok(None) };
        self.go_to(child);
        Ok(self.flight_from(self.ply - 1))
    }

    pub(crate) fn press(&mut self, square: Square) -> Stepped {
        let setup = self.setup();
        let movers = setup[square].is_some_and(|piece| piece.side == setup.turn);
        match self.hand.press(square, movers) {
            Some(path) => self.try_move(path),
            None if !movers && setup[square].is_some() => Err(Message::TurnOf(setup.turn)),
            None => Ok(None),
        }
    }

    pub(crate) fn release(&mut self, square: Option<Square>, dragged: bool) -> Stepped {
        self.hand.release(square, dragged).map_or(Ok(None), |path| self.try_move(path).map(|_| None))
    }

    fn try_move(&mut self, played: Move) -> Stepped {
        let line = self.line.as_ref().ok_or(Message::DiagramOnly)?;
        line.position(self.ply).check_move(played)?;
        let (parent, record) = (self.node(), &mut self.records[self.game]);
        let known = record.children(parent).len();
        let child = record.add_move(parent, played).map_err(|_| Message::DiagramOnly)?;
        self.unsaved |= record.children(parent).len() > known;
        self.go_to(child);
        Ok(self.flight_from(self.ply - 1))
    }

    pub(crate) fn scene(&self) -> Scene {
        match &self.line {
            Some(line) => Scene::of(
                line.position(self.ply),
                self.orientation,
                self.hand.holding,
                line.move_before(self.ply),
            ),
            None => Scene::diagram(self.record().start().clone(), self.orientation),
        }
    }

    /// The list of games. It is shown once, as a collection may be long.
    pub(crate) fn show_games(&self, shown: &ui::ReplayModel) {
        shown.set_games(slint::ModelRc::new(slint::VecModel::from_iter(
            self.records.iter().zip(&self.numbers).map(entry),
        )));
        shown.set_warnings(models::updated(shown.get_warnings(), self.warnings.iter().map(Into::into)));
        shown.set_autoplay(false);
    }

    pub(crate) fn show(&self, shown: &ui::ReplayModel, game: &ui::GameModel, script: Script) {
        let record = self.record();
        let starred = |(text, &parent): (String, &NodeId)| {
            if record.children(parent).len() > 1 { text + " *" } else { text }
        };
        let moves = self.line.iter().flat_map(|line| line.written(script)).zip(&self.nodes).map(starred);
        line::show_moves(game, record.start().turn, moves.collect(), self.ply);
        let (step_back, step_on) = (self.ply > 0, self.ply + 1 < self.nodes.len());
        game.set_allowed(ui::Allowed { step_back, step_on, ..Default::default() });
        game.set_shown_fen(self.setup().to_string().into());

        let choices =
            Some(record.children(self.node())).filter(|choices| choices.len() > 1).unwrap_or_default();
        let written = |&choice| {
            Some(script.write(self.line.as_ref()?.position(self.ply), record.played(choice)?).into())
        };
        shown.set_variations(models::updated(shown.get_variations(), choices.iter().filter_map(written)));
        let followed = choices.iter().position(|choice| Some(choice) == self.nodes.get(self.ply + 1));
        shown.set_variation(followed.map_or(0, models::int));
        shown.set_game(models::int(self.game));
        shown.set_shown(entry((record, &self.numbers[self.game])));
        shown.set_result(
            ending(record).filter(|_| record.main_line().last() == Some(self.node())).unwrap_or_default(),
        );
        shown.set_comment(record.comment(self.node()).trim().replace('\r', "").into());
        shown.set_unsaved(self.unsaved);
        shown.set_asking(self.asking && self.unsaved);
    }
}

/// How the game ended, in the form that a live game's result takes.
fn ending(record: &Record) -> Option<ui::Message> {
    let colour = match record.result {
        Some(GameResult::RedWins) => ui::Colour::Red,
        Some(GameResult::BlackWins) => ui::Colour::Black,
        Some(GameResult::Draw) | None => ui::Colour::None,
    };
    let key = format!("END_REASON_{}", record.reason?.name().to_uppercase());
    Some(ui::Message { key: key.into(), colour, ..Default::default() })
}

fn entry((record, &number): (&Record, &usize)) -> ui::CollectionEntry {
    let tag = |name| {
        record.tags.get(name).map_or("", String::as_str).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let result = match record.result {
        Some(GameResult::RedWins) => "1-0",
        Some(GameResult::BlackWins) => "0-1",
        Some(GameResult::Draw) => "½-½",
        None => "",
    };
    let details: Vec<_> =
        [result.to_owned(), tag("event"), tag("date")].into_iter().filter(|part| !part.is_empty()).collect();
    ui::CollectionEntry {
        number: models::int(number),
        title: tag("title").into(),
        red: tag("red").into(),
        black: tag("black").into(),
        detail: details.join(" · ").into(),
        plies: models::int(record.main_line().count()),
    }
}
