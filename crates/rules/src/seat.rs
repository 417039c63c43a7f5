//! The two places at a board, whatever the game calls them.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two players, named by who moves first from the standard start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    /// Red in xiangqi.
    First,
    /// Black in xiangqi.
    Second,
}

impl Seat {
    /// Both seats, in playing order.
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    /// The opponent's seat.
    pub const fn other(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }
}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BySeat<T> {
    /// The value for [`Seat::First`].
    pub first: T,
    /// The value for [`Seat::Second`].
    pub second: T,
}

impl<T> BySeat<T> {
    /// Asks `value` for each seat, in playing order.
    pub fn from_fn(mut value: impl FnMut(Seat) -> T) -> Self {
        BySeat { first: value(Seat::First), second: value(Seat::Second) }
    }

    /// Both values, in playing order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        [&self.first, &self.second].into_iter()
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        match seat {
            Seat::First => &self.first,
            Seat::Second => &self.second,
        }
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        match seat {
            Seat::First => &mut self.first,
            Seat::Second => &mut self.second,
        }
    }
}
