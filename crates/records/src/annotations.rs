//! What an annotator adds to a move or a position, apart from its comment.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use xiangqi_rules::gomoku::Point;

use crate::Nag;

/// A shape that marks a point of a gomoku board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// SGF's `CR`.
    Circle,
    /// SGF's `MA`.
    Cross,
    /// SGF's `SQ`.
    Square,
    /// SGF's `TR`.
    Triangle,
    /// SGF's `SL`, whose look is left to the viewer.
    Selected,
}

/// The annotations of one node. Only gomoku has marks on the board, and all of them are within its size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotations {
    /// Judgements of the move and of the position after it.
    pub nags: BTreeSet<Nag>,
    /// A short name for the node, which may be empty.
    pub name: String,
    /// Shapes on points.
    pub shapes: BTreeMap<Point, Shape>,
    /// Text on points.
    pub labels: BTreeMap<Point, String>,
    /// Each from its tail to its head, which is another point.
    pub arrows: BTreeSet<(Point, Point)>,
    /// Each between two different points.
    pub lines: BTreeSet<(Point, Point)>,
    /// SGF can stress that a position is even or unclear, and no NAG says that.
    pub(crate) emphasized: bool,
    /// SGF properties that mean nothing here, such as a clock reading: each name, and its values as the file has
    /// them, with their brackets and escapes.
    pub(crate) sgf: BTreeMap<String, String>,
}

impl Annotations {
    pub(crate) const NONE: Annotations = Annotations {
        nags: BTreeSet::new(),
        name: String::new(),
        shapes: BTreeMap::new(),
        labels: BTreeMap::new(),
        arrows: BTreeSet::new(),
        lines: BTreeSet::new(),
        emphasized: false,
        sgf: BTreeMap::new(),
    };

    /// Whether there is nothing at all.
    pub fn is_empty(&self) -> bool {
        *self == Annotations::NONE
    }

    /// The NAGs as they are shown after a move, such as `!? +=`, or ` +=` alone.
    pub fn after_move(&self) -> String {
        let spaced = |(index, nag): (usize, &Nag)| {
            if index == 0 && nag.is_suffix() { nag.to_string() } else { format!(" {nag}") }
        };
        self.nags.iter().enumerate().map(spaced).collect()
    }

    pub(crate) fn has_board_marks(&self) -> bool {
        !(self.shapes.is_empty() && self.labels.is_empty() && self.arrows.is_empty() && self.lines.is_empty())
    }
}
