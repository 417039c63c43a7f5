//! The gRPC face of the hub.

mod auth;
mod decode;
mod encode;
mod export;
mod fault;
mod play;
mod stream;
mod watch;

use std::sync::Arc;

use decode::Order;
use fault::Fault;
use play::PlayStream;
use tokio_util::sync::CancellationToken;
use tonic::codegen::BoxStream;
use tonic::{Request, Response, Status, Streaming};
use xiangqi_proto as pb;
use xiangqi_proto::match_service_server::{MatchService, MatchServiceServer};

use crate::config::Heartbeat;
use crate::hub::{Applied, Hub, Subscription, Summary};
use crate::room::{LinkKind, Phase};
use crate::text::Nickname;

/// In bytes. Far above any valid request, so that an overlong field gets its own error.
const LARGEST_REQUEST: usize = 64 * 1024;

type Answer<T> = Result<Response<T>, Status>;

#[derive(Clone)]
pub(crate) struct Api {
    pub(crate) hub: Arc<Hub>,
    pub(crate) heartbeat: Heartbeat,
    /// Ends every stream.
    pub(crate) closing: CancellationToken,
}

impl Api {
    pub(crate) fn into_service(self) -> MatchServiceServer<Api> {
        MatchServiceServer::new(self).max_decoding_message_size(LARGEST_REQUEST)
    }

    async fn execute(&self, call: Request<impl Into<Order>>) -> Result<Applied, Fault> {
        let (metadata, _, request) = call.into_parts();
        let Order { room_id, request_id, command } = request.into();
        let player = self.player(&metadata).await?;
        let (room, request_id) = (decode::room_id(&room_id)?, decode::request_id(&request_id)?);
        Ok(self.hub.command(&room, player, command?, request_id).await?)
    }

    async fn events_of(&self, call: Request<impl Into<Order>>) -> Result<Vec<pb::Event>, Fault> {
        Ok(encode::events(&self.execute(call).await?))
    }
}

#[tonic::async_trait]
impl MatchService for Api {
    async fn login(&self, call: Request<pb::LoginRequest>) -> Answer<pb::LoginResponse> {
        let nickname =
            Nickname::parse(&call.get_ref().nickname).map_err(|error| Fault::text("nickname", &error))?;
        let known = self.viewer(call.metadata()).await?.map(|player| player.id);
        let (player, token) = self.hub.login(known, nickname).await?;
        Ok(Response::new(pb::LoginResponse { player: Some(encode::player(&player)), token: token.0 }))
    }

    async fn create_room(&self, call: Request<pb::CreateRoomRequest>) -> Answer<pb::CreateRoomResponse> {
        let (host, request) = (self.player(call.metadata()).await?, call.get_ref());
        let snapshot =
            self.hub.create(host, decode::founding(request)?, decode::request_id(&request.request_id)?);
        Ok(Response::new(pb::CreateRoomResponse { room: Some(encode::room(&snapshot.await?)) }))
    }

    async fn get_room(&self, call: Request<pb::GetRoomRequest>) -> Answer<pb::GetRoomResponse> {
        self.viewer(call.metadata()).await?;
        let snapshot = self.hub.look(&decode::room_id(&call.get_ref().room_id)?).await?;
        let mut legal_moves = Vec::new();
        if call.get_ref().include_legal_moves && !matches!(snapshot.state.phase, Phase::Finished(_)) {
            legal_moves.extend(snapshot.state.game.legal_moves().iter().map(ToString::to_string));
            legal_moves.sort();
        }
        Ok(Response::new(pb::GetRoomResponse { room: Some(encode::room(&snapshot)), legal_moves }))
    }

    async fn export_game(&self, call: Request<pb::ExportGameRequest>) -> Answer<pb::ExportGameResponse> {
        self.viewer(call.metadata()).await?;
        let (format, ply) = decode::export(call.get_ref())?;
        let snapshot = self.hub.look(&decode::room_id(&call.get_ref().room_id)?).await?;
        // Replaying a long game must not hold up other rooms' moves.
        let file = tokio::task::spawn_blocking(move || export::file(&snapshot.state, format, ply)).await;
        Ok(Response::new(file.map_err(|_| Status::internal("The game could not be written."))??))
    }

    async fn list_rooms(&self, call: Request<pb::ListRoomsRequest>) -> Answer<pb::ListRoomsResponse> {
        let request = call.get_ref();
        let owner = match request.mine {
            true => Some(self.player(call.metadata()).await?.id),
            false => self.viewer(call.metadata()).await.map(|_| None)?,
        };
        let (size, phase) = (decode::page_size(request.page_size)?, decode::listed_phase(request.state)?);
        let games = decode::game_filter(request.game)?;
        let wanted = |room: &Summary| {
            phase.is_none_or(|phase| phase == room.phase)
                && games.admits(room)
                && owner.as_ref().map_or(room.listed, |owner| room.seats_player(owner))
        };
        // One more than fits tells whether there is a next page.
        let found = self.hub.lobby.page(decode::page_token(&request.page_token)?.as_ref(), size + 1, wanted);
        Ok(Response::new(pb::ListRoomsResponse {
            rooms: found.iter().take(size).map(|room| encode::summary(room)).collect(),
            next_page_token: if found.len() > size {
                encode::page_token(&found[size - 1].place)
            } else {
                String::new()
            },
        }))
    }

