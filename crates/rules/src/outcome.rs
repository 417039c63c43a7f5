//! How a game ends.

use serde::{Deserialize, Serialize};

use crate::{Colour, GameKind, Seat};

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` is a draw, except that an [aborted](Reason::Aborted) game has no result at all.
    pub winner: Option<Seat>,
    /// Why the game ended.
    pub reason: Reason,
}

impl Outcome {
    /// A loss for `loser`.
    pub const fn loss(loser: Seat, reason: Reason) -> Outcome {
        Outcome { winner: Some(loser.other()), reason }
    }

    /// A game that was called off.
    pub const ABORTED: Outcome = Outcome { winner: None, reason: Reason::Aborted };

    /// The result as scripts read it, such as `red_wins` or `draw`. `None` for an aborted game.
    pub fn result_name(self, kind: GameKind) -> Option<&'static str> {
        match self.winner.map(|seat| kind.colour(seat)) {
            Some(Colour::Red) => Some("red_wins"),
            Some(Colour::Black) => Some("black_wins"),
            Some(Colour::White) => Some("white_wins"),
            None => (self.reason != Reason::Aborted).then_some("draw"),
        }
    }

    /// Who won and why, in an English sentence.
    pub fn describe(self, kind: GameKind) -> String {
        let Some(seat) = self.winner else {
            return match self.reason {
                Reason::Aborted => "The game was aborted.".to_owned(),
                reason => format!("Draw by {}.", reason.name()),
            };
        };
        let (winner, loser) = (kind.colour(seat), kind.colour(seat.other()));
        match self.reason {
            Reason::Stalemate => format!("{winner} wins: {loser} has no legal move."),
            Reason::Surrender => format!("{winner} wins: {loser} surrendered."),
            Reason::Timeout => format!("{winner} wins: {loser} ran out of time."),
            Reason::Abandonment => format!("{winner} wins: {loser} abandoned the game."),
            reason => format!("{winner} wins by {}.", reason.name()),
        }
    }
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

impl Reason {
    /// The reason as scripts read it, such as `checkmate`.
    pub const fn name(self) -> &'static str {
        match self {
            Reason::Checkmate => "checkmate",
            Reason::Stalemate => "stalemate",
            Reason::Surrender => "surrender",
            Reason::Timeout => "timeout",
            Reason::Abandonment => "abandonment",
            Reason::Aborted => "aborted",
            Reason::Agreement => "agreement",
        }
    }
}
