//! The position editor.

use xiangqi_rules::Seat;
use xiangqi_rules::xiangqi::{Move, Piece, Role, Setup, Side, Square};

use crate::board::xiangqi::Scene;
use crate::board::{self, Hand, Orientation};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tool {
    Move,
    Erase,
    Place(Piece),
}

pub(crate) struct Editor {
    setup: Setup,
    pub(crate) hand: Hand,
    /// The FEN as it was typed, while that has not been overtaken by a change on the board.
    typed: Option<String>,
}

impl Editor {
    pub(crate) const ORIENTATION: Orientation = Orientation { bottom: Seat::First };

    pub(crate) fn new(mut setup: Setup) -> Editor {
        (setup.quiet_plies, setup.move_number) = (0, 1);
        Editor { setup, hand: Hand::default(), typed: None }
    }

    pub(crate) fn kings_only() -> Editor {
        let mut setup = Setup::empty();
        // On different files, so that they do not face each other.
        for (side, file, rank) in [(Side::Red, 4, 0), (Side::Black, 3, 9)] {
            if let Some(square) = Square::new(file, rank) {
                setup[square] = Some(Piece { side, role: Role::King });
            }
        }
        Editor::new(setup)
    }

    pub(crate) fn press(&mut self, square: Square, tool: Tool) {
        match tool {
            Tool::Move => {
                let can_pick_up = self.hand.holding.is_none() && self.setup[square].is_some();
                if let Some(path) = self.hand.press(square, can_pick_up) {
                    self.shift(path);
                }
            }
            Tool::Place(piece) if self.setup[square] != Some(piece) => {
                if piece.role == Role::King
                    && let Some((old, _)) = self.setup.clone().pieces().find(|&(_, other)| other == piece)
                {
                    self.put(old, None);
                }
                self.put(square, Some(piece));
            }
            Tool::Place(_) | Tool::Erase => self.put(square, None),
        }
    }

    /// A piece that is dragged off the board is removed.
    pub(crate) fn release(&mut self, square: Option<Square>, dragged: bool) {
        match (self.hand.holding, self.hand.release(square, dragged)) {
            (_, Some(path)) => self.shift(path),
            (Some(held), None) if dragged => self.put(held, None),
            _ => {}
        }
    }

    pub(crate) fn set_turn(&mut self, turn: Side) {
        (self.setup.turn, self.typed) = (turn, None);
    }

    pub(crate) fn type_fen(&mut self, text: &str) {
        if let Ok(setup) = text.parse() {
            (self.setup, self.hand) = (setup, Hand::default());
        }
        self.typed = Some(text.to_owned());
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn turn(&self) -> Side {
        self.setup.turn
    }

    pub(crate) fn fen(&self) -> String {
        self.typed.clone().unwrap_or_else(|| self.setup.to_string())
    }

    pub(crate) fn scene(&self) -> board::Scene {
        Scene { selected: self.hand.holding, ..Scene::diagram(self.setup.clone(), Self::ORIENTATION) }.into()
    }

    fn shift(&mut self, path: Move) {
        let piece = self.setup[path.from].take();
        self.put(path.to, piece);
    }

    fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.setup[square] = piece;
        (self.hand, self.typed) = (Hand::default(), None);
    }
}
