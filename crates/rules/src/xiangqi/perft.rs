//! Counting the move tree, to test and time the generator.

use super::Position;

/// The number of legal move sequences of exactly `depth` plies from `position`.
///
/// It uses one thread and no hash table, and counts the last ply's moves without playing them. Time grows
/// exponentially with `depth` and the stack linearly, so bound a depth that comes from outside.
///
/// ```
/// use xiangqi_rules::xiangqi::{Position, perft};
///
/// assert_eq!(perft(&Position::start(), 2), 1920);
/// ```
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves().into(),
        _ => {
            let subtree = |&played| {
                let mut next = position.clone();
                next.play_unchecked(played);
                perft(&next, depth - 1)
            };
            position.legal_moves().iter().map(subtree).sum()
        }
    }
}
