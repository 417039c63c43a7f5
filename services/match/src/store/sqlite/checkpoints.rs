//! Folding the WAL into the database beside the writer, which would otherwise stall every game for it.

use std::thread::{self, JoinHandle};

use rusqlite::Connection;

/// In pages. Past this the writer checkpoints by itself, so the WAL stays bounded under any load.
pub(super) const LARGEST_WAL: u32 = 8192;
/// In pages, as estimated from the writes.
const USUAL_WAL: usize = 2048;
/// The ends of the journal and the receipts, and the file's header.
const PAGES_IN_ANY_COMMIT: usize = 3;

pub(super) struct Checkpoints {
    idle: Option<Connection>,
    running: Option<JoinHandle<Connection>>,
    pages: usize,
}

impl Checkpoints {
    pub(super) fn new(connection: Connection) -> Checkpoints {
        Checkpoints { idle: Some(connection), running: None, pages: 0 }
    }

    pub(super) fn note_commit(&mut self, writes: usize) {
        self.pages += PAGES_IN_ANY_COMMIT + writes.isqrt();
        if self.pages >= USUAL_WAL
            && let Some(connection) = self.idle.take()
        {
            self.pages = 0;
            let work = move || {
                // The second pass takes what was committed during the first.
                checkpoint(&connection);
                checkpoint(&connection);
                connection
            };
            self.running = thread::Builder::new().name("store-checkpoint".to_owned()).spawn(work).ok();
        }
    }

    /// The WAL starts afresh only if none of it is left over, so the writer has to do the last few pages.
    pub(super) fn finish(&mut self, writer: &Connection) {
        if let Some(done) = self.running.take_if(|running| running.is_finished()) {
            self.idle = done.join().ok();
            checkpoint(writer);
        }
    }
}

impl Drop for Checkpoints {
    fn drop(&mut self) {
        self.running.take().map(JoinHandle::join);
    }
}

/// A failure loses nothing, and if the disk is at fault the next commit reports it.
fn checkpoint(connection: &Connection) {
    if let Err(error) = connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)") {
        tracing::debug!(%error, "a checkpoint failed");
    }
}
