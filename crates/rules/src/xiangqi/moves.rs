//! A move, and a list of them that needs no allocation.

use std::fmt;

use arrayvec::ArrayVec;

use super::Square;

/// A piece going from one point to another, legally or not. It displays and parses as ICCS: `h2e2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it goes.
    pub to: Square,
}

impl Move {
    /// The same way back.
    pub(super) fn reversed(self) -> Move {
        Move { from: self.to, to: self.from }
    }

    /// How many files and ranks the piece travels, with the signs of the board's coordinates.
    pub(super) fn displacement(self) -> (i8, i8) {
        (self.to.file() as i8 - self.from.file() as i8, self.to.rank() as i8 - self.from.rank() as i8)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The moves of one position, on the stack.
///
/// A full set has at most 119: 17 for each rook and cannon, 8 for each horse, 4 for the king and for each
/// advisor and elephant, and 3 for each pawn.
pub type MoveList = ArrayVec<Move, 120>;
