//! Passing a call on to the node that runs its room, or that pairs seeks. That node checks the token itself.

use std::time::Duration;

use tokio::time::timeout;
use tonic::codegen::BoxStream;
use tonic::metadata::MetadataMap;
use tonic::transport::Channel;
use tonic::{Request, Status, Streaming};
use tonic_types::StatusExt;
use xiangqi_proto::ErrorReason;

use super::fault::Fault;
use super::response::Outbox;
use super::{Answer, Api};
use crate::hub::{self, Hub};
use crate::ids::{PlayerId, RoomId};
use crate::store::NodeAddress;
use crate::transport::Relayed;

/// A relayed stream that ends this shortly before its node's connection does was ended by that node's going.
const SAME_CAUSE: Duration = Duration::from_secs(2);

/// Returns from a handler with the answer of the node that runs the call's room, if that is another.
macro_rules! relay {
    ($api:ident, $call:ident, $client:ident.$method:ident) => {
        relay!($api, $call, $client.$method, |_, answer| Ok(tonic::Response::new(answer)))
    };
    ($api:ident, $call:ident, $client:ident.$method:ident, $respond:expr) => {
        let origin = $crate::grpc::relay::Origin::of(&$call);
        if let Some(peer) = $api.owner_of(&$call.get_ref().room_id, &origin).await? {
            let (metadata, _, request) = $call.into_parts();
            let answer = $client::new(peer).$method(origin.request(request)).await;
            return $respond(&metadata, answer.map_err($crate::grpc::relay::peer_fault)?.into_inner());
        }
    };
}
pub(super) use relay;

/// What must be known of a call to pass it on.
pub(super) struct Origin {
    token: Option<tonic::metadata::AsciiMetadataValue>,
    pub(super) relayed: Option<Relayed>,
}

impl Origin {
    pub(super) fn of<T>(call: &Request<T>) -> Origin {
        Origin {
            token: call.metadata().get("authorization").cloned(),
            relayed: call.extensions().get().cloned(),
        }
    }

    pub(super) fn request<T>(&self, message: T) -> Request<T> {
        let mut request = Request::new(message);
        if let Some(token) = &self.token {
            request.metadata_mut().insert("authorization", token.clone());
        }
        request
    }
}

/// The other node's own refusal, or else that it cannot be reached.
pub(super) fn peer_fault(status: Status) -> Fault {
    let info = status.get_details_error_info();
    match info.and_then(|info| Some((ErrorReason::from_name(&info.reason)?, info.metadata))) {
        Some((reason, facts)) => Fault::new(reason, status.message()).with_all(facts),
        None => {
            tracing::debug!(%status, "cannot reach another node");
            hub::Error::NodeUnavailable.into()
        }
    }
}

impl Api {
    /// `None` if this node is to answer, as it does for an id that no room has.
    pub(super) async fn owner_of(&self, room: &str, origin: &Origin) -> Result<Option<Channel>, Fault> {
        let Some(room) = self.peers.as_ref().and_then(|_| RoomId::parse(room)) else { return Ok(None) };
        self.reach(self.hub.locate(&room).await?, origin)
    }

    /// `None` if this node pairs the seeks.
    pub(super) async fn matchmaker(&self, origin: &Origin) -> Result<Option<Channel>, Fault> {
        let Some(tenure) = self.club.store.tenure()? else { return Ok(None) };
        self.reach(self.club.store.matchmaker(tenure.lease).await?, origin)
    }

    fn reach(&self, address: Option<NodeAddress>, origin: &Origin) -> Result<Option<Channel>, Fault> {
        let Some((peers, address)) = self.peers.as_ref().zip(address) else { return Ok(None) };
        // A call is relayed once at most, so none can go round in a circle.
        let channel = peers.channel(&address).ok().filter(|_| origin.relayed.is_none());
        Ok(Some(channel.ok_or(hub::Error::NodeUnavailable)?))
    }

    pub(super) fn pass_on<T: Send + 'static>(
        &self,
        call: &MetadataMap,
        mut answers: Streaming<T>,
    ) -> Answer<BoxStream<T>> {
        let body = |outbox: Outbox<T>| async move {
            while let Some(message) = answers.message().await.map_err(peer_fault)? {
                outbox.send(message).await;
            }
            Ok(())
        };
        Ok(self.respond(call, None, body))
    }
}

/// Held by a relayed `Play` stream. If the stream is lost with the node that relays it, that is downtime.
pub(super) struct Lifeline {
    pub(super) hub: std::sync::Arc<Hub>,
    pub(super) room: RoomId,
    pub(super) player: PlayerId,
    pub(super) relayed: Relayed,
}

impl Drop for Lifeline {
    fn drop(&mut self) {
        let (hub, room, player) = (self.hub.clone(), self.room.clone(), self.player.clone());
        let severed = self.relayed.severed.clone();
        self.hub.run_until_stopped(async move {
            if timeout(SAME_CAUSE, severed.cancelled()).await.is_ok() {
                hub.note_cut_off(&room, player);
            }
        });
    }
}
