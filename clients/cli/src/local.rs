//! The service that runs inside this process for games at one keyboard.

use xiangqi_client::{Client, Home, LocalProfile, NewRoom, RoomFilter, RoomId};
use xiangqi_match::{Config, Server};
use xiangqi_proto::{RoomSettings, RoomState};

use crate::failure::{Failure, Result};

const NICKNAME: &str = "Player";

pub(crate) struct LocalService {
    server: Server,
    profile: LocalProfile,
}

impl LocalService {
    pub(crate) async fn start() -> Result<Self> {
        let profile = Home::locate()?.claim_local()?;
        let server = Server::start(Config::new(profile.database())).await;
        let server =
            server.map_err(|error| Failure::Refused(format!("Cannot open the local games: {error}")))?;
        Ok(LocalService { server, profile })
    }

    pub(crate) fn client(&self) -> Result<Client> {
        Ok(self.profile.client(self.server.address())?)
    }

    /// The newest unfinished game, unless a new one or a particular one is wanted.
    pub(crate) async fn game(&self, wanted: NewRoom, new: bool) -> Result<(Client, RoomId)> {
        let client = self.client()?;
        self.profile.save_login(&client.login(NICKNAME).await?)?;
        if !new
            && wanted == NewRoom::default()
            && let Some(room) = newest_unfinished(&client).await?
        {
            return Ok((client, room));
        }
        let settings = RoomSettings { local: true, private: true, ..wanted.settings };
        let room = client.create_room(NewRoom { settings, ..wanted }, None).await?;
        Ok((client, (&room).into()))
    }

    pub(crate) async fn stop(self) {
        self.server.shutdown().await;
    }
}

/// A profile that has never logged in has none.
pub(crate) async fn newest_unfinished(client: &Client) -> Result<Option<RoomId>> {
    if client.identity().is_none() {
        return Ok(None);
    }
    let mine = client.all_rooms(RoomFilter { mine: true, state: RoomState::Playing }).await?;
    Ok(mine.iter().find(|room| room.settings.is_some_and(|settings| settings.local)).map(RoomId::from))
}
