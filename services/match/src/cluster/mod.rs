//! What a node does for the cluster besides running its own rooms.

mod duties;
mod peers;

pub(crate) use duties::take_up_duties;
pub(crate) use peers::{Peer, Peers};
