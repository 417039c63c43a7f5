//! The spectators of the first table.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicU64};

use tokio::sync::watch;
use tokio::task::JoinSet;
use tonic::Streaming;
use xiangqi_proto::watch_room_response::Kind;
use xiangqi_proto::{Room, WatchRoomResponse, event};

use crate::check::following;
use crate::guest::Guest;
use crate::run::Run;
use crate::{AudienceReport, Fault};

/// One spectator in this many never reads.
const DEAF_ONE_IN: usize = 10;

/// It takes no lock for a move, so that spectators never hold up the players within this process.
#[derive(Default)]
pub(crate) struct Audience {
    showing: watch::Sender<Option<Arc<Showing>>>,
    moves_read: AtomicU64,
    moves_ahead: AtomicU64,
}

/// The game that is being watched.
pub(crate) struct Showing {
    room: Room,
    /// The number of the latest move that its opponent or any spectator has had.
    latest_move: AtomicI32,
}

impl Showing {
    pub(crate) fn opponent_has(&self, event: i32) {
        self.latest_move.fetch_max(event, Relaxed);
    }
}

impl Audience {
    pub(crate) fn show(&self, room: Room) -> Arc<Showing> {
        let showing = Arc::new(Showing { room, latest_move: AtomicI32::new(0) });
        self.showing.send_replace(Some(showing.clone()));
        showing
    }

    pub(crate) fn report(&self) -> AudienceReport {
        AudienceReport {
            moves_read: self.moves_read.load(Relaxed),
            moves_ahead_of_opponent: self.moves_ahead.load(Relaxed),
        }
    }

    /// Returns only with a fault.
    async fn read(&self, showing: &Showing, stream: &mut Streaming<WatchRoomResponse>) -> Result<(), Fault> {
        let mut last_event = showing.room.last_event;
        while let Some(message) = stream.message().await? {
            let Some(Kind::Event(event)) = message.kind else { continue };
            last_event = following(last_event, &event)?;
            if let Some(event::Kind::MoveMade(_)) = event.kind {
                self.moves_read.fetch_add(1, Relaxed);
                if showing.latest_move.fetch_max(event.number, Relaxed) < event.number {
                    self.moves_ahead.fetch_add(1, Relaxed);
                }
            }
        }
        Err(Fault::stream_ended())
    }
}

/// Blocks until the run is over. With a runtime of their own, spectators do not queue in front of players.
pub(crate) fn attend(run: &Arc<Run>) -> Result<(), Fault> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(|error| Fault::Generator(error.to_string()))?.block_on(async {
        let mut spectators: JoinSet<_> =
            (1..=run.plan.spectators).map(|number| spectate(run.clone(), number)).collect();
        loop {
            tokio::select! {
                () = run.over() => return Ok(()),
                Some(ended) = spectators.join_next() => run.note_end(ended),
            }
        }
    })
}

async fn spectate(run: Arc<Run>, number: usize) -> Result<(), Fault> {
    let mut games = run.audience.showing.subscribe();
    // Waiting for it with a permit in hand could keep the first table out.
    let _ = games.wait_for(Option::is_some).await;
    let Some(permit) = run.admit().await else { return Ok(()) };
    let mut guest = Guest::log_in(run.routes.nth(number), format!("bench spectator {number}")).await?;
    let mut arriving = Some(permit);
    loop {
        let Some(showing) = games.borrow_and_update().clone() else { return Ok(()) };
        let mut stream = guest.watch(&showing.room).await?;
        if arriving.take().is_some() {
            run.note_ready(1);
        }
        tokio::select! {
            _ = games.changed() => {}
            read = run.audience.read(&showing, &mut stream), if !number.is_multiple_of(DEAF_ONE_IN) => read?,
        }
    }
}
