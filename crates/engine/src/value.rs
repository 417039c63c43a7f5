//! A score as the search holds it: one number that orders leads and forced ends together.

use crate::Score;

/// Centipawns for the side to move, or near [`WIN`] for a forced end.
pub(crate) type Value = i32;

/// No line is searched further than this many plies.
pub(crate) const MAX_PLY: usize = 120;

pub(crate) const DRAW: Value = 0;
/// Every evaluation is nearer to zero than this.
pub(crate) const DECISIVE: Value = 20_000;
/// A win by a ruling on repetition. It depends on the way to the position, so it is kept apart from mates.
pub(crate) const RULING: Value = 25_000;
/// A win at the root. Each ply that it takes makes it one less.
pub(crate) const WIN: Value = 30_000;
pub(crate) const INFINITE: Value = WIN + 1;

pub(crate) fn loss_at(ply: usize) -> Value {
    ply as Value - WIN
}

pub(crate) fn is_decisive(value: Value) -> bool {
    value.abs() >= DECISIVE
}

pub(crate) fn is_mate(value: Value) -> bool {
    value.abs() > RULING
}

/// A ruling comes at the end of the best line, which is `line_plies` long.
pub(crate) fn to_score(value: Value, line_plies: usize) -> Score {
    let plies = if is_mate(value) { (WIN - value.abs()).unsigned_abs() } else { line_plies as u32 };
    match value {
        DECISIVE.. => Score::WinIn(plies),
        _ if is_decisive(value) => Score::LossIn(plies),
        _ => Score::Centipawns(value),
    }
}

/// The values between which a search has to be exact.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) alpha: Value,
    pub(crate) beta: Value,
}

impl Window {
    pub(crate) const FULL: Window = Window { alpha: -INFINITE, beta: INFINITE };

    /// Asks only whether the value is above `alpha`.
    pub(crate) fn above(alpha: Value) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    pub(crate) fn for_opponent(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether the node may lie on the best line.
    pub(crate) fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// A move to consider at the root. `M` is a move of the game.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<M> {
    pub(crate) played: M,
    /// Added to its value, unless the search finds a forced end.
    pub(crate) liking: Value,
}

impl<M> Candidate<M> {
    pub(crate) fn appeal(&self, value: Value) -> Value {
        if is_decisive(value) { value } else { value + self.liking }
    }

    /// The values at which its appeal falls within `appeals`.
    pub(crate) fn window(&self, appeals: Window) -> Window {
        let unliked = |bound: Value| if is_decisive(bound) { bound } else { bound - self.liking };
        Window { alpha: unliked(appeals.alpha), beta: unliked(appeals.beta) }
    }
}
