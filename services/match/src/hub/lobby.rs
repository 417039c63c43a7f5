//! The unfinished rooms, in the order that lists show them.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::broadcast;
use xiangqi_rules::{BySeat, Game};

use crate::ids::{PlayerId, RoomId};
use crate::room::{Invitation, Occupant, PauseCause, Phase, Settings, State};
use crate::time::Timestamp;

/// How many changes a reader may fall behind before it is sent the whole list again.
const LIVE_WINDOW: usize = 256;

/// A room's place in the lobby. Pages stay stable because it never changes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) created_at: Timestamp,
    pub(crate) id: RoomId,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Summary {
    pub(crate) place: Place,
    pub(crate) settings: Settings,
    pub(crate) phase: Phase,
    pub(crate) seats: BySeat<Option<Occupant>>,
    pub(crate) invitations: BySeat<Option<Invitation>>,
    host: PlayerId,
    pub(crate) custom_fen: Option<String>,
    pub(crate) listed: bool,
}

impl Summary {
    fn of(state: &State) -> Summary {
        let standard = Game::new(state.settings.game, None).map(|game| game.fen()).ok();
        let shelved = state.pause.is_some_and(|pause| pause.cause == PauseCause::PlayerAway);
        let reserved = state.phase == Phase::Waiting && state.invitations.iter().any(Option::is_some);
        Summary {
            place: Place { created_at: state.created_at, id: state.id.clone() },
            settings: state.settings,
            phase: state.phase,
            seats: state.seats.clone(),
            invitations: state.invitations.clone(),
            host: state.host.clone(),
            custom_fen: Some(state.game.start_fen()).filter(|fen| Some(fen) != standard.as_ref()),
            listed: !state.settings.private && !shelved && !reserved,
        }
    }

    /// Whether the player has a seat or an invitation, or arranged the game.
    pub(crate) fn concerns(&self, player: &PlayerId) -> bool {
        self.host == *player
            || self.seats.iter().flatten().any(|occupant| occupant.player.id == *player)
            || self.invitations.iter().flatten().any(|invitation| invitation.player.id == *player)
    }
}

/// A room before and after a change. It is absent before it opens and once it has finished.
#[derive(Clone)]
pub(crate) struct Change {
    pub(crate) before: Option<Arc<Summary>>,
    pub(crate) after: Option<Arc<Summary>>,
}

pub(crate) struct Lobby {
    rooms: Mutex<BTreeMap<Place, Arc<Summary>>>,
    changes: broadcast::Sender<Change>,
}

impl Lobby {
    pub(super) fn new() -> Lobby {
        Lobby { rooms: Mutex::default(), changes: broadcast::Sender::new(LIVE_WINDOW) }
    }

    pub(super) fn publish(&self, state: &State) {
        let summary = Arc::new(Summary::of(state));
        let mut rooms = self.rooms();
        let (before, after) = match summary.phase {
            Phase::Finished(_) => (rooms.remove(&summary.place), None),
            Phase::Waiting | Phase::Playing => {
                (rooms.insert(summary.place.clone(), summary.clone()), Some(summary))
            }
        };
        if before != after {
            let _ = self.changes.send(Change { before, after });
        }
    }

    /// Up to `limit` rooms that come after `after`, newest first.
    pub(crate) fn page(
        &self,
        after: Option<&Place>,
        limit: usize,
        wanted: impl Fn(&Summary) -> bool,
    ) -> Vec<Arc<Summary>> {
        let older = (Bound::Unbounded, after.map_or(Bound::Unbounded, Bound::Excluded));
        let rooms = self.rooms();
        rooms
            .range(older)
            .rev()
            .map(|(_, room)| room)
            .filter(|room| wanted(room))
            .take(limit)
            .cloned()
            .collect()
    }

    /// Subscribe before reading a page: a change that is then heard twice does no harm.
    pub(crate) fn changes(&self) -> broadcast::Receiver<Change> {
        self.changes.subscribe()
    }

    fn rooms(&self) -> MutexGuard<'_, BTreeMap<Place, Arc<Summary>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
