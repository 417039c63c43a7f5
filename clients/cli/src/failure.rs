//! How a command fails, and the exit status that says so.

use std::io;
use std::process::ExitCode;

use xiangqi_bridge::EngineError;
use xiangqi_client::{Error, ProfileError, RecordFileError, ReplayError, TrustError, UnknownGame};
use xiangqi_records::WriteError;
use xiangqi_rules::{MoveError, SetupError, UnknownRules};

use crate::output;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Service(#[from] Error),
    #[error(transparent)]
    Profile(#[from] ProfileError),
    #[error(transparent)]
    Trust(#[from] TrustError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Game(#[from] UnknownGame),
    #[error(transparent)]
    Rules(#[from] UnknownRules),
    #[error(transparent)]
    RecordFile(#[from] RecordFileError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("Interrupted.")]
    Interrupted,
    #[error("Cannot use standard input or output: {0}")]
    Stdio(#[from] io::Error),
    #[error("Cannot write JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Usage(String),
}

impl Failure {
    /// Explains the failure on standard error.
    pub(crate) fn report(self, advice: Option<&str>) -> ExitCode {
        let status = match &self {
            // The reader has all that it wanted.
            Failure::Stdio(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Failure::Usage(_) => 2,
            Failure::Service(Error::Unreachable { .. } | Error::Tls { .. }) => 3,
            _ => 1,
        };
        output::hint(format_args!("error: {self}"));
        if let Some(advice) = advice {
            output::hint(format_args!("hint: {advice}"));
        }
        ExitCode::from(status)
    }
}
