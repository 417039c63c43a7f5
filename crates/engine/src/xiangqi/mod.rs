//! The xiangqi player.

mod book;
mod checks;
pub(crate) mod eval;
mod exchange;
mod levels;
mod order;
mod path;
mod search;
mod technique;

use std::sync::Arc;

use xiangqi_rules::xiangqi::{Game, Move, Role, Side};

use self::eval::Weights;
use self::order::History;
use self::path::Path;
use self::search::Search;
pub use self::technique::Technique;
use self::technique::Techniques;
use crate::Report;
use crate::memory::{Memories, Memory};
use crate::style::Request;
use crate::value::Candidate;

/// Whether so few pieces are left that a level game will stay level.
pub(crate) fn is_ending(game: &Game) -> bool {
    let pieces =
        |side| [Role::Rook, Role::Horse, Role::Cannon].map(|role| game.position().pieces(side, role).len());
    Side::BOTH.into_iter().all(|side| pieces(side).iter().sum::<u32>() <= 1)
}

/// Whether `played` is a move of a standard opening.
pub(crate) fn is_in_book(game: &xiangqi_rules::Game, played: xiangqi_rules::Move) -> bool {
    let known = game.as_xiangqi().map_or(&[][..], |game| book::moves(game.position()));
    known.iter().any(|&known| xiangqi_rules::Move::Xiangqi(known) == played)
}

/// What lasts from one search to the next.
pub(crate) struct Player {
    memories: Memories<Move, History>,
    pub(crate) weights: Arc<Weights>,
    pub(crate) techniques: Techniques,
}

impl Player {
    pub(crate) fn new(table_megabytes: usize) -> Player {
        Player {
            memories: Memories::new(table_megabytes),
            weights: Weights::tuned(),
            techniques: Techniques::ALL,
        }
    }

    /// Makes the table at once, since a large one would take too long on the clock.
    pub(crate) fn resize_table(&mut self, megabytes: usize) {
        self.memories = Memories::new(megabytes);
        self.memories.lasting();
    }

    pub(crate) fn forget(&mut self) {
        self.memories.forget();
    }

    pub(crate) fn think(&mut self, game: &Game, request: Request<'_>) -> Option<Report> {
        let Request { purpose, limits, stop, banned, random, progress } = request;
        let (position, style) = (game.position(), levels::style(purpose, game));
        let meter = style.meter(limits, stop);
        let Memory { table, notes: history } = self.memories.begin_search(style);
        let mut path = Path::of(game);
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|&played| !banned.contains(&xiangqi_rules::Move::Xiangqi(played)));
        // No level repeats into a loss if it has another move.
        let (losing, safe): (Vec<Move>, Vec<Move>) =
            moves.into_iter().partition(|&played| path.courts_ruling(position, played));
        let moves = if safe.is_empty() { losing } else { safe };
        let candidates =
            match levels::book_move(purpose, position, random).filter(|played| moves.contains(played)) {
                Some(played) => vec![Candidate { played, liking: 0 }],
                None => levels::candidates(style, position, moves, &self.weights, random),
            };
        let techniques = self.techniques.suited_to(position);
        Search::new(table, history, &self.weights, techniques, meter, path)
            .run(position, candidates, progress)
    }
}
