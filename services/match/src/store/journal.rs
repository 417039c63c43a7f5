//! The rooms' logs.

use std::sync::Arc;

use super::sql::{Db, Result, Row, params, rows};
use super::{Json, Lease, Store};
use crate::ids::{EventNumber, RoomId};
use crate::lobby::Summary;
use crate::room::{Entry, Event};

#[derive(Clone)]
pub(crate) struct Append {
    pub(crate) room: RoomId,
    pub(crate) entries: Vec<Entry>,
    /// In a cluster, the lease under which the room is run.
    pub(crate) lease: Option<Lease>,
    /// In a cluster, what the other nodes' lobbies are to show, if that may have changed.
    pub(crate) listing: Option<Arc<Summary>>,
}

pub(super) fn note_ends(db: &dyn Db, Append { room, entries, .. }: &Append) -> Result<()> {
    entries.iter().try_for_each(|Entry { at, event, .. }| match event {
        Event::Created { .. } => db.run("INSERT INTO rooms (id) VALUES (?1)", params![room]),
        Event::Finished { .. } => {
            db.run("UPDATE rooms SET finished_at = ?1 WHERE id = ?2", params![at, room])
        }
        _ => Ok(()),
    })
}

/// From a row of `number, at, event`.
pub(super) fn entry(row: &Row) -> Result<Entry> {
    Ok(Entry { number: row.get(0)?, at: row.get(1)?, event: row.get::<Json<_>>(2)?.0 })
}

impl Store {
    /// Up to `limit` entries of a room's log. An unknown room has none.
    pub(crate) async fn entries(&self, room: RoomId, after: EventNumber, limit: u32) -> Result<Vec<Entry>> {
        let backend = self.backend.clone();
        self.read(move |db| backend.entries(db, &room, after, limit)).await
    }

    pub(crate) async fn unfinished_rooms(&self) -> Result<Vec<RoomId>> {
        self.read(|db| {
            rows(db, "SELECT id FROM rooms WHERE finished_at IS NULL", params![], |row| row.get(0))
        })
        .await
    }
}
