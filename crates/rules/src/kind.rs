//! Which game is played, and what it calls its sides and its rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Rulebook, Seat, gomoku};

/// A game that this crate can referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameKind {
    /// Chinese chess.
    Xiangqi,
    /// Five in a row.
    Gomoku(gomoku::Rules),
}

impl GameKind {
    /// The game as scripts read it: `xiangqi` or `gomoku`.
    pub const fn name(self) -> &'static str {
        match self {
            GameKind::Xiangqi => "xiangqi",
            GameKind::Gomoku(_) => "gomoku",
        }
    }

    /// The colour that `seat` plays.
    pub const fn colour(self, seat: Seat) -> Colour {
        match (self, seat) {
            (GameKind::Xiangqi, Seat::First) => Colour::Red,
            (GameKind::Xiangqi, Seat::Second) => Colour::Black,
            (GameKind::Gomoku(_), Seat::First) => Colour::Black,
            (GameKind::Gomoku(_), Seat::Second) => Colour::White,
        }
    }

    /// The seat that plays `colour`, if this game has that colour.
    pub fn seat(self, colour: Colour) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.colour(seat) == colour)
    }

    /// The rules that it is played by, unless others are chosen.
    pub const fn usual_rulebook(self) -> Rulebook {
        match self {
            GameKind::Xiangqi => Rulebook::Wxf,
            GameKind::Gomoku(gomoku::Rules { exact_five: false, .. }) => Rulebook::Freestyle,
            GameKind::Gomoku(gomoku::Rules { exact_five: true, .. }) => Rulebook::Standard,
        }
    }
}

/// What people call a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    /// The red pieces.
    Red,
    /// The black pieces.
    Black,
    /// The white pieces.
    White,
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Colour::Red => "Red",
            Colour::Black => "Black",
            Colour::White => "White",
        })
    }
}
