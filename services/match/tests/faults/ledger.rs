//! What the clients were told, kept apart from the service to be held against it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use xiangqi_client::{Command, RoomId};
use xiangqi_proto::{Event, Room, Side};

/// One player's account of one game.
#[derive(Clone, Default)]
pub(crate) struct Testimony {
    /// In order: a player sends a command only when the last has its answer.
    pub(crate) acknowledged: Vec<Command>,
    pub(crate) shown: Vec<Event>,
    /// The mirror, once the game is over and nothing more is to come.
    pub(crate) mirror: Option<Room>,
}

#[derive(Clone, Default)]
pub(crate) struct Ledger(Arc<Mutex<Games>>);

type Games = BTreeMap<RoomId, BTreeMap<Side, Testimony>>;

impl Ledger {
    pub(crate) fn note(&self, room: &RoomId, side: Side, write: impl FnOnce(&mut Testimony)) {
        write(self.0.lock().unwrap().entry(room.clone()).or_default().entry(side).or_default());
    }

    pub(crate) fn games(&self) -> Games {
        self.0.lock().unwrap().clone()
    }

    pub(crate) fn acknowledged(&self) -> usize {
        let games = self.0.lock().unwrap();
        games.values().flat_map(BTreeMap::values).map(|testimony| testimony.acknowledged.len()).sum()
    }
}
