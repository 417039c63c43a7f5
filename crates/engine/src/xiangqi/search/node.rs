//! The alpha-beta search of one position below the root.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::LazyLock;

use xiangqi_rules::xiangqi::{Move, MoveList, Ply, Position, Role};

use super::{Search, Window};
use crate::table::{Bound, Known};
use crate::value::{self, DECISIVE, DRAW, INFINITE, MAX_PLY, RULING, Value};
use crate::xiangqi::eval::evaluate;
use crate::xiangqi::order::Picker;
use crate::xiangqi::technique::Technique;
use crate::xiangqi::{checks, exchange};

/// Nearer to the move limit than this, a stored value may have been found with more moves in hand.
const TRUSTED_PLIES: u32 = 85;

/// By depth and by the number of moves tried: how much less deeply to search a quiet move.
static REDUCTIONS: LazyLock<[[i8; 64]; 64]> = LazyLock::new(|| {
    let ln = |number: usize| (number.max(1) as f32).ln();
    std::array::from_fn(|depth| std::array::from_fn(|tried| (0.6 + ln(depth) * ln(tried) / 2.1) as i8))
});

/// What a node knows before it tries a move.
#[derive(Clone, Copy)]
struct Outlook {
    depth: i32,
    /// `None` in check.
    evaluation: Option<Value>,
    /// Whether the mover stands better than a move ago.
    improving: bool,
    remembered: Option<Move>,
}

