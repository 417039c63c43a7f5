//! The moves that lead to the position being searched, and the arbiter's view of them.

use xiangqi_rules::xiangqi::{Game, Move, Ply, Position, Tally};

use crate::value::{DRAW, RULING, Value};

/// The furthest that a repetition is looked for, in plies, as by the arbiter.
const HORIZON: usize = 600;

#[derive(Clone, Copy)]
struct Step {
    /// `None` for the start, and for a pass.
    played: Option<Move>,
    hash: u64,
    tally: Tally,
    /// How many of the steps before it could be the same position.
    reversible: usize,
}

/// The game's moves, and then the search's.
pub(super) struct Path {
    steps: Vec<Step>,
    root: usize,
    occurrences: usize,
}

impl Path {
    pub(super) fn of(game: &Game) -> Path {
        let tally = game.tally();
        let start = Step { played: None, hash: game.start().hash(), tally, reversible: 0 };
        let past =
            game.history().iter().map(|ply| Step { played: Some(ply.played), hash: ply.hash, ..start });
        let mut steps: Vec<Step> = [start].into_iter().chain(past).collect();
        let root = steps.len() - 1;
        steps[root].reversible = tally.reversible_plies();
        Path { steps, root, occurrences: game.occurrences() }
    }

    /// The distance from the root.
    pub(super) fn ply(&self) -> usize {
        self.steps.len() - 1 - self.root
    }

    pub(super) fn last_move(&self) -> Option<Move> {
        self.last().played
    }

    pub(super) fn tally(&self) -> Tally {
        self.last().tally
    }

    /// Follows a move that has just led to `position`.
    #[inline]
    pub(super) fn push(&mut self, ply: Ply, position: &Position) {
        let last = self.last();
        let tally = last.tally.after(ply, position);
        let reversible = tally.reversible_plies().min(last.reversible + 1).min(HORIZON);
        self.steps.push(Step { played: Some(ply.played), hash: ply.hash, tally, reversible });
    }

    pub(super) fn push_pass(&mut self, position: &Position) {
        self.steps.push(Step { played: None, hash: position.hash(), tally: self.tally(), reversible: 0 });
    }

    pub(super) fn pop(&mut self) {
        self.steps.pop();
    }

    /// The value for the side to move if repetition ends the line here.
    ///
    /// A cycle inside the search counts at once, since whoever it suits can go round again. One that reaches
    /// back into the game counts only when the arbiter would rule.
    #[inline]
    pub(super) fn repetition(&self, position: &Position) -> Option<Value> {
        let end = self.steps.len() - 1;
        let mut occurrences = 1;
        for length in (4..=self.last().reversible).step_by(2) {
            if self.steps[end - length].hash == position.hash() {
                occurrences += 1;
                if length < self.ply() || occurrences >= self.occurrences {
                    return Some(self.judge(position, length));
                }
            }
        }
        None
    }

    /// Whether a move from the root loses by a ruling, at once or after one reply.
    pub(super) fn courts_ruling(&mut self, position: &Position, played: Move) -> bool {
        if self.last().reversible < 2 {
            return false;
        }
        self.after(position, played, |path, after| match path.repetition(after) {
            Some(value) => value == RULING,
            None => after.legal_moves().into_iter().any(|reply| {
                path.after(after, reply, |path, replied| path.repetition(replied) == Some(-RULING))
            }),
        })
    }

    fn after<T>(
        &mut self,
        position: &Position,
        played: Move,
        look: impl FnOnce(&mut Path, &Position) -> T,
    ) -> T {
        let mut after = position.clone();
        self.push(Ply::play(&mut after, played), &after);
        let seen = look(self, &after);
        self.pop();
        seen
    }

    fn judge(&self, position: &Position, length: usize) -> Value {
        let cycle: Vec<Move> =
            self.steps[self.steps.len() - length..].iter().filter_map(|step| step.played).collect();
        match position.loser_of_cycle(&cycle) {
            Some(loser) if loser == position.turn() => -RULING,
            Some(_) => RULING,
            None => DRAW,
        }
    }

    fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }
}
