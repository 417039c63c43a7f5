//! Which game is played, and what it calls its sides and its rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Seat, gomoku};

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

    /// The rules by which new games are judged.
    pub fn rule_set(self) -> RuleSet {
        match self {
            GameKind::Xiangqi => RuleSet { name: "wxf".to_owned(), version: 2 },
            GameKind::Gomoku(rules) => RuleSet {
                name: if rules.exact_five { "standard" } else { "freestyle" }.to_owned(),
                version: 1,
            },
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

/// The rules that a game was judged by, stored with it because rule code changes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RuleSet {
    /// The rulebook, such as `wxf`.
    pub name: String,
    /// Rises whenever the same moves could be ruled on differently.
    pub version: u32,
}
