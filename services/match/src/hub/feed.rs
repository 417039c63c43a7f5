//! One stream's view of a room: every event once and in order, however slowly it is read.

use std::collections::VecDeque;
use std::sync::Arc;

use tokio::sync::broadcast::error::RecvError;
use tokio::sync::{broadcast, watch};

use super::Error;
use super::mailbox::{Mailbox, Message};
use crate::ids::{EventNumber, PlayerId, RoomId};
use crate::room::{ChatLine, Entry, Event, LinkId, Phase, Settings, State};
use crate::store::Store;
use crate::time::Span;

/// How many notices a reader may fall behind before it has to read the journal.
const LIVE_WINDOW: usize = 32;
const CATCH_UP_PAGE: u32 = 256;

#[derive(Debug, PartialEq)]
pub(crate) enum Update {
    Event(Arc<Entry>),
    SpectatorChat(ChatLine),
    Spectators(usize),
}

#[derive(Clone)]
enum Notice {
    Event(Arc<Entry>),
    Aside(Arc<Aside>),
}

struct Aside {
    line: ChatLine,
    hidden_from: Vec<PlayerId>,
}

/// The room's end of its feeds. Nothing here waits for a reader.
pub(super) struct Fanout {
    notices: broadcast::Sender<Notice>,
    spectators: watch::Sender<usize>,
}

impl Fanout {
    pub(super) fn new() -> Fanout {
        Fanout { notices: broadcast::Sender::new(LIVE_WINDOW), spectators: watch::Sender::new(0) }
    }

    pub(super) fn event(&self, entry: &Entry) {
        if self.notices.receiver_count() > 0 {
            let _ = self.notices.send(Notice::Event(Arc::new(entry.clone())));
        }
    }

    pub(super) fn aside(&self, line: ChatLine, state: &State) {
        let hidden_from = state.players().filter(|_| state.phase == Phase::Playing).cloned().collect();
        let _ = self.notices.send(Notice::Aside(Arc::new(Aside { line, hidden_from })));
    }

    pub(super) fn spectators(&self, count: usize) {
        self.spectators.send_if_modified(|known| std::mem::replace(known, count) != count);
    }

    /// A feed of the events that follow `after`, or that follow the room's last one.
    pub(super) fn feed(
        &self,
        state: &State,
        after: Option<EventNumber>,
        link: Link,
        store: Arc<Store>,
    ) -> Feed {
        let mut spectators = self.spectators.subscribe();
        if after.is_some() {
            // There is no snapshot to carry the count.
            spectators.mark_changed();
        }
        let delivered = after.unwrap_or(state.last_event);
        Feed {
            room: state.id.clone(),
            settings: state.settings,
            delivered,
            finished_by: matches!(state.phase, Phase::Finished(_)).then_some(state.last_event),
            behind: delivered < state.last_event,
            backlog: VecDeque::new(),
            notices: self.notices.subscribe(),
            spectators,
            link,
            store,
        }
    }
}

/// Counts as an open stream in the room's attendance until it is dropped.
pub(super) struct Link {
    pub(super) id: LinkId,
    pub(super) viewer: Option<PlayerId>,
    pub(super) mailbox: Mailbox,
}

impl Drop for Link {
    fn drop(&mut self) {
        self.mailbox.send(Message::Unsubscribe { viewer: self.viewer.take(), link: self.id });
    }
}

pub(crate) struct Feed {
    room: RoomId,
    pub(crate) settings: Settings,
    delivered: EventNumber,
    finished_by: Option<EventNumber>,
    /// The journal may hold events that `notices` no longer does.
    behind: bool,
    backlog: VecDeque<Entry>,
    notices: broadcast::Receiver<Notice>,
    spectators: watch::Receiver<usize>,
    link: Link,
    store: Arc<Store>,
}

impl Feed {
    /// Loses nothing if it is cancelled.
    pub(crate) async fn next(&mut self) -> Result<Update, Error> {
        loop {
            if let Some(entry) = self.backlog.pop_front() {
                return Ok(self.deliver(Arc::new(entry)));
            }
            if self.behind {
                let page = self.store.entries(self.room.clone(), self.delivered, CATCH_UP_PAGE).await?;
                self.behind = page.len() == CATCH_UP_PAGE as usize;
                self.backlog = page.into();
                continue;
            }
            let notice = tokio::select! {
                biased;
                notice = self.notices.recv() => notice,
                Ok(()) = self.spectators.changed() => {
                    return Ok(Update::Spectators(*self.spectators.borrow_and_update()));
                }
            };
            match notice {
                Ok(Notice::Event(entry)) if entry.number > self.delivered => return Ok(self.deliver(entry)),
                Ok(Notice::Aside(aside)) if self.may_hear(&aside) => {
                    return Ok(Update::SpectatorChat(aside.line.clone()));
                }
                Ok(_) => {}
                Err(RecvError::Lagged(_)) => self.behind = true,
                Err(RecvError::Closed) => return Err(Error::Stopping),
            }
        }
    }

    pub(crate) fn delivered(&self) -> EventNumber {
        self.delivered
    }

    /// Whether the reader has been told all up to the end of the game.
    pub(crate) fn has_shown_the_end(&self) -> bool {
        self.finished_by.is_some_and(|last| self.delivered >= last)
    }

    pub(crate) fn report_lag(&self, lag: Option<Span>) {
        if let Some(player) = self.link.viewer.clone() {
            self.link.mailbox.send(Message::Lag { player, link: self.link.id, lag });
        }
    }

    fn deliver(&mut self, entry: Arc<Entry>) -> Update {
        self.delivered = entry.number;
        if matches!(entry.event, Event::Finished { .. }) {
            self.finished_by.get_or_insert(entry.number);
        }
        Update::Event(entry)
    }

    fn may_hear(&self, aside: &Aside) -> bool {
        self.link.viewer.as_ref().is_none_or(|viewer| !aside.hidden_from.contains(viewer))
    }
}
