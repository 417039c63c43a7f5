//! What a search has found.

use std::time::Duration;

use xiangqi_rules::Move;

use crate::Score;
use crate::meter::Meter;
use crate::value::{self, Value};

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

impl Report {
    /// The news from a `round` of deepening, which counts as a depth only if it ran to its end.
    pub(crate) fn of(line: Vec<Move>, value: Value, round: u32, meter: &Meter<'_>) -> Option<Report> {
        Some(Report {
            best: *line.first()?,
            score: Some(value::to_score(value, line.len())),
            line,
            depth: round - u32::from(meter.is_spent()),
            nodes: meter.nodes(),
            elapsed: meter.elapsed(),
        })
    }
}
