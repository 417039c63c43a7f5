//! The SQLite store. A write is answered only once it is on disk.

mod columns;
mod schema;
mod sql;
mod writer;

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use rusqlite::{Connection, ErrorCode};
pub(crate) use schema::OpenError;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::ids::{Digest, EventNumber, PlayerId, RoomId};
use crate::room::{Entry, Player};
use crate::text::RequestId;
use crate::time::{Span, Timestamp};

#[derive(Debug)]
pub(crate) enum Write {
    Login {
        player: Player,
        token: Digest,
        at: Timestamp,
    },
    /// Stored whole or not at all, and not at all if the request's id has a receipt already.
    Change {
        appends: Vec<Append>,
        receipt: Option<(Request, Receipt)>,
    },
}

#[derive(Debug)]
pub(crate) struct Append {
    pub(crate) room: RoomId,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(crate) enum Written {
    Done,
    Repeat(Receipt),
}

/// A request that its sender may repeat.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) player: PlayerId,
    pub(crate) id: RequestId,
    /// Of everything in the request but its id.
    pub(crate) fingerprint: Digest,
}

/// Where in the journal a request's result is: the events after `after`, up to `last`.
#[derive(Clone, Debug)]
pub(crate) struct Receipt {
    pub(crate) fingerprint: Digest,
    pub(crate) room: RoomId,
    pub(crate) after: EventNumber,
    pub(crate) last: EventNumber,
    pub(crate) at: Timestamp,
}

impl Receipt {
    /// For a request that makes `append` to a log whose last event is `after`.
    pub(crate) fn for_append(
        fingerprint: Digest,
        append: &Append,
        after: EventNumber,
        at: Timestamp,
    ) -> Receipt {
        let last = append.entries.last().map_or(after, |entry| entry.number);
        Receipt { fingerprint, room: append.room.clone(), after, last, at }
    }
}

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
    #[error("a key is already taken")]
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
        let task = writer::Writer { jobs: queue, health: report, closing: closing.clone(), keep_receipts };
        writer.spawn(task.run(opened.writer));
        writer.close();
        let reader = Arc::new(Mutex::new(Some((opened.reader, opened.lock))));
        Ok(Store { jobs, health, keep_receipts, reader, closing, writer })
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

    pub(crate) async fn player(&self, token: Digest) -> Result<Option<Player>, StoreError> {
        self.read(move |connection| sql::player(connection, token)).await
    }

    pub(crate) async fn receipt(
        &self,
        request: Request,
        now: Timestamp,
    ) -> Result<Option<Receipt>, StoreError> {
        let cutoff = now - self.keep_receipts;
        self.read(move |connection| sql::receipt(connection, &request, cutoff)).await
    }

    /// Up to `limit` entries of a room's log. An unknown room has none.
    pub(crate) async fn entries(
        &self,
        room: RoomId,
        after: EventNumber,
        limit: u32,
    ) -> Result<Vec<Entry>, StoreError> {
        self.read(move |connection| sql::entries(connection, &room, after, limit)).await
    }

    pub(crate) async fn unfinished_rooms(&self) -> Result<Vec<RoomId>, StoreError> {
        self.read(sql::unfinished_rooms).await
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
