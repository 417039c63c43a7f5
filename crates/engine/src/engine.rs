//! The engine as its callers see it, whichever game is being played.

use rand::SeedableRng;
use rand::rngs::StdRng;
use xiangqi_rules::{Game, Move, Seat};

use crate::style::{Purpose, Request};
use crate::{Level, Limits, Report, Score, Stop, gomoku, xiangqi};

const TABLE_MEGABYTES: usize = 16;
const MOST_TABLE_MEGABYTES: usize = 4096;
/// The effort behind an answer to a draw offer.
const DRAW_NODES: u64 = 30_000;
/// A level game is played on for this many plies before a draw is taken.
const EARLIEST_DRAW: usize = 60;
/// A lead up to this many centipawns is a level game.
const LEVEL_GAME: i32 = 60;
/// An opening is tried again if it leaves a lead over this many centipawns.
const BALANCED: i32 = 90;
const OPENING_TRIES: usize = 8;

/// A computer player. It remembers what it has searched, so keep it for the length of a game.
pub struct Engine {
    pub(crate) xiangqi: xiangqi::Player,
    gomoku: gomoku::Player,
    random: StdRng,
    banned: Vec<Move>,
}

impl Engine {
    /// An engine with a table of 16 MB, whose choices differ from run to run. The table is made by the first
    /// search at full strength.
    pub fn new() -> Engine {
        Engine {
            xiangqi: xiangqi::Player::new(TABLE_MEGABYTES),
            gomoku: gomoku::Player::new(TABLE_MEGABYTES),
            random: rand::make_rng(),
            banned: Vec::new(),
        }
    }

    /// Makes its choices the same in every run, as long as time is not what limits them.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Engine {
        Engine { random: StdRng::seed_from_u64(seed), ..self }
    }

    /// Sizes the transposition table, from 1 to 4,096 MB.
    #[must_use]
    pub fn with_table_megabytes(mut self, megabytes: usize) -> Engine {
        let megabytes = megabytes.clamp(1, MOST_TABLE_MEGABYTES);
        self.gomoku = gomoku::Player::new(megabytes);
        self.xiangqi.resize_table(megabytes);
        self
    }

    /// Forgets what it has searched.
    pub fn new_game(&mut self) {
        self.xiangqi.forget();
        self.gomoku.forget();
    }

    /// Keeps the next search from choosing any of these moves. It finds nothing if they are all that there is.
    pub fn ban(&mut self, moves: Vec<Move>) {
        self.banned = moves;
    }

    /// Searches at full strength, and calls `progress` after each depth. `None` if there is no legal move.
    ///
    /// With no limit it runs until it is stopped, or has nothing left to find.
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        progress: impl FnMut(&Report),
    ) -> Option<Report> {
        self.think(game, Purpose::Analysis, limits, stop, progress)
    }

    /// Chooses a move as `level` would, varying its openings. `None` if there is no legal move.
    ///
    /// Levels 1 to 7 bound their own effort. With no limit, level 8 takes two seconds.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        limits: &Limits,
        stop: &Stop,
        progress: impl FnMut(&Report),
    ) -> Option<Report> {
        let limits = if level == Level::STRONGEST { limits.or_usual_time() } else { *limits };
        self.think(game, Purpose::Play(level), &limits, stop, progress)
    }

    /// Whether `seat` should take a draw: yes if it stands worse, or if a long game or an ending is level.
    pub fn accepts_draw(&mut self, game: &Game, seat: Seat) -> bool {
        let score = self.estimate(game, DRAW_NODES);
        let is_played_out = game.ply() >= EARLIEST_DRAW || game.as_xiangqi().is_some_and(xiangqi::is_ending);
        match if seat == game.turn() { score } else { -score } {
            Score::Centipawns(lead) => lead < -LEVEL_GAME || lead <= LEVEL_GAME && is_played_out,
            Score::WinIn(_) => false,
            Score::LossIn(_) => true,
        }
    }

    /// Plays up to `plies` varied, sensible moves on from `start`, and tries to leave a level game.
    pub fn opening(&mut self, start: &Game, plies: usize) -> Game {
        let mut best = (i32::MAX, start.clone());
        for _ in 0..OPENING_TRIES {
            let game = self.wander(start, plies);
            if let Score::Centipawns(lead) = self.estimate(&game, DRAW_NODES / 4)
                && lead.abs() < best.0
            {
                best = (lead.abs(), game);
            }
            if best.0 <= BALANCED {
                break;
            }
        }
        best.1
    }

    /// Stops short of a move that would end the game.
    pub(crate) fn wander(&mut self, start: &Game, plies: usize) -> Game {
        let mut game = start.clone();
        for ply in start.ply()..start.ply().saturating_add(plies) {
            let report = self.think(&game, Purpose::Wandering, &Limits::default(), &Stop::default(), |_| {});
            if report.is_none_or(|report| game.record(report.best).is_err() || game.outcome().is_some()) {
                game.undo_to(ply);
                break;
            }
        }
        game
    }

    fn estimate(&mut self, game: &Game, nodes: u64) -> Score {
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let report = self.analyse(game, &limits, &Stop::default(), |_| {});
        report.and_then(|report| report.score).unwrap_or(Score::LossIn(0))
    }

    fn think(
        &mut self,
        game: &Game,
        purpose: Purpose,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Option<Report> {
        let banned = std::mem::take(&mut self.banned);
        let request =
            Request { purpose, limits, stop, banned, random: &mut self.random, progress: &mut progress };
        match game.as_xiangqi() {
            Some(game) => self.xiangqi.think(game, request),
            None => self.gomoku.think(game.as_gomoku()?, request),
        }
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}
