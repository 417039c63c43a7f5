//! What a search has found.

use std::time::Duration;

use xiangqi_rules::Move;

use crate::Score;

/// The result of a search, or of its deepest round so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The move to play.
    pub best: Move,
    /// The play that is expected, beginning with `best`.
    pub line: Vec<Move>,
    /// For the side to move. Our engine always gives one.
    pub score: Option<Score>,
    /// In plies.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}
