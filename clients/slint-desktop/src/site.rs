//! Where games are played, and getting there.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use xiangqi_client::{Client, NewRoom, Patience, RoomId, ServerAddress, ServerList, Session};
use xiangqi_proto::RoomSettings;

use crate::computer::Computer;
use crate::embedded::{Embedded, Port};
use crate::message::Message;
use crate::ui;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Venue {
    Local,
    Hosted(Port),
    Remote(ServerAddress),
}

impl Venue {
    pub(crate) fn view(&self, computer: Option<Computer>) -> ui::Venue {
        match self {
            Venue::Local if computer.is_some() => ui::Venue::Computer,
            Venue::Local => ui::Venue::Local,
            Venue::Hosted(_) => ui::Venue::Hosted,
            Venue::Remote(_) => ui::Venue::Remote,
        }
    }
}

/// A service that the app is logged in to.
#[derive(Clone)]
pub(crate) struct Site {
    pub(crate) venue: Venue,
    pub(crate) client: Client,
}

/// A room that has been opened and is ready to be shown.
pub(crate) struct Arrival {
    pub(crate) site: Site,
    pub(crate) session: Session,
}

impl Site {
    pub(crate) async fn reach(
        embedded: Arc<Embedded>,
        venue: Venue,
        nickname: String,
    ) -> Result<Site, Message> {
        let client = match &venue {
            Venue::Local => embedded.login(None, &nickname).await?,
            Venue::Hosted(port) => embedded.login(Some(*port), &nickname).await?,
            Venue::Remote(address) => return Site::connect(embedded, address.clone().into(), nickname).await,
        };
        Ok(Site::new(venue, client))
    }

    pub(crate) async fn connect(
        embedded: Arc<Embedded>,
        servers: ServerList,
        nickname: String,
    ) -> Result<Site, Message> {
        let logins = embedded.profile.logins();
        let client = logins.client(Some(servers))?;
        let identity = client.login(&nickname).await?;
        logins.save_login(client.server(), &identity)?;
        Ok(Site::new(Venue::Remote(client.server().clone()), client))
    }

    fn new(venue: Venue, client: Client) -> Site {
        // The player can see that the link is down, and is the one to give up on it.
        Site {
            venue,
            client: client.with_patience(Patience { resume: Duration::MAX, ..Patience::default() }),
        }
    }

    pub(crate) async fn create(self, mut room: NewRoom) -> Result<Arrival, Message> {
        if self.venue == Venue::Local {
            let local = room.settings.computer.is_none();
            room.settings = RoomSettings { local, private: true, require_ready: false, ..room.settings };
        }
        let created = self.client.create_room(room, None).await?;
        self.open((&created).into()).await
    }

    pub(crate) async fn join(self, room: RoomId) -> Result<Arrival, Message> {
        self.client.join_room(&room, None).await?;
        self.open(room).await
    }

    pub(crate) async fn open(self, room: RoomId) -> Result<Arrival, Message> {
        Ok(Arrival { session: self.client.play(&room).await?, site: self })
    }
}
