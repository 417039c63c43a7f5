//! The task that runs one room: it orders messages and timers, and shows nothing before it is stored.

mod commands;
mod loading;

use std::pin::pin;
use std::sync::Arc;

use tokio::sync::{mpsc, watch};
use tokio::time::sleep_until;

use super::fanout::Fanout;
use super::feed::Link;
use super::mailbox::{Envelope, Mailbox, Message};
use super::opponent::Opponent;
use super::{Error, Feed, Hub, Origin, Snapshot, Subscription};
use crate::ids::RoomId;
use crate::room::{Event, Phase, Room};
use crate::store::{Health, Tenure};
use crate::time::{Span, Timestamp};

/// How often a room tries again while the store takes no writes.
const RETRY_AFTER: Span = Span::from_micros(250_000);
/// How long a room with no stream and no timer stays in memory. Loading it again costs little.
const LINGER: Span = Span::from_secs(30);
/// The same for a finished room, of which a busy service makes thousands in that time.
const LINGER_WHEN_FINISHED: Span = Span::from_secs(1);

pub(super) struct RoomTask {
    hub: Arc<Hub>,
    room: Room,
    /// In a cluster, the lease under which this node has the room.
    tenure: Option<Tenure>,
    mailbox: Mailbox,
    fanout: Fanout,
    opponent: Opponent,
    /// The moment being dealt with. It never goes back.
    now: Timestamp,
    health: watch::Receiver<Health>,
    outages_seen: u64,
    /// The room has had downtime and has yet to recover from it.
    interrupted: bool,
    /// Set while the room has events that it could not store.
    retry_at: Option<Timestamp>,
}

impl RoomTask {
    pub(super) async fn run(
        hub: Arc<Hub>,
        id: RoomId,
        origin: Origin,
        mailbox: Mailbox,
        mut inbox: mpsc::UnboundedReceiver<Envelope>,
    ) {
        let error = match Box::pin(RoomTask::load(&hub, &id, origin, mailbox)).await {
            Ok(mut task) => task.serve(&mut inbox).await,
            Err(error) => {
                hub.retire(&id, || true);
                error
            }
        };
        inbox.close();
        while let Ok(envelope) = inbox.try_recv() {
            envelope.message.refuse(error.clone());
        }
    }

    /// Returns the answer for messages that are still queued.
    async fn serve(&mut self, inbox: &mut mpsc::UnboundedReceiver<Envelope>) -> Error {
        let hub = self.hub.clone();
        let mut alarm = pin!(sleep_until(hub.clock.instant_of(self.now + LINGER)));
        loop {
            if hub.is_stopping() {
                Box::pin(self.suspend()).await;
                return Error::Stopping;
            }
            if self.is_deposed() {
                hub.computers.forget(&self.room.state.id);
                hub.retire(&self.room.state.id, || true);
                return Error::StoreUnavailable;
            }
            self.settle_unless_waiting().await;
            let now = hub.clock.now();
            match self.retry_at {
                Some(_) => self.opponent.rest(),
                None => self.opponent.follow(&self.room, &hub.computers, now),
            }
            self.fanout.release(now);
            self.fanout.count_spectators(self.room.spectators(), now);
            let deadline = self.retry_at.or_else(|| self.room.next_deadline());
            let deadline = deadline.into_iter().chain(self.fanout.next_deadline()).min();
            let wake_at = deadline.unwrap_or_else(|| self.now + self.linger());
            // An alarm that is too early is left to ring, since that is cheaper than setting it at every move.
            let instant = hub.clock.instant_of(wake_at);
            if instant < alarm.deadline() || alarm.is_elapsed() {
                alarm.as_mut().reset(instant);
            }
            tokio::select! {
                biased;
                // Ahead of the timer: a move that arrived in time must be seen before the flag.
                Some(Envelope { arrived, message }) = inbox.recv() => {
                    self.now = self.now.max(arrived);
                    self.handle(*message).await;
                }
                (computer, command) = self.opponent.next(&self.room) => Box::pin(self.act_for(&computer, &command)).await,
                () = &mut alarm => if alarm.deadline() == instant {
                    self.now = self.now.max(wake_at);
                    let idle = deadline.is_none() && self.room.attendance.total() == 0 && !self.opponent.is_thinking();
                    if idle && hub.retire(&self.room.state.id, || inbox.is_empty()) {
                        return Error::Stopping;
                    }
                }
            }
        }
    }

