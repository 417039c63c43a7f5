//! The service that runs inside this process for games that need no server.

use xiangqi_bridge::EngineCommand;
use xiangqi_client::{Client, Folder, Home, LocalProfile, RoomFilter, RoomId};
use xiangqi_match::{Config, Server};
use xiangqi_proto::{RoomState, RoomSummary};

use crate::failure::{Failure, Result};

const LAST_GAME_FILE: &str = "last-game.json";

pub(crate) struct LocalService {
    server: Server,
    profile: LocalProfile,
}

impl LocalService {
    pub(crate) async fn start() -> Result<Self> {
        LocalService::with_engine(None).await
    }

    pub(crate) async fn with_engine(engine: Option<EngineCommand>) -> Result<Self> {
        let profile = Home::locate()?.claim_local()?;
        let mut config = Config::new(profile.database());
        config.engine = engine;
        let server = Server::start(config).await;
        let server =
            server.map_err(|error| Failure::Refused(format!("Cannot open the local games: {error}")))?;
        Ok(LocalService { server, profile })
    }

    pub(crate) async fn login(&self) -> Result<Client> {
        let login = self.server.local_login().await;
        let login = login.map_err(|status| Failure::Refused(status.message().to_owned()))?;
        Ok(Client::logged_in(self.server.address().into(), login.into()))
    }

    pub(crate) fn last_game(&self) -> LastGame {
        LastGame(self.profile.folder().clone())
    }

    pub(crate) async fn stop(self) {
        self.server.shutdown().await;
    }
}

/// The note of which game was on the board last. The service lists no finished ones.
pub(crate) struct LastGame(Folder);

impl LastGame {
    pub(crate) fn get(&self) -> Result<Option<RoomId>> {
        Ok(self.0.read(LAST_GAME_FILE)?)
    }

    pub(crate) fn set(&self, room: &RoomId) -> Result {
        Ok(self.0.write(LAST_GAME_FILE, room)?)
    }
}

/// Those with no other person in them, newest first.
pub(crate) async fn unfinished_games(client: &Client) -> Result<Vec<RoomSummary>> {
    let mut mine = client
        .all_rooms(RoomFilter { mine: true, state: RoomState::Playing, ..RoomFilter::default() })
        .await?;
    mine.retain(|room| room.settings.is_some_and(|settings| settings.local || settings.computer.is_some()));
    Ok(mine)
}
