//! The unfinished rooms, in the order that lists show them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Bound;
use std::sync::{Arc, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};
use tokio::sync::broadcast;
use xiangqi_rules::{BySeat, Game, Seat};

use crate::ids::{PlayerId, RoomId};
use crate::room::{Invitation, Occupant, Phase, Settings, State};
use crate::time::Timestamp;

/// How many changes a reader may fall behind before it is sent the whole list again.
const LIVE_WINDOW: usize = 256;

/// A room's place in the lobby. Pages stay stable because it never changes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) created_at: Timestamp,
    pub(crate) id: RoomId,
}

/// Its serialised form is stored, and passes between nodes, which may be of different releases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) place: Place,
    pub(crate) settings: Settings,
    pub(crate) phase: Phase,
    pub(crate) seats: BySeat<Option<Occupant>>,
    pub(crate) invitations: BySeat<Option<Invitation>>,
    host: PlayerId,
    pub(crate) custom_fen: Option<String>,
    pub(crate) listed: bool,
    /// See [`State::lists_turn`].
    pub(crate) turn: Option<Seat>,
    /// See [`State::wake_at`].
    pub(crate) wake_at: Option<Timestamp>,
    pub(crate) correspondence: bool,
}

impl Summary {
    pub(crate) fn of(state: &State) -> Summary {
        let standard = Game::new(state.settings.game, None).map(|game| game.fen()).ok();
        let shelved = state.is_paused_for_absence();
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
            turn: state.lists_turn().then(|| state.game.turn()),
            wake_at: state.wake_at(),
            correspondence: state.terms.is_correspondence(),
        }
    }

    /// Whether the player has a seat or an invitation, or arranged the game.
    pub(crate) fn concerns(&self, player: &PlayerId) -> bool {
        self.people().any(|person| person == player)
    }

    pub(crate) fn seats(&self, player: &PlayerId) -> bool {
        self.seats.iter().flatten().any(|occupant| occupant.player.id == *player)
    }

    /// Whether the player took a seat, and was not put there by an organiser.
    pub(crate) fn was_chosen_by(&self, player: &PlayerId) -> bool {
        self.seats(player) && self.seats(&self.host)
    }

    fn people(&self) -> impl Iterator<Item = &PlayerId> {
        let seated = self.seats.iter().flatten().map(|occupant| &occupant.player.id);
        let invited = self.invitations.iter().flatten().map(|invitation| &invitation.player.id);
        seated.chain(invited).chain([&self.host]).filter(|player| !player.is_computer())
    }
}

/// A room before and after a change. It is absent before it opens and once it has finished.
#[derive(Clone)]
pub(crate) struct Change {
    pub(crate) before: Option<Arc<Summary>>,
    pub(crate) after: Option<Arc<Summary>>,
}

#[derive(Default)]
struct Rooms {
    all: BTreeMap<Place, Arc<Summary>>,
    by_player: HashMap<PlayerId, Vec<Arc<Summary>>>,
}

impl Rooms {
    fn remove(&mut self, place: &Place) -> Option<Arc<Summary>> {
        let room = self.all.remove(place)?;
        for player in room.people() {
            let Some(own) = self.by_player.get_mut(player) else { continue };
            own.retain(|other| other.place != *place);
            if own.is_empty() {
                self.by_player.remove(player);
            }
        }
        Some(room)
    }

    fn insert(&mut self, room: &Arc<Summary>) {
        self.all.insert(room.place.clone(), room.clone());
        for player in room.people() {
            let own = self.by_player.entry(player.clone()).or_default();
            if own.last().is_none_or(|last| last.place != room.place) {
                own.push(room.clone());
            }
        }
    }
}

pub(crate) struct Lobby {
    rooms: Mutex<Rooms>,
    changes: broadcast::Sender<Change>,
}

impl Default for Lobby {
    fn default() -> Lobby {
        Lobby { rooms: Mutex::default(), changes: broadcast::Sender::new(LIVE_WINDOW) }
    }
}

impl Lobby {
    pub(crate) fn publish(&self, summary: Arc<Summary>) {
        self.set(
            &summary.place.clone(),
            Some(summary).filter(|summary| !matches!(summary.phase, Phase::Finished(_))),
        );
    }

    /// Makes these the only rooms. Readers hear of the differences.
    pub(crate) fn replace(&self, summaries: Vec<Arc<Summary>>) {
        let kept: HashSet<_> = summaries.iter().map(|summary| &summary.place.id).collect();
        let gone = self.page(None, usize::MAX, |room| !kept.contains(&room.place.id));
        gone.iter().for_each(|room| self.set(&room.place, None));
        summaries.into_iter().for_each(|summary| self.publish(summary));
    }

    fn set(&self, place: &Place, after: Option<Arc<Summary>>) {
        let mut rooms = self.rooms();
        let before = rooms.remove(place);
        after.iter().for_each(|room| rooms.insert(room));
        metrics::gauge!("xiangqi_rooms_unfinished").set(rooms.all.len() as f64);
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
            .all
            .range(older)
            .rev()
            .map(|(_, room)| room)
            .filter(|room| wanted(room))
            .take(limit)
            .cloned()
            .collect()
    }

    /// The rooms that [concern](Summary::concerns) a player.
    pub(crate) fn rooms_of(&self, player: &PlayerId) -> Vec<Arc<Summary>> {
        self.rooms().by_player.get(player).cloned().unwrap_or_default()
    }

    /// Subscribe before reading a page: a change that is then heard twice does no harm.
    pub(crate) fn changes(&self) -> broadcast::Receiver<Change> {
        self.changes.subscribe()
    }

    fn rooms(&self) -> MutexGuard<'_, Rooms> {
        crate::lock(&self.rooms)
    }
}
