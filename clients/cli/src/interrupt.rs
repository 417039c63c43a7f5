//! Ending on a signal by way of destructors, which end the engines' processes.

use std::io;

use crate::failure::{Failure, Result};

/// Runs `work`, unless the process is asked to end first.
pub(crate) async fn or<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::select! {
        // The handlers must be in place before any engine is started.
        biased;
        Ok(()) = signalled() => Err(Failure::Interrupted),
        result = work => result,
    }
}

#[cfg(unix)]
async fn signalled() -> io::Result<()> {
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    tokio::select! {
        result = tokio::signal::ctrl_c() => result,
        _ = terminate.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
async fn signalled() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