    async fn join_room(&self, call: Request<pb::JoinRoomRequest>) -> Answer<pb::JoinRoomResponse> {
        let room = self.execute(call).await?.snapshot.map(|snapshot| encode::room(&snapshot));
        Ok(Response::new(pb::JoinRoomResponse { room }))
    }

    async fn leave_room(&self, call: Request<pb::LeaveRoomRequest>) -> Answer<pb::LeaveRoomResponse> {
        Ok(Response::new(pb::LeaveRoomResponse { events: self.events_of(call).await? }))
    }

    async fn set_position(&self, call: Request<pb::SetPositionRequest>) -> Answer<pb::SetPositionResponse> {
        Ok(Response::new(pb::SetPositionResponse { events: self.events_of(call).await? }))
    }

    async fn set_ready(&self, call: Request<pb::SetReadyRequest>) -> Answer<pb::SetReadyResponse> {
        Ok(Response::new(pb::SetReadyResponse { events: self.events_of(call).await? }))
    }

    async fn make_move(&self, call: Request<pb::MakeMoveRequest>) -> Answer<pb::MakeMoveResponse> {
        Ok(Response::new(pb::MakeMoveResponse { events: self.events_of(call).await? }))
    }

    async fn make_offer(&self, call: Request<pb::MakeOfferRequest>) -> Answer<pb::MakeOfferResponse> {
        Ok(Response::new(pb::MakeOfferResponse { events: self.events_of(call).await? }))
    }

    async fn accept_offer(&self, call: Request<pb::AcceptOfferRequest>) -> Answer<pb::AcceptOfferResponse> {
        Ok(Response::new(pb::AcceptOfferResponse { events: self.events_of(call).await? }))
    }

    async fn decline_offer(
        &self,
        call: Request<pb::DeclineOfferRequest>,
    ) -> Answer<pb::DeclineOfferResponse> {
        Ok(Response::new(pb::DeclineOfferResponse { events: self.events_of(call).await? }))
    }

    async fn withdraw_offer(
        &self,
        call: Request<pb::WithdrawOfferRequest>,
    ) -> Answer<pb::WithdrawOfferResponse> {
        Ok(Response::new(pb::WithdrawOfferResponse { events: self.events_of(call).await? }))
    }

    async fn surrender(&self, call: Request<pb::SurrenderRequest>) -> Answer<pb::SurrenderResponse> {
        Ok(Response::new(pb::SurrenderResponse { events: self.events_of(call).await? }))
    }

    async fn abort_game(&self, call: Request<pb::AbortGameRequest>) -> Answer<pb::AbortGameResponse> {
        Ok(Response::new(pb::AbortGameResponse { events: self.events_of(call).await? }))
    }

    async fn claim_win(&self, call: Request<pb::ClaimWinRequest>) -> Answer<pb::ClaimWinResponse> {
        Ok(Response::new(pb::ClaimWinResponse { events: self.events_of(call).await? }))
    }

    async fn send_chat(&self, call: Request<pb::SendChatRequest>) -> Answer<pb::SendChatResponse> {
        Ok(Response::new(pb::SendChatResponse { events: self.events_of(call).await? }))
    }

    type WatchLobbyStream = BoxStream<pb::WatchLobbyResponse>;

    async fn watch_lobby(&self, call: Request<pb::WatchLobbyRequest>) -> Answer<Self::WatchLobbyStream> {
        self.viewer(call.metadata()).await?;
        let games = decode::game_filter(call.get_ref().game)?;
        Ok(self.respond(call.metadata(), |outbox| self.clone().stream_lobby(games, outbox)))
    }

    type WatchRoomStream = BoxStream<pb::WatchRoomResponse>;

    async fn watch_room(&self, call: Request<pb::WatchRoomRequest>) -> Answer<Self::WatchRoomStream> {
        let request = call.get_ref();
        let viewer = self.viewer(call.metadata()).await?.map(|player| player.id);
        let after = decode::after_event(request.after_event)?;
        let subscription = Subscription { viewer, kind: LinkKind::Watch, after };
        let (snapshot, feed) = self.hub.subscribe(&decode::room_id(&request.room_id)?, subscription).await?;
        let body = |outbox| self.clone().stream_room(snapshot, feed, request.until_finished, outbox);
        Ok(self.respond(call.metadata(), body))
    }

    type PlayStream = BoxStream<pb::PlayResponse>;

    async fn play(&self, call: Request<Streaming<pb::PlayRequest>>) -> Answer<Self::PlayStream> {
        let (metadata, _, inbound) = call.into_parts();
        let player = self.player(&metadata).await?;
        Ok(self.respond(&metadata, |outbox| PlayStream { api: self.clone(), player, outbox }.run(inbound)))
    }
}
