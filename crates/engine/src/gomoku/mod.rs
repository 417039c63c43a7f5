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
use crate::meter::Meter;
use crate::style::{Purpose, Request};
use crate::table::Table;
use crate::{Limits, Report, Stop};

/// What a search leaves for the next.
struct Memory {
    table: Table<Cell>,
    failures: Failures,
}

impl Memory {
    fn new(table_megabytes: usize) -> Memory {
        Memory { table: Table::new(table_megabytes), failures: Failures::new() }
    }

    fn clear(&mut self) {
        self.table.clear();
        self.failures.clear();
    }
}

pub(crate) struct Player {
    memory: Memory,
    /// Wiped for each move of a weakened level, which would otherwise profit from a stronger search.
    scratch: Memory,
}

impl Player {
    pub(crate) fn new(table_megabytes: usize) -> Player {
        Player { memory: Memory::new(table_megabytes), scratch: Memory::new(1) }
    }

    pub(crate) fn forget(&mut self) {
        self.memory.clear();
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
        let memory = if style.is_weakened() {
            self.scratch.clear();
            &mut self.scratch
        } else {
            &mut self.memory
        };
        memory.table.begin_search();
        let board = Board::of(position);
        let candidates = levels::candidates(style, position, &board, &allowed, random);
        Search { board, memory, meter: style.meter(limits, stop), foresight }.run(candidates, progress)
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
