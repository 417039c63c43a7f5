//! Grades what each side did over the window of a repetition.
//!
//! A piece is known by the point where it stands at the end of the window. The moves are taken back one by one,
//! and that name follows it.

use std::array;

use super::chase::{checkers, rooks_pinned_by_horses, threats};
use crate::xiangqi::bitboard::Bitboard;
use crate::xiangqi::{Move, Position, Square};
use crate::{BySeat, Seat};

/// From the mildest to the gravest. The side with the higher grade loses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Idle,
    Chase,
    /// The victim is a rook that a horse pins to its king throughout.
    ChaseOfPinnedRook,
    Check,
}

/// One side's grade, and the pieces that earned it.
pub(super) struct Graded {
    pub(super) grade: Grade,
    pub(super) attackers: Bitboard,
    pub(super) victim: Option<Square>,
}

/// For each point, the name of the piece on it.
type Names = [Square; Square::COUNT];

/// Grades both sides over `window`, which holds no capture and leads to `end`.
pub(super) fn grade(end: &Position, window: &[Move]) -> BySeat<Graded> {
    let mut evidence = BySeat::from_fn(|_| Evidence::new());
    let mut names: Names = array::from_fn(Square::from_index);
    let mut after = end.clone();
    for &played in window.iter().rev() {
        let mover = after.turn().other();
        let mut before = after.with_turn(mover);
        before.play_unchecked(played.reversed());
        let before = before.with_turn(mover);

        evidence[Seat::from(mover)].weigh(&before, played, &after, &names);
        names.swap(played.from.index(), played.to.index());
        after = before;
    }
    BySeat::from_fn(|seat| evidence[seat].graded())
}

/// What all of one side's moves so far have in common.
struct Evidence {
    always_checks: bool,
    checkers: Bitboard,
    /// The pieces that every move chased.
    victims: Bitboard,
    /// The rooks that a horse pinned after every move.
    pinned: Bitboard,
    /// Each new threat, from the attacker's name to the victim's.
    chases: Vec<Move>,
}

impl Evidence {
    fn new() -> Evidence {
        let (victims, pinned) = (Bitboard::FULL, Bitboard::FULL);
        Evidence { always_checks: true, checkers: Bitboard::EMPTY, victims, pinned, chases: Vec::new() }
    }

    /// Takes one more move into account. `names` are as they stand `after` it.
    fn weigh(&mut self, before: &Position, played: Move, after: &Position, names: &Names) {
        let name = |square: Square| names[square.index()];
        let named = |squares: Bitboard| squares.map(name).fold(Bitboard::EMPTY, Bitboard::with);
        if after.in_check() {
            // A check is only a check, whatever else it threatens.
            self.checkers |= named(checkers(after));
            self.victims = Bitboard::EMPTY;
            return;
        }
        self.always_checks = false;
        if self.victims.is_empty() {
            return;
        }
        let old = threats(before, before.turn());
        let mut victims = Bitboard::EMPTY;
        for Move { from, to } in threats(after, before.turn()) {
            let origin = if from == played.to { played.from } else { from };
            if !old.contains(&Move { from: origin, to }) {
                victims = victims.with(name(to));
                self.chases.push(Move { from: name(from), to: name(to) });
            }
        }
        self.victims &= victims;
        self.pinned &= named(rooks_pinned_by_horses(after));
    }

    fn graded(&self) -> Graded {
        let chase = |grade, mut victims: Bitboard| {
            let victim = victims.next()?;
            let chasers = self.chases.iter().filter(|chase| chase.to == victim).map(|chase| chase.from);
            Some(Graded {
                grade,
                attackers: chasers.fold(Bitboard::EMPTY, Bitboard::with),
                victim: Some(victim),
            })
        };
        if self.always_checks {
            return Graded { grade: Grade::Check, attackers: self.checkers, victim: None };
        }
        chase(Grade::ChaseOfPinnedRook, self.victims & self.pinned)
            .or_else(|| chase(Grade::Chase, self.victims))
            .unwrap_or(Graded { grade: Grade::Idle, attackers: Bitboard::EMPTY, victim: None })
    }
}
