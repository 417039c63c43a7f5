//! Carrying out a command: judging it, storing its events, and recognising a repeat.

use super::{RETRY_AFTER, RoomTask};
use crate::hub::mailbox::Message;
use crate::hub::{Applied, Error, Origin, Snapshot, expect_same_request};
use crate::ids::{EventNumber, RoomId};
use crate::room::{Command, Decision, Entry, Event, Player, State};
use crate::store::{Append, Receipt, Request, Write, Written};

impl RoomTask {
    /// If the command fails, the computer thinks again after a moment, should the room still need it to.
    pub(super) async fn act_for(&mut self, computer: &Player, command: &Command) {
        self.now = self.hub.clock.now();
        // A search that a shutdown cut short is not played.
        if self.hub.stopping.is_cancelled() || self.settle().await.is_err() {
            return;
        }
        if self.execute(computer, command, None).await.is_err() {
            self.retry_at = Some(self.hub.clock.now() + RETRY_AFTER);
        }
    }

    /// A new request costs no read: the store finds a repeat as it writes, and a refusal looks for one.
    pub(super) async fn execute(
        &mut self,
        player: &Player,
        command: &Command,
        request: Option<Request>,
    ) -> Result<Applied, Error> {
        let private = self.room.state.settings.private;
        let (events, aside) = match self.room.decide(player, command, self.now, || RoomId::random(private)) {
            Ok(Decision::Log(events)) => (events, None),
            Ok(Decision::Aside(line)) => (Vec::new(), Some(line)),
            Err(refusal) => {
                let first = self.hub.earlier_receipt(request).await?.ok_or(refusal)?;
                return self.repeat(&first, command).await;
            }
        };
        let rematch = events.iter().find_map(|event| match event {
            Event::RematchStarted { room } => Some(Append {
                room: room.clone(),
                entries: Entry::following(EventNumber::default(), self.now, self.room.rematch_events(player)),
            }),
            _ => None,
        });
        let _place = match (&rematch, self.room.state.settings.computer) {
            (Some(new), Some(computer)) => {
                Some(self.hub.computers.admit(computer, &new.room, None, self.now)?)
            }
            _ => None,
        };
        let entries = match self.commit(events, rematch, request).await? {
            Ok(entries) => entries,
            Err(first) => return self.repeat(&first, command).await,
        };
        if let Some(line) = aside {
            self.fanout.aside(line, &self.room.state);
        }
        let snapshot = matches!(command, Command::Join).then(|| Box::new(self.snapshot()));
        Ok(Applied {
            settings: self.room.state.settings,
            entries,
            last_event: self.room.state.last_event,
            snapshot,
        })
    }

    /// The first result of a repeated command, rebuilt from the journal.
    async fn repeat(&self, first: &Receipt, command: &Command) -> Result<Applied, Error> {
        let entries =
            self.hub.store.entries(first.room.clone(), first.after, first.last.0 - first.after.0).await?;
        let snapshot = match command {
            Command::Join => Some(Box::new(self.state_after(first).await?)),
            _ => None,
        };
        Ok(Applied { settings: self.room.state.settings, entries, last_event: first.last, snapshot })
    }

    pub(super) async fn state_after(&self, receipt: &Receipt) -> Result<Snapshot, Error> {
        let log =
            self.hub.store.entries(receipt.room.clone(), EventNumber::default(), receipt.last.0).await?;
        let state = State::replay(receipt.room.clone(), &log)?;
        Ok(Snapshot { state, at: receipt.at, spectators: self.room.spectators() })
    }

    /// Stores events, and only then applies and announces them. The inner error is the receipt of a request
    /// that turns out to be a repeat, for which nothing was stored.
    pub(super) async fn commit(
        &mut self,
        events: Vec<Event>,
        rematch: Option<Append>,
        request: Option<Request>,
    ) -> Result<Result<Vec<Entry>, Receipt>, Error> {
        if events.is_empty() && request.is_none() {
            return Ok(Ok(Vec::new()));
        }
        let (room, after) = (self.room.state.id.clone(), self.room.state.last_event);
        let entries = Entry::following(after, self.now, events);
        let new_room = rematch.as_ref().map(|append| append.room.clone());
        let append = Append { room, entries: entries.clone() };
        let receipt = request.clone().map(|request| {
            let receipt = Receipt::for_append(request.fingerprint, &append, after, self.now);
            (request, receipt)
        });
        let appends = [append].into_iter().chain(rematch).collect();
        if let Written::Repeat(first) = self.hub.store.write(Write::Change { appends, receipt }).await? {
            return expect_same_request(request.as_ref(), first).map(Err);
        }

        if let Some(new_room) = new_room {
            // The rematch is stored, so it will be loaded on first use even if this fails.
            let _ = self.hub.ask(&new_room, Origin::Founded, |reply| Message::Look { reply }).await;
        }
        for entry in &entries {
            self.room.state.apply(entry)?;
            self.fanout.event(entry);
        }
        self.room.note_stored(self.now, self.hub.clock.now());
        self.hub.computers.note(&self.room);
        if entries.iter().any(|entry| !matches!(entry.event, Event::Moved { .. } | Event::Chat(_))) {
            self.hub.lobby.publish(&self.room.state);
        }
        Ok(Ok(entries))
    }
}
