//! What every online command starts with.

use std::time::Duration;

use xiangqi_client::{Client, Home, Mirror, Patience, Profile, RoomId};
use xiangqi_proto::{Offer, Room};

use crate::args::Global;
use crate::failure::Result;

pub(crate) struct Context {
    pub(crate) profile: Profile,
    pub(crate) client: Client,
    pub(crate) json: bool,
}

impl Context {
    pub(crate) fn new(global: Global) -> Result<Self> {
        let profile = Home::locate()?.profile(&global.profile);
        let client = profile.client(global.server)?;
        Ok(Context { profile, client, json: global.json })
    }

    /// The client, with a limit on how long its streams try to resume.
    pub(crate) fn client_resuming_for(&self, resume: Duration) -> Client {
        self.client.clone().with_patience(Patience { resume, ..self.client.patience() })
    }

    /// A room that has just been fetched, as this profile sees it.
    pub(crate) fn mirror(&self, room: Room) -> Mirror {
        Mirror::new(room, self.client.identity().map(|identity| identity.player))
    }

    /// Records the offer that is about to be shown, if any, as the one that `accept` and `decline` answer.
    pub(crate) fn showing(&self, room: &RoomId, offer: Option<&Offer>) -> Result {
        let Some(offer) = offer else { return Ok(()) };
        Ok(self.profile.record_shown_offer(self.client.server(), room, offer.into())?)
    }
}
