//! Carrying out a command: judging it, storing its events, and recognising a repeat.

use std::sync::Arc;

use super::{RETRY_AFTER, RoomTask};
use crate::hub::founding::opening;
use crate::hub::{Applied, Error, expect_same_request};
use crate::ids::RoomId;
use crate::lobby::Summary;
use crate::room::{ChatLine, Command, Decision, Entry, Event, Player, State};
use crate::store::{Append, Change, Extent, Receipt, Request, StoreError, Write, Written};

/// Each lost attempt is another game settled, so this is how many games of one player can end at once.
const RATING_ATTEMPTS: usize = 256;

/// A room that a rematch opens.
type Rematch = Box<(State, Append)>;

impl RoomTask {
    /// If the command fails, the computer thinks again after a moment, should the room still need it to.
    pub(super) async fn act_for(&mut self, computer: &Player, command: &Command) {
        self.now = self.hub.clock.now();
        // A search that a shutdown cut short is not played.
        if self.hub.is_stopping() || self.settle().await.is_err() {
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
        let (events, rematch, aside) = match self.judge(player, command).await {
            Ok(judged) => judged,
            Err(refusal) => {
                let first = Box::pin(self.hub.earlier_receipt(request)).await?.ok_or(refusal)?;
                return Box::pin(self.repeat(first, command)).await;
            }
        };
        let _place = match (&rematch, self.room.state.settings.computer) {
            (Some(new), Some(computer)) => {
                Some(self.hub.computers.admit(computer, &new.0.id, None, self.now)?)
            }
            _ => None,
        };
        let entries = match self.commit(events, rematch, request).await? {
            Ok(entries) => entries,
            Err(first) => return Box::pin(self.repeat(first, command)).await,
        };
        if let Some(line) = aside {
            self.fanout.aside(line, &self.room.state, self.hub.clock.now());
        }
        let snapshot = matches!(command, Command::Join).then(|| Box::new(self.snapshot()));
        Ok(Applied {
            settings: self.room.state.settings,
            entries,
            last_event: self.room.state.last_event,
            snapshot,
        })
    }

    /// What a command leads to: events, the log of a rematch, and a spectator's chat.
    async fn judge(
        &self,
        player: &Player,
        command: &Command,
    ) -> Result<(Vec<Event>, Option<Rematch>, Option<ChatLine>), Error> {
        let (settings, caller) = (self.room.state.settings, Some(&player.id));
        let mut events =
            match self.room.decide(player, command, self.now, || RoomId::random(settings.private))? {
                Decision::Log(events) => events,
                Decision::Aside(line) => return Ok((Vec::new(), None, Some(line))),
            };
        self.hub.vouch_for_seats(&mut events, settings, caller).await?;
        let Some(Event::RematchStarted { room }) = events.last().cloned() else {
            return Ok((events, None, None));
        };
        let mut first_events = self.room.rematch_events(player);
        self.hub.vouch_for_seats(&mut first_events, settings, caller).await?;
        Ok((events, Some(Box::new(opening(room, self.now, first_events, self.tenure.as_ref())?)), None))
    }

    /// The first result of a repeated command, rebuilt from the journal.
    async fn repeat(&self, first: Receipt, command: &Command) -> Result<Applied, Error> {
        let extent = first.extent.clone().ok_or(Error::RequestIdReused)?;
        let entries =
            self.hub.store.entries(extent.room.clone(), extent.after, extent.last.0 - extent.after.0).await?;
        let snapshot = match command {
            Command::Join => Some(Box::new(self.hub.recall(first).await?)),
            _ => None,
        };
        Ok(Applied { settings: self.room.state.settings, entries, last_event: extent.last, snapshot })
    }

    /// Stores events, and only then applies and announces them. The inner error is the receipt of a request
    /// that turns out to be a repeat, for which nothing was stored.
    pub(super) async fn commit(
        &mut self,
        events: Vec<Event>,
        rematch: Option<Rematch>,
        request: Option<Request>,
    ) -> Result<Result<Vec<Entry>, Receipt>, Error> {
        if events.is_empty() && request.is_none() {
            return Ok(Ok(Vec::new()));
        }
        let mut entries = Entry::following(self.room.state.last_event, self.now, events);
        let opens = rematch.as_ref().map(|rematch| &rematch.1);
        if let Written::Repeat(first) = self.store(&mut entries, opens, request.as_ref()).await? {
            return expect_same_request(request.as_ref(), first).map(Err);
        }

        if let Some(rematch) = rematch {
            self.hub.launch(rematch.0, self.tenure.clone());
        }
        let now = self.hub.clock.now();
        for entry in &entries {
            self.room.state.apply(entry)?;
            self.fanout.event(entry, now);
            self.hub.tally.count(&entry.event);
        }
        self.room.note_stored(self.now, now);
        self.hub.computers.note(&self.room.state);
        if shows_in_lists(&entries) {
            self.hub.lobby.publish(Arc::new(Summary::of(&self.room.state)));
        }
        Ok(Ok(entries))
    }

    /// If another game of either player is rated first, the ratings are worked out afresh.
    async fn store(
        &self,
        entries: &mut [Entry],
        rematch: Option<&Append>,
        request: Option<&Request>,
    ) -> Result<Written, Error> {
        let (state, at) = (&self.room.state, self.now);
        let mut attempts = 0;
        loop {
            let archive = self.hub.conclude(state, entries).await?;
            let contested = archive.is_some() && state.settings.rated;
            let lease = self.tenure.as_ref().map(|tenure| tenure.lease);
            let listing = match lease.is_some() && shows_in_lists(entries) {
                true => Some(Arc::new(Summary::of(&state.after(entries)?))),
                false => None,
            };
            let append = Append { room: state.id.clone(), entries: entries.to_vec(), lease, listing };
            let extent = Extent::of(&append, state.last_event);
            let receipts =
                request.map(|request| request.clone().with_receipt(at, Some(extent))).into_iter().collect();
            let changes =
                [append].into_iter().chain(rematch.cloned()).map(Change::Append).chain(archive).collect();
            match self.hub.store.write(Write { at, changes, receipts }).await {
                Err(StoreError::Conflict) if contested && attempts < RATING_ATTEMPTS => attempts += 1,
                outcome => return Ok(outcome?),
            }
        }
    }
}

fn shows_in_lists(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| !matches!(entry.event, Event::Moved { .. } | Event::Chat(_)))
}
