//! Opening a room.

use std::sync::Arc;

use xiangqi_rules::{BySeat, Seat};

use super::{Error, Hub, Snapshot};
use crate::computer::{Reservation, Unavailable};
use crate::ids::{EventNumber, PlayerId, RoomId};
use crate::lobby::Summary;
use crate::room::{Entry, Event, Founding, Player, Settings, State};
use crate::store::{Append, Change, Extent, Receipt, Request, Tenure, Write, Written};
use crate::time::Timestamp;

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

    /// The room as an earlier request left it.
    pub(crate) async fn recall(&self, receipt: Receipt) -> Result<Snapshot, Error> {
        let Extent { room, last, .. } = receipt.extent.ok_or(Error::RequestIdReused)?;
        let log = self.store.entries(room.clone(), EventNumber::default(), last.0).await?;
        Ok(Snapshot { state: State::replay(room, &log)?, at: receipt.at, spectators: 0 })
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

        let (at, tenure) = (self.clock.now(), self.store.tenure()?);
        let (state, append) = opening(room, at, events, tenure.as_ref())?;
        let extent = Extent::of(&append, EventNumber::default());
        let receipts =
            requests.into_iter().map(|request| request.with_receipt(at, Some(extent.clone()))).collect();
        match self.store.write(Write { at, changes: vec![Change::Append(append)], receipts }).await? {
            Written::Done => {
                self.launch(state.clone(), tenure);
                Ok(Snapshot { state, at, spectators: 0 })
            }
            // `create` turns this into the earlier room if the request was the same.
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

/// A new room, and the write that opens it.
pub(super) fn opening(
    room: RoomId,
    at: Timestamp,
    events: Vec<Event>,
    tenure: Option<&Tenure>,
) -> Result<(State, Append), Error> {
    let entries = Entry::following(EventNumber::default(), at, events);
    let state = State::replay(room.clone(), &entries)?;
    let (lease, listing) = tenure.map(|tenure| (tenure.lease, Arc::new(Summary::of(&state)))).unzip();
    Ok((state, Append { room, entries, lease, listing }))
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
