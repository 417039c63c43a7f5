//! Holding this node's lease and hearing the other nodes' news, on one connection.
//!
//! The lease ends with that connection, since news may then be missed. So the others can take the rooms of a node
//! that was killed at once. One that is frozen or cut off keeps them until its lease runs out.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::{broadcast, mpsc, oneshot, watch};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep};
use tokio_postgres::{AsyncMessage, Client};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::dialer::Dialer;
use super::driver::{promptly, row};
use super::membership::{Node, NodeAddress, Tenure};
use super::news::{LISTEN, News};
use super::schema::VERSION;
use super::{LEASE, Lease, Lock, no_lease};
use crate::ids::PlayerId;
use crate::store::health::{Monitor, STALL};
use crate::store::signals::Signal;
use crate::store::sql::Result;
use crate::store::{Json, Signals, StoreError};

/// How often the lease is renewed, and how often PostgreSQL is tried while it is away.
const BEAT: Duration = Duration::from_millis(500);
/// By then the lease of a former process at this node's address has run out.
const BEATS_TO_OUTLIVE_A_LEASE: u32 = (LEASE.as_millis() / BEAT.as_millis()) as u32 + 2;

pub(super) struct Keeper {
    pub(super) dialer: Dialer,
    pub(super) address: NodeAddress,
    pub(super) signals: Arc<Signals>,
    pub(super) health: Monitor,
    pub(super) tenure: watch::Sender<Option<Tenure>>,
    pub(super) nodes: watch::Sender<Vec<Node>>,
    pub(super) bans: broadcast::Sender<PlayerId>,
    /// Each is answered once all that was committed before it has been heard.
    pub(super) barriers: mpsc::UnboundedReceiver<oneshot::Sender<()>>,
}

pub(super) struct Seat {
    client: Client,
    news: mpsc::UnboundedReceiver<String>,
    tenure: Tenure,
    /// When PostgreSQL last answered.
    in_touch: Instant,
    /// For how many beats in a row another node has had this one's address.
    beats_with_a_twin: u32,
    _connection: AbortOnDropHandle<()>,
}

impl Keeper {
    pub(super) async fn join(&self) -> Result<Seat> {
        const TAKE: &str = "WITH taken AS (
            INSERT INTO nodes (address, expires_at)
            SELECT $1, clock_timestamp() + make_interval(secs => $2) FROM xiangqi WHERE version = $4 RETURNING lease)
            SELECT lease, pg_advisory_lock($3 + lease) FROM taken";
        const LISTINGS: &str = "SELECT listing FROM rooms WHERE finished_at IS NULL AND listing IS NOT NULL";
        let (client, mut connection) = promptly(self.dialer.open()).await?;
        let (heard, news) = mpsc::unbounded_channel();
        let connection = AbortOnDropHandle::new(tokio::spawn(async move {
            let mut messages = stream::poll_fn(|context| connection.poll_message(context));
            while let Some(Ok(message)) = messages.next().await {
                if let AsyncMessage::Notification(notification) = message {
                    let _ = heard.send(notification.payload().to_owned());
                }
            }
        }));
        // News that overlaps the list is replayed over it, in order, and so ends the same.
        promptly(client.batch_execute(LISTEN)).await?;
        let listings = promptly(client.query(LISTINGS, &[])).await?;
        let listings = listings.iter().filter_map(|stored| Some(row(stored).ok()?.get::<Json<_>>(0).ok()?.0));
        self.signals.lobby.replace(listings.collect());

