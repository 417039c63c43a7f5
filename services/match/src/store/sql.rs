//! Every statement that the running service executes.

use rusqlite::{Connection, OptionalExtension, Result, TransactionBehavior, params};

use super::{Append, Receipt, Request, Write, Written};
use crate::ids::{Digest, EventNumber, RoomId};
use crate::room::{Entry, Event, Player};
use crate::time::{Span, Timestamp};

/// Stores all of `writes` in one transaction, or none of them.
pub(super) fn commit(
    connection: &mut Connection,
    writes: &[Write],
    keep_receipts: Span,
) -> Result<Vec<Written>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let written =
        writes.iter().map(|write| execute(&transaction, write, keep_receipts)).collect::<Result<_>>()?;
    transaction.commit()?;
    Ok(written)
}

fn execute(connection: &Connection, write: &Write, keep_receipts: Span) -> Result<Written> {
    match write {
        Write::Login { player, token, at } => {
            connection
                .prepare_cached(
                    "INSERT INTO players VALUES (?1, ?2) ON CONFLICT DO UPDATE SET nickname = ?2",
                )?
                .execute(params![player.id, player.nickname])?;
            connection
                .prepare_cached("INSERT INTO tokens VALUES (?, ?, ?)")?
                .execute(params![token, player.id, at])?;
        }
        Write::Change { appends, receipt: claim } => {
            if let Some((request, new)) = claim {
                let cutoff = new.at - keep_receipts;
                if let Some(first) = receipt(connection, request, cutoff)? {
                    return Ok(Written::Repeat(first));
                }
                insert_receipt(connection, request, new, cutoff)?;
            }
            appends.iter().try_for_each(|append| insert_entries(connection, append))?;
        }
    }
    Ok(Written::Done)
}

fn insert_receipt(
    connection: &Connection,
    request: &Request,
    new: &Receipt,
    cutoff: Timestamp,
) -> Result<()> {
    // Each new receipt clears up to two expired ones, so the table needs no sweep.
    connection
        .prepare_cached(
            "DELETE FROM receipts WHERE position <= (SELECT min(position) + 1 FROM receipts) AND at <= ?",
        )?
        .execute([cutoff])?;
    connection
        .prepare_cached("INSERT OR REPLACE INTO receipts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)")?
        .execute(params![
            request.player,
            request.id,
            new.fingerprint,
            new.room,
            new.after,
            new.last,
            new.at
        ])?;
    Ok(())
}

fn insert_entries(connection: &Connection, Append { room, entries }: &Append) -> Result<()> {
    for Entry { number, at, event } in entries {
        match event {
            Event::Created { .. } => {
                connection.prepare_cached("INSERT INTO rooms (id) VALUES (?)")?.execute([room])?
            }
            Event::Finished { .. } => connection
                .prepare_cached("UPDATE rooms SET finished_at = ? WHERE id = ?")?
                .execute(params![at, room])?,
            _ => 0,
        };
        connection
            .prepare_cached(
                "INSERT INTO journal VALUES (NULL, (SELECT key FROM rooms WHERE id = ?), ?, ?, ?)",
            )?
            .execute(params![room, number, at, event])?;
    }
    Ok(())
}

/// What the request's id was first used for, if that was after `cutoff`.
pub(super) fn receipt(
    connection: &Connection,
    request: &Request,
    cutoff: Timestamp,
) -> Result<Option<Receipt>> {
    connection
        .prepare_cached(
            "SELECT fingerprint, room, after_event, last_event, at FROM receipts
             WHERE player = ? AND request_id = ? AND at > ?",
        )?
        .query_row(params![request.player, request.id, cutoff], |row| {
            let (fingerprint, room, after, last, at) = row.try_into()?;
            Ok(Receipt { fingerprint, room, after, last, at })
        })
        .optional()
}

pub(super) fn player(connection: &Connection, token: Digest) -> Result<Option<Player>> {
    connection
        .prepare_cached("SELECT id, nickname FROM tokens JOIN players ON id = player WHERE hash = ?")?
        .query_row([token], |row| Ok(Player { id: row.get(0)?, nickname: row.get(1)? }))
        .optional()
}

pub(super) fn entries(
    connection: &Connection,
    room: &RoomId,
    after: EventNumber,
    limit: u32,
) -> Result<Vec<Entry>> {
    connection
        .prepare_cached(
            "SELECT number, at, event FROM journal
             WHERE room = (SELECT key FROM rooms WHERE id = ?) AND number > ? ORDER BY number LIMIT ?",
        )?
        .query_map(params![room, after, limit], |row| {
            Ok(Entry { number: row.get(0)?, at: row.get(1)?, event: row.get(2)? })
        })?
        .collect()
}

pub(super) fn unfinished_rooms(connection: &Connection) -> Result<Vec<RoomId>> {
    connection
        .prepare("SELECT id FROM rooms WHERE finished_at IS NULL")?
        .query_map([], |row| row.get(0))?
        .collect()
}
