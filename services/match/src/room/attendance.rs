//! The streams that are open on a room. This is never stored: a restart ends them all.

use std::collections::HashMap;

use crate::ids::{OfferId, PlayerId};
use crate::time::{Span, Timestamp};

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct LinkId(u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LinkKind {
    Play,
    Watch,
}

#[derive(Debug)]
struct Link {
    id: LinkId,
    kind: LinkKind,
    lag: Option<Span>,
}

#[derive(Debug, Default)]
pub(crate) struct Attendance {
    /// Keyed by player, so that the cost of a move does not grow with the audience.
    links: HashMap<PlayerId, Vec<Link>>,
    total: usize,
    last_id: LinkId,
    /// When a seated player last closed a stream.
    pub(super) last_visit: Timestamp,
    /// An offer of a rematch whose maker has closed their last `Play` stream.
    pub(super) abandoned_offer: Option<OfferId>,
    /// The streams up to this one may be dead.
    last_stale: LinkId,
}

impl Attendance {
    pub(crate) fn open(&mut self, viewer: Option<PlayerId>, kind: LinkKind) -> LinkId {
        self.last_id.0 += 1;
        self.total += 1;
        if let Some(viewer) = viewer {
            self.links.entry(viewer).or_default().push(Link { id: self.last_id, kind, lag: None });
        }
        self.last_id
    }

    pub(super) fn close(&mut self, viewer: Option<&PlayerId>, id: LinkId) {
        self.total -= 1;
        if let Some(viewer) = viewer
            && let Some(links) = self.links.get_mut(viewer)
        {
            links.retain(|link| link.id != id);
            if links.is_empty() {
                self.links.remove(viewer);
            }
        }
    }

    pub(crate) fn set_lag(&mut self, player: &PlayerId, id: LinkId, lag: Option<Span>) {
        if let Some(link) = self.links.get_mut(player).into_iter().flatten().find(|link| link.id == id) {
            link.lag = lag;
        }
    }

    /// After a long freeze, a stream that is still open no longer shows that its player is there.
    pub(crate) fn mark_stale(&mut self) {
        self.last_stale = self.last_id;
    }

    pub(super) fn has_fresh_stream(&self, player: &PlayerId) -> bool {
        self.links_of(player).iter().any(|link| link.id > self.last_stale)
    }

    pub(crate) fn total(&self) -> usize {
        self.total
    }

    pub(super) fn streams_of(&self, player: &PlayerId) -> usize {
        self.links_of(player).len()
    }

    pub(super) fn is_playing(&self, player: &PlayerId) -> bool {
        self.links_of(player).iter().any(|link| link.kind == LinkKind::Play)
    }

    /// The shortest round trip on any of the player's streams, so that a slow second one earns nothing.
    pub(super) fn lag_of(&self, player: &PlayerId) -> Span {
        self.links_of(player).iter().filter_map(|link| link.lag).min().unwrap_or_default()
    }

    fn links_of(&self, player: &PlayerId) -> &[Link] {
        self.links.get(player).map_or(&[], Vec::as_slice)
    }
}
