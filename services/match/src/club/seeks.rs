//! The players who are waiting for an opponent. One task has them all, so that none is paired twice.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;

use super::pairing::{self, Candidate};
use crate::hub::{Error, Founders, Hub, Snapshot, request};
use crate::ids::PlayerId;
use crate::members::Denial;
use crate::room::{Founding, Player, Settings};
use crate::store::Request;
use crate::text::RequestId;
use crate::time::Timestamp;

/// How often those who wait are looked at again, since the gap allowed widens.
const ROUND: Duration = Duration::from_millis(500);

pub(crate) struct Seeks(mpsc::UnboundedSender<Seeker>);

struct Seeker {
    player: Player,
    settings: Settings,
    request: Option<Request>,
    since: Timestamp,
    /// Closed once the seek's stream has ended.
    reply: oneshot::Sender<Result<Snapshot, Error>>,
}

pub(crate) fn seek_request(player: &PlayerId, id: Option<RequestId>, settings: Settings) -> Option<Request> {
    request(player, id, &("seek", settings))
}

impl Seeks {
    pub(super) fn start(hub: &Arc<Hub>) -> Seeks {
        let (sender, arrivals) = mpsc::unbounded_channel();
        hub.run_until_stopped(Pool { hub: hub.clone(), waiting: Vec::new() }.run(arrivals));
        Seeks(sender)
    }

    /// Waits for a room. Dropping the future ends the seek.
    pub(crate) async fn seek(
        &self,
        player: Player,
        settings: Settings,
        request_id: Option<RequestId>,
        since: Timestamp,
    ) -> Result<Snapshot, Error> {
        let request = seek_request(&player.id, request_id, settings);
        let (reply, room) = oneshot::channel();
        let _ = self.0.send(Seeker { player, settings, request, since, reply });
        room.await.unwrap_or(Err(Error::Stopping))
    }
}

struct Pool {
    hub: Arc<Hub>,
    /// The earliest first.
    waiting: Vec<Seeker>,
}

impl Pool {
    async fn run(mut self, mut arrivals: mpsc::UnboundedReceiver<Seeker>) {
        loop {
            let mut newcomers = Vec::new();
            tokio::select! {
                count = arrivals.recv_many(&mut newcomers, 256) => if count == 0 { return },
                () = sleep(ROUND), if self.waiting.len() > 1 => {}
            }
            self.admit(newcomers).await;
            let pairs = self.take_pairs();
            let unseated = join_all(pairs.into_iter().map(|pair| seat(&self.hub, pair))).await;
            self.admit(unseated.into_iter().flatten().collect()).await;
        }
    }

    async fn admit(&mut self, seekers: Vec<Seeker>) {
        for seeker in
            join_all(seekers.into_iter().map(|seeker| vet(&self.hub, seeker))).await.into_iter().flatten()
        {
            for replaced in self.waiting.extract_if(.., |other| other.player.id == seeker.player.id) {
                let _ = replaced.reply.send(Err(Denial::SeekReplaced.into()));
            }
            self.waiting.push(seeker);
        }
    }

    fn take_pairs(&mut self) -> Vec<[Seeker; 2]> {
        let mut by_terms: HashMap<Settings, Vec<Seeker>> = HashMap::new();
        for seeker in self.waiting.drain(..).filter(|seeker| !seeker.reply.is_closed()) {
            by_terms.entry(seeker.settings).or_default().push(seeker);
        }
        let (now, mut pairs) = (self.hub.clock.now(), Vec::new());
        for seekers in by_terms.into_values() {
            let candidate = |seeker: &Seeker| Candidate {
                rating: seeker.player.rating.unwrap_or_default().value,
                waited: now.since(seeker.since),
            };
            let chosen = pairing::pairs(&seekers.iter().map(candidate).collect::<Vec<_>>());
            let mut seekers: Vec<_> = seekers.into_iter().map(Some).collect();
            pairs.extend(
                chosen
                    .into_iter()
                    .filter_map(|[one, other]| Some([seekers[one].take()?, seekers[other].take()?])),
            );
            self.waiting.extend(seekers.into_iter().flatten());
        }
        pairs
    }
}

/// Answers a seek that is a repeat or cannot be paired, and returns any other.
async fn vet(hub: &Arc<Hub>, seeker: Seeker) -> Option<Seeker> {
    let answer = match hub.earlier_receipt(seeker.request.clone()).await {
        Ok(Some(first)) => hub.recall(first).await,
        Ok(None) => match hub.vouch_for(&seeker.player, seeker.settings, Some(&seeker.player.id)).await {
            Ok(player) => return Some(Seeker { player, ..seeker }),
            Err(error) => Err(error),
        },
        Err(error) => Err(error),
    };
    let _ = seeker.reply.send(answer);
    None
}

/// Opens the pair's room. If that fails, returns those who are to be vetted again.
async fn seat(hub: &Arc<Hub>, pair: [Seeker; 2]) -> Vec<Seeker> {
    let founders = Founders::Paired(pair.each_ref().map(|seeker| seeker.player.clone()));
    let founding = Founding { settings: pair[0].settings, seat: None, fen: None };
    let requests = pair.iter().filter_map(|seeker| seeker.request.clone()).collect();
    let outcome = hub.create(founders, founding, requests).await;
    let mut unseated = Vec::new();
    for seeker in pair {
        match &outcome {
            Ok(_) => _ = seeker.reply.send(outcome.clone()),
            Err(Error::NoSeat(player, _)) if *player == seeker.player.id => {
                _ = seeker.reply.send(outcome.clone())
            }
            Err(_) => unseated.push(seeker),
        }
    }
    unseated
}
