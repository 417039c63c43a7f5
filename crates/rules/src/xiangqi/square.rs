//! The points of the board.

use std::fmt;

use super::Side;

/// One of the 90 points. Files `a` to `i` run from Red's left, and ranks `0` to `9` from Red's back rank.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The width of the board.
    pub const FILES: u8 = 9;
    /// The height of the board.
    pub const RANKS: u8 = 10;
    /// The number of points.
    pub const COUNT: usize = 90;

    /// The point on a file and a rank, both counted from 0, if there is one.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < Self::FILES && rank < Self::RANKS { Some(Square(file * Self::RANKS + rank)) } else { None }
    }

    /// Every point, file by file.
    pub fn all() -> impl Iterator<Item = Square> {
        (0..Self::COUNT).map(Square::from_index)
    }

    /// The file, 0 for `a`.
    pub const fn file(self) -> u8 {
        self.0 / Self::RANKS
    }

    /// The rank, 0 for Red's back rank.
    pub const fn rank(self) -> u8 {
        self.0 % Self::RANKS
    }

    /// A number below [`COUNT`](Self::COUNT), for tables: ten times the file, plus the rank.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The point so many files and ranks away, if it is on the board.
    pub(crate) const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        Square::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The rank counted from `side`'s own back rank.
    #[inline]
    pub const fn rank_for(self, side: Side) -> u8 {
        match side {
            Side::Red => self.rank(),
            Side::Black => Self::RANKS - 1 - self.rank(),
        }
    }

    /// Whether the point is on `side`'s own side of the river.
    #[inline]
    pub const fn in_half_of(self, side: Side) -> bool {
        self.rank_for(side) < Self::RANKS / 2
    }

    /// Whether the point is one of the nine in `side`'s palace.
    #[inline]
    pub const fn in_palace_of(self, side: Side) -> bool {
        matches!((self.file(), self.rank_for(side)), (3..=5, 0..=2))
    }

    #[inline]
    pub(super) const fn from_index(index: usize) -> Square {
        debug_assert!(index < Self::COUNT);
        Square(index as u8)
    }

    /// Reads a file letter, in either case, and a rank digit.
    pub(super) fn from_chars(file: char, rank: char) -> Option<Square> {
        let file = u8::try_from(file.to_ascii_lowercase()).ok()?.checked_sub(b'a')?;
        Square::new(file, rank.to_digit(10)? as u8)
    }

    /// The points strictly between two that share a file or a rank, nearest to `self` first.
    pub(super) fn path_to(self, end: Square) -> impl Iterator<Item = Square> {
        let files = end.file().cmp(&self.file()) as i8;
        let ranks = end.rank().cmp(&self.rank()) as i8;
        std::iter::successors(self.offset(files, ranks), move |square| square.offset(files, ranks))
            .take_while(move |&square| square != end)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
