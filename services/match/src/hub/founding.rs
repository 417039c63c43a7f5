//! Opening a room.

use std::sync::Arc;

use xiangqi_rules::{BySeat, Seat};

use super::mailbox::Message;
use super::{Error, Hub, Snapshot};
use crate::computer::{Reservation, Unavailable};
use crate::ids::{EventNumber, PlayerId, RoomId};
use crate::room::{Entry, Event, Founding, Player, Room, Settings, State};
use crate::store::{Append, Change, Extent, Receipt, Request, Write, Written};

/// Who opens a room, and for whom.
pub(crate) enum Founders {
    Host(Player),
    Challenge {
        host: Player,
        invitee: Player,
    },
    Arranged {
        organiser: PlayerId,
        players: BySeat<Player>,
    },
    /// Two seekers, who draw lots.
    Paired([Player; 2]),
}

impl Founders {
    /// The one who is told of their own faults as their own.
    fn caller(&self) -> Option<&PlayerId> {
        match self {
            Founders::Host(host) | Founders::Challenge { host, .. } => Some(&host.id),
            Founders::Arranged { .. } | Founders::Paired(_) => None,
        }
    }
}

impl Hub {
    /// Opens a room. A repeat gives the earlier room, except to a pair, each of whom has a request of their own.
    pub(crate) async fn create(
        self: &Arc<Self>,
        founders: Founders,
        founding: Founding,
        requests: Vec<Request>,
    ) -> Result<Snapshot, Error> {
        let hub = self.clone();
        self.see_through(async move {
            let sole = requests.first().cloned().filter(|_| !matches!(founders, Founders::Paired(_)));
            match hub.found(&founders, &founding, requests).await {
                Err(error) => hub.recall(hub.earlier_receipt(sole).await?.ok_or(error)?).await,
                room => room,
            }
        })
        .await
    }

    /// The room that an earlier request opened, as it began.
    pub(crate) async fn recall(self: &Arc<Self>, receipt: Receipt) -> Result<Snapshot, Error> {
        let (extent, at) = (receipt.extent.ok_or(Error::RequestIdReused)?, receipt.at);
        self.ask(&extent.room.clone(), |reply| Message::Recall { extent, at, reply }).await
    }

    async fn found(
        self: &Arc<Self>,
        founders: &Founders,
        founding: &Founding,
        requests: Vec<Request>,
    ) -> Result<Snapshot, Error> {
        let room = RoomId::random(founding.settings.private);
        let (computer, _place) =
            self.seat_computer(founding.settings, &room, requests.first()).await?.unzip();
        let mut events = first_events(founders, founding, computer.as_ref())?;
        self.vouch_for_seats(&mut events, founding.settings, founders.caller()).await?;

        let (at, start) = (self.clock.now(), EventNumber::default());
        let append = Append { room, entries: Entry::following(start, at, events) };
        let (extent, state) =
            (Extent::of(&append, start), State::replay(append.room.clone(), &append.entries)?);
        let receipts =
            requests.into_iter().map(|request| request.with_receipt(at, Some(extent.clone()))).collect();
        match self.store.write(Write { at, changes: vec![Change::Append(append)], receipts }).await? {
            Written::Done => {
                self.computers.note(&Room::new(state.clone(), self.policy, at));
                self.launch(state.clone());
                Ok(Snapshot { state, at, spectators: 0 })
            }
            Written::Repeat(_) => Err(Error::RequestIdReused),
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
}

fn first_events(
    founders: &Founders,
    founding: &Founding,
    computer: Option<&Player>,
) -> Result<Vec<Event>, Error> {
    let lot = if rand::random() { Seat::First } else { Seat::Second };
    Ok(match founders {
        Founders::Host(host) => founding.events(host, lot, computer)?,
        Founders::Challenge { host, invitee } => founding.challenge(host, lot, invitee)?,
        Founders::Arranged { organiser, players } => founding.arranged(organiser, players)?,
        Founders::Paired([one, other]) => {
            founding.paired(&BySeat::from_fn(|seat| if seat == lot { one } else { other }.clone()))?
        }
    })
}
