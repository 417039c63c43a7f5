//! Runs the rooms that are in use, each on a task of its own.

mod clock;
mod error;
mod facts;
mod feed;
mod founding;
mod lobby;
mod mailbox;
mod opponent;
mod task;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use clock::Clock;
pub(crate) use error::Error;
pub(crate) use feed::{Feed, Update};
pub(crate) use founding::Founders;
use futures_util::future::join_all;
pub(crate) use lobby::{Lobby, Place, Summary};
pub(crate) use mailbox::{Applied, Snapshot, Subscription};
use mailbox::{Mailbox, Message, Reply};
use serde::Serialize;
use task::RoomTask;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::computer::Computers;
use crate::config::{Access, Policy};
use crate::ids::{Digest, PlayerId, RoomId};
use crate::members::Caller;
use crate::room::{Command, Player};
use crate::store::{Receipt, Request, Store};
use crate::text::RequestId;

pub(crate) struct Hub {
    pub(crate) clock: Clock,
    pub(crate) lobby: Lobby,
    pub(crate) access: Access,
    store: Arc<Store>,
    policy: Policy,
    computers: Computers,
    /// Messages are sent under this lock, so a task that retires under it strands none.
    running: Mutex<HashMap<RoomId, Mailbox>>,
    tasks: TaskTracker,
    stopping: CancellationToken,
}

/// Why a room's task is being started.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Founded,
    /// Nobody has been running it, which is downtime for a game in play.
    Stored,
}

impl Hub {
    /// Takes up every unfinished room in the store.
    pub(crate) async fn start(
        store: Arc<Store>,
        policy: Policy,
        access: Access,
        computers: Computers,
    ) -> Result<Arc<Hub>, Error> {
        let hub = Arc::new(Hub {
            clock: Clock::start(),
            lobby: Lobby::new(),
            access,
            store,
            policy,
            computers,
            running: Mutex::default(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
        });
        let unfinished = hub.store.unfinished_rooms().await?;
        let loaded = join_all(unfinished.iter().map(|room| hub.look(room))).await;
        for (room, error) in
            unfinished.iter().zip(loaded).filter_map(|(room, look)| Some((room, look.err()?)))
        {
            tracing::error!(%room, %error, "cannot take up a room");
        }
        Ok(hub)
    }

    /// Has every room record its clocks and end its feeds, and the computer stop thinking.
    pub(crate) async fn stop(&self) {
        self.stopping.cancel();
        self.tasks.close();
        tokio::join!(self.tasks.wait(), self.computers.stop());
    }

    /// Runs `work` to its end even if the caller hangs up, for work that must not be left half done.
    pub(crate) async fn see_through<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Result<T, Error> {
        self.tasks.spawn(work).await.unwrap_or(Err(Error::Stopping))
    }

    pub(crate) fn run_until_stopped(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.stopping.clone().run_until_cancelled_owned(work));
    }

    /// As [`command`](Self::command), if the caller may give it.
    pub(crate) async fn command_from(
        self: &Arc<Self>,
        room: &RoomId,
        caller: &Caller,
        command: Command,
        request_id: Option<RequestId>,
    ) -> Result<Applied, Error> {
        let player = caller.as_player()?;
        if let (Command::Chat(_), Err(muted)) = (&command, caller.expect_not_muted(self.clock.now())) {
            self.earlier_receipt(request(&player.id, request_id.clone(), &(room, &command)))
                .await?
                .ok_or(muted)?;
        }
        self.command(room, player.clone(), command, request_id).await
    }

    pub(crate) async fn command(
        self: &Arc<Self>,
        room: &RoomId,
        player: Player,
        command: Command,
        request_id: Option<RequestId>,
    ) -> Result<Applied, Error> {
        let request = request(&player.id, request_id, &(room, &command));
        self.ask(room, Origin::Stored, |reply| Message::Command { player, command, request, reply }).await
    }

    pub(crate) async fn look(self: &Arc<Self>, room: &RoomId) -> Result<Snapshot, Error> {
        self.ask(room, Origin::Stored, |reply| Message::Look { reply }).await
    }

    pub(crate) async fn subscribe(
        self: &Arc<Self>,
        room: &RoomId,
        subscription: Subscription,
    ) -> Result<(Option<Snapshot>, Feed), Error> {
        self.ask(room, Origin::Stored, |reply| Message::Subscribe { subscription, reply }).await
    }

    async fn ask<T>(
        self: &Arc<Self>,
        room: &RoomId,
        origin: Origin,
        message: impl FnOnce(Reply<T>) -> Message,
    ) -> Result<T, Error> {
        let (reply, answer) = oneshot::channel();
        self.deliver(room, origin, message(reply));
        answer.await.unwrap_or(Err(Error::Stopping))
    }

    fn deliver(self: &Arc<Self>, room: &RoomId, origin: Origin, message: Message) {
        let mut running = self.running();
        if self.stopping.is_cancelled() {
            return message.refuse(Error::Stopping);
        }
        // A closed mailbox is that of a task that panicked. Its room is whole in the store.
        if let Some(mailbox) = running.get(room).filter(|mailbox| !mailbox.sender.is_closed()) {
            return mailbox.send(message);
        }
        let (sender, inbox) = mpsc::unbounded_channel();
        let mailbox = Mailbox { sender, clock: self.clock };
        mailbox.send(message);
        running.insert(room.clone(), mailbox.clone());
        self.tasks.spawn(RoomTask::run(self.clone(), room.clone(), origin, mailbox, inbox));
    }

    /// Forgets a room's task if `may_go` holds while nothing can be sent to it.
    fn retire(&self, room: &RoomId, may_go: impl FnOnce() -> bool) -> bool {
        let mut running = self.running();
        may_go() && running.remove(room).is_some()
    }

    pub(crate) async fn earlier_receipt(&self, request: Option<Request>) -> Result<Option<Receipt>, Error> {
        let Some(request) = request else { return Ok(None) };
        let first = self.store.receipt(request.clone(), self.clock.now()).await?;
        first.map(|first| expect_same_request(Some(&request), first)).transpose()
    }

    fn running(&self) -> MutexGuard<'_, HashMap<RoomId, Mailbox>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `None` without an id. `content` is everything else that was asked.
pub(crate) fn request(player: &PlayerId, id: Option<RequestId>, content: &impl Serialize) -> Option<Request> {
    let id = id?;
    let content = serde_json::to_vec(content).expect("requests hold no maps, so they always serialise");
    Some(Request { player: player.clone(), id, fingerprint: Digest::of(&content) })
}

pub(crate) fn expect_same_request(request: Option<&Request>, first: Receipt) -> Result<Receipt, Error> {
    let same = request.is_some_and(|request| request.fingerprint == first.fingerprint);
    if same { Ok(first) } else { Err(Error::RequestIdReused) }
}
