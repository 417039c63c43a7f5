//! An arrangement of pieces that nobody has checked.

use std::ops::{Index, IndexMut};

use super::{Piece, Role, Side, Square};

/// Any arrangement of pieces, possible or not: a diagram, or a board being edited.
///
/// Index it by [`Square`] to read or place a piece. It displays and parses as a FEN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    board: [Option<Piece>; Square::COUNT],
    /// Who is to move.
    pub turn: Side,
    /// Plies since the last capture. Pawn moves do not reset it.
    pub quiet_plies: u32,
    /// The number of the move, which starts at 1 and rises after Black's.
    pub move_number: u32,
}

impl Setup {
    /// An empty board, with Red to move.
    pub const fn empty() -> Setup {
        Setup { board: [None; Square::COUNT], turn: Side::Red, quiet_plies: 0, move_number: 1 }
    }

    /// The standard starting position.
    pub fn start() -> Setup {
        let mut setup = Setup::empty();
        for square in Square::all() {
            let side = if square.in_half_of(Side::Red) { Side::Red } else { Side::Black };
            let files_from_centre = square.file().abs_diff(Square::FILES / 2);
            let role = match (square.rank_for(side), files_from_centre) {
                (0, 0) => Role::King,
                (0, 1) => Role::Advisor,
                (0, 2) => Role::Elephant,
                (0, 3) => Role::Horse,
                (0, 4) => Role::Rook,
                (2, 3) => Role::Cannon,
                (3, 0 | 2 | 4) => Role::Pawn,
                _ => continue,
            };
            setup[square] = Some(Piece { side, role });
        }
        setup
    }

    /// Every piece on the board, file by file.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self[square]?)))
    }
}

impl Index<Square> for Setup {
    type Output = Option<Piece>;

    fn index(&self, square: Square) -> &Option<Piece> {
        &self.board[square.index()]
    }
}

impl IndexMut<Square> for Setup {
    fn index_mut(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.board[square.index()]
    }
}
