//! Playing out the captures at the end of a line, so that only quiet positions are evaluated.

use std::ops::ControlFlow::{Break, Continue};

use xiangqi_rules::xiangqi::{Ply, Position};

use super::{Search, Window};
use crate::table::{Bound, Known};
use crate::value::{self, DECISIVE, DRAW, Value};
use crate::xiangqi::eval::evaluate;
use crate::xiangqi::order::Picker;
use crate::xiangqi::{checks, exchange};

/// What a capture may gain beyond the piece that it takes.
const POSITIONAL_GAIN: Value = 180;

impl Search<'_> {
    /// Only the first ply `seeks_mate`, which costs a look at the quiet moves.
    pub(super) fn quiesce(
        &mut self,
        position: &Position,
        in_check: bool,
        window: Window,
        seeks_mate: bool,
    ) -> Value {
        let known = match self.enter(position, window, 0) {
            Break(value) => return value,
            Continue(known) => known,
        };
        let raw = known.map_or_else(|| evaluate(position, self.weights), |known| known.evaluation);
        let standing = if in_check { value::loss_at(self.path.ply()) } else { self.faded(raw) };
        let mut found = Known { best: None, value: standing, bound: Bound::Exact, depth: 0, evaluation: raw };
        if standing >= window.beta {
            if known.is_none() {
                self.remember(position, window, found);
            }
            return standing;
        }

        let enemies = position.side(position.turn().other());
        let moves = if in_check { position.legal_moves() } else { position.legal_moves_to(enemies) };
        let last = self.path.last_move();
        let merit = |played| self.history.merit(position, last, played);
        for played in Picker::new(position, moves, known.and_then(|known| known.best), [None; 2], merit) {
            let alpha = window.alpha.max(found.value);
            let victim = position.role_at(played.to);
            if found.value > -DECISIVE && (victim.is_none() || !exchange::gains(position, played, -50)) {
                continue;
            }
            let mut after = position.clone();
            let made = Ply::play(&mut after, played);
            let hope = standing + victim.map_or(0, exchange::worth) + POSITIONAL_GAIN;
            if !in_check && !made.check && hope <= alpha {
                found.value = found.value.max(hope);
                continue;
            }
            self.path.push(made, &after);
            let value = -self.quiesce(&after, made.check, Window { alpha, ..window }.for_opponent(), false);
            self.path.pop();
            if self.meter.is_spent() {
                return DRAW;
            }
            found.value = found.value.max(value);
            if value > alpha {
                found.best = Some(played);
                if window.is_open() {
                    self.extend_line(played);
                }
            }
            if value >= window.beta {
                break;
            }
        }
        if seeks_mate
            && found.value < window.beta
            && let Some(mate) = checks::quiet_mate(position)
        {
            let ply = self.path.ply();
            (found.best, found.value) = (Some(mate), -value::loss_at(ply + 1));
            self.frames[ply].line = vec![mate];
        }
        self.remember(position, window, found);
        found.value
    }
}
