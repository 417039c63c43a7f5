//! How a game ends.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` is a draw, except that an [aborted](Reason::Aborted) game has no result at all.
    pub winner: Option<Seat>,
    /// Why the game ended.
    pub reason: Reason,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The loser is in check and has no legal move.
    Checkmate,
    /// The loser is not in check but has no legal move.
    Stalemate,
    /// The loser gave up.
    Surrender,
    /// The loser ran out of time.
    Timeout,
    /// The loser went away and did not return.
    Abandonment,
    /// The game was called off, with no result.
    Aborted,
    /// The players agreed to a draw.
    Agreement,
}
