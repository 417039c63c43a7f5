//! The rulings that end a game, in their order of priority. `docs/arbiter.md` states them in full.

mod chase;
mod conduct;
mod explain;
mod tally;

pub use tally::Tally;

use std::cmp::Ordering;

use super::{Move, Ply, Position, Role, Side};
use crate::{Finding, Outcome, Reason, Ruling, Seat};

/// How many times a position has to stand for a ruling, unless the game says otherwise.
pub(super) const OCCURRENCES: usize = 4;

/// The furthest that an occurrence is looked for, in plies. The move limit does not bound the search by itself:
/// it leaves out long runs of checks, and a record may play on past it.
const HORIZON: usize = 600;

/// A position to rule on, and how it came about.
pub(super) struct Case<'a> {
    pub(super) start: &'a Position,
    pub(super) history: &'a [Ply],
    /// A move that follows `history`, so that one can be judged without copying the game.
    pub(super) proposed: Option<Ply>,
    /// The position after all those moves.
    pub(super) position: &'a Position,
    pub(super) tally: Tally,
    pub(super) occurrences: usize,
}

impl Case<'_> {
    pub(super) fn finding(&self) -> Finding {
        let ended = |outcome| Finding { outcome: Some(outcome), ..Finding::default() };
        let mut repetition = self.repetition();
        if let Some(outcome) = self.position.outcome() {
            ended(outcome)
        } else if let Some(ruling) = repetition.take_if(|found| found.repeats_left.is_none()) {
            Finding { outcome: Some(ruling.outcome), ruling: Some(ruling), ..Finding::default() }
        } else if self.tally.is_at_limit() {
            ended(Outcome::draw(Reason::MoveLimit))
        } else if is_dead(self.position) {
            ended(Outcome::draw(Reason::DeadPosition))
        } else {
            Finding { warning: repetition, ..Finding::default() }
        }
    }

    /// Judges the moves that span the position's occurrences, if it has stood before. Occurrences beyond
    /// those that bring a ruling are left out.
    fn repetition(&self) -> Option<Ruling> {
        let hashes = self.newest_first().map(|ply| ply.hash).chain([self.start.hash()]);
        let earlier = hashes.enumerate().skip(1).take(self.tally.reversible_plies().min(HORIZON));
        let repeats = earlier.filter(|&(_, hash)| hash == self.position.hash());
        let ((length, _), occurrences) = repeats.zip(2..=self.occurrences).last()?;
        let repeats_left = Some(self.occurrences - occurrences).filter(|&left| left > 0);

        let mut window: Vec<Move> = self.newest_first().take(length).map(|ply| ply.played).collect();
        window.reverse();
        let first_ply = self.history.len() + usize::from(self.proposed.is_some()) - length;
        Some(explain::ruling(
            self.position,
            conduct::grade(self.position, &window),
            first_ply,
            &window,
            repeats_left,
        ))
    }

    fn newest_first(&self) -> impl Iterator<Item = &Ply> {
        self.proposed.iter().chain(self.history.iter().rev())
    }
}

impl Position {
    /// Who loses by repeating `cycle`, which leads from this position back to it. `None` is a draw.
    pub fn loser_of_cycle(&self, cycle: &[Move]) -> Option<Side> {
        let graded = conduct::grade(self, cycle);
        match graded[Seat::First].grade.cmp(&graded[Seat::Second].grade) {
            Ordering::Greater => Some(Side::Red),
            Ordering::Less => Some(Side::Black),
            Ordering::Equal => None,
        }
    }
}

/// Stalemate wins, so even a lone horse or pawn keeps a game alive.
fn is_dead(position: &Position) -> bool {
    let is_gone = |role| Side::BOTH.into_iter().all(|side| position.pieces(side, role).is_empty());
    [Role::Rook, Role::Horse, Role::Cannon, Role::Pawn].into_iter().all(is_gone)
}
