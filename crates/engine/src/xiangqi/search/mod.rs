//! Iterative deepening, and the search of the root's moves.

mod node;
mod quiescence;

use xiangqi_rules::xiangqi::{Move, Ply, Position};

use super::eval::{Weights, evaluate};
use super::order::History;
use super::path::Path;
use super::technique::{Technique, Techniques};
use crate::Report;
use crate::meter::Meter;
use crate::table::Table;
use crate::value::{self, Candidate, DRAW, INFINITE, MAX_PLY, Value, WIN, Window};

/// Half the width of a round's first window.
const ASPIRATION: Value = 20;
/// With only one move to play, this depth is enough for a score.
const FORCED_MOVE_DEPTH: u32 = 6;

/// What is kept for each ply of the line being searched.
#[derive(Clone, Default)]
struct Frame {
    /// `None` in check.
    evaluation: Option<Value>,
    killers: [Option<Move>; 2],
    line: Vec<Move>,
}

/// The best at the root so far.
struct Choice {
    line: Vec<Move>,
    value: Value,
    /// The value with the move's liking.
    appeal: Value,
}

pub(super) struct Search<'a> {
    table: &'a mut Table<Move>,
    history: &'a mut History,
    weights: &'a Weights,
    techniques: Techniques,
    meter: Meter<'a>,
    path: Path,
    frames: Vec<Frame>,
    /// The depth of the current round.
    round: i32,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        table: &'a mut Table<Move>,
        history: &'a mut History,
        weights: &'a Weights,
        techniques: Techniques,
        meter: Meter<'a>,
        path: Path,
    ) -> Self {
        let frames = vec![Frame::default(); MAX_PLY + 2];
        Search { table, history, weights, techniques, meter, path, frames, round: 0 }
    }

    pub(super) fn run(
        mut self,
        position: &Position,
        mut candidates: Vec<Candidate<Move>>,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let mut choice = Choice { line: vec![candidates.first()?.played], value: DRAW, appeal: DRAW };
        let mut steady_rounds = 0;
        loop {
            self.round += 1;
            let leader = choice.line[0];
            self.aspire(position, &mut candidates, &mut choice);
            steady_rounds = if choice.line[0] == leader { steady_rounds + 1 } else { 0 };

            let line = choice.line.iter().copied().map(xiangqi_rules::Move::Xiangqi).collect();
            let report = Report::of(line, choice.value, self.round.unsigned_abs(), &self.meter)?;
            progress(&report);
            // Pruning may hide a shorter mate, so the search goes well past the one that it has.
            let is_mate_certain =
                value::is_mate(choice.value) && self.round > 2 * (WIN - choice.value.abs()) + 4;
            let is_forced =
                candidates.len() == 1 && self.meter.is_timed() && report.depth >= FORCED_MOVE_DEPTH;
            if is_mate_certain || is_forced || !self.meter.allows_round_after(report.depth, steady_rounds) {
                return Some(report);
            }
        }
    }

    /// Searches one round, widening the window until the value falls inside it.
    fn aspire(&mut self, position: &Position, candidates: &mut [Candidate<Move>], choice: &mut Choice) {
        let mut margin = ASPIRATION;
        let around = choice.appeal;
        let narrow =
            self.round >= 4 && !value::is_decisive(around) && self.techniques.has(Technique::Aspiration);
        let mut window =
            if narrow { Window { alpha: around - margin, beta: around + margin } } else { Window::FULL };
        loop {
            let appeal = self.root(position, candidates, window, choice);
            margin *= 2;
            if self.meter.is_spent() {
                return;
            } else if appeal <= window.alpha {
                window.alpha = (appeal - margin).max(-INFINITE);
            } else if appeal >= window.beta {
                window.beta = (appeal + margin).min(INFINITE);
            } else {
                return;
            }
        }
    }

    /// Each move that proves best goes to the front and into `choice` at once, so an unfinished round counts.
    fn root(
        &mut self,
        position: &Position,
        candidates: &mut [Candidate<Move>],
        mut window: Window,
        choice: &mut Choice,
    ) -> Value {
        self.frames[0].evaluation = (!position.in_check()).then(|| evaluate(position, self.weights));
        let mut best = -INFINITE;
        for index in 0..candidates.len() {
            let (played, own) = (candidates[index].played, candidates[index].window(window));
            let mut after = position.clone();
            let ply = Ply::play(&mut after, played);
            let reduction = i32::from(index >= 4 && self.round >= 4 && ply.captured.is_none() && !ply.check);
            let value = self.try_move(&after, ply, own, self.round - 1, (index > 0).then_some(reduction));
            if self.meter.is_spent() {
                break;
            }
            let appeal = candidates[index].appeal(value);
            best = best.max(appeal);
            if appeal > window.alpha {
                self.extend_line(played);
                *choice = Choice { line: self.frames[0].line.clone(), value, appeal };
                candidates[..=index].rotate_right(1);
                if appeal >= window.beta {
                    break;
                }
                window.alpha = appeal;
            }
        }
        best
    }

    /// The value of a move for its maker. Any but a node's first move has a `reduction`: it is expected to
    /// fail, so it is first tried with a null window and that much less depth.
    #[inline]
    fn try_move(
        &mut self,
        after: &Position,
        ply: Ply,
        window: Window,
        depth: i32,
        reduction: Option<i32>,
    ) -> Value {
        self.path.push(ply, after);
        let mut search = |window: Window, depth| -self.node(after, ply.check, window.for_opponent(), depth);
        let value = match reduction {
            None => search(window, depth),
            Some(reduction) => {
                let mut value = search(Window::above(window.alpha), depth - reduction);
                if value > window.alpha && reduction > 0 {
                    value = search(Window::above(window.alpha), depth);
                }
                if value > window.alpha && window.is_open() { search(window, depth) } else { value }
            }
        };
        self.path.pop();
        value
    }

    /// Makes `played`, and the best line after it, this ply's best line.
    fn extend_line(&mut self, played: Move) {
        let ply = self.path.ply();
        if let [frame, next, ..] = &mut self.frames[ply..] {
            frame.line.clear();
            frame.line.push(played);
            frame.line.extend_from_slice(&next.line);
        }
    }

    /// The evaluation, fading as the move limit nears so that the side ahead makes progress.
    fn faded(&self, evaluation: Value) -> Value {
        evaluation * (200 - self.path.tally().counted_plies().min(100) as Value) / 200
    }
}
