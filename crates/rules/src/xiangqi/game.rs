//! A starting position and the moves played from it.

use super::{Move, Position, Role};
use crate::{Judged, MoveError, Notation};

/// A game of xiangqi: a position together with how it came about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    history: Vec<Ply>,
}

/// A move that was played, with what a ruling on repetition asks about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game { position: start.clone(), start, history: Vec::new() }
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

    pub(crate) fn judge(&self, text: &str) -> Result<Judged, MoveError> {
        let played = self.position.read_move(text)?;
        let mut after = self.position.clone();
        after.play_unchecked(played);
        Ok(Judged {
            played: crate::Move::Xiangqi(played),
            fen: after.fen(),
            check: after.in_check(),
            outcome: after.outcome(),
        })
    }

    pub(crate) fn record(&mut self, played: Move) -> Result<(), MoveError> {
        self.position.check_applicable(played)?;
        let captured = self.position.play_unchecked(played);
        self.history.push(Ply {
            played,
            captured,
            check: self.position.in_check(),
            hash: self.position.hash(),
        });
        Ok(())
    }

    /// Replays the moves that remain: undo is rare, and this keeps each [`Ply`] small.
    pub(crate) fn undo_to(&mut self, ply: usize) {
        self.history.truncate(ply);
        self.position = self.start.clone();
        for ply in &self.history {
            self.position.play_unchecked(ply.played);
        }
    }

    pub(crate) fn write_moves(&self, notation: Notation) -> Vec<String> {
        let mut position = self.start.clone();
        let write_and_play = |ply: &Ply| {
            let text = position.write_move(ply.played, notation);
            position.play_unchecked(ply.played);
            text
        };
        self.history.iter().map(write_and_play).collect()
    }
}