        let taken = promptly(
            client.query_opt(TAKE, &[&self.address.0, &LEASE.as_secs_f64(), &Lock::FIRST_LEASE, &VERSION]),
        )
        .await?;
        let taken = taken.ok_or_else(|| {
            StoreError::Unavailable("a newer release has migrated the database; upgrade this node".to_owned())
        })?;
        let tenure = Tenure { lease: row(&taken)?.get(0)?, ended: CancellationToken::new() };
        let mut seat = Seat {
            client,
            news,
            tenure: tenure.clone(),
            in_touch: Instant::now(),
            beats_with_a_twin: 0,
            _connection: connection,
        };
        self.beat(&mut seat).await?;
        tracing::info!(lease = tenure.lease.0, address = self.address.0, "joined the cluster");
        self.tenure.send_replace(Some(tenure));
        self.nodes.send_modify(|_| {});
        self.signals.ring_all();
        self.health.report(None, false);
        Ok(seat)
    }

    /// Takes a new lease whenever one is lost.
    pub(super) async fn run(mut self, mut seat: Seat, leaving: CancellationToken) {
        while let Some(error) = leaving.run_until_cancelled(self.hold(&mut seat)).await {
            self.step_down(&seat);
            drop(seat);
            metrics::counter!("xiangqi_leases_lost_total").increment(1);
            self.health.report(Some(&error.to_string()), true);
            match leaving.run_until_cancelled(self.rejoin()).await {
                Some(next) => seat = next,
                None => return,
            }
        }
        self.step_down(&seat);
        // If this fails, the end of the connection tells the others.
        let _ = promptly(seat.client.execute("DELETE FROM nodes WHERE lease = $1", &[&seat.tenure.lease.0]))
            .await;
    }

    fn step_down(&mut self, seat: &Seat) {
        self.tenure.send_replace(None);
        seat.tenure.ended.cancel();
        metrics::gauge!("xiangqi_cluster_nodes").set(0);
        while self.barriers.try_recv().is_ok() {}
    }

    async fn rejoin(&self) -> Seat {
        let mut last_cause = String::new();
        loop {
            let cause = match self.join().await {
                Ok(seat) => return seat,
                Err(error) => error.to_string(),
            };
            if cause != last_cause {
                tracing::warn!(cause, "cannot join the cluster");
                last_cause = cause;
            }
            sleep(BEAT).await;
        }
    }

    /// Returns why the lease ended.
    async fn hold(&mut self, seat: &mut Seat) -> StoreError {
        let mut beats = interval(BEAT);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let mut waiting = Vec::new();
            let outcome = tokio::select! {
                biased;
                () = seat.tenure.ended.cancelled() => Err(no_lease()),
                _ = beats.tick() => self.beat(seat).await,
                news = seat.news.recv() => news
                    .map(|payload| self.hear(&payload, seat.tenure.lease))
                    .ok_or_else(|| StoreError::Unavailable("PostgreSQL closed the connection".to_owned())),
                1.. = self.barriers.recv_many(&mut waiting, usize::MAX) => self.catch_up(seat, waiting).await,
            };
            if let Err(error) = outcome {
                return error;
            }
        }
    }

    /// PostgreSQL sends what it has for a listener before it finishes answering.
    async fn catch_up(&self, seat: &mut Seat, waiting: Vec<oneshot::Sender<()>>) -> Result<()> {
        promptly(seat.client.batch_execute("SELECT")).await?;
        self.note_answer(seat);
        while let Ok(payload) = seat.news.try_recv() {
            self.hear(&payload, seat.tenure.lease);
        }
        waiting.into_iter().for_each(|barrier| _ = barrier.send(()));
        Ok(())
    }

    /// A long gap is downtime, whether it was PostgreSQL or this node that stood still.
    fn note_answer(&self, seat: &mut Seat) {
        if std::mem::replace(&mut seat.in_touch, Instant::now()).elapsed() >= BEAT + STALL {
            self.health.report(None, true);
        }
    }

    fn hear(&self, payload: &str, own: Lease) {
        match News::read(payload, own) {
            Some(Signal::Banned(player)) => _ = self.bans.send(player),
            Some(signal) => self.signals.send(signal),
            None => {}
        }
    }

    fn look_for_a_twin(&self, seat: &mut Seat, nodes: &[Node]) {
        let has_twin = nodes.iter().filter(|node| node.address == self.address).count() > 1;
        seat.beats_with_a_twin = if has_twin { seat.beats_with_a_twin.saturating_add(1) } else { 0 };
        if seat.beats_with_a_twin == BEATS_TO_OUTLIVE_A_LEASE {
            tracing::error!(address = self.address.0, "another node has the same peer address");
        }
    }

    /// Renews our lease, removes those that have ended, and notes who is left.
    async fn beat(&self, seat: &mut Seat) -> Result<()> {
        const RENEW: &str = "UPDATE nodes SET expires_at = clock_timestamp() + make_interval(secs => $2)
            WHERE lease = $1 AND expires_at > clock_timestamp()";
        const REMOVE: &str = "DELETE FROM nodes WHERE lease IN (SELECT lease FROM nodes
            WHERE lease <> $1 AND (expires_at <= clock_timestamp() OR pg_try_advisory_xact_lock_shared($2 + lease))
            FOR UPDATE SKIP LOCKED)";
        let Seat { client, tenure, .. } = &*seat;
        let nodes = promptly(async {
            if client.execute(RENEW, &[&tenure.lease.0, &LEASE.as_secs_f64()]).await? == 0 {
                return Err(no_lease());
            }
            client.execute(REMOVE, &[&tenure.lease.0, &Lock::FIRST_LEASE]).await?;
            let nodes = client.query(Node::ALL, &[]).await?;
            nodes.iter().map(|stored| Node::read(&row(stored)?)).collect::<Result<Vec<_>>>()
        })
        .await?;
        self.note_answer(seat);
        self.look_for_a_twin(seat, &nodes);
        metrics::gauge!("xiangqi_cluster_nodes").set(nodes.len() as f64);
        self.nodes.send_if_modified(|known| std::mem::replace(known, nodes) != *known);
        Ok(())
    }
}
