//! The xiangqi board, and the hand that carries its pieces.

use xiangqi_rules::xiangqi::{Game, Move, Piece, Position, Setup, Square};
use xiangqi_rules::{GameKind, Seat};

use super::{Orientation, Touch};
use crate::{models, ui};

impl Orientation {
    const LAST_POINT: i32 = Square::COUNT as i32 - 1;

    /// Points count row by row from the top left. Counting backwards turns the board; it does not mirror it.
    fn point(self, square: Square) -> i32 {
        let from_reds_side = i32::from((Square::RANKS - 1 - square.rank()) * Square::FILES + square.file());
        if self.bottom == Seat::First { from_reds_side } else { Self::LAST_POINT - from_reds_side }
    }

    pub(super) fn path(self, path: Move) -> (i32, i32) {
        (self.point(path.from), self.point(path.to))
    }

    pub(crate) fn square(self, point: i32) -> Option<Square> {
        Square::all().find(|&square| self.point(square) == point)
    }
}

pub(crate) struct Scene {
    pub(crate) pieces: Setup,
    pub(crate) orientation: Orientation,
    pub(crate) selected: Option<Square>,
    pub(crate) targets: Vec<Square>,
    pub(crate) last_move: Option<Move>,
    pub(crate) check: Option<Square>,
    /// The pieces that a ruling names.
    pub(crate) ruled: Vec<Square>,
}

impl Scene {
    pub(crate) fn diagram(pieces: Setup, orientation: Orientation) -> Scene {
        Scene {
            pieces,
            orientation,
            selected: None,
            targets: Vec::new(),
            last_move: None,
            check: None,
            ruled: Vec::new(),
        }
    }

    /// With the targets of the piece that is `held`.
    pub(super) fn of(game: &Game, orientation: Orientation, held: Option<Square>) -> Scene {
        let position = game.position();
        let moves = position.legal_moves().into_iter().filter(|legal| Some(legal.from) == held);
        Scene {
            selected: held,
            targets: moves.map(|legal| legal.to).collect(),
            last_move: game.history().last().map(|ply| ply.played),
            check: position.in_check().then(|| position.king(position.turn())),
            ..Scene::diagram(position.to_setup(), orientation)
        }
    }

    pub(crate) fn show(&self, board: &ui::BoardModel) {
        let mut squares: Vec<_> = Square::all().collect();
        squares.sort_by_key(|&square| self.orientation.point(square));
        let points = squares.into_iter().map(|square| ui::BoardPoint {
            name: square.to_string().into(),
            piece: models::piece(self.pieces[square]),
            selected: self.selected == Some(square),
            target: self.targets.contains(&square),
            last_move: self.last_move.is_some_and(|last| last.from == square || last.to == square),
            check: self.check == Some(square),
            ruled: self.ruled.contains(&square),
            ..Default::default()
        });
        board.set_points(models::updated(board.get_points(), points));
        board.set_rules(models::rules(GameKind::Xiangqi));
        board.set_flipped(self.orientation.bottom == Seat::Second);
    }
}

/// A piece on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flight {
    path: Move,
    piece: Option<Piece>,
    captured: Option<Piece>,
}

impl Flight {
    pub(super) fn of(before: &Position, path: Move) -> Flight {
        Flight { path, piece: before.piece_at(path.from), captured: before.piece_at(path.to) }
    }

    /// From its target to its target, so that only a capture is seen.
    pub(super) fn arrived(self) -> Flight {
        Flight { path: Move { from: self.path.to, ..self.path }, ..self }
    }

    pub(super) fn reversed(self) -> Flight {
        Flight { path: Move { from: self.path.to, to: self.path.from }, captured: None, ..self }
    }

    pub(super) fn captures(self) -> bool {
        self.captured.is_some()
    }

    pub(super) fn view(self, orientation: Orientation) -> ui::Flight {
        let (from, to) = orientation.path(self.path);
        let (piece, captured) = (models::piece(self.piece), models::piece(self.captured));
        ui::Flight { from, to, piece, captured, ..Default::default() }
    }
}

/// Turns presses and releases into moves, for click-click and for dragging alike.
#[derive(Debug, Default)]
pub(crate) struct Hand {
    pub(crate) holding: Option<Square>,
    /// The held piece was pressed again, so a release without a drag puts it down.
    pressed_again: bool,
}

impl Hand {
    pub(super) fn touch(&mut self, pieces: &Setup, square: Square, movable: impl Fn(Seat) -> bool) -> Touch {
        let can_pick_up = pieces[square].is_some_and(|piece| movable(piece.side.into()));
        match self.press(square, can_pick_up) {
            Some(path) => Touch::Move(xiangqi_rules::Move::Xiangqi(path)),
            None if !can_pick_up && pieces[square].is_some() => Touch::Forbidden,
            None => Touch::Nothing,
        }
    }

    /// Lets go of a piece that has been taken, or may no longer be moved.
    pub(crate) fn follow(&mut self, game: &xiangqi_rules::Game, movable: impl Fn(Seat) -> bool) {
        let held = |square| game.as_xiangqi()?.position().piece_at(square);
        self.holding =
            self.holding.filter(|&square| held(square).is_some_and(|piece| movable(piece.side.into())));
    }

    pub(crate) fn press(&mut self, square: Square, can_pick_up: bool) -> Option<Move> {
        self.pressed_again = self.holding == Some(square);
        if can_pick_up || self.pressed_again {
            self.holding = Some(square);
            return None;
        }
        self.holding.take().map(|from| Move { from, to: square })
    }

    pub(crate) fn release(&mut self, square: Option<Square>, dragged: bool) -> Option<Move> {
        let path = self.holding.zip(square).filter(|_| dragged).map(|(from, to)| Move { from, to });
        if dragged || self.pressed_again {
            *self = Hand::default();
        }
        path
    }
}
