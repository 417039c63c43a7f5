//! `ArchiveService`.

use tonic::codegen::BoxStream;
use tonic::{Request, Response};
use xiangqi_proto::watch_finished_games_response::{CaughtUp, Kind};
use xiangqi_proto::{self as pb, archive_service_server::ArchiveService};

use super::decode::{self, club::*};
use super::encode::{self, club::*};
use super::fault::Fault;
use super::response::Outbox;
use super::{Answer, Api, auth, export};
use crate::archive::{Bookmark, Discipline, GameSummary, Search};
use crate::ids::{EventNumber, PlayerId};
use crate::members::{Caller, Denial};
use crate::room::{PingId, State};

/// Keeps a file of long games well within what a client takes in one message.
const LARGEST_EXPORT: usize = 50;
const CATCH_UP_PAGE: usize = 64;

impl Api {
    async fn search_for(&self, filter: Option<&pb::GameFilter>) -> Result<Search, Fault> {
        let Some(filter) = filter else { return Ok(Search::default()) };
        let player = match decode::unless_empty(&filter.player, |name| nickname("player", name))? {
            Some(name) => Some(self.club.find(&name).await?.player.id),
            None => None,
        };
        search(filter, player)
    }

    async fn page_of_games(
        &self,
        search: &Search,
        viewer: Option<&Caller>,
        size: usize,
        page_token: &str,
    ) -> Result<(Vec<(Bookmark, GameSummary)>, String), Fault> {
        let after = decode::page_token(page_token, parse_bookmark)?;
        let found = self.club.store.search(search, viewer.map(Caller::id), after, size + 1).await?;
        Ok(encode::page(found, size, |(last, _)| bookmark(*last)))
    }

    async fn start_of_stream(
        &self,
        request: &pb::WatchFinishedGamesRequest,
    ) -> Result<Option<Bookmark>, Fault> {
        let store = &self.club.store;
        if request.cursor.is_empty() {
            return Ok(if request.only_new { store.last_game(None).await? } else { None });
        }
        // Another database, or an older copy of this one, could skip games without anyone knowing.
        match parse_bookmark(request.cursor.trim()) {
            Some(cursor) if store.last_game(Some(cursor.serial)).await? == Some(cursor) => Ok(Some(cursor)),
            _ => Err(Denial::CursorUnknown.into()),
        }
    }

    async fn stream_games(
        self,
        viewer: Option<PlayerId>,
        mut cursor: Option<Bookmark>,
        outbox: Outbox<pb::WatchFinishedGamesResponse>,
    ) -> Result<(), Fault> {
        let send = |kind| outbox.send(pb::WatchFinishedGamesResponse { kind: Some(kind) });
        send(Kind::Welcome(self.welcome())).await;
        let mut finishes = self.club.store.signals.follow_finishes();
        let (mut pings, mut caught_up) = (self.ping_timer(self.heartbeat.interval), false);
        loop {
            let games = self.club.store.games_after(cursor, CATCH_UP_PAGE).await?;
            let more = games.len() == CATCH_UP_PAGE;
            for (at, game, score) in games {
                cursor = Some(at);
                if game.is_visible_to(viewer.as_ref()) {
                    send(Kind::Game(Box::new(finished_game(at, &game, score)))).await;
                }
            }
            if !more && !std::mem::replace(&mut caught_up, true) {
                send(Kind::CaughtUp(CaughtUp { cursor: cursor.map(bookmark).unwrap_or_default() })).await;
            }
            tokio::select! {
                biased;
                _ = pings.tick() => send(Kind::Ping(self.ping(PingId::default()))).await,
                () = std::future::ready(()), if more => {}
                _ = finishes.changed() => {}
            }
        }
    }
}