impl Search<'_> {
    pub(super) fn node(&mut self, position: &Position, in_check: bool, window: Window, depth: i32) -> Value {
        if depth <= 0 {
            return self.quiesce(position, in_check, window, self.techniques.has(Technique::MateAtHorizon));
        }
        let known = match self.enter(position, window, depth) {
            Break(value) => return value,
            Continue(known) => known,
        };
        let ply = self.path.ply();
        let raw = known.map_or_else(|| evaluate(position, self.weights), |known| known.evaluation);
        let evaluation = (!in_check).then(|| self.faded(raw));
        self.frames[ply].evaluation = evaluation;
        self.frames[ply + 1].killers = [None; 2];
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].evaluation);
        let remembered = known.and_then(|known| known.best);
        let outlook = Outlook {
            // A deep node that no earlier round found a move for is unlikely to matter.
            depth: depth - i32::from(depth >= 4 && remembered.is_none()),
            evaluation,
            improving: evaluation > earlier,
            remembered,
        };
        if !window.is_open()
            && let Some(value) = self.stand_above(position, window.beta, outlook, known)
        {
            return value;
        }
        let (value, best) = self.try_moves(position, window, outlook);
        self.remember(
            position,
            window,
            Known { best, value, bound: Bound::Exact, depth: outlook.depth, evaluation: raw },
        );
        value
    }

    /// Ends the line if the limits, the arbiter or the table say so. Otherwise gives what the table knows.
    #[inline]
    pub(super) fn enter(
        &mut self,
        position: &Position,
        window: Window,
        depth: i32,
    ) -> ControlFlow<Value, Option<Known<Move>>> {
        let ply = self.path.ply();
        self.frames[ply].line.clear();
        if self.meter.visit() || ply >= MAX_PLY {
            return Break(DRAW);
        }
        if let Some(value) = self.path.repetition(position) {
            return Break(value);
        }
        if self.path.tally().is_at_limit() {
            return Break(if position.count_legal_moves() == 0 { value::loss_at(ply) } else { DRAW });
        }
        // No line from here can better a mate that is already in hand.
        if value::loss_at(ply) >= window.beta {
            return Break(value::loss_at(ply));
        } else if -value::loss_at(ply + 1) <= window.alpha {
            return Break(-value::loss_at(ply + 1));
        }
        match self.table.probe(position.hash(), ply) {
            Some(known)
                if !window.is_open()
                    && known.depth >= depth
                    && known.settles(window.alpha, window.beta)
                    && self.path.tally().counted_plies() < TRUSTED_PLIES =>
            {
                Break(known.value)
            }
            known => Continue(known),
        }
    }

    /// Stores `found`, as a bound if it lies outside the window that it was searched with.
    #[inline]
    pub(super) fn remember(&mut self, position: &Position, window: Window, found: Known<Move>) {
        let bound = Bound::of(found.value, window);
        // A ruling belongs to the way here rather than to the position.
        if !self.meter.is_spent() && found.value.abs() != RULING {
            self.table.store(position.hash(), self.path.ply(), Known { bound, ..found });
        }
    }

    /// A value of at least `beta`, if the position is so good that trying its moves would be a waste.
    fn stand_above(
        &mut self,
        position: &Position,
        beta: Value,
        outlook: Outlook,
        known: Option<Known<Move>>,
    ) -> Option<Value> {
        let Outlook { depth, improving, .. } = outlook;
        let evaluation = outlook.evaluation.filter(|_| !value::is_decisive(beta))?;
        let estimate = known
            .filter(|known| known.settles(evaluation, evaluation) && !value::is_decisive(known.value))
            .map_or(evaluation, |known| known.value);
        if depth <= 3
            && estimate - 70 * (depth - i32::from(improving)) - 10 >= beta
            && self.techniques.has(Technique::ReverseFutility)
        {
            return Some(beta.midpoint(estimate));
        }

        // With few pieces, having to move can be what loses.
        let pieces =
            [Role::Rook, Role::Horse, Role::Cannon].map(|role| position.pieces(position.turn(), role));
        let may_pass = self.path.last_move().is_some() && pieces.iter().any(|pieces| !pieces.is_empty());
        if depth < 2 || estimate < beta || !may_pass || !self.techniques.has(Technique::NullMove) {
            return None;
        }
        let passed = position.with_turn(position.turn().other());
        let reduction = 4 + depth / 4 + ((estimate - beta) / 200).min(2);
        self.path.push_pass(&passed);
        let value = -self.node(&passed, false, Window::above(-beta), depth - reduction);
        self.path.pop();
        (value >= beta).then_some(if value::is_decisive(value) { beta } else { value })
    }

    /// The best value, and the move that reached it if that is above alpha.
    fn try_moves(
        &mut self,
        position: &Position,
        mut window: Window,
        outlook: Outlook,
    ) -> (Value, Option<Move>) {
        let Outlook { depth, remembered, .. } = outlook;
        let spares_checks = self.techniques.has(Technique::EveryCheck);
        let (ply, last, is_open) = (self.path.ply(), self.path.last_move(), window.is_open());
        let killers = self.frames[ply].killers;
        let merit = |played| self.history.merit(position, last, played);
        let picker = Picker::new(position, position.legal_moves(), remembered, killers, merit);

        let (mut best_value, mut best) = (-INFINITE, None);
        let mut quiets = MoveList::new();
        for (tried, played) in picker.enumerate() {
            let is_quiet = position.role_at(played.to).is_none();
            let may_skip = is_quiet && best_value > -DECISIVE && outlook.evaluation.is_some();
            let is_late = may_skip && self.is_too_late(outlook, tried);
            if is_late && !(spares_checks && checks::may_check(position, played)) {
                continue;
            }
            let mut after = position.clone();
            let made = Ply::play(&mut after, played);
            let is_spared = spares_checks && (made.check || outlook.evaluation.is_none());
            let reduction = if is_quiet && !is_spared {
                self.reduction(position, played, outlook, tried, is_open)
            } else {
                0
            };
            if may_skip && !is_spared && (is_late || self.is_futile(outlook, depth - reduction, window.alpha))
            {
                continue;
            }
            // Checks can go on for ever in xiangqi, so only sound ones near the root earn more depth.
            let extends = made.check
                && (ply as i32) < 2 * self.round
                && self.techniques.has(Technique::CheckExtension)
                && exchange::gains(position, played, 0);
            let value = self.try_move(
                &after,
                made,
                window,
                depth - 1 + i32::from(extends),
                (tried > 0).then_some(reduction),
            );
            if self.meter.is_spent() {
                return (DRAW, None);
            }
            best_value = best_value.max(value);
            if value > window.alpha {
                (window.alpha, best) = (value, Some(played));
                if is_open {
                    self.extend_line(played);
                }
            }
            if value >= window.beta {
                if is_quiet {
                    self.history.learn(position, last, played, &quiets, depth);
                    if killers[0] != best {
                        self.frames[ply].killers = [best, killers[0]];
                    }
                }
                break;
            }
            if is_quiet {
                quiets.push(played);
            }
        }
        // Having no move loses, in check or not.
        (best_value.max(value::loss_at(ply)), best)
    }

    /// How much less deeply to search a quiet move that comes after `tried` others.
    fn reduction(
        &self,
        position: &Position,
        played: Move,
        outlook: Outlook,
        tried: usize,
        is_open: bool,
    ) -> i32 {
        let Outlook { depth, improving, .. } = outlook;
        if depth <= 2 || tried <= usize::from(is_open) || !self.techniques.has(Technique::LateMoveReduction) {
            return 0;
        }
        let promise = i32::from(is_open)
            + i32::from(self.frames[self.path.ply()].killers.contains(&Some(played)))
            + self.history.merit(position, self.path.last_move(), played) / 5000;
        let lateness = i32::from(REDUCTIONS[depth.min(63) as usize][tried.min(63)]) + i32::from(!improving);
        (lateness - promise).clamp(0, depth - 2)
    }

    fn is_too_late(&self, Outlook { depth, improving, .. }: Outlook, tried: usize) -> bool {
        let enough = (5 + 2 * depth * depth) / if improving { 1 } else { 2 };
        tried as i32 > enough && self.techniques.has(Technique::Futility)
    }

    /// Whether a quiet move, with `depth` left to show its worth, has no hope of reaching `alpha`.
    fn is_futile(&self, outlook: Outlook, depth: i32, alpha: Value) -> bool {
        depth <= 6
            && outlook.evaluation.is_some_and(|evaluation| evaluation + 40 + 80 * depth <= alpha)
            && self.techniques.has(Technique::Futility)
    }
}
