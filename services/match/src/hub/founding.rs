//! Opening a room.

use std::net::IpAddr;
use std::sync::Arc;

use xiangqi_rules::{BySeat, Seat};

use super::{Error, Hub, Snapshot};
use crate::computer::{Holder, Reservation, Unavailable};
use crate::config::Policy;
use crate::ids::{EventNumber, PlayerId, RoomId};
use crate::room::{Entry, Event, Founding, Player, Settings, State};
use crate::store::{Extent, Request, Write};
use crate::time::Timestamp;

/// Who opens a room, and for whom.
pub(crate) enum Founders {
    /// With the address that they call from.
    Host(Player, IpAddr),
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
            Founders::Host(host, _) | Founders::Challenge { host, .. } => Some(&host.id),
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

    async fn found(
        self: &Arc<Self>,
        founders: &Founders,
        founding: &Founding,
        requests: Vec<Request>,
    ) -> Result<Snapshot, Error> {
        let room = RoomId::random(founding.settings.private);
        let (computer, _place) =
            self.seat_computer(founders, founding.settings, &room, requests.first()).await?.unzip();
        let mut events = first_events(founders, founding, computer.as_ref(), &self.policy)?;
        self.vouch_for_seats(&mut events, founding.settings, founders.caller()).await?;

        let (at, tenure) = (self.clock.now(), self.store.tenure()?);
        let (state, entries) = self.opening(room, at, events)?;
        let extent = Extent { room: state.id.clone(), after: EventNumber::default(), last: state.last_event };
        let receipts =
            requests.into_iter().map(|request| request.with_receipt(at, Some(extent.clone()))).collect();
        let changes = self.changes(None, &state, entries, tenure.as_ref().map(|tenure| tenure.lease));
        self.expect_stored(self.store.write(Write { at, changes, receipts }).await?)?;
        self.launch(state.clone(), tenure);
        Ok(Snapshot::unwatched(state, at))
    }

    async fn seat_computer(
        &self,
        founders: &Founders,
        settings: Settings,
        room: &RoomId,
        request: Option<&Request>,
    ) -> Result<Option<(Player, Reservation)>, Unavailable> {
        let (Some(computer), Founders::Host(host, address)) = (settings.computer, founders) else {
            return Ok(None);
        };
        let holder = Holder { player: host.id.clone(), address: Some(*address) };
        let request_id = request.map(|request| &request.id);
        let place = self.computers.admit(computer, room, holder, request_id, self.clock.now())?;
        Ok(Some((self.computers.player(computer, settings.game).await?, place)))
    }

    /// A new room and its log.
    pub(super) fn opening(
        &self,
        room: RoomId,
        at: Timestamp,
        events: Vec<Event>,
    ) -> Result<(State, Vec<Entry>), Error> {
        let entries = Entry::following(EventNumber::default(), at, events);
        Ok((State::replay(room, &entries, &self.policy)?, entries))
    }
}

fn first_events(
    founders: &Founders,
    founding: &Founding,
    computer: Option<&Player>,
    policy: &Policy,
) -> Result<Vec<Event>, Error> {
    let lot = if rand::random() { Seat::First } else { Seat::Second };
    Ok(match founders {
        Founders::Host(host, _) => founding.events(host, lot, computer, policy)?,
        Founders::Challenge { host, invitee } => founding.challenge(host, lot, invitee, policy)?,
        Founders::Arranged { organiser, players } => founding.arranged(organiser, players, policy)?,
        Founders::Paired([one, other]) => {
            founding.paired(&BySeat::from_fn(|seat| if seat == lot { one } else { other }.clone()), policy)?
        }
    })
}
