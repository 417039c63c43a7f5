//! A few connections for queries, so that a slow one holds up neither the writer nor every login.

use std::sync::{Arc, Mutex};

use rusqlite::Connection;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::{StoreError, lock};

pub(super) const READERS: u32 = 3;

pub(super) struct Readers {
    idle: Arc<Mutex<Vec<Connection>>>,
    /// Queries wait here rather than on threads, of which a crowd would take hundreds.
    turns: Arc<Semaphore>,
}

impl Readers {
    pub(super) fn new(connections: Vec<Connection>) -> Readers {
        Readers {
            turns: Arc::new(Semaphore::new(connections.len())),
            idle: Arc::new(Mutex::new(connections)),
        }
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let turn = self.turns.clone().acquire_owned().await.map_err(|_| StoreError::Closed)?;
        let idle = self.idle.clone();
        let work = move || {
            let _turn = turn;
            let connection = lock(&idle).pop().ok_or(StoreError::Closed)?;
            let found = super::without_panic(|| Ok(query(&connection)?));
            lock(&idle).push(connection);
            found
        };
        spawn_blocking(work).await.unwrap_or(Err(StoreError::Closed))
    }

    pub(super) async fn close(&self) {
        let _all = self.turns.acquire_many(READERS).await;
        self.turns.close();
        lock(&self.idle).clear();
    }
}
