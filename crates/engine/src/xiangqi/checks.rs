//! Quiet checks, with which most mating attacks in xiangqi begin and end.

use xiangqi_rules::xiangqi::{Move, Position, Square};

/// False only for a move that cannot give check. It spares making the move to find out.
///
/// A check comes from a piece or screen that arrives in line with the king or a horse's leap from it, or from
/// one that leaves such a line or a horse's leg.
#[inline]
pub(super) fn may_check(position: &Position, Move { from, to }: Move) -> bool {
    let king = position.king(position.turn().other());
    let apart = |square: Square| (square.file().abs_diff(king.file()), square.rank().abs_diff(king.rank()));
    matches!(apart(to), (0, _) | (_, 0) | (1, 2) | (2, 1)) || matches!(apart(from), (0, _) | (_, 0) | (1, 1))
}

/// A move that mates at once without capturing.
pub(super) fn quiet_mate(position: &Position) -> Option<Move> {
    position
        .legal_moves_to(!position.occupied())
        .into_iter()
        .filter(|&played| may_check(position, played))
        .find(|&played| {
            let mut after = position.clone();
            after.play_unchecked(played);
            after.in_check() && after.count_legal_moves() == 0
        })
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn no_check_is_ruled_out() {
        let mut random = StdRng::seed_from_u64(1);
        for _ in 0..100 {
            let mut position = Position::start();
            for _ in 0..150 {
                let moves = position.legal_moves();
                for &played in &moves {
                    let mut after = position.clone();
                    after.play_unchecked(played);
                    assert!(may_check(&position, played) || !after.in_check(), "{played} in {position:?}");
                }
                let Some(&played) = moves.choose(&mut random) else { break };
                position.play_unchecked(played);
            }
        }
    }
}
