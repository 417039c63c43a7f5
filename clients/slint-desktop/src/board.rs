//! What the board shows, and how its points are numbered on the screen.

use xiangqi_rules::xiangqi::{Move, Piece, Setup, Side, Square};

use crate::{models, ui};

/// Which way up the board is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orientation {
    pub(crate) bottom: Side,
}

impl Orientation {
    const LAST_POINT: i32 = Square::COUNT as i32 - 1;

    /// Points count row by row from the top left. Counting backwards turns the board; it does not mirror it.
    fn point(self, square: Square) -> i32 {
        let from_reds_side = i32::from((Square::RANKS - 1 - square.rank()) * Square::FILES + square.file());
        if self.bottom == Side::Red { from_reds_side } else { Self::LAST_POINT - from_reds_side }
    }

    pub(crate) fn square(self, point: i32) -> Option<Square> {
        Square::all().find(|&square| self.point(square) == point)
    }
}

/// A move that an engine suggests.
pub(crate) struct Arrow {
    pub(crate) path: xiangqi_rules::Move,
    pub(crate) kind: ui::ArrowKind,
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
    pub(crate) arrows: Vec<Arrow>,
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
            arrows: Vec::new(),
        }
    }

    pub(crate) fn with_arrow(mut self, arrow: Option<Arrow>) -> Scene {
        self.arrows.extend(arrow);
        self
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
        });
        board.set_points(models::updated(board.get_points(), points));
        let arrows = self.arrows.iter().map(|&Arrow { path: xiangqi_rules::Move::Xiangqi(path), kind }| {
            ui::Arrow { from: self.orientation.point(path.from), to: self.orientation.point(path.to), kind }
        });
        board.set_arrows(models::updated(board.get_arrows(), arrows));
        board.set_flipped(self.orientation.bottom == Side::Black);
    }
}

/// A piece on its way. One that was dragged has already arrived, and flies from its target to its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flight {
    pub(crate) path: Move,
    pub(crate) piece: Option<Piece>,
    pub(crate) captured: Option<Piece>,
}

impl Flight {
    pub(crate) fn start(self, board: &ui::BoardModel, orientation: Orientation) {
        board.set_flight(ui::Flight {
            serial: board.get_flight().serial + 1,
            from: orientation.point(self.path.from),
            to: orientation.point(self.path.to),
            piece: models::piece(self.piece),
            captured: models::piece(self.captured),
        });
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
