//! What each request id was used for.

use rusqlite::{Connection, params};

use super::tail::{Key, Owner, Position};
use super::write::Tx;
use super::{Append, Store, StoreError, first_row, lock};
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

pub(super) fn insert(tx: &mut Tx, request: &Request, new: &Receipt) -> Result<(), StoreError> {
    let position = tx.place(Owner::Player(request.player.clone()), Key::request(request.id.clone(), new.at));
    tx.requests.insert((request.player.clone(), request.id.clone()), position);
    let extent = new.extent.as_ref();
    tx.run(
        "INSERT INTO receipts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
        params![
            position,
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
pub(super) fn earlier(tx: &Tx, request: &Request, cutoff: Timestamp) -> rusqlite::Result<Option<Receipt>> {
    let uncommitted = tx.requests.get(&(request.player.clone(), request.id.clone())).copied();
    find(tx.db, request, uncommitted.or_else(|| tx.tail().receipt(&request.player, &request.id)), cutoff)
}

fn find(
    db: &Connection,
    request: &Request,
    recent: Option<Position>,
    cutoff: Timestamp,
) -> rusqlite::Result<Option<Receipt>> {
    const INDEXED: &str = "SELECT position FROM receipt_index WHERE player = ?1 AND request_id = ?2";
    const ONE: &str = "SELECT fingerprint, at, room, after_event, last_event FROM receipts
        WHERE position = ?1 AND at > ?2 AND player = ?3 AND request_id = ?4";
    let position = match recent {
        None => first_row(db, INDEXED, params![request.player, request.id], |row| row.get(0))?,
        recent => recent,
    };
    let Some(position) = position else { return Ok(None) };
    first_row(db, ONE, params![position, cutoff, request.player, request.id], |row| {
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
        let (recent, cutoff) =
            (lock(&self.tail).receipt(&request.player, &request.id), now - self.keep_receipts);
        self.read(move |db| find(db, &request, recent, cutoff)).await
    }
}
