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
use crate::store::{Append, Change, Owner, Tenure, Write};

impl RoomTask {
    pub(super) async fn load(
        hub: &Arc<Hub>,
        id: &RoomId,
        origin: Origin,
        mailbox: Mailbox,
    ) -> Result<Box<RoomTask>, Error> {
        let (state, tenure, interrupted) = match origin {
            Origin::Founded(state, tenure) => (*state, tenure, false),
            Origin::Stored | Origin::Panicked => {
                let tenure = hub.store.tenure()?;
                (read(hub, id, tenure.as_ref()).await?, tenure, true)
            }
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

async fn read(hub: &Hub, id: &RoomId, tenure: Option<&Tenure>) -> Result<State, Error> {
    let lease = tenure.map(|tenure| tenure.lease);
    let claimed = match lease {
        Some(lease) => match hub.store.claim(id.clone(), lease).await?.ok_or(Error::RoomNotFound)? {
            Owner::Us { newly } => newly,
            Owner::Other(address) => return Err(Error::Elsewhere(address)),
        },
        None => false,
    };
    let log = hub.store.entries(id.clone(), EventNumber::default(), u32::MAX).await?;
    if log.is_empty() {
        return Err(Error::RoomNotFound);
    }
    let state = State::replay(id.clone(), &log)?;
    let summary = Arc::new(Summary::of(&state));
    if claimed && !matches!(state.phase, Phase::Finished(_)) {
        // A room that was copied from SQLite has no listing yet.
        let append = Append { room: id.clone(), entries: Vec::new(), lease, listing: Some(summary.clone()) };
        hub.store
            .write(Write { at: hub.clock.now(), changes: vec![Change::Append(append)], receipts: Vec::new() })
            .await?;
    }
    hub.lobby.publish(summary);
    Ok(state)
}
