//! The conversation with an engine, up to its first failure.

use std::time::Instant;

use xiangqi_engine::Stop;

use crate::process::{Heard, Process};
use crate::text::nickname;
use crate::{EngineCommand, EngineError, Launch, Patience};

pub(super) struct Link {
    pub(super) name: String,
    pub(super) patience: Patience,
    abandon: Stop,
    process: Process,
    /// Every later call gets the same answer.
    failure: Option<EngineError>,
}

impl Link {
    pub(super) fn open(command: &EngineCommand, launch: &Launch) -> Result<Link, EngineError> {
        let process = Process::spawn(command).map_err(|error| EngineError::CannotStart {
            engine: command.program.clone(),
            cause: error.to_string(),
        })?;
        let (name, abandon) = (nickname(command.short_name()), launch.abandon.clone());
        Ok(Link { name, patience: launch.patience, abandon, process, failure: None })
    }

    pub(super) fn send(&self, line: &str) {
        self.process.send(line);
    }

    /// Waits a moment for a line, and no later than `deadline`. `asked` is the command that awaits an answer.
    pub(super) fn listen(
        &mut self,
        asked: &'static str,
        deadline: Instant,
    ) -> Result<Option<String>, EngineError> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        if self.abandon.is_stopped() {
            return Err(self.hung(asked));
        }
        match self.process.listen(deadline) {
            Heard::Line(line) => Ok(Some(line)),
            Heard::Nothing => Ok(None),
            Heard::End => {
                let cause = self.process.post_mortem();
                Err(self.fail(|engine| EngineError::Crashed { engine, cause }))
            }
        }
    }

    /// Waits until the engine has dealt with all that it was sent, and drops what it says meanwhile. A `stop`
    /// that crossed the last move may have drawn a second answer, which must not pass for the next move.
    pub(super) fn synchronise(&mut self) -> Result<(), EngineError> {
        self.send("isready");
        let deadline = Instant::now() + self.patience.ready;
        while self.listen("isready", deadline)?.as_deref() != Some("readyok") {
            if Instant::now() >= deadline {
                return Err(self.hung("isready"));
            }
        }
        Ok(())
    }

    pub(super) fn hung(&mut self, unanswered: &'static str) -> EngineError {
        self.fail(|engine| EngineError::Hung { engine, unanswered })
    }

    /// Ends the process, for the error that is made from the engine's name.
    pub(super) fn fail(&mut self, error: impl FnOnce(String) -> EngineError) -> EngineError {
        self.process.kill();
        self.failure.insert(error(self.name.clone())).clone()
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.send("quit");
        self.process.await_exit();
    }
}
