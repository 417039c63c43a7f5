//! The service that runs inside this process for a game at one keyboard.

use xiangqi_client::{Client, Home, LocalProfile, NewRoom, RoomFilter, RoomId};
use xiangqi_match::{Config, Server};
use xiangqi_proto::{RoomSettings, RoomState};

use crate::failure::{Failure, Result};

const NICKNAME: &str = "Player";

pub(super) struct LocalService {
    server: Server,
    profile: LocalProfile,
}

impl LocalService {
    pub(super) async fn start() -> Result<Self> {
        let profile = Home::locate()?.claim_local()?;
        let server = Server::start(Config::new(profile.database())).await;
        let server =
            server.map_err(|error| Failure::Refused(format!("Cannot start a local game: {error}")))?;
        Ok(LocalService { server, profile })
    }

    /// The newest unfinished game, unless a new one or a particular one is wanted.
    pub(super) async fn game(&self, wanted: NewRoom, new: bool) -> Result<(Client, RoomId)> {
        let client = self.profile.client(self.server.address())?;
        self.profile.save_login(&client.login(NICKNAME).await?)?;
        if !new && wanted == NewRoom::default() {
            let mine = client.all_rooms(RoomFilter { mine: true, state: RoomState::Playing }).await?;
            if let Some(room) = mine.iter().find(|room| room.settings.is_some_and(|settings| settings.local))
            {
                return Ok((client, room.into()));
            }
        }
        let settings = RoomSettings { local: true, private: true, ..wanted.settings };
        let room = client.create_room(NewRoom { settings, ..wanted }, None).await?;
        Ok((client, (&room).into()))
    }

    pub(super) async fn stop(self) {
        self.server.shutdown().await;
    }
}
