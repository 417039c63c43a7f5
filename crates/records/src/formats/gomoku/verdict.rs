//! What the stones themselves tell of the rule and the result, which most files leave out.

use xiangqi_rules::gomoku::{Game, Point, Position, Rules};
use xiangqi_rules::{Move, Reason};

use super::main_line_points;
use crate::collector::Collector;
use crate::{GameResult, Record};

pub(super) struct Verdict {
    /// The starting position, under the rule that was found.
    start: Position,
    pub(super) result: Option<GameResult>,
    pub(super) reason: Option<Reason>,
    /// The number of a move that won, if others follow it.
    passed_win: Option<usize>,
}

impl Verdict {
    /// Without a `stated` rule, a game is of exactly five only if it goes on after six or more in a row.
    pub(super) fn of(start: &Position, points: &[Point], stated: Option<bool>) -> Verdict {
        let under = |exact_five| Verdict::under(start, points, exact_five);
        let verdict = under(stated.unwrap_or(false));
        if stated.is_none() && verdict.passed_win.is_some() {
            return Some(under(true)).filter(|exact| exact.passed_win.is_none()).unwrap_or(verdict);
        }
        verdict
    }

    fn under(given: &Position, points: &[Point], exact_five: bool) -> Verdict {
        let mut start = Position::empty(Rules { exact_five, ..given.rules() });
        given.stones().for_each(|(point, seat)| start.set_stone(point, Some(seat)));
        start.set_turn(given.turn());
        let mut game = xiangqi_rules::Game::from(Game::new(start.clone()));
        let mut outcome = None;
        for &point in points {
            if outcome.is_some() || game.record(Move::Gomoku(point)).is_err() {
                return Verdict { start, result: None, reason: None, passed_win: Some(game.ply()) };
            }
            outcome = game.outcome();
        }
        let result = outcome.and_then(|outcome| GameResult::of_outcome(game.kind(), outcome));
        Verdict { start, result, reason: outcome.map(|outcome| outcome.reason), passed_win: None }
    }

    pub(super) fn exact_five(&self) -> bool {
        self.start.rules().exact_five
    }

    /// Gives a record that has just been read its rule, and the result that its main line comes to.
    pub(super) fn conclude(record: &mut Record, stated: Option<bool>, out: &mut Collector) {
        let Some(start) = record.start().as_gomoku() else { return };
        let verdict = Verdict::of(start, &main_line_points(record).collect::<Vec<_>>(), stated);
        if let Some(number) = verdict.passed_win {
            out.warn(format_args!("The moves go on after five in a row at move {number}."));
        }
        (record.result, record.reason) = (verdict.result, verdict.reason);
        record.set_start(verdict.start.into());
    }
}
