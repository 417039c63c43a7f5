//! A real service, and windows that are connected to it.

use std::net::SocketAddr;

use tempfile::TempDir;
use tokio::runtime::Runtime;
use xiangqi_match::{Config, Server};

use crate::seat::Seat;

pub(crate) const PASSWORD: &str = "a password for tests";

/// A server apart from any window, which can be stopped and started on one address.
pub(crate) struct Service {
    pub(crate) runtime: Runtime,
    server: Option<Server>,
    pub(crate) config: Config,
    pub(crate) home: TempDir,
}

impl Service {
    pub(crate) fn new() -> Service {
        Service::with(|_| {})
    }

    pub(crate) fn with(change: impl FnOnce(&mut Config)) -> Service {
        let home = TempDir::new().unwrap();
        let mut config = Config::new(home.path().join("server.db"));
        change(&mut config);
        let mut service = Service { runtime: Runtime::new().unwrap(), server: None, config, home };
        service.start();
        service
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.config.listen
    }

    pub(crate) fn key_fingerprint(&self) -> String {
        self.server.as_ref().unwrap().key_fingerprint().unwrap().to_string()
    }

    pub(crate) fn start(&mut self) {
        let server = self.runtime.block_on(Server::start(self.config.clone())).unwrap();
        self.config.listen = self.server.insert(server).address();
    }

    pub(crate) fn stop(&mut self) {
        self.runtime.block_on(self.server.take().unwrap().shutdown());
    }

    pub(crate) fn window(&self) -> Seat {
        Seat::open(self.home.path())
    }

    /// A window in the lobby.
    pub(crate) fn guest(&self, nickname: &str) -> Seat {
        let seat = self.window();
        seat.connect(self.address(), nickname);
        seat.sees("Lobby");
        seat
    }

    /// A window in the lobby, with a new account.
    pub(crate) fn account(&self, name: &str) -> Seat {
        let seat = self.window();
        seat.register(self.address(), name);
        seat.sees("Lobby");
        seat
    }

    /// Red and Black in two windows, with a 5+0 game on.
    pub(crate) fn game(&self) -> (Seat, Seat) {
        self.game_with("5+0")
    }

    pub(crate) fn game_with(&self, clock: &str) -> (Seat, Seat) {
        let (red, black) = (self.guest("Mei"), self.guest("Bo"));
        for label in ["New room", clock, "Red", "Create the room"] {
            red.click(label);
        }
        black.click(&black.sees_starting("Join room "));
        black.sees("Red to move");
        red.sees("Your move");
        (red, black)
    }
}
