//! The limits that go by the player.

use std::time::Duration;

use tokio::time::sleep;

use super::Api;
use super::fault::Fault;
use crate::hub::{Applied, request};
use crate::ids::{PlayerId, RoomId};
use crate::limits::{Reached, Slot};
use crate::lobby::Summary;
use crate::members::Caller;
use crate::room::{Command, OfferKind, Settings};
use crate::store::Request;
use crate::text::RequestId;

/// The least time for which a `Play` stream over its limit is not read. It bounds the refusals to be written.
const FLOOD_PAUSE: Duration = Duration::from_millis(50);

/// Counts a seat against its player until the lobby shows it.
pub(super) type SeatClaim = Vec<Slot<PlayerId>>;

impl Api {
    /// Charges a message on a `Play` stream. One too many holds the stream back, so a flood costs its sender.
    pub(super) async fn pace(&self, player: &PlayerId) -> Result<(), Reached> {
        let allowed = self.limiter.commands.spend(player);
        if let Err(reached) = allowed {
            Box::pin(sleep(reached.wait.unwrap_or_default().max(FLOOD_PAUSE))).await;
        }
        allowed
    }

    /// Gives a command to its room, within the limits on chat and on rooms.
    pub(super) async fn command(
        &self,
        room: &RoomId,
        caller: &Caller,
        command: Command,
        request_id: Option<RequestId>,
    ) -> Result<Applied, Fault> {
        let _claim = match command {
            // The mute is the better answer, and the hub gives it.
            Command::Chat(_) if caller.expect_not_muted(self.hub.clock.now()).is_err() => SeatClaim::new(),
            // Boxed, since every `Play` stream would otherwise carry the space for it.
            Command::Chat(_) | Command::Join | Command::Offer(OfferKind::Rematch) => {
                Box::pin(self.admit(room, caller.id(), &command, request_id.clone())).await?
            }
            _ => SeatClaim::new(),
        };
        Ok(self.hub.command_from(room, caller, command, request_id).await?)
    }

    async fn admit(
        &self,
        room: &RoomId,
        player: &PlayerId,
        command: &Command,
        request_id: Option<RequestId>,
    ) -> Result<SeatClaim, Fault> {
        if !matches!(command, Command::Chat(_)) {
            self.club.store.catch_up().await?;
        }
        let allowed = match command {
            Command::Chat(_) => self.limiter.chat.spend(player).map(|()| SeatClaim::new()),
            Command::Join if self.hub.lobby.rooms_of(player).iter().any(|own| is_back(own, room, player)) => {
                Ok(SeatClaim::new())
            }
            Command::Join => self.claim_seat(player, None),
            _ => self.claim_seat(player, Some(self.hub.look(room).await?.state.settings)),
        };
        self.unless_repeat(allowed, request(player, request_id, &(room, command))).await
    }

    pub(super) fn claim_seat(&self, player: &PlayerId, room: Option<Settings>) -> Result<SeatClaim, Reached> {
        // The user of a front end keeps as many paused games on their own machine as they like.
        if *player == PlayerId::local() {
            return Ok(SeatClaim::new());
        }
        let count = |counts: fn(&Settings) -> bool| {
            let rooms = self.hub.lobby.rooms_of(player);
            rooms.iter().filter(|room| room.was_chosen_by(player) && counts(&room.settings)).count()
        };
        let against_computer = |settings: &Settings| settings.computer.is_some();
        let mut claim = vec![self.limiter.rooms.take_beside(player, || count(|_| true))?];
        if room.as_ref().is_some_and(against_computer) {
            claim.push(self.limiter.computer_games.take_beside(player, || count(against_computer))?);
        }
        Ok(claim)
    }

    /// Lets a repeated request past a limit, since it only fetches its first result.
    pub(super) async fn unless_repeat(
        &self,
        allowed: Result<SeatClaim, Reached>,
        request: Option<Request>,
    ) -> Result<SeatClaim, Fault> {
        if allowed.is_err() && self.hub.earlier_receipt(request).await?.is_some() {
            return Ok(SeatClaim::new());
        }
        Ok(allowed?)
    }
}

fn is_back(own: &Summary, room: &RoomId, player: &PlayerId) -> bool {
    own.place.id == *room && own.seats(player)
}
