//! The rooms' logs.

use rusqlite::params;

use super::write::Tx;
use super::{Json, Store, StoreError, rows};
use crate::ids::{EventNumber, RoomId};
use crate::room::{Entry, Event};

#[derive(Clone)]
pub(crate) struct Append {
    pub(crate) room: RoomId,
    pub(crate) entries: Vec<Entry>,
}

pub(super) fn append(tx: &Tx, Append { room, entries }: &Append) -> Result<(), StoreError> {
    for Entry { number, at, event } in entries {
        match event {
            Event::Created { .. } => tx.run("INSERT INTO rooms (id) VALUES (?1)", [room])?,
            Event::Finished { .. } => {
                tx.run("UPDATE rooms SET finished_at = ?1 WHERE id = ?2", params![at, room])?
            }
            _ => 0,
        };
        tx.run(
            "INSERT INTO journal (room, number, at, event)
             VALUES ((SELECT key FROM rooms WHERE id = ?1), ?2, ?3, ?4)",
            params![room, number, at, Json(event)],
        )?;
    }
    Ok(())
}

impl Store {
    /// Up to `limit` entries of a room's log. An unknown room has none.
    pub(crate) async fn entries(
        &self,
        room: RoomId,
        after: EventNumber,
        limit: u32,
    ) -> Result<Vec<Entry>, StoreError> {
        const SQL: &str = "SELECT number, at, event FROM journal
            WHERE room = (SELECT key FROM rooms WHERE id = ?1) AND number > ?2 ORDER BY number LIMIT ?3";
        self.read(move |db| {
            rows(db, SQL, params![room, after, limit], |row| {
                let (number, at, Json(event)) = row.try_into()?;
                Ok(Entry { number, at, event })
            })
        })
        .await
    }

    pub(crate) async fn unfinished_rooms(&self) -> Result<Vec<RoomId>, StoreError> {
        self.read(|db| rows(db, "SELECT id FROM rooms WHERE finished_at IS NULL", [], |row| row.get(0))).await
    }
}
