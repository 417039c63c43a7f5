//! One stream's view of a room: every event once and in order, however slowly it is read.

use std::collections::VecDeque;
use std::sync::Arc;

use tokio::sync::broadcast::error::RecvError;

use super::Error;
use super::fanout::{Aside, Listener, Notice};
use super::mailbox::{Mailbox, Message};
use crate::ids::{EventNumber, PlayerId, RoomId};
use crate::room::{ChatLine, Entry, Event, LinkId, Phase, Settings, State};
use crate::store::Store;
use crate::time::Span;

const CATCH_UP_PAGE: u32 = 256;

#[derive(Debug, PartialEq)]
pub(crate) enum Update {
    Event(Arc<Entry>),
    SpectatorChat(ChatLine),
    Spectators(usize),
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
    /// The journal may hold events that the listener will not hear of.
    behind: bool,
    /// The number of spectators may have changed.
    recount: bool,
    backlog: VecDeque<Notice>,
    listener: Listener,
    link: Link,
    store: Arc<Store>,
}

impl Feed {
    /// A feed of the events that follow `after`, or that follow the room's last one.
    pub(super) fn new(
        state: &State,
        after: Option<EventNumber>,
        mut listener: Listener,
        link: Link,
        store: Arc<Store>,
    ) -> Feed {
        if after.is_some() {
            // There is no snapshot to carry the count.
            listener.spectators.mark_changed();
        }
        let delivered = after.unwrap_or(state.last_event);
        Feed {
            room: state.id.clone(),
            settings: state.settings,
            delivered,
            finished_by: matches!(state.phase, Phase::Finished(_)).then_some(state.last_event),
            behind: delivered < state.last_event,
            recount: true,
            backlog: VecDeque::new(),
            listener,
            link,
            store,
        }
    }

    /// Loses nothing if it is cancelled.
    pub(crate) async fn next(&mut self) -> Result<Update, Error> {
        loop {
            let notice = match self.backlog.pop_front() {
                Some(notice) => Ok(notice),
                None if self.behind => {
                    Box::pin(self.catch_up()).await?;
                    continue;
                }
                None if std::mem::take(&mut self.recount)
                    && self.listener.spectators.has_changed().unwrap_or(false) =>
                {
                    return Ok(Update::Spectators(*self.listener.spectators.borrow_and_update()));
                }
                None => self.listener.notices.recv().await,
            };
            match notice {
                Ok(Notice::Event(entry)) if entry.number > self.delivered => return Ok(self.deliver(entry)),
                Ok(Notice::Aside(aside)) if self.may_hear(&aside) => {
                    return Ok(Update::SpectatorChat(aside.line.clone()));
                }
                Ok(Notice::Several(notices)) => self.backlog.extend(notices.iter().cloned()),
                Ok(Notice::Recount) => self.recount = true,
                Ok(_) => {}
                Err(RecvError::Lagged(_)) => (self.behind, self.recount) = (true, true),
                Err(RecvError::Closed) => {
                    return Err(self.store.tenure().map_or_else(Error::from, |_| Error::Stopping));
                }
            }
        }
    }

    async fn catch_up(&mut self) -> Result<(), Error> {
        let page = self.store.entries(self.room.clone(), self.delivered, CATCH_UP_PAGE).await?;
        self.behind = page.len() == CATCH_UP_PAGE as usize;
        self.backlog = page.into_iter().map(|entry| Notice::Event(Arc::new(entry))).collect();
        Ok(())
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
        match &entry.event {
            Event::Finished { .. } => _ = self.finished_by.get_or_insert(entry.number),
            Event::Joined { player, .. } if self.link.viewer.as_ref() == Some(&player.id) => {
                if let Some(players) = self.listener.players.take().and_then(|players| players.upgrade()) {
                    (self.listener.notices, self.behind, self.recount) = (players.subscribe(), true, true);
                }
            }
            _ => {}
        }
        Update::Event(entry)
    }

    fn may_hear(&self, aside: &Aside) -> bool {
        self.link.viewer.as_ref().is_none_or(|viewer| !aside.hidden_from.contains(viewer))
    }
}
