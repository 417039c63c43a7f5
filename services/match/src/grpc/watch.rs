//! The one-way streams: a room, and the lobby.

use tokio::sync::broadcast::error::RecvError;
use xiangqi_proto::{self as pb, watch_lobby_response as lobby, watch_room_response::Kind};

use super::decode::{GameFilter, LARGEST_PAGE};
use super::fault::Fault;
use super::stream::Outbox;
use super::{Api, encode};
use crate::hub::{self, Feed, Snapshot, Update};
use crate::room::PingId;

impl Api {
    pub(super) async fn stream_room(
        self,
        snapshot: Option<Snapshot>,
        mut feed: Feed,
        until_finished: bool,
        outbox: Outbox<pb::WatchRoomResponse>,
    ) -> Result<(), Fault> {
        let send = |kind| outbox.send(pb::WatchRoomResponse { kind: Some(kind) });
        send(Kind::Welcome(self.welcome())).await;
        if let Some(room) = snapshot.map(|snapshot| encode::room(&snapshot)) {
            send(Kind::Snapshot(Box::new(room))).await;
        }
        let mut pings = self.ping_timer(self.heartbeat.interval);
        while !(until_finished && feed.has_shown_the_end()) {
            let kind = tokio::select! {
                update = feed.next() => match update? {
                    Update::Event(entry) => Kind::Event(encode::event(feed.settings, &entry)),
                    Update::SpectatorChat(line) => Kind::SpectatorChat(encode::chat(&line)),
                    Update::Spectators(count) => Kind::SpectatorCount(encode::int(count)),
                },
                _ = pings.tick() => Kind::Ping(self.ping(PingId::default())),
            };
            send(kind).await;
        }
        Ok(())
    }

    pub(super) async fn stream_lobby(
        self,
        games: GameFilter,
        outbox: Outbox<pb::WatchLobbyResponse>,
    ) -> Result<(), Fault> {
        let send = |kind| outbox.send(pb::WatchLobbyResponse { kind: Some(kind) });
        send(lobby::Kind::Welcome(self.welcome())).await;
        let mut pings = self.ping_timer(self.heartbeat.interval);
        loop {
            let mut changes = self.hub.lobby.changes();
            let listed = self.hub.lobby.page(None, LARGEST_PAGE, |room| room.listed && games.admits(room));
            let rooms = listed.into_iter().map(|room| encode::summary(&room)).collect();
            send(lobby::Kind::Rooms(lobby::Rooms { rooms })).await;
            loop {
                let kind = tokio::select! {
                    change = changes.recv() => match change {
                        Ok(room) if !games.admits(&room) => continue,
                        Ok(room) if room.listed => lobby::Kind::Changed(encode::summary(&room)),
                        Ok(room) => lobby::Kind::Removed(room.place.id.to_string()),
                        Err(RecvError::Lagged(_)) => break,
                        Err(RecvError::Closed) => return Err(hub::Error::Stopping.into()),
                    },
                    _ = pings.tick() => lobby::Kind::Ping(self.ping(PingId::default())),
                };
                send(kind).await;
            }
        }
    }
}
