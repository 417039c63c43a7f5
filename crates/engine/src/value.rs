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