#[tonic::async_trait]
impl ArchiveService for Api {
    async fn get_player(&self, call: Request<pb::GetPlayerRequest>) -> Answer<pb::GetPlayerResponse> {
        let viewer = self.viewer(call.metadata()).await?;
        let member = match decode::unless_empty(&call.get_ref().player, |name| nickname("player", name))? {
            Some(name) => self.club.find(&name).await?,
            None => {
                let caller = auth::required(viewer.as_ref())?;
                caller.as_player()?;
                caller.member.clone()
            }
        };
        let (player, store) = (&member.player, &self.club.store);
        let own = viewer.is_some_and(|viewer| *viewer.id() == player.id);
        let mut standings = Vec::new();
        for game in Discipline::ALL {
            let now = store.standing(player.id.clone(), game, self.hub.clock.now()).await?;
            let points = store.history(player.id.clone(), game).await?;
            let history = points.iter().map(|point| rating_point(point, own)).collect();
            standings.push(pb::Standing { history, ..standing(player, game, now) });
        }
        let (player, create_time) = (Some(encode::player(player)), encode::time(member.since));
        Ok(Response::new(pb::GetPlayerResponse { player, standings, create_time }))
    }

    async fn list_leaders(&self, call: Request<pb::ListLeadersRequest>) -> Answer<pb::ListLeadersResponse> {
        self.viewer(call.metadata()).await?;
        let request = call.get_ref();
        let (game, size) =
            (discipline(request.game)?.unwrap_or(Discipline::Xiangqi), decode::page_size(request.page_size)?);
        let skip: u32 = decode::page_token(&request.page_token, |token| token.parse().ok())?.unwrap_or(0);
        let found = self.club.store.leaders(game, skip, size + 1, self.hub.clock.now()).await?;
        let leader = |(rank, (player, now))| pb::Leader {
            rank: encode::int(rank),
            player: Some(encode::player(&player)),
            standing: Some(standing(&player, game, now)),
        };
        let leaders = (u64::from(skip) + 1..).zip(found).map(leader).collect();
        let (leaders, next_page_token) = encode::page(leaders, size, |last| last.rank.to_string());
        Ok(Response::new(pb::ListLeadersResponse { leaders, next_page_token }))
    }

    async fn list_games(&self, call: Request<pb::ListGamesRequest>) -> Answer<pb::ListGamesResponse> {
        let (viewer, request) = (self.viewer(call.metadata()).await?, call.get_ref());
        let (search, size) =
            (self.search_for(request.filter.as_ref()).await?, decode::page_size(request.page_size)?);
        let (games, next_page_token) =
            self.page_of_games(&search, viewer.as_ref(), size, &request.page_token).await?;
        let games = games.iter().map(|(at, game)| game_summary(*at, game)).collect();
        Ok(Response::new(pb::ListGamesResponse { games, next_page_token }))
    }

    async fn export_games(&self, call: Request<pb::ExportGamesRequest>) -> Answer<pb::ExportGamesResponse> {
        let (viewer, request) = (self.viewer(call.metadata()).await?, call.get_ref());
        let format = decode::format(request.format, request.notation)?;
        let mut search = self.search_for(request.filter.as_ref()).await?;
        search.game = export::game_held_by(format, search.game)?;
        let size = decode::page_size(request.page_size)?.min(LARGEST_EXPORT);
        let (games, next_page_token) =
            self.page_of_games(&search, viewer.as_ref(), size, &request.page_token).await?;
        let mut logs = Vec::new();
        for (_, game) in games {
            logs.push((
                self.club.store.entries(game.room.clone(), EventNumber::default(), u32::MAX).await?,
                game,
            ));
        }
        let file = export::off_the_runtime(move || {
            let replay = |(log, game): &(Vec<_>, GameSummary)| {
                let mut state = State::replay(game.room.clone(), log).map_err(crate::hub::Error::from)?;
                state.seat_as(&game.players);
                Ok(state)
            };
            export::collection(&logs.iter().map(replay).collect::<Result<Vec<_>, Fault>>()?, format)
        });
        Ok(Response::new(pb::ExportGamesResponse { next_page_token, ..file.await? }))
    }

    async fn watch_finished_games(
        &self,
        call: Request<pb::WatchFinishedGamesRequest>,
    ) -> Answer<BoxStream<pb::WatchFinishedGamesResponse>> {
        let pass = self.pass(call.metadata()).await?;
        let viewer = pass.as_ref().map(|pass| pass.known().id().clone());
        let cursor = self.start_of_stream(call.get_ref()).await?;
        Ok(self.respond(call.metadata(), pass, |outbox| self.clone().stream_games(viewer, cursor, outbox)))
    }
}
