//! Counts the games that the computer has in hand.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use super::Unavailable;
use crate::ids::{PlayerId, RoomId};
use crate::store::Request;
use crate::text::RequestId;
use crate::time::{Span, Timestamp};

/// A game with no move for this long costs nothing, and so stops counting until its next one.
const IDLE: Span = Span::from_secs(10 * 60);

#[derive(Clone)]
pub(super) struct Places {
    limit: usize,
    held: Arc<Mutex<HashMap<RoomId, Hold>>>,
}

#[derive(PartialEq)]
enum Hold {
    /// For a room that is being stored, by this request.
    Reserved(Option<(PlayerId, RequestId)>),
    Until(Timestamp),
}

/// Frees its place when dropped, unless the room has taken it up.
pub(crate) struct Reservation {
    places: Places,
    room: RoomId,
}

impl Places {
    pub(super) fn new(limit: usize) -> Places {
        Places { limit, held: Arc::default() }
    }

    pub(super) fn reserve(
        &self,
        room: &RoomId,
        request: Option<&Request>,
        now: Timestamp,
    ) -> Result<Reservation, Unavailable> {
        let mut held = self.held();
        held.retain(|_, hold| !matches!(hold, Hold::Until(lapse) if *lapse <= now));
        let hold = Hold::Reserved(request.map(|request| (request.player.clone(), request.id.clone())));
        // A retry may overtake its first attempt. The store makes just one room of the two.
        let is_retry = request.is_some() && held.values().any(|other| *other == hold);
        match self.limit {
            0 => Err(Unavailable::Off),
            limit if held.len() >= limit && !is_retry => Err(Unavailable::Busy { limit }),
            _ => {
                held.insert(room.clone(), hold);
                Ok(Reservation { places: self.clone(), room: room.clone() })
            }
        }
    }

    /// A game that is in play gets its place even beyond the limit, so that one that resumes always goes on.
    pub(super) fn set(&self, room: &RoomId, last_played: Option<Timestamp>) {
        match last_played {
            Some(moment) => self.held().insert(room.clone(), Hold::Until(moment + IDLE)),
            None => self.held().remove(room),
        };
    }

    fn held(&self) -> MutexGuard<'_, HashMap<RoomId, Hold>> {
        crate::lock(&self.held)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let mut held = self.places.held();
        if let Some(Hold::Reserved(_)) = held.get(&self.room) {
            held.remove(&self.room);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::Digest;

    const START: Timestamp = Timestamp(Span::ZERO);

    fn reserve(places: &Places, now: Timestamp) -> Result<Reservation, Unavailable> {
        places.reserve(&RoomId::random(false), None, now)
    }

    #[test]
    fn a_room_that_was_never_stored_or_has_gone_idle_frees_its_place() {
        let places = Places::new(1);
        let unused = reserve(&places, START).unwrap();
        assert_eq!(reserve(&places, START).err(), Some(Unavailable::Busy { limit: 1 }));
        drop(unused);

        let used = reserve(&places, START).unwrap();
        places.set(&used.room, Some(START));
        drop(used);
        assert!(reserve(&places, START + IDLE - Span::from_micros(1)).is_err());
        assert!(reserve(&places, START + IDLE).is_ok());
    }

    #[test]
    fn a_retry_is_not_shut_out_by_its_own_first_attempt() {
        let (places, player) = (Places::new(1), PlayerId::random());
        let attempt = |id| {
            let id = RequestId::parse(id).unwrap();
            let request = Request { player: player.clone(), id, fingerprint: Digest::of(b"") };
            places.reserve(&RoomId::random(false), Some(&request), START)
        };
        let _first = attempt("one").unwrap();
        assert!(attempt("one").is_ok() && attempt("two").is_err());
    }
}