    async fn handle(&mut self, message: Message) {
        if self.is_deposed() {
            return message.refuse(Error::StoreUnavailable);
        }
        if let Message::CutOff { player } = &message {
            // Ahead of the timers, so that no flag falls meanwhile.
            self.interrupted |= self.room.state.players().any(|seated| seated == player);
        }
        if matches!(message, Message::Command { .. }) {
            if let Err(error) = self.settle().await {
                return message.refuse(error);
            }
        } else {
            self.settle_unless_waiting().await;
        }
        match message {
            Message::Command { player, command, request, reply } => {
                drop(reply.send(self.execute(&player, &command, request).await));
            }
            Message::Locate { reply } => drop(reply.send(Ok(()))),
            Message::Look { reply } => drop(reply.send(Ok(self.snapshot()))),
            Message::Subscribe { subscription, reply } => {
                drop(reply.send(Box::pin(self.subscribe(subscription)).await))
            }
            Message::Lag { player, link, lag } => self.room.attendance.set_lag(&player, link, lag),
            Message::Unsubscribe { viewer, link } => self.room.close_link(viewer.as_ref(), link, self.now),
            Message::CutOff { .. } | Message::Wake => {}
            #[cfg(test)]
            Message::Panic => panic!("a test asked for this"),
        }
    }

    async fn subscribe(&mut self, subscription: Subscription) -> Result<(Option<Snapshot>, Feed), Error> {
        let Subscription { viewer, kind, after } = subscription;
        let last = self.room.state.last_event;
        if after.is_some_and(|after| after > last) {
            return Err(Error::EventUnknown { last });
        }
        let id = self.room.attendance.open(viewer.clone(), kind);
        let seated = self.room.state.players().any(|player| Some(player) == viewer.as_ref());
        let link = Link { id, viewer, mailbox: self.mailbox.clone() };
        // So that a returning player's snapshot already shows them back.
        self.settle_unless_waiting().await;
        self.fanout.count_spectators(self.room.spectators(), self.now);
        let feed =
            Feed::new(&self.room.state, after, self.fanout.listen(seated), link, self.hub.store.clone());
        Ok((after.is_none().then(|| self.snapshot()), feed))
    }

    fn is_deposed(&self) -> bool {
        self.tenure.as_ref().is_some_and(|tenure| tenure.ended.is_cancelled())
    }

    fn linger(&self) -> Span {
        let deserted =
            matches!(self.room.state.phase, Phase::Finished(_)) && self.room.attendance.total() == 0;
        if deserted { LINGER_WHEN_FINISHED } else { LINGER }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.room.state.clone(), at: self.now, spectators: self.room.spectators() }
    }

    /// Keeps queries prompt while the store is away.
    async fn settle_unless_waiting(&mut self) {
        if self.retry_at.is_none_or(|retry_at| retry_at <= self.now) {
            // A failure has set `retry_at`.
            let _ = self.settle().await;
        }
    }

    /// Logs whatever downtime, timers and attendance call for.
    async fn settle(&mut self) -> Result<(), Error> {
        let outcome = self.log_what_is_due().await;
        self.retry_at = outcome.is_err().then(|| self.hub.clock.now() + RETRY_AFTER);
        outcome
    }

    async fn log_what_is_due(&mut self) -> Result<(), Error> {
        loop {
            let outages = self.health.borrow().outages;
            self.interrupted |= std::mem::replace(&mut self.outages_seen, outages) != outages;
            let events = if self.interrupted {
                self.now = self.hub.clock.now();
                self.room.recover(self.now)
            } else {
                self.room.due(self.now)
            };
            if events.is_empty() && !self.interrupted {
                return Ok(());
            }
            if self.tenure.is_some() && events.iter().any(|event| matches!(event, Event::Finished { .. })) {
                // The player's move may have been held up by a stall that has yet to be noticed.
                Box::pin(self.hub.store.catch_up()).await?;
                if self.health.borrow().outages != outages {
                    continue;
                }
            }
            drop(Box::pin(self.commit(events, None, None)).await?);
            self.interrupted = false;
        }
    }

    async fn suspend(&mut self) {
        self.now = self.hub.clock.now();
        // If this fails, the next start treats the stop as a crash, which costs the players nothing.
        if self.settle().await.is_ok() {
            let _ = self.commit(self.room.suspend(self.now), None, None).await;
        }
    }
}
