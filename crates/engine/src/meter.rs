//! Counts a search's effort against its limits.

use std::time::{Duration, Instant};

use crate::value::MAX_PLY;
use crate::{Limits, Stop};

/// Reading the time costs as much as visiting a position, so it is done only this often.
const NODES_BETWEEN_LOOKS: u64 = 256;

pub(crate) struct Meter<'a> {
    stop: &'a Stop,
    began: Instant,
    deepest: u32,
    most_nodes: u64,
    /// From the clock: no new round begins after about this long.
    aim: Option<Duration>,
    most_time: Option<Duration>,
    nodes: u64,
    /// The first round always runs to its end, so that there is a move to play.
    armed: bool,
    spent: bool,
}

impl Meter<'_> {
    pub(crate) fn new<'a>(limits: &Limits, stop: &'a Stop) -> Meter<'a> {
        let budget = limits.clock.map(|clock| clock.budget());
        Meter {
            stop,
            began: Instant::now(),
            deepest: limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 / 2),
            most_nodes: limits.nodes.unwrap_or(u64::MAX),
            aim: budget.map(|budget| budget.aim),
            most_time: budget.map(|budget| budget.most).into_iter().chain(limits.move_time).min(),
            nodes: 0,
            armed: false,
            spent: false,
        }
    }

    /// Counts a position, and says whether the search has to end.
    #[inline]
    pub(crate) fn visit(&mut self) -> bool {
        self.nodes += 1;
        if self.armed && self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) {
            self.look();
        }
        self.spent
    }

    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.spent
    }

    /// Whether to search deeper than `depth`, when the best move has stood for `steady_rounds`.
    pub(crate) fn allows_round_after(&mut self, depth: u32, steady_rounds: u32) -> bool {
        self.armed = true;
        self.look();
        // The next round takes about as long as all those before it.
        let share = if steady_rounds >= 4 { 2 } else { 1 };
        !self.spent && depth < self.deepest && self.aim.is_none_or(|aim| self.elapsed() < aim / share)
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.most_time.is_some()
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    fn look(&mut self) {
        self.spent |= self.nodes >= self.most_nodes
            || self.stop.is_stopped()
            || self.most_time.is_some_and(|most| self.elapsed() >= most);
    }
}
