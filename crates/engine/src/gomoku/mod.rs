//! The gomoku player.

mod board;
mod levels;
mod moves;
mod search;
mod shape;
mod threats;

use xiangqi_rules::Move;
use xiangqi_rules::gomoku::{Game, Point, Position};

use self::board::{Board, Cell};
use self::search::Search;
use self::threats::{Failures, Hunt, Weapons};
use crate::memory::{Memories, Notes};
use crate::meter::Meter;
use crate::style::{Purpose, Request};
use crate::{Limits, Report, Stop};

pub(crate) struct Player {
    memories: Memories<Cell, Failures>,
}

impl Player {
    pub(crate) fn new(table_megabytes: usize) -> Player {
        Player { memories: Memories::new(table_megabytes) }
    }

    pub(crate) fn forget(&mut self) {
        self.memories.forget();
    }

    pub(crate) fn think(&mut self, game: &Game, request: Request<'_>) -> Option<Report> {
        let Request { purpose, limits, stop, banned, random, progress } = request;
        if game.finding().outcome.is_some() {
            return None;
        }
        let position = game.position();
        let is_allowed =
            |&point: &Point| position.stone_at(point).is_none() && !banned.contains(&Move::Gomoku(point));
        let mut allowed: Vec<Point> = position.size().points().filter(is_allowed).collect();
        if purpose == Purpose::Wandering {
            allowed = levels::stray(position, &allowed, random).map_or(allowed, |point| vec![point]);
        }
        let (style, foresight) = levels::style(purpose, position);
        let meter = style.meter(limits, stop);
        let memory = self.memories.begin_search(style);
        let board = Board::of(position);
        let candidates = levels::candidates(style, position, &board, &allowed, random);
        Search { board, memory, meter, foresight }.run(candidates, progress)
    }
}

/// Whether the mover can be shown to win by fours alone.
pub fn wins_by_fours(position: &Position) -> bool {
    let (stop, mut board, mut failures) = (Stop::default(), Board::of(position), Failures::new());
    let mut meter = Meter::new(&Limits::default(), &stop);
    Hunt::new(&mut board, &mut meter, &mut failures, Weapons::Fours, u64::MAX)
        .attack(levels::FULL_FORESIGHT)
        .is_some()
}
