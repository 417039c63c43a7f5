//! Moving rows from the [tail](super::tail) into the database's indexes, and reading the tail back.

use rusqlite::{Connection, params};

use super::tail::{Bounds, Due, Key, Owner, Position, Tail};
use super::write::Tx;
use super::{StoreError, first_row};
use crate::time::Timestamp;

/// The mark of what is indexed moves in steps this long, so that few commits have its page to write.
const MARK_STEP: i64 = 1024;

/// Upkeep that goes on a little with each commit, so that none is held up.
#[derive(Clone, Default)]
pub(super) struct Upkeep {
    marked: Position,
    /// The key in `receipt_index` up to which expired entries were last cleared.
    swept_to: (String, String),
    /// How many receipts have been indexed since.
    sweep_debt: i64,
}

pub(super) fn read_tail(db: &Connection, bounds: Bounds) -> rusqlite::Result<Tail> {
    let start: Position = db.query_row("SELECT before FROM indexed", [], |row| row.get(0))?;
    let mut tail = Tail::new(bounds, start);
    let mut events = db.prepare("SELECT room, number, position FROM journal WHERE position >= ?1")?;
    for row in events.query_map([start], |row| row.try_into())? {
        let (room, number, position) = row?;
        tail.add(Owner::Room(room), Key::Event(number), position);
    }
    let mut requests =
        db.prepare("SELECT player, request_id, at, position FROM receipts WHERE position >= ?1")?;
    for row in requests.query_map([start], |row| row.try_into())? {
        let (player, id, at, position) = row?;
        tail.add(Owner::Player(player), Key::request(id, at), position);
    }
    Ok(tail)
}

impl Upkeep {
    /// Indexes what is due. A row that was read back at start-up may be in its index already.
    pub(super) fn run(&mut self, tx: &Tx, expired: Timestamp) -> Result<Due, StoreError> {
        let due = tx.tail().due(tx.placed.len());
        for owner in &due.owners {
            let rows = tx.tail().rows_of(owner).to_vec();
            self.index(tx.db, owner, &rows)?;
        }
        if due.indexed_before.0 >= self.marked.0 + MARK_STEP {
            tx.run("UPDATE indexed SET before = max(before, ?1)", [due.indexed_before])?;
            self.marked = due.indexed_before;
        }
        if self.sweep_debt >= MARK_STEP {
            self.sweep(tx, expired)?;
        }
        Ok(due)
    }

    fn index(&mut self, db: &Connection, owner: &Owner, rows: &[(Key, Position)]) -> rusqlite::Result<()> {
        let (mut insert, owner) = match owner {
            Owner::Room(room) => (
                db.prepare_cached("INSERT OR REPLACE INTO journal_index VALUES (?1, ?2, ?3)")?,
                room.as_str(),
            ),
            Owner::Player(player) => {
                self.sweep_debt += rows.len() as i64;
                (
                    db.prepare_cached("INSERT OR REPLACE INTO receipt_index VALUES (?1, ?2, ?3, ?4)")?,
                    &*player.0,
                )
            }
        };
        for (key, position) in rows {
            match key {
                Key::Event(number) => insert.execute(params![owner, number, position])?,
                Key::Request { id, at, .. } => insert.execute(params![owner, id, position, at])?,
            };
        }
        Ok(())
    }

    /// Clears up to twice as many expired receipts as have come, going through each table in its own order.
    fn sweep(&mut self, tx: &Tx, expired: Timestamp) -> Result<(), StoreError> {
        const STOP: &str =
            "SELECT player, request_id FROM receipt_index WHERE (player, request_id) > (?1, ?2)
            ORDER BY player, request_id LIMIT 1 OFFSET ?3";
        let stride = 2 * std::mem::take(&mut self.sweep_debt);
        tx.run(
            "DELETE FROM receipts WHERE position IN (SELECT position FROM receipts ORDER BY position LIMIT ?1)
             AND at <= ?2",
            params![stride, expired],
        )?;
        let (player, id) = std::mem::take(&mut self.swept_to);
        let stop: Option<(String, String)> =
            first_row(tx.db, STOP, params![player, id, stride], |row| row.try_into())?;
        // Past the last player's id, so that the next sweep starts again from the first.
        let (last_player, last_id) = stop.as_ref().map_or(("~", ""), |(player, id)| (player, id));
        tx.run(
            "DELETE FROM receipt_index
             WHERE (player, request_id) > (?1, ?2) AND (player, request_id) <= (?3, ?4) AND at <= ?5",
            params![player, id, last_player, last_id, expired],
        )?;
        self.swept_to = stop.unwrap_or_default();
        Ok(())
    }
}
