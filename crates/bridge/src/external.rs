//! An external engine, spoken to in the protocol of the game that it is asked about.

use xiangqi_engine::{Clock, Limits, Report, Stop};
use xiangqi_rules::{Game, GameKind};

use crate::piskvork::Brain;
use crate::uci::Uci;
use crate::{EngineCommand, EngineError, Launch, Protocol};

pub(crate) struct External {
    command: EngineCommand,
    launch: Launch,
    kind: GameKind,
    running: Result<Running, EngineError>,
}

enum Running {
    Uci(Box<Uci>),
    Piskvork(Box<Brain>),
}

impl External {
    /// Also gives the engine's name.
    pub(crate) fn start(
        command: &EngineCommand,
        kind: GameKind,
        launch: Launch,
    ) -> Result<(External, String), EngineError> {
        let running = Running::start(command, kind, &launch)?;
        let name = match &running {
            Running::Uci(engine) => engine.name().to_owned(),
            Running::Piskvork(brain) => brain.name().to_owned(),
        };
        Ok((External { command: command.clone(), launch, kind, running: Ok(running) }, name))
    }

    pub(crate) fn new_game(&mut self) -> Result<(), EngineError> {
        match self.playing(self.kind)? {
            Running::Uci(engine) => engine.new_game(),
            Running::Piskvork(brain) => brain.new_game(),
        }
    }

    pub(crate) fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        progress: impl FnMut(&Report),
    ) -> Result<Option<Report>, EngineError> {
        let limits = limits.or_usual_time();
        match self.playing(game.kind())? {
            Running::Uci(engine) => engine.search(game, &limits, stop, progress),
            Running::Piskvork(brain) => brain.choose(game, &limits, stop),
        }
    }

    pub(crate) fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        progress: impl FnMut(&Report),
    ) -> Result<Option<Report>, EngineError> {
        match self.playing(game.kind())? {
            Running::Uci(engine) => engine.analyse(game, limits, stop, progress),
            Running::Piskvork(brain) => Err(brain.refuse_analysis()),
        }
    }

    /// Many engines take their game, size and rule only once, so another kind gets another process.
    fn playing(&mut self, kind: GameKind) -> Result<&mut Running, EngineError> {
        if kind != self.kind {
            (self.kind, self.running) = (kind, Running::start(&self.command, kind, &self.launch));
        }
        self.running.as_mut().map_err(|error| error.clone())
    }
}

impl Running {
    fn start(command: &EngineCommand, kind: GameKind, launch: &Launch) -> Result<Running, EngineError> {
        match (kind, command.protocol) {
            (GameKind::Xiangqi, None | Some(Protocol::Uci | Protocol::Ucci)) => {
                Uci::start(command, launch).map(Box::new).map(Running::Uci)
            }
            (GameKind::Gomoku(rules), None | Some(Protocol::Piskvork)) => {
                Brain::start(command, rules, launch).map(Box::new).map(Running::Piskvork)
            }
            _ => Err(EngineError::CannotStart {
                engine: command.short_name().to_owned(),
                cause: "xiangqi is played in uci or ucci, and gomoku in piskvork".to_owned(),
            }),
        }
    }
}

/// Whether a clock is one that the protocols can describe: they know of no move cap and no byoyomi.
pub(crate) fn is_plain_bank(clock: Clock) -> bool {
    clock.byoyomi.is_zero() && clock.bank.is_some_and(|bank| bank <= clock.time_left)
}
