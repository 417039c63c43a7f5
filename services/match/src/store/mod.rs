//! The SQLite store. A write is answered only once it is on disk.

mod backup;
mod checkpoints;
mod columns;
mod damage;
mod games;
mod indexing;
mod journal;
mod lanes;
mod moderation;
mod players;
mod receipts;
mod schema;
mod signals;
mod standings;
mod tail;
#[cfg(test)]
mod tests;
mod tokens;
mod write;
mod writer;

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub use backup::{BackupError, CheckError, back_up, check};
use checkpoints::Checkpoints;
use columns::Json;
use indexing::Upkeep;
pub(crate) use journal::Append;
use lanes::Lanes;
pub(crate) use receipts::{Extent, Receipt, Request};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};
pub(crate) use schema::OpenError;
pub(crate) use signals::{PlayerChanges, Signals};
use tail::{Bounds, Tail};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use write::Committer;
pub(crate) use write::{Change, Write, Written};
use writer::Writer;

use crate::lock;
use crate::time::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Health {
    /// Whether the last commit succeeded.
    pub(crate) writable: bool,
    /// How many spells of failed or stalled commits have begun.
    pub(crate) outages: u64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("{0}")]
    Unavailable(String),
    #[error("what the write rests on has changed")]
    Conflict,
    #[error("{0}")]
    Unreadable(String),
    #[error("the store is closed")]
    Closed,
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        match error.sqlite_error_code() {
            Some(ErrorCode::ConstraintViolation) => StoreError::Conflict,
            Some(_) if damage::is_damage(&error) => {
                tracing::error!(%error, "the database is damaged; run `xiangqi-server check`");
                StoreError::Unreadable(error.to_string())
            }
            Some(_) => StoreError::Unavailable(error.to_string()),
            None => StoreError::Unreadable(error.to_string()),
        }
    }
}

pub(crate) struct Store {
    pub(crate) signals: Arc<Signals>,
    jobs: mpsc::UnboundedSender<writer::Job>,
    health: watch::Receiver<Health>,
    keep_receipts: Span,
    tail: Arc<Mutex<Tail>>,
    readers: Lanes<Connection>,
    file_lock: File,
    closing: CancellationToken,
    writer: TaskTracker,
}

impl Store {
    pub(crate) async fn open(path: PathBuf, keep_receipts: Span) -> Result<Store, OpenError> {
        Store::open_with(path, keep_receipts, Bounds::USUAL).await
    }

    async fn open_with(path: PathBuf, keep_receipts: Span, bounds: Bounds) -> Result<Store, OpenError> {
        let open = move || -> Result<_, OpenError> {
            let opened = schema::open(&path)?;
            let tail = indexing::read_tail(&opened.readers[0], bounds)?;
            Ok((opened, Arc::new(Mutex::new(tail))))
        };
        let (opened, tail) = spawn_blocking(open).await.map_err(std::io::Error::from)??;
        let signals = Arc::<Signals>::default();
        let committer = Committer {
            checkpoints: Checkpoints::new(opened.checkpointer),
            connection: opened.writer,
            tail: tail.clone(),
            upkeep: Upkeep::default(),
            signals: signals.clone(),
            keep_receipts,
        };
        let (jobs, queue) = mpsc::unbounded_channel();
        let (report, health) = watch::channel(Health { writable: true, outages: 0 });
        let (closing, writer) = (CancellationToken::new(), TaskTracker::new());
        writer.spawn(
            Writer { jobs: queue, health: report, closing: closing.clone() }
                .run(Lanes::start("store-writer", [committer])?),
        );
        writer.close();
        let (readers, file_lock) = (Lanes::start("store-reader", opened.readers)?, opened.lock);
        Ok(Store { signals, jobs, health, keep_receipts, tail, readers, file_lock, closing, writer })
    }

    /// Releases the file, even if a stuck connection still holds on to this store.
    pub(crate) async fn close(&self) {
        // The writer closes last, since only it can fold the WAL back into the file.
        self.readers.close().await;
        self.closing.cancel();
        self.writer.wait().await;
        if let Err(error) = self.file_lock.unlock() {
            tracing::warn!(%error, "cannot unlock the database");
        }
    }

    pub(crate) fn health(&self) -> watch::Receiver<Health> {
        self.health.clone()
    }

    pub(crate) async fn write(&self, write: Write) -> Result<Written, StoreError> {
        let (reply, outcome) = oneshot::channel();
        self.jobs.send((write, reply)).map_err(|_| StoreError::Closed)?;
        outcome.await.unwrap_or(Err(StoreError::Closed))
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        // One transaction, so that several statements share a snapshot and the cost of taking it.
        let read = |db: &mut Connection| without_panic(|| Ok(query(&*db.transaction()?)?));
        self.readers.run(read).await?
    }
}

/// One bad row or write must not take a connection, and so everyone's games, with it.
fn without_panic<T>(work: impl FnOnce() -> Result<T, StoreError>) -> Result<T, StoreError> {
    let panicked = |_| Err(StoreError::Unreadable("the store failed unexpectedly".to_owned()));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked)
}

fn rows<T>(
    db: &Connection,
    sql: &str,
    parameters: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(parameters, read)?.collect()
}

fn first_row<T>(
    db: &Connection,
    sql: &str,
    parameters: impl Params,
    read: impl FnOnce(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Option<T>> {
    db.prepare_cached(sql)?.query_row(parameters, read).optional()
}
