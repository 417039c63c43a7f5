//! The service inside this process, for games at this computer and for hosting.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU16;

use tokio::sync::{Mutex, watch};
use xiangqi_bridge::EngineCommand;
use xiangqi_client::{Client, LocalProfile};
use xiangqi_match::{Config, Server, StartError};

use crate::message::Message;

pub(crate) type Port = NonZeroU16;

/// One profile has one database, so there is at most one service. While it hosts, local games use it too.
pub(crate) struct Embedded {
    pub(crate) profile: LocalProfile,
    pub(crate) host_ip: IpAddr,
    server: Mutex<Option<Server>>,
    hosted_port: watch::Sender<Option<Port>>,
    engine: watch::Sender<Option<EngineCommand>>,
}

impl Embedded {
    pub(crate) fn new(profile: LocalProfile, host_ip: IpAddr) -> Embedded {
        Embedded {
            profile,
            host_ip,
            server: Mutex::default(),
            hosted_port: watch::Sender::default(),
            engine: watch::Sender::default(),
        }
    }

    /// The engine that plays where a room asks for an external one, from the next login on.
    pub(crate) fn offer_engine(&self, engine: Option<EngineCommand>) {
        self.engine.send_replace(engine);
    }

    /// Guests must not be able to start the player's programs, so a hosted service has none.
    fn engine_for(&self, hosted: Option<Port>) -> Option<EngineCommand> {
        self.engine.borrow().clone().filter(|_| hosted.is_none())
    }

    pub(crate) fn hosted_port(&self) -> Option<Port> {
        *self.hosted_port.borrow()
    }

    /// Logs in to the service, which is first started, or moved to the `hosted` port, if need be.
    pub(crate) async fn login(&self, hosted: Option<Port>, nickname: &str) -> Result<Client, Message> {
        let mut server = self.server.lock().await;
        if hosted.is_some() && hosted != self.hosted_port() {
            self.shut_down(server.take()).await;
        }
        let running = match server.take() {
            Some(running) => running,
            None => self.start(hosted).await?,
        };
        running.set_engine(self.engine_for(self.hosted_port()));
        let client = self.profile.client(from_this_machine(server.insert(running).address()))?;
        self.profile.save_login(&client.login(nickname).await?)?;
        Ok(client)
    }

    pub(crate) async fn stop(&self) {
        let mut server = self.server.lock().await;
        self.shut_down(server.take()).await;
    }

    async fn start(&self, hosted: Option<Port>) -> Result<Server, Message> {
        let mut config = Config::new(self.profile.database());
        config.engine = self.engine_for(hosted);
        if let Some(port) = hosted {
            config.listen = SocketAddr::new(self.host_ip, port.get());
        }
        let server = Server::start(config).await.map_err(|error| match error {
            StartError::Listen { address, .. } => Message::PortTaken(address.port()),
            other => Message::Files(other.to_string()),
        })?;
        self.hosted_port.send_replace(hosted);
        Ok(server)
    }

    async fn shut_down(&self, server: Option<Server>) {
        self.hosted_port.send_replace(None);
        if let Some(server) = server {
            server.shutdown().await;
        }
    }
}

fn from_this_machine(listening: SocketAddr) -> SocketAddr {
    match listening.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, listening.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, listening.port()).into(),
        _ => listening,
    }
}
