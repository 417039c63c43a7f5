//! A starting position and the moves played from it.

use super::arbiter::{Case, OCCURRENCES, Tally};
use super::{Move, Position, Role};
use crate::{Finding, Judged, MoveError, Notation};

/// A game of xiangqi: a position together with how it came about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    history: Vec<Ply>,
    tally: Tally,
    occurrences: usize,
}

/// A move that was played, with what a ruling on repetition asks about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The move.
    pub played: Move,
    /// What it captured.
    pub captured: Option<Role>,
    /// Whether it gave check.
    pub check: bool,
    /// The [hash](Position::hash) of the position after it.
    pub hash: u64,
}

impl Ply {
    /// Makes a legal move in `position`, and notes what it did.
    #[inline]
    pub fn play(position: &mut Position, played: Move) -> Ply {
        let captured = position.play_unchecked(played);
        Ply { played, captured, check: position.in_check(), hash: position.hash() }
    }
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        let (position, tally) = (start.clone(), Tally::at(&start));
        Game { start, position, history: Vec::new(), tally, occurrences: OCCURRENCES }
    }

    /// Rules on a repetition when a position stands for this many times (at least two), rather than four.
    #[must_use]
    pub(crate) fn with_occurrences(self, occurrences: usize) -> Game {
        Game { occurrences: occurrences.max(2), ..self }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played, oldest first.
    pub fn history(&self) -> &[Ply] {
        &self.history
    }

    /// The counts behind the move limit.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// How many times a position has to stand for a ruling.
    pub fn occurrences(&self) -> usize {
        self.occurrences
    }

    /// How the rules end the game in the current position, or else any warning that they are about to.
    pub fn finding(&self) -> Finding {
        self.case().finding()
    }

    fn case(&self) -> Case<'_> {
        let Game { start, position, history, tally, occurrences } = self;
        Case { start, history, proposed: None, position, tally: *tally, occurrences: *occurrences }
    }

    pub(crate) fn judge(&self, text: &str) -> Result<Judged, MoveError> {
        let played = self.position.read_move(text)?;
        let mut after = self.position.clone();
        let ply = Ply::play(&mut after, played);
        let tally = self.tally.after(ply, &after);
        let finding = Case { proposed: Some(ply), position: &after, tally, ..self.case() }.finding();
        Ok(Judged::new(crate::Move::Xiangqi(played), after.fen(), ply.check, finding))
    }

    pub(crate) fn record(&mut self, played: Move) -> Result<(), MoveError> {
        self.position.check_applicable(played)?;
        let ply = Ply::play(&mut self.position, played);
        self.tally = self.tally.after(ply, &self.position);
        self.history.push(ply);
        Ok(())
    }

    /// Replays the moves that remain: undo is rare, and this keeps each [`Ply`] small.
    pub(crate) fn undo_to(&mut self, ply: usize) {
        self.history.truncate(ply);
        (self.position, self.tally) = (self.start.clone(), Tally::at(&self.start));
        for &ply in &self.history {
            self.position.play_unchecked(ply.played);
            self.tally = self.tally.after(ply, &self.position);
        }
    }

    pub(crate) fn write_moves(&self, notation: Notation) -> Vec<String> {
        write_line(&self.start, self.history.iter().map(|ply| ply.played), notation)
    }
}

/// Writes moves that follow one another from `start`, up to the first that cannot be applied.
pub(crate) fn write_line(
    start: &Position,
    line: impl Iterator<Item = Move>,
    notation: Notation,
) -> Vec<String> {
    let mut position = start.clone();
    let write_and_play = |played| {
        position.check_applicable(played).ok()?;
        let text = position.write_move(played, notation);
        position.play_unchecked(played);
        Some(text)
    };
    line.map_while(write_and_play).collect()
}
