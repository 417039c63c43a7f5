//! What a room can choose: the size of the board, and whether a longer row wins.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Point;

/// The rules of one game. The default is five or more in a row on 19 by 19.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rules {
    /// The board.
    pub size: Size,
    /// Six or more in a row do not win.
    pub exact_five: bool,
}

/// The number of lines each way, from 9 to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Size(u8);

/// A number or a text that is not a board's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A gomoku board has from {} to {} lines each way.", Size::SMALLEST, Size::LARGEST)]
pub struct SizeError;

impl Size {
    /// 9 by 9.
    pub const SMALLEST: Size = Size(9);
    /// 20 by 20.
    pub const LARGEST: Size = Size(20);

    /// The board with so many lines each way, if that is allowed.
    pub const fn new(lines: u8) -> Option<Size> {
        if Size::SMALLEST.0 <= lines && lines <= Size::LARGEST.0 { Some(Size(lines)) } else { None }
    }

    /// The number of lines each way.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// Whether `point` is on this board.
    pub const fn contains(self, point: Point) -> bool {
        point.column() < self.0 && point.row() < self.0
    }

    /// Every point, column by column.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.0).flat_map(move |column| (0..self.0).map(move |row| Point::at(column, row)))
    }

    /// The middle point, or the one above and to the right of the middle.
    pub const fn centre(self) -> Point {
        Point::at(self.0 / 2, self.0 / 2)
    }

    /// The points that a board marks with a dot.
    pub fn star_points(self) -> Vec<Point> {
        let near = if self.0 < 13 { 2 } else { 3 };
        let (middle, far) = (self.0 / 2, self.0 - 1 - near);
        let mut stars = vec![(near, near), (near, far), (far, near), (far, far)];
        if self.0 % 2 == 1 {
            stars.push((middle, middle));
            if self.0 >= 17 {
                stars.extend([(near, middle), (far, middle), (middle, near), (middle, far)]);
            }
        }
        stars.into_iter().map(|(column, row)| Point::at(column, row)).collect()
    }
}

impl Default for Size {
    fn default() -> Size {
        Size(19)
    }
}

impl TryFrom<u8> for Size {
    type Error = SizeError;

    fn try_from(lines: u8) -> Result<Size, SizeError> {
        Size::new(lines).ok_or(SizeError)
    }
}

impl From<Size> for u8 {
    fn from(size: Size) -> u8 {
        size.0
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        text.trim().parse().ok().and_then(Size::new).ok_or(SizeError)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
