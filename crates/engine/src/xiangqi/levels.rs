//! How each level plays xiangqi, and which moves it considers.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use xiangqi_rules::xiangqi::{Game, Move, Position};

use super::eval::{Weights, evaluate};
use super::{book, exchange};
use crate::Level;
use crate::style::{Purpose, Style};
use crate::value::{Candidate, Value};

/// Out of the book, even the top level varies its play a little up to this move. No level's book goes further.
const OPENING_MOVES: u32 = 5;
const OPENING_WHIM: Value = 10;
/// How much a capture or a check catches the eye.
const TEMPTATION: Value = 50;

const LEVELS: [Style; Level::ALL.len()] = [
    Style::to_depth(1, 45, 0.8),
    Style::to_depth(1, 34, 0.32),
    Style::to_depth(2, 28, 0.11),
    Style::to_depth(3, 19, 0.02),
    Style::to_nodes(1_500, 15),
    Style::to_nodes(4_000, 8),
    Style::to_nodes(15_000, 4),
    Style::EXACT,
];

pub(super) fn style(purpose: Purpose, game: &Game) -> Style {
    match purpose {
        Purpose::Analysis => Style::EXACT,
        Purpose::Wandering => Style::to_depth(2, 25, 0.0),
        Purpose::Play(level) => {
            let style = LEVELS[level.index()];
            let is_opening =
                game.position().move_number() <= OPENING_MOVES && *game.start() == Position::start();
            Style { whim: style.whim.max(if is_opening { OPENING_WHIM } else { 0 }), ..style }
        }
    }
}

/// A standard move, if the level knows one here. Level 1 knows the first move, level 2 the first two, and so on.
pub(super) fn book_move(purpose: Purpose, position: &Position, random: &mut StdRng) -> Option<Move> {
    let Purpose::Play(level) = purpose else { return None };
    let is_known = position.move_number() <= OPENING_MOVES.min(level.number().into());
    is_known.then(|| book::moves(position).choose(random).copied())?
}

/// Those of `moves` to search, the most promising first.
pub(super) fn candidates(
    style: Style,
    position: &Position,
    moves: Vec<Move>,
    weights: &Weights,
    random: &mut StdRng,
) -> Vec<Candidate<Move>> {
    let mut candidates: Vec<_> =
        moves.into_iter().map(|played| Candidate { played, liking: style.liking(random) }).collect();
    let at_a_glance = |&Candidate { played, liking }: &Candidate<Move>| {
        let mut after = position.clone();
        let is_forcing = after.play_unchecked(played).is_some() || after.in_check();
        liking + if is_forcing { TEMPTATION } else { 0 } - evaluate(&after, weights)
    };
    candidates.sort_by_cached_key(|candidate| -at_a_glance(candidate));
    if random.random_bool(style.lapses) {
        // Even a careless player does not give a rook for a pawn that is plainly guarded.
        let is_plausible = |candidate: &Candidate<Move>| exchange::gains(position, candidate.played, -500);
        if let Some(hasty) = candidates.iter().copied().find(is_plausible) {
            return vec![hasty];
        }
    }
    candidates
}
