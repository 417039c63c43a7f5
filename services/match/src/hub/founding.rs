//! Opening a room.

use std::sync::Arc;

use xiangqi_rules::Seat;

use super::mailbox::Message;
use super::{Error, Hub, Origin, Snapshot, expect_same_request, fingerprint, request};
use crate::computer::{Reservation, Unavailable};
use crate::ids::{EventNumber, RoomId};
use crate::room::{Entry, Founding, Player, Settings};
use crate::store::{Append, Receipt, Request, Write, Written};
use crate::text::RequestId;

impl Hub {
    pub(crate) async fn create(
        self: &Arc<Self>,
        host: Player,
        founding: Founding,
        request_id: Option<RequestId>,
    ) -> Result<Snapshot, Error> {
        // On a task of its own: a caller who hangs up must not leave a stored room that nobody runs.
        let hub = self.clone();
        let work = self.tasks.spawn(async move { hub.found(&host, &founding, request_id).await });
        work.await.unwrap_or(Err(Error::Stopping))
    }

    async fn found(
        self: &Arc<Self>,
        host: &Player,
        founding: &Founding,
        request_id: Option<RequestId>,
    ) -> Result<Snapshot, Error> {
        let request = request_id.map(|id| request(host, id, founding));
        let room = RoomId::random(founding.settings.private);
        let (computer, _place) = match self.seat_computer(founding.settings, &room, request.as_ref()).await {
            Ok(seated) => seated.unzip(),
            Err(unavailable) => {
                let first = self.earlier_receipt(request).await?.ok_or(unavailable)?;
                return self.recall(first, Origin::Stored).await;
            }
        };
        let lot = if rand::random() { Seat::First } else { Seat::Second };
        let (now, start) = (self.clock.now(), EventNumber::default());
        let events = founding.events(host, lot, computer.as_ref())?;
        let append = Append { room, entries: Entry::following(start, now, events) };
        let new = Receipt::for_append(fingerprint(founding), &append, start, now);
        let write = Write::Change { appends: vec![append], receipt: request.clone().zip(Some(new.clone())) };
        match self.store.write(write).await? {
            Written::Done => self.recall(new, Origin::Founded).await,
            Written::Repeat(first) => {
                self.recall(expect_same_request(request.as_ref(), first)?, Origin::Stored).await
            }
        }
    }

    async fn seat_computer(
        &self,
        settings: Settings,
        room: &RoomId,
        request: Option<&Request>,
    ) -> Result<Option<(Player, Reservation)>, Unavailable> {
        let Some(computer) = settings.computer else { return Ok(None) };
        let place = self.computers.admit(computer, room, request, self.clock.now())?;
        Ok(Some((self.computers.player(computer, settings.game).await?, place)))
    }

    async fn recall(self: &Arc<Self>, receipt: Receipt, origin: Origin) -> Result<Snapshot, Error> {
        self.ask(&receipt.room.clone(), origin, |reply| Message::Recall { receipt, reply }).await
    }
}
