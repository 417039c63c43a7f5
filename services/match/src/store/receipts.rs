//! What each request id was used for.

use rusqlite::{Connection, params};

use super::write::Tx;
use super::{Append, Store, StoreError, first_row};
use crate::ids::{Digest, EventNumber, PlayerId, RoomId};
use crate::text::RequestId;
use crate::time::Timestamp;

/// A request that its sender may repeat.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) player: PlayerId,
    pub(crate) id: RequestId,
    /// Of everything in the request but its id.
    pub(crate) fingerprint: Digest,
}

#[derive(Clone, Debug)]
pub(crate) struct Receipt {
    pub(crate) fingerprint: Digest,
    pub(crate) at: Timestamp,
    /// For a request to a room.
    pub(crate) extent: Option<Extent>,
}

/// Where in the journal a request's result is: the events after `after`, up to `last`.
#[derive(Clone, Debug)]
pub(crate) struct Extent {
    pub(crate) room: RoomId,
    pub(crate) after: EventNumber,
    pub(crate) last: EventNumber,
}

impl Extent {
    /// Of `append`, made to a log whose last event is `after`.
    pub(crate) fn of(append: &Append, after: EventNumber) -> Extent {
        let last = append.entries.last().map_or(after, |entry| entry.number);
        Extent { room: append.room.clone(), after, last }
    }
}

impl Request {
    pub(crate) fn with_receipt(self, at: Timestamp, extent: Option<Extent>) -> (Request, Receipt) {
        let receipt = Receipt { fingerprint: self.fingerprint, at, extent };
        (self, receipt)
    }
}

pub(super) fn insert(tx: &Tx, request: &Request, new: &Receipt, cutoff: Timestamp) -> Result<(), StoreError> {
    // Each new receipt clears up to two expired ones, so the table needs no sweep.
    tx.run(
        "DELETE FROM receipts WHERE position <= (SELECT min(position) + 1 FROM receipts) AND at <= ?1",
        [cutoff],
    )?;
    let extent = new.extent.as_ref();
    tx.run(
        "INSERT OR REPLACE INTO receipts VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        params![
            request.player,
            request.id,
            new.fingerprint,
            extent.map(|extent| &extent.room),
            extent.map(|extent| extent.after),
            extent.map(|extent| extent.last),
            new.at
        ],
    )?;
    Ok(())
}

/// What the request's id was first used for, if that was after `cutoff`.
pub(super) fn find(
    db: &Connection,
    request: &Request,
    cutoff: Timestamp,
) -> rusqlite::Result<Option<Receipt>> {
    const SQL: &str = "SELECT fingerprint, at, room, after_event, last_event FROM receipts
        WHERE player = ?1 AND request_id = ?2 AND at > ?3";
    first_row(db, SQL, params![request.player, request.id, cutoff], |row| {
        let extent = match row.get(2)? {
            Some(room) => Some(Extent { room, after: row.get(3)?, last: row.get(4)? }),
            None => None,
        };
        Ok(Receipt { fingerprint: row.get(0)?, at: row.get(1)?, extent })
    })
}

impl Store {
    pub(crate) async fn receipt(
        &self,
        request: Request,
        now: Timestamp,
    ) -> Result<Option<Receipt>, StoreError> {
        let cutoff = now - self.keep_receipts;
        self.read(move |db| find(db, &request, cutoff)).await
    }
}
