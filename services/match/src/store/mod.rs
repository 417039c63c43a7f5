//! The SQLite store. A write is answered only once it is on disk.

mod columns;
mod games;
mod journal;
mod moderation;
mod players;
mod receipts;
mod schema;
mod signals;
mod standings;
mod tokens;
mod write;
mod writer;

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use columns::Json;
pub(crate) use journal::Append;
pub(crate) use receipts::{Extent, Receipt, Request};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};
pub(crate) use schema::OpenError;
pub(crate) use signals::{PlayerChanges, Signals};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
pub(crate) use write::{Change, Write, Written};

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
    /// `None` once closed.
    reader: Arc<Mutex<Option<(Connection, File)>>>,
    closing: CancellationToken,
    writer: TaskTracker,
}

impl Store {
    pub(crate) async fn open(path: PathBuf, keep_receipts: Span) -> Result<Store, OpenError> {
        let opened = spawn_blocking(move || schema::open(&path)).await.map_err(std::io::Error::from)??;
        let (jobs, queue) = mpsc::unbounded_channel();
        let (report, health) = watch::channel(Health { writable: true, outages: 0 });
        let (closing, writer) = (CancellationToken::new(), TaskTracker::new());
        let signals = Arc::<Signals>::default();
        let task = writer::Writer {
            jobs: queue,
            signals: signals.clone(),
            health: report,
            closing: closing.clone(),
            keep_receipts,
        };
        writer.spawn(task.run(opened.writer));
        writer.close();
        let reader = Arc::new(Mutex::new(Some((opened.reader, opened.lock))));
        Ok(Store { signals, jobs, health, keep_receipts, reader, closing, writer })
    }

    /// Releases the file, even if a stuck connection still holds on to this store.
    pub(crate) async fn close(&self) {
        let take = || self.reader.lock().unwrap_or_else(PoisonError::into_inner).take();
        // The writer closes last of the two, since only it can fold the WAL back into the file.
        let lock = take().map(|(_reader, lock)| lock);
        self.closing.cancel();
        self.writer.wait().await;
        // Closing is not enough while a child process that is being started holds a copy of the handle.
        if let Some(Err(error)) = lock.map(|lock| lock.unlock()) {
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
        let reader = self.reader.clone();
        let work = move || {
            let reader = reader.lock().unwrap_or_else(PoisonError::into_inner);
            let (connection, _lock) = reader.as_ref().ok_or(StoreError::Closed)?;
            Ok(query(connection)?)
        };
        spawn_blocking(work).await.unwrap_or(Err(StoreError::Closed))
    }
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
