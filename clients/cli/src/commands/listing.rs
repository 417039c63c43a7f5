//! `xiangqi room list`

use xiangqi_client::{Lobby, LobbyUpdate, RoomFilter};
use xiangqi_proto::watch_lobby_response::{Kind, Rooms};
use xiangqi_proto::{Game, RoomState, WatchLobbyResponse};

use crate::args::Listing;
use crate::context::Context;
use crate::failure::Result;
use crate::output;
use crate::show::room::summary;
use crate::show::{json, words};

pub(super) async fn run(context: &Context, listing: Listing) -> Result {
    let game = listing.game.map_or(Game::Unspecified, Into::into);
    if listing.follow {
        return follow(
            context.client_resuming_for(listing.resuming.reconnect_for).lobby_of(game),
            context.json,
        )
        .await;
    }
    let filter = RoomFilter {
        game,
        mine: listing.mine,
        state: listing.state.map_or(RoomState::Unspecified, Into::into),
    };
    let mut previous = None;
    loop {
        let page = context.client.list_rooms(filter, previous.as_ref()).await?;
        if context.json {
            json::message(&page)?;
        } else if page.rooms.is_empty() && previous.is_none() {
            output::hint("No rooms. Open one with `xiangqi room create`.");
        } else {
            output::lines(page.rooms.iter().map(summary))?;
        }
        if page.next_page_token.is_empty() {
            return Ok(());
        }
        previous = Some(page);
    }
}

async fn follow(mut lobby: Lobby, as_json: bool) -> Result {
    loop {
        let (lines, kind) = match lobby.next().await? {
            LobbyUpdate::Replaced => {
                let rooms = lobby.rooms().to_vec();
                (rooms.iter().map(summary).collect(), Kind::Rooms(Rooms { rooms }))
            }
            LobbyUpdate::Changed(room) => (vec![summary(&room)], Kind::Changed(*room)),
            LobbyUpdate::Removed(id) => (vec![format!("{id}  gone")], Kind::Removed(id.to_string())),
            LobbyUpdate::Link(link) => {
                output::hint(words::link(&link));
                continue;
            }
        };
        if as_json {
            json::message(&WatchLobbyResponse { kind: Some(kind) })?;
        } else {
            output::lines(lines)?;
        }
    }
}
