//! This node's place in the cluster, and who runs which room.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, mpsc, oneshot, watch};
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use super::keeper::Keeper;
use super::{Dialer, Identity, no_lease};
use crate::ids::{PlayerId, RoomId};
use crate::store::health::Monitor;
use crate::store::sql::{Result, Row, first_row, params, rows};
use crate::store::{Signals, Store};

/// How many bans may wait to be acted on.
const BAN_WINDOW: usize = 1024;

/// Names one spell of one node's membership. None is used twice, and one that has ended never comes back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lease(pub(in crate::store) i64);

/// The `HOST:PORT` at which other nodes reach a node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeAddress(pub(crate) String);

#[derive(Clone, Debug)]
pub(crate) struct Tenure {
    pub(crate) lease: Lease,
    /// After this the node runs none of the rooms that it took under the lease.
    pub(crate) ended: CancellationToken,
}

impl Tenure {
    pub(super) fn current(held: &watch::Receiver<Option<Tenure>>) -> Result<Tenure> {
        held.borrow().clone().filter(|tenure| !tenure.ended.is_cancelled()).ok_or_else(no_lease)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node {
    lease: Lease,
    pub(crate) address: NodeAddress,
}

impl Node {
    /// The oldest first.
    pub(super) const ALL: &str = "SELECT lease, address FROM nodes ORDER BY lease";

    pub(super) fn read(row: &Row) -> Result<Node> {
        Ok(Node { lease: row.get(0)?, address: row.get(1)? })
    }
}

pub(crate) enum Owner {
    Us { newly: bool },
    Other(NodeAddress),
}

pub(crate) struct Membership {
    pub(crate) identity: Identity,
    pub(crate) address: NodeAddress,
    pub(super) tenure: watch::Receiver<Option<Tenure>>,
    nodes: watch::Receiver<Vec<Node>>,
    bans: broadcast::Sender<PlayerId>,
    barriers: mpsc::UnboundedSender<oneshot::Sender<()>>,
    leaving: DropGuard,
    keeper: TaskTracker,
}

impl Membership {
    pub(super) async fn join(
        dialer: Dialer,
        address: NodeAddress,
        identity: Identity,
        signals: Arc<Signals>,
        health: Monitor,
    ) -> Result<Membership> {
        let ((tenure, held), (nodes, known)) = (watch::channel(None), watch::channel(Vec::new()));
        let ((asked, barriers), bans) = (mpsc::unbounded_channel(), broadcast::Sender::new(BAN_WINDOW));
        let keeper = Keeper {
            dialer,
            address: address.clone(),
            signals,
            health,
            tenure,
            nodes,
            bans: bans.clone(),
            barriers,
        };
        let seat = keeper.join().await?;
        let (leaving, task) = (CancellationToken::new(), TaskTracker::new());
        task.spawn(keeper.run(seat, leaving.clone()));
        task.close();
        let leaving = leaving.drop_guard();
        Ok(Membership {
            identity,
            address,
            tenure: held,
            nodes: known,
            bans,
            barriers: asked,
            leaving,
            keeper: task,
        })
    }

    /// It also changes when this node takes a new lease.
    pub(crate) fn nodes(&self) -> watch::Receiver<Vec<Node>> {
        self.nodes.clone()
    }

    /// The players whom other nodes ban.
    pub(crate) fn bans(&self) -> broadcast::Receiver<PlayerId> {
        self.bans.subscribe()
    }
}

impl Store {
    /// `None` with SQLite, where there is no other node. An error while this one has no lease.
    pub(crate) fn tenure(&self) -> Result<Option<Tenure>> {
        self.membership.as_ref().map(|member| Tenure::current(&member.tenure)).transpose()
    }

    /// Returns once the lobby shows all that any node had committed before the call, and any stall until
    /// then has been counted as an outage.
    pub(crate) async fn catch_up(&self) -> Result<()> {
        let (Some(member), Some(tenure)) = (&self.membership, self.tenure()?) else { return Ok(()) };
        let (barrier, passed) = oneshot::channel();
        let _ = member.barriers.send(barrier);
        tenure.ended.run_until_cancelled(passed).await.and_then(|passed| passed.ok()).ok_or_else(no_lease)
    }

    /// Gives up the lease for good, so that the other nodes take this one's rooms.
    pub(crate) async fn resign(&self) {
        if let Some(member) = &self.membership {
            member.leaving.token().cancel();
            member.keeper.wait().await;
        }
    }

    /// Takes a room that no node runs, and says who now does. `None` if there is no such room.
    pub(crate) async fn claim(&self, room: RoomId, own: Lease) -> Result<Option<Owner>> {
        const OWNER: &str = "SELECT owner, address FROM rooms LEFT JOIN nodes ON lease = owner WHERE id = ?1";
        const CLAIM: &str = "UPDATE rooms SET owner = ?2
            WHERE id = ?1 AND owner = ?3 AND hold_lease(?2) IS NOT NULL RETURNING id";
        self.read(move |db| {
            loop {
                match first_row(db, OWNER, params![room], |row| Ok((row.get::<Lease>(0)?, row.get(1)?)))? {
                    None => return Ok(None),
                    Some((owner, Some(_))) if owner == own => return Ok(Some(Owner::Us { newly: false })),
                    Some((_, Some(address))) => return Ok(Some(Owner::Other(address))),
                    Some((former, None)) => {
                        if first_row(db, CLAIM, params![room, own, former], |_| Ok(()))?.is_some() {
                            return Ok(Some(Owner::Us { newly: true }));
                        }
                    }
                }
            }
        })
        .await
    }

    /// Up to `limit` rooms that should be running, are not, and that fall to us. `None` if there are none for anyone.
    pub(crate) async fn orphans(&self, own: Lease, limit: u32) -> Result<Option<Vec<RoomId>>> {
        const SQL: &str = "SELECT id, (abs(hashtext(id)::bigint) % greatest((SELECT count(*) FROM nodes), 1)
                = (SELECT count(*) FROM nodes WHERE lease < ?1))::int AS ours
            FROM rooms WHERE finished_at IS NULL AND wake_at IS NULL AND owner NOT IN (SELECT lease FROM nodes)
            ORDER BY ours DESC LIMIT ?2";
        let found = self
            .read(move |db| rows(db, SQL, params![own, limit], |row| Ok((row.get(0)?, row.get(1)?))))
            .await?;
        Ok((!found.is_empty())
            .then(|| found.into_iter().filter_map(|(room, ours)| bool::then_some(ours, room)).collect()))
    }

    /// The oldest node, which pairs all seeks, unless it is this one.
    pub(crate) async fn matchmaker(&self, own: Lease) -> Result<Option<NodeAddress>> {
        let oldest =
            self.read(|db| first_row(db, Node::ALL, params![], Node::read)).await?.ok_or_else(no_lease)?;
        Ok((oldest.lease != own).then_some(oldest.address))
    }
}
