//! Group commit: whatever arrives during one commit goes into the next.

use std::sync::Arc;
use std::time::Duration;

use rusqlite::Connection;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::spawn_blocking;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{Health, Signals, StoreError, Write, Written, write};
use crate::time::Span;

const LARGEST_BATCH: usize = 1024;

/// A commit that takes this long is downtime, even though it succeeds.
const STALL: Duration = Duration::from_secs(2);

pub(super) type Job = (Write, oneshot::Sender<Outcome>);
type Outcome = Result<Written, StoreError>;

pub(super) struct Writer {
    pub(super) jobs: mpsc::UnboundedReceiver<Job>,
    pub(super) health: watch::Sender<Health>,
    pub(super) signals: Arc<Signals>,
    pub(super) closing: CancellationToken,
    pub(super) keep_receipts: Span,
}

impl Writer {
    pub(super) async fn run(mut self, mut connection: Connection) {
        let mut was_troubled = false;
        loop {
            let mut batch = Vec::new();
            let received =
                self.closing.run_until_cancelled(self.jobs.recv_many(&mut batch, LARGEST_BATCH)).await;
            if received.is_none_or(|count| count == 0) {
                return;
            }
            let (writes, replies): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
            let (began, keep_receipts, signals) = (Instant::now(), self.keep_receipts, self.signals.clone());
            let work = spawn_blocking(move || {
                (commit(&mut connection, &writes, keep_receipts, &signals), connection)
            });
            let Ok((outcomes, returned)) = work.await else { return };
            connection = returned;

            let failure = outcomes.iter().find_map(|outcome| match outcome {
                Err(StoreError::Unavailable(cause)) => Some(cause),
                _ => None,
            });
            let troubled = failure.is_some() || began.elapsed() >= STALL;
            // Rooms must learn of an outage before they hear their replies.
            self.report(failure, troubled && !was_troubled);
            was_troubled = troubled;
            for (reply, outcome) in replies.into_iter().zip(outcomes) {
                let _ = reply.send(outcome);
            }
        }
    }

    fn report(&self, failure: Option<&String>, new_outage: bool) {
        self.health.send_if_modified(|health| {
            let before = *health;
            *health = Health { writable: failure.is_none(), outages: before.outages + u64::from(new_outage) };
            match failure {
                Some(cause) if before.writable => tracing::error!(cause, "the database takes no writes"),
                None if !before.writable => tracing::info!("the database takes writes again"),
                _ => {}
            }
            *health != before
        });
    }
}

fn commit(
    connection: &mut Connection,
    writes: &[Write],
    keep_receipts: Span,
    signals: &Signals,
) -> Vec<Outcome> {
    match write::commit(connection, writes, keep_receipts) {
        Ok((written, news)) => {
            news.into_iter().for_each(|signal| signals.send(signal));
            written.into_iter().map(Ok).collect()
        }
        // One bad write must not fail those that happened to share its transaction.
        Err(StoreError::Conflict) if writes.len() > 1 => {
            let halves = writes.chunks(writes.len().div_ceil(2));
            halves.flat_map(|half| commit(connection, half, keep_receipts, signals)).collect()
        }
        Err(error) => vec![Err(error); writes.len()],
    }
}
