//! What is sent to a room's task, and what comes back.

use tokio::sync::{mpsc, oneshot};

use super::{Clock, Error, Feed};
use crate::ids::{EventNumber, PlayerId};
use crate::room::{Command, Entry, LinkId, LinkKind, Player, Settings, State};
use crate::store::Request;
use crate::time::{Span, Timestamp};

pub(super) type Reply<T> = oneshot::Sender<Result<T, Error>>;

pub(super) enum Message {
    Command {
        player: Player,
        command: Command,
        request: Option<Request>,
        reply: Reply<Applied>,
    },
    /// Answered only by a room that runs here.
    Locate {
        reply: Reply<()>,
    },
    Look {
        reply: Reply<Snapshot>,
    },
    Subscribe {
        subscription: Subscription,
        reply: Reply<(Option<Snapshot>, Feed)>,
    },
    Lag {
        player: PlayerId,
        link: LinkId,
        lag: Option<Span>,
    },
    Unsubscribe {
        viewer: Option<PlayerId>,
        link: LinkId,
    },
    CutOff {
        player: PlayerId,
    },
    /// The store's health has changed, or the service is stopping. A message costs a move nothing, whereas
    /// every room listening for these would.
    Wake,
    #[cfg(test)]
    Panic,
}

impl Message {
    pub(super) fn refuse(self, error: Error) {
        match self {
            Message::Command { reply, .. } => drop(reply.send(Err(error))),
            Message::Locate { reply } => drop(reply.send(Err(error))),
            Message::Look { reply } => drop(reply.send(Err(error))),
            Message::Subscribe { reply, .. } => drop(reply.send(Err(error))),
            Message::Lag { .. } | Message::Unsubscribe { .. } | Message::CutOff { .. } | Message::Wake => {}
            #[cfg(test)]
            Message::Panic => {}
        }
    }
}

pub(super) struct Envelope {
    /// A move is timed by its arrival, so that waiting behind a commit costs the mover nothing.
    pub(super) arrived: Timestamp,
    pub(super) message: Box<Message>,
}

/// Unbounded, since every sender waits for a reply or holds a stream, and so sends only a few at a time.
#[derive(Clone)]
pub(super) struct Mailbox {
    pub(super) sender: mpsc::UnboundedSender<Envelope>,
    pub(super) clock: Clock,
}

impl Mailbox {
    /// If the task has gone, the message is dropped, and with it the reply that its sender awaits.
    pub(super) fn send(&self, message: Message) {
        let _ = self.sender.send(Envelope { arrived: self.clock.now(), message: Box::new(message) });
    }
}

#[derive(Debug)]
pub(crate) struct Subscription {
    pub(crate) viewer: Option<PlayerId>,
    pub(crate) kind: LinkKind,
    /// `None` starts with a snapshot.
    pub(crate) after: Option<EventNumber>,
}

/// The result of a command.
#[derive(Debug, PartialEq)]
pub(crate) struct Applied {
    pub(crate) settings: Settings,
    pub(crate) entries: Vec<Entry>,
    pub(crate) last_event: EventNumber,
    /// Only after a join: a snapshot's cost grows with the game.
    pub(crate) snapshot: Option<Box<Snapshot>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Snapshot {
    pub(crate) state: State,
    pub(crate) at: Timestamp,
    pub(crate) spectators: usize,
}
