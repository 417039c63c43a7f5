//! An external engine that speaks UCI, or UCCI, which is a dialect of it.

mod answer;
mod dialect;
mod go;
mod handshake;
mod ranks;
mod search;

use std::time::Duration;

use xiangqi_engine::{Limits, Report, Stop};
use xiangqi_rules::{Game, GameKind};

pub use self::answer::UCCI_MATE;
use self::dialect::Dialect;
use self::go::Go;
use self::ranks::Ranks;
use crate::link::Link;
use crate::{EngineCommand, EngineError, Launch};

/// Bounds the probe for an engine that ignores its depth.
const PROBE_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Uci {
    link: Link,
    dialect: Dialect,
    ranks: Ranks,
    /// Whether any search has given a score.
    gives_scores: bool,
}

impl Uci {
    pub(crate) fn start(command: &EngineCommand, launch: &Launch) -> Result<Self, EngineError> {
        let (link, dialect) = handshake::connect(command, launch)?;
        let mut engine = Uci { link, dialect, ranks: Ranks::FromZero, gives_scores: false };
        engine.probe_ranks(&Game::new(GameKind::Xiangqi, None).expect("the standard position is legal"))?;
        engine.new_game()?;
        Ok(engine)
    }

    pub(crate) fn name(&self) -> &str {
        &self.link.name
    }

    pub(crate) fn new_game(&mut self) -> Result<(), EngineError> {
        if let Some(command) = self.dialect.new_game() {
            self.link.send(command);
        }
        handshake::synchronise(&mut self.link)
    }

    /// An engine that gives scores may still leave one out, as for a move from its book or a forced one.
    pub(crate) fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        progress: impl FnMut(&Report),
    ) -> Result<Option<Report>, EngineError> {
        let report = self.search(game, limits, stop, progress)?;
        if self.gives_scores || stop.is_stopped() || game.legal_moves().len() < 2 {
            return Ok(report);
        }
        Err(self.link.scoreless())
    }

    pub(crate) fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Result<Option<Report>, EngineError> {
        if game.legal_moves().is_empty() {
            return Ok(None);
        }
        let (ranks, go) = (self.ranks, Go::new(limits, &self.dialect));
        let mut latest: Option<Report> = None;
        let ending = search::run(&mut self.link, &position(game, ranks), &go, stop, |info, elapsed| {
            let line = ranks.legal_line(game, &info.line);
            if let Some(&best) = line.first() {
                progress(latest.insert(Report {
                    best,
                    line,
                    score: info.score,
                    depth: info.depth,
                    nodes: info.nodes,
                    elapsed,
                }));
            }
        })?;
        self.gives_scores |= ending.info.score.is_some();
        let Some(text) = ending.best else {
            if latest.is_some() && ending.was_stopped || stop.is_stopped() {
                return Ok(latest);
            }
            return Err(self.link.fail(|engine| EngineError::NoMove { engine, fen: game.fen() }));
        };
        let best = ranks.legal_move(game, &text).ok_or_else(|| self.link.illegal(game, &text))?;
        let line =
            latest.map(|report| report.line).filter(|line| line[0] == best).unwrap_or_else(|| vec![best]);
        let search::Ending { info, elapsed, .. } = ending;
        Ok(Some(Report { best, line, score: info.score, depth: info.depth, nodes: info.nodes, elapsed }))
    }

    /// At the start no piece stands just behind another, so no move is legal under both numberings.
    fn probe_ranks(&mut self, start: &Game) -> Result<(), EngineError> {
        let go = Go::new(&Limits { depth: Some(1), ..Limits::time(PROBE_TIME) }, &self.dialect);
        let ending =
            search::run(&mut self.link, &position(start, self.ranks), &go, &Stop::default(), |_, _| {})?;
        self.gives_scores = ending.info.score.is_some();
        let no_move = |engine| EngineError::NoMove { engine, fen: start.fen() };
        let text = ending.best.ok_or_else(|| self.link.fail(no_move))?;
        let fitting = Ranks::BOTH.into_iter().find(|ranks| ranks.legal_move(start, &text).is_some());
        self.ranks = fitting.ok_or_else(|| self.link.illegal(start, &text))?;
        Ok(())
    }
}

/// The whole game, so that the engine sees repetitions.
fn position(game: &Game, ranks: Ranks) -> String {
    let moves: String = game.moves().map(|played| format!(" {}", ranks.write(played))).collect();
    let keyword = if moves.is_empty() { "" } else { " moves" };
    format!("position fen {}{keyword}{moves}", game.start_fen())
}
