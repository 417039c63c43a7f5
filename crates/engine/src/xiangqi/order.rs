//! The order in which moves are tried.

use arrayvec::ArrayVec;
use xiangqi_rules::xiangqi::{Move, MoveList, Position, Role, Square};

use super::exchange;
use crate::memory::Notes;

const PLACINGS: usize = Role::ALL.len() * Square::COUNT;
/// Each count stays within this of zero.
const MOST_MERIT: i32 = 8192;

const REMEMBERED: i32 = 1 << 22;
const CAPTURE: i32 = 1 << 21;
const KILLER: i32 = 1 << 20;
const LOSING_CAPTURE: i32 = 0;

/// How often each quiet move has refuted the move before it.
pub(super) struct History {
    /// By the mover's side, and the move's two points.
    moves: Vec<i16>,
    /// By the mover's side, and the piece and landing point of both the last move and the reply.
    replies: Vec<i16>,
}

impl Notes for History {
    fn new() -> History {
        History {
            moves: vec![0; 2 * Square::COUNT * Square::COUNT],
            replies: vec![0; 2 * PLACINGS * PLACINGS],
        }
    }

    fn clear(&mut self) {
        self.moves.fill(0);
        self.replies.fill(0);
    }
}

impl History {
    #[inline]
    pub(super) fn merit(&self, position: &Position, last: Option<Move>, played: Move) -> i32 {
        let (in_moves, in_replies) = indices(position, last, played);
        i32::from(self.moves[in_moves]) + i32::from(self.replies[in_replies])
    }

    /// Rewards the move that refuted `last`, and marks down those that were tried before it.
    pub(super) fn learn(
        &mut self,
        position: &Position,
        last: Option<Move>,
        best: Move,
        tried: &[Move],
        depth: i32,
    ) {
        let reward = (160 * depth - 60).min(1500);
        for (played, change) in tried.iter().map(|&played| (played, -reward)).chain([(best, reward)]) {
            let (in_moves, in_replies) = indices(position, last, played);
            for count in [&mut self.moves[in_moves], &mut self.replies[in_replies]] {
                // The nearer a count is to its bound, the less it moves towards it.
                *count += (change - i32::from(*count) * reward / MOST_MERIT) as i16;
            }
        }
    }
}

#[inline]
fn indices(position: &Position, last: Option<Move>, played: Move) -> (usize, usize) {
    let side = position.turn() as usize;
    let placing =
        |on, to: Square| position.role_at(on).map_or(0, |role| role as usize) * Square::COUNT + to.index();
    let last = last.map_or(0, |last| placing(last.to, last.to));
    (
        (side * Square::COUNT + played.from.index()) * Square::COUNT + played.to.index(),
        (side * PLACINGS + last) * PLACINGS + placing(played.from, played.to),
    )
}

/// Hands out moves best first. It sorts as it goes, since most nodes end after a move or two.
pub(super) struct Picker {
    moves: MoveList,
    /// A move's rank in the upper bits and its index in the lowest eight, so that the best is a plain maximum.
    keys: ArrayVec<i32, 120>,
}

impl Picker {
    /// `remembered` comes first; then captures that lose nothing, and quiet moves by `merit`.
    #[inline]
    pub(super) fn new(
        position: &Position,
        moves: MoveList,
        remembered: Option<Move>,
        killers: [Option<Move>; 2],
        merit: impl Fn(Move) -> i32,
    ) -> Picker {
        let rank = |played: Move| match position.role_at(played.to) {
            _ if Some(played) == remembered => REMEMBERED,
            Some(victim) => {
                let attacker = position.role_at(played.from).map_or(0, exchange::worth);
                let class = if exchange::gains(position, played, -50) { CAPTURE } else { LOSING_CAPTURE };
                class + exchange::worth(victim) * 4 - attacker / 16
            }
            None if Some(played) == killers[0] => KILLER + 1,
            None if Some(played) == killers[1] => KILLER,
            None => merit(played),
        };
        let keys = moves.iter().zip(0..).map(|(&played, index)| rank(played) << 8 | index).collect();
        Picker { moves, keys }
    }
}

impl Iterator for Picker {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let best = self.keys.iter().copied().max()?;
        let index = (best & 0xff) as usize;
        self.keys[index] = i32::MIN;
        (best != i32::MIN).then(|| self.moves[index])
    }
}
