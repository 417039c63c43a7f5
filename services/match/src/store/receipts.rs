//! What each request id was used for.

use super::Store;
use super::sql::{Result, Row};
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

impl Receipt {
    pub(super) fn extent_columns(&self) -> (Option<&RoomId>, Option<EventNumber>, Option<EventNumber>) {
        let extent = self.extent.as_ref();
        (
            extent.map(|extent| &extent.room),
            extent.map(|extent| extent.after),
            extent.map(|extent| extent.last),
        )
    }
}

impl Request {
    pub(crate) fn with_receipt(self, at: Timestamp, extent: Option<Extent>) -> (Request, Receipt) {
        let receipt = Receipt { fingerprint: self.fingerprint, at, extent };
        (self, receipt)
    }
}

/// From a row that begins with `fingerprint, at, room, after_event, last_event`.
pub(super) fn receipt(row: &Row) -> Result<Receipt> {
    let extent = match row.get(2)? {
        Some(room) => Some(Extent { room, after: row.get(3)?, last: row.get(4)? }),
        None => None,
    };
    Ok(Receipt { fingerprint: row.get(0)?, at: row.get(1)?, extent })
}

impl Store {
    pub(crate) async fn receipt(&self, request: Request, now: Timestamp) -> Result<Option<Receipt>> {
        let (backend, cutoff) = (self.backend.clone(), now - self.keep_receipts);
        let found = self.read(move |db| backend.receipt(db, &request)).await?;
        Ok(found.filter(|receipt| receipt.at > cutoff))
    }
}
