//! Iterative deepening, in which alpha-beta and the hunt for forced wins take turns.

use xiangqi_rules::Move;

use super::board::{Board, Cell};
use super::moves::Situation;
use super::shape::Threat;
use super::threats::{Failures, Hunt, Weapons, Win};
use crate::Report;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::table::{Bound, Known};
use crate::value::{self, Candidate, DECISIVE, DRAW, INFINITE, MAX_PLY, Value, Window};

/// Past the depth, a three is still answered for this many plies, so that none is left to the evaluation.
const ANSWERS_PAST_DEPTH: i32 = 2;
/// The effort behind the look for a win by fours at the end of each line.
const FOURS_AT_HORIZON: (usize, u64) = (11, 30);

/// The best at the root so far.
struct Choice {
    line: Vec<Cell>,
    value: Value,
}

pub(super) struct Search<'a> {
    pub(super) board: Board,
    pub(super) memory: &'a mut Memory<Cell, Failures>,
    pub(super) meter: Meter<'a>,
    /// The longest forced win that it hunts for, in plies.
    pub(super) foresight: usize,
}

impl Search<'_> {
    pub(super) fn run(
        mut self,
        mut candidates: Vec<Candidate<Cell>>,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let mut choice = Choice { line: vec![candidates.first()?.played], value: DRAW };
        let mut refuted = Vec::new();
        let (mut round, mut steady_rounds) = (0, 0);
        loop {
            round += 1;
            let (leader, effort) = (choice.line[0], self.meter.nodes());
            let win = self.hunt(effort).filter(|win| candidates.iter().any(|it| win.line()[0] == it.played));
            if let Some(win) = &win {
                choice = Choice { line: win.line(), value: -value::loss_at(win.plies) };
            } else {
                self.choose(&mut candidates, &mut refuted, round, effort, &mut choice);
            }
            steady_rounds = if choice.line[0] == leader { steady_rounds + 1 } else { 0 };

            let line: Vec<Move> =
                choice.line.iter().map_while(|cell| cell.point()).map(Move::Gomoku).collect();
            let report = Report::of(line, choice.value, round.unsigned_abs(), &self.meter)?;
            progress(&report);
            let is_forced = candidates.len() == 1 && self.meter.is_timed() && round >= 4;
            let is_decided = choice.value >= DECISIVE || choice.value <= -DECISIVE && round >= 4;
            if is_forced || is_decided || !self.meter.allows_round_after(report.depth, steady_rounds) {
                return Some(report);
            }
        }
    }

    /// Searches the root again for as long as its favourite turns out to allow a forced win.
    fn choose(
        &mut self,
        candidates: &mut [Candidate<Cell>],
        refuted: &mut Vec<Choice>,
        depth: i32,
        effort: u64,
        choice: &mut Choice,
    ) {
        loop {
            self.root(candidates, refuted, depth, choice);
            let favourite = choice.line[0];
            if value::is_decisive(choice.value) || self.meter.is_spent() {
                return;
            }
            self.board.play(favourite);
            let reply = self.hunt(effort / 2);
            self.board.take_back(favourite);
            let Some(reply) = reply else { return };
            let line = [favourite].into_iter().chain(reply.line()).collect();
            refuted.push(Choice { line, value: value::loss_at(reply.plies + 1) });
            // If time runs out now, any move that is not known to lose is better than this one.
            candidates.sort_by_key(|it| refuted.iter().any(|known| known.line[0] == it.played));
            choice.line = vec![candidates[0].played];
        }
    }

    fn root(
        &mut self,
        candidates: &mut [Candidate<Cell>],
        refuted: &[Choice],
        depth: i32,
        choice: &mut Choice,
    ) {
        let mut best_appeal = -INFINITE;
        for index in 0..candidates.len() {
            let candidate = candidates[index];
            let mut line = Vec::new();
            let value = match refuted.iter().find(|known| known.line[0] == candidate.played) {
                Some(known) => {
                    line.extend(&known.line[1..]);
                    known.value
                }
                None => {
                    let window = candidate.window(Window { alpha: best_appeal, beta: INFINITE });
                    self.try_move(candidate.played, window, depth - 1, 0, index, &mut line)
                }
            };
            if self.meter.is_spent() {
                return;
            }
            if candidate.appeal(value) > best_appeal {
                best_appeal = candidate.appeal(value);
                line.insert(0, candidate.played);
                *choice = Choice { line, value };
                candidates[..=index].rotate_right(1);
            }
        }
    }

    fn hunt(&mut self, nodes: u64) -> Option<Win> {
        let Search { board, meter, memory, foresight } = self;
        Hunt::new(board, meter, &mut memory.notes, Weapons::ThreesAndFours, nodes).shortest(*foresight)
    }

    /// The value of a move that comes after `tried` others. The later it comes, the less deeply it is first tried.
    fn try_move(
        &mut self,
        cell: Cell,
        window: Window,
        depth: i32,
        ply: usize,
        tried: usize,
        line: &mut Vec<Cell>,
    ) -> Value {
        self.board.play(cell);
        let mut search = |window: Window, depth| -self.node(window.for_opponent(), depth, ply + 1, line);
        let reduction = ((tried as i32 + 1).ilog2() as i32 * depth / 6).min(depth - 1).max(0);
        let mut value =
            if tried == 0 { INFINITE } else { search(Window::above(window.alpha), depth - reduction) };
        if value > window.alpha && (tried == 0 || reduction > 0 || window.is_open()) {
            value = search(window, depth);
        }
        self.board.take_back(cell);
        value
    }

    fn node(&mut self, window: Window, depth: i32, ply: usize, line: &mut Vec<Cell>) -> Value {
        line.clear();
        if self.meter.visit() || ply >= MAX_PLY {
            return DRAW;
        }
        let is_threatened = match self.board.situation() {
            Situation::Wins(plies, cell) => {
                line.push(cell);
                return -value::loss_at(ply + plies);
            }
            // A forced move costs no depth.
            Situation::MustBlock(cell) => return self.try_moves(vec![cell], window, depth + 1, ply, line).0,
            Situation::MustAnswer => true,
            Situation::Free => false,
        };
        if depth <= if is_threatened { -ANSWERS_PAST_DEPTH } else { 0 } {
            return self.horizon(window, ply);
        }
        let known = self.memory.table.probe(self.board.hash(), ply);
        if let Some(known) =
            known.filter(|known| known.depth >= depth && known.settles(window.alpha, window.beta))
            && !window.is_open()
        {
            return known.value;
        }
        let mut moves = if is_threatened { self.board.answers() } else { self.board.lively_moves() };
        if moves.is_empty() {
            return if is_threatened { value::loss_at(ply + 4) } else { DRAW };
        }
        if let Some(index) =
            moves.iter().position(|&cell| known.is_some_and(|known| known.best == Some(cell)))
        {
            moves[..=index].rotate_right(1);
        }
        let (value, best) = self.try_moves(moves, window, depth, ply, line);
        if !self.meter.is_spent() {
            let bound = Bound::of(value, window);
            self.memory.table.store(
                self.board.hash(),
                ply,
                Known { best, value, bound, depth, evaluation: DRAW },
            );
        }
        value
    }

    fn try_moves(
        &mut self,
        moves: Vec<Cell>,
        mut window: Window,
        depth: i32,
        ply: usize,
        line: &mut Vec<Cell>,
    ) -> (Value, Option<Cell>) {
        let width = (4 + 2 * depth.max(0)) as usize;
        let (mut best_value, mut best, mut rest) = (-INFINITE, None, Vec::new());
        for (tried, cell) in moves.into_iter().enumerate() {
            // A loss is believed only when every move has been tried.
            if best_value >= window.beta || tried >= width && best_value > -DECISIVE || self.meter.is_spent()
            {
                break;
            }
            let value = self.try_move(cell, window, depth - 1, ply, tried, &mut rest);
            best_value = best_value.max(value);
            if value > window.alpha {
                (window.alpha, best) = (value, Some(cell));
                line.clear();
                line.extend([cell].iter().chain(&rest));
            }
        }
        (best_value.max(value::loss_at(ply)), best)
    }

    fn horizon(&mut self, window: Window, ply: usize) -> Value {
        let (evaluation, (plies, nodes)) = (self.board.evaluate(), FOURS_AT_HORIZON);
        let Search { board, meter, memory, foresight } = self;
        if evaluation >= window.beta || board.count(board.turn(), Threat::Four) == 0 {
            return evaluation;
        }
        let win =
            Hunt::new(board, meter, &mut memory.notes, Weapons::Fours, nodes).attack(plies.min(*foresight));
        win.map_or(evaluation, |win| -value::loss_at(ply + win.plies))
    }
}
