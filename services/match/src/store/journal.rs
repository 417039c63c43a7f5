//! The rooms' logs.

use rusqlite::{Row, params};

use super::tail::{Key, Owner};
use super::write::Tx;
use super::{Json, Store, StoreError, first_row, lock, rows};
use crate::ids::{EventNumber, RoomId};
use crate::room::{Entry, Event};

#[derive(Clone)]
pub(crate) struct Append {
    pub(crate) room: RoomId,
    pub(crate) entries: Vec<Entry>,
}

pub(super) fn append(tx: &mut Tx, Append { room, entries }: &Append) -> Result<(), StoreError> {
    for Entry { number, at, event } in entries {
        match event {
            Event::Created { .. } => tx.run("INSERT INTO rooms (id) VALUES (?1)", [room])?,
            Event::Finished { .. } => {
                tx.run("UPDATE rooms SET finished_at = ?1 WHERE id = ?2", params![at, room])?
            }
            _ => 0,
        };
        let position = tx.place(Owner::Room(room.clone()), Key::Event(*number));
        tx.run(
            "INSERT INTO journal VALUES (?1, ?2, ?3, ?4, ?5)",
            params![position, room, number, at, Json(event)],
        )?;
    }
    Ok(())
}

/// Writes about as much as a busy commit, and keeps none of it.
pub(super) fn probe(tx: &Tx) -> Result<(), StoreError> {
    tx.run("INSERT INTO journal VALUES (0, '', 0, 0, hex(zeroblob(16384)))", [])?;
    tx.run("DELETE FROM journal WHERE position = 0", []).map(drop)
}

fn entry(row: &Row) -> rusqlite::Result<Entry> {
    let (number, at, Json(event)) = row.try_into()?;
    Ok(Entry { number, at, event })
}

impl Store {
    /// Up to `limit` entries of a room's log. An unknown room has none.
    pub(crate) async fn entries(
        &self,
        room: RoomId,
        after: EventNumber,
        limit: u32,
    ) -> Result<Vec<Entry>, StoreError> {
        const INDEXED: &str = "SELECT journal.number, at, event FROM journal_index JOIN journal USING (position)
            WHERE journal_index.room = ?1 AND journal_index.number > ?2 ORDER BY journal_index.number LIMIT ?3";
        const ONE: &str = "SELECT number, at, event FROM journal WHERE position = ?1";
        // The tail comes first, so that a row which leaves it meanwhile is found in the index.
        let recent = lock(&self.tail).rows_of(&Owner::Room(room.clone())).to_vec();
        self.read(move |db| {
            let mut log = rows(db, INDEXED, params![room, after, limit], entry)?;
            let reached = log.last().map_or(after, |entry| entry.number);
            let later =
                recent.iter().filter(|(key, _)| matches!(key, Key::Event(number) if *number > reached));
            for (_, position) in later.take(limit as usize - log.len()) {
                log.extend(first_row(db, ONE, [position], entry)?);
            }
            Ok(log)
        })
        .await
    }

    pub(crate) async fn unfinished_rooms(&self) -> Result<Vec<RoomId>, StoreError> {
        self.read(|db| rows(db, "SELECT id FROM rooms WHERE finished_at IS NULL", [], |row| row.get(0))).await
    }
}
