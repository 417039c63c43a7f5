//! A starting position and the stones played on it.

use super::{Point, Position, Rules};
use crate::{Defect, Finding, Judged, Move, MoveError, Outcome, Reason, SetupError};

/// A game of gomoku: a position together with how it came about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    history: Vec<Point>,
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

    /// The stones played, oldest first.
    pub fn history(&self) -> &[Point] {
        &self.history
    }

    /// Whether the last stone won or filled the board. Before any move, any stone may be part of a row.
    pub fn finding(&self) -> Finding {
        let in_a_row = || {
            self.start
                .stones()
                .map(|(point, _)| point)
                .find(|&point| !self.start.winning_stones(point).is_empty())
        };
        finding(&self.position, self.history.last().copied().or_else(in_a_row))
    }

    pub(crate) fn from_fen(rules: Rules, fen: Option<&str>) -> Result<Game, SetupError> {
        let start =
            fen.map_or(Ok(Position::empty(rules)), |fen| Position::from_fen(fen, rules.exact_five))?;
        if start.size() != rules.size {
            let sentence = format!(
                "The position has {} lines each way, and this board has {}.",
                start.size(),
                rules.size
            );
            return Err(SetupError::new(Defect::WrongSize, sentence).with("size", start.size()));
        }
        Ok(Game::new(start))
    }

    pub(crate) fn legal_moves(&self) -> Vec<Move> {
        let is_over = self.finding().outcome.is_some();
        let points = self.position.size().points();
        points
            .filter(|&point| !is_over && self.position.stone_at(point).is_none())
            .map(Move::Gomoku)
            .collect()
    }

    pub(crate) fn judge(&self, text: &str) -> Result<Judged, MoveError> {
        let point = self.position.read_move(text)?;
        let mut after = self.position.clone();
        after.play(point)?;
        Ok(Judged::new(Move::Gomoku(point), after.fen(), false, finding(&after, Some(point))))
    }

    pub(crate) fn record(&mut self, point: Point) -> Result<(), MoveError> {
        self.position.play(point)?;
        self.history.push(point);
        Ok(())
    }

    pub(crate) fn undo_to(&mut self, ply: usize) {
        for point in self.history.split_off(ply.min(self.history.len())) {
            self.position.set_stone(point, None);
            self.position.set_turn(self.position.turn().other());
        }
    }
}

fn finding(position: &Position, last: Option<Point>) -> Finding {
    let winning = last.map_or_else(Vec::new, |last| position.winning_stones(last));
    let outcome = match winning.first() {
        Some(&stone) => Some(Outcome { winner: position.stone_at(stone), reason: Reason::FiveInARow }),
        None => position.is_full().then_some(Outcome::draw(Reason::BoardFull)),
    };
    Finding { outcome, winning: winning.into_iter().map(Move::Gomoku).collect(), ..Finding::default() }
}
