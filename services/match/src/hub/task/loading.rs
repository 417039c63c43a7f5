//! Starting a room's task: from its founding, or from the store if no other node has it.

use std::sync::Arc;

use super::RoomTask;
use crate::hub::fanout::Fanout;
use crate::hub::mailbox::Mailbox;
use crate::hub::opponent::Opponent;
use crate::hub::{Error, Hub, Origin};
use crate::ids::{EventNumber, RoomId};
use crate::lobby::Summary;
use crate::room::{Phase, Room, State};
use crate::store::{Append, Change, Lease, Owner, Tenure, Write};

impl RoomTask {
    pub(super) async fn load(
        hub: &Arc<Hub>,
        id: &RoomId,
        origin: Origin,
        mailbox: Mailbox,
    ) -> Result<Box<RoomTask>, Error> {
        let (state, tenure, interrupted) = match origin {
            Origin::Founded(state, tenure) => (*state, tenure, false),
            Origin::Stored | Origin::Panicked => match hub.store.tenure()? {
                Some(tenure) => (take_over(hub, id, &tenure).await?, Some(tenure), true),
                None => (read(hub, id).await?, None, true),
            },
        };
        let (now, mut health) = (hub.clock.now(), hub.store.health());
        let outages_seen = health.borrow_and_update().outages;
        hub.computers.note(&state);
        Ok(Box::new(RoomTask {
            hub: hub.clone(),
            room: Room::new(state, hub.policy, now),
            tenure,
            mailbox,
            fanout: Fanout::new(),
            opponent: Opponent::default(),
            now,
            health,
            outages_seen,
            interrupted,
            retry_at: None,
        }))
    }
}

async fn take_over(hub: &Hub, id: &RoomId, tenure: &Tenure) -> Result<State, Error> {
    match hub.store.claim(id.clone(), tenure.lease).await?.ok_or(Error::RoomNotFound)? {
        Owner::Other(address) => Err(Error::Elsewhere(address)),
        Owner::Us { newly: false } => read(hub, id).await,
        Owner::Us { newly: true } => {
            let outcome = relist(hub, id, tenure.lease).await;
            if matches!(outcome, Err(Error::StoreUnavailable)) {
                // Or else the room would be ours, with nobody to run its clocks.
                tenure.ended.cancel();
            }
            outcome
        }
    }
}

/// A room that was copied from SQLite has no listing yet.
async fn relist(hub: &Hub, id: &RoomId, lease: Lease) -> Result<State, Error> {
    let state = read(hub, id).await?;
    if !matches!(state.phase, Phase::Finished(_)) {
        let listing = Some(Arc::new(Summary::of(&state)));
        let changes = vec![Change::Append(Append {
            room: id.clone(),
            entries: Vec::new(),
            lease: Some(lease),
            listing,
        })];
        hub.store.write(Write { at: hub.clock.now(), changes, receipts: Vec::new() }).await?;
    }
    Ok(state)
}

async fn read(hub: &Hub, id: &RoomId) -> Result<State, Error> {
    let log = hub.store.entries(id.clone(), EventNumber::default(), u32::MAX).await?;
    if log.is_empty() {
        return Err(Error::RoomNotFound);
    }
    let state = State::replay(id.clone(), &log)?;
    hub.lobby.publish(Arc::new(Summary::of(&state)));
    Ok(state)
}
