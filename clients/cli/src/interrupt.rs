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

/// Waits for Ctrl-C, SIGTERM or the closing of the terminal.
#[cfg(unix)]
pub(crate) async fn signalled() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut kinds = vec![SignalKind::interrupt(), SignalKind::terminate()];
    if !ignores_hangups() {
        kinds.push(SignalKind::hangup());
    }
    let mut signals = kinds.into_iter().map(signal).collect::<io::Result<Vec<_>>>()?;
    futures_util::future::select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    Ok(())
}

/// As under `nohup`, which a handler would undo. Only unsafe code can ask, but a child inherits the answer.
#[cfg(unix)]
fn ignores_hangups() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).output();
    child.is_ok_and(|child| child.status.success())
}

#[cfg(not(unix))]
pub(crate) async fn signalled() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
