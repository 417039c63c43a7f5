//! Taking over the rooms that no node runs, and unseating those whom other nodes ban.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::broadcast::error::RecvError;
use tokio::time::sleep;

use super::Peers;
use crate::club::Club;
use crate::hub::{Error, Hub};
use crate::store::{Membership, Store};

/// Rooms are taken a few at a time, so that the first node to be back after an outage does not take them all.
const ROOMS_IN_A_ROUND: u32 = 512;
/// How long the other nodes are given for their shares before the rest is looked at again.
const BETWEEN_ROUNDS: Duration = Duration::from_millis(250);

/// Returns once this node has taken a first round of rooms.
pub(crate) async fn take_up_duties(
    membership: &Membership,
    hub: &Arc<Hub>,
    club: &Arc<Club>,
    peers: &Arc<Peers>,
) -> Result<(), Error> {
    let (mut nodes, mut bans) = (membership.nodes(), membership.bans());
    adopt(hub, &club.store).await?;

    let (adopter, store, peers) = (hub.clone(), club.store.clone(), peers.clone());
    hub.run_until_stopped(async move {
        loop {
            let members = nodes.borrow_and_update().clone();
            peers.keep(|address| members.iter().any(|node| node.address == *address));
            match adopt(&adopter, &store).await {
                Ok(Orphans::None) if nodes.changed().await.is_err() => return,
                Ok(Orphans::None | Orphans::Taken) => {}
                Ok(Orphans::ForOthers) | Err(_) => sleep(BETWEEN_ROUNDS).await,
            }
        }
    });

    let club = club.clone();
    hub.run_until_stopped(async move {
        loop {
            match bans.recv().await {
                // If this fails, their games are lost by their absence.
                Ok(player) => drop(club.unseat_if_banned(&player).await),
                Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return,
            }
        }
    });
    Ok(())
}

enum Orphans {
    None,
    Taken,
    ForOthers,
}

async fn adopt(hub: &Arc<Hub>, store: &Store) -> Result<Orphans, Error> {
    let Some(tenure) = store.tenure()? else { return Ok(Orphans::None) };
    Ok(match store.orphans(tenure.lease, ROOMS_IN_A_ROUND).await? {
        None => Orphans::None,
        Some(ours) if hub.take_up(&ours).await > 0 => Orphans::Taken,
        Some(_) => Orphans::ForOthers,
    })
}
