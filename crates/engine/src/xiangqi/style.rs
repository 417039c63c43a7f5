//! What makes each level play as it does: how far it looks, how whimsical it is, and how often it fails to look.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use xiangqi_rules::xiangqi::{Game, Move, Position};

use super::eval::{Weights, evaluate};
use super::{book, exchange};
use crate::value::Value;
use crate::{Level, Limits};

/// Out of the book, even the top level varies its play a little up to this move.
const OPENING_MOVES: u32 = 5;
const OPENING_WHIM: Value = 10;
/// How much a capture or a check catches the eye.
const TEMPTATION: Value = 50;

#[derive(Clone, Copy)]
pub(crate) struct Style {
    depth: Option<u32>,
    nodes: Option<u64>,
    /// The scale of a random liking for each move, in centipawns. A move this much worse than another is
    /// played e times less often, so small errors are common and absurd ones are not.
    whim: Value,
    /// The chance of playing what looks best without asking what the reply would be.
    lapses: f64,
    /// It knows the standard openings up to this move.
    book_moves: u32,
}

/// A move to consider at the root.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) played: Move,
    /// Added to its value, unless the search finds a forced end.
    pub(super) liking: Value,
}

const LEVELS: [Style; Level::ALL.len()] = [
    Style { depth: Some(1), nodes: None, whim: 45, lapses: 0.8, book_moves: 1 },
    Style { depth: Some(1), nodes: None, whim: 34, lapses: 0.32, book_moves: 2 },
    Style { depth: Some(2), nodes: None, whim: 28, lapses: 0.11, book_moves: 3 },
    Style { depth: Some(3), nodes: None, whim: 19, lapses: 0.02, book_moves: 4 },
    Style { depth: None, nodes: Some(1_500), whim: 15, lapses: 0.0, book_moves: 5 },
    Style { depth: None, nodes: Some(4_000), whim: 8, lapses: 0.0, book_moves: 5 },
    Style { depth: None, nodes: Some(15_000), whim: 4, lapses: 0.0, book_moves: 5 },
    Style { book_moves: 5, ..Style::EXACT },
];

impl Style {
    pub(crate) const EXACT: Style = Style { depth: None, nodes: None, whim: 0, lapses: 0.0, book_moves: 0 };
    /// For the openings of matches and of self-play, which should seldom repeat.
    pub(crate) const WANDERING: Style = Style { depth: Some(2), whim: 25, ..Style::EXACT };

    pub(crate) fn of(level: Level, game: &Game) -> Style {
        let style = LEVELS[level.index()];
        let is_opening = game.position().move_number() <= OPENING_MOVES && *game.start() == Position::start();
        Style { whim: style.whim.max(if is_opening { OPENING_WHIM } else { 0 }), ..style }
    }

    pub(crate) fn bound(self, limits: &Limits) -> Limits {
        Limits {
            depth: limits.depth.into_iter().chain(self.depth).min(),
            nodes: limits.nodes.into_iter().chain(self.nodes).min(),
            ..*limits
        }
    }

    pub(super) fn is_weakened(self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    /// Those of `moves` to search, the most promising first.
    pub(super) fn candidates(
        self,
        position: &Position,
        moves: Vec<Move>,
        weights: &Weights,
        random: &mut StdRng,
    ) -> Vec<Candidate> {
        if position.move_number() <= self.book_moves
            && let Some(&played) =
                book::moves(position).choose(random).filter(|played| moves.contains(played))
        {
            return vec![Candidate { played, liking: 0 }];
        }
        let mut candidates: Vec<Candidate> =
            moves.into_iter().map(|played| Candidate { played, liking: self.liking(random) }).collect();

        let at_a_glance = |&Candidate { played, liking }: &Candidate| {
            let mut after = position.clone();
            let is_forcing = after.play_unchecked(played).is_some() || after.in_check();
            liking + if is_forcing { TEMPTATION } else { 0 } - evaluate(&after, weights)
        };
        candidates.sort_by_cached_key(|candidate| -at_a_glance(candidate));
        if random.random_bool(self.lapses) {
            // Even a careless player does not give a rook for a pawn that is plainly guarded.
            let is_plausible = |candidate: &Candidate| exchange::gains(position, candidate.played, -500);
            if let Some(hasty) = candidates.iter().copied().find(is_plausible) {
                return vec![hasty];
            }
        }
        candidates
    }

    /// Gumbel noise: the best of values so disturbed is a draw from their softmax.
    fn liking(self, random: &mut StdRng) -> Value {
        let uniform: f64 = random.random_range(1e-4..1.0 - 1e-4);
        (-(-uniform.ln()).ln() * f64::from(self.whim)) as Value
    }
}
