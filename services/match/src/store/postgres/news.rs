//! Telling the other nodes of a commit, through `NOTIFY`. PostgreSQL delivers it in the order of commits.

use serde::{Deserialize, Serialize};

use super::Lease;
use super::driver::Session;
use crate::store::Json;
use crate::store::signals::Signal;

pub(super) const LISTEN: &str = "LISTEN xiangqi";

#[derive(Serialize, Deserialize)]
pub(super) struct News<S> {
    from: Lease,
    signal: S,
}

impl News<Signal> {
    pub(super) fn send<'a>(session: &Session, from: Lease, signals: impl Iterator<Item = &'a Signal>) {
        let payloads: Vec<_> = signals.map(|signal| Json(News { from, signal }).text()).collect();
        if !payloads.is_empty() {
            session.queue(
                "SELECT pg_notify('xiangqi', news) FROM unnest(?1::text[]) news",
                vec![Box::new(payloads)],
            );
        }
    }

    /// `None` for our own, and for a kind that a later release has added.
    pub(super) fn read(payload: &str, own: Lease) -> Option<Signal> {
        serde_json::from_str::<Self>(payload).ok().filter(|news| news.from != own).map(|news| news.signal)
    }
}
