//! `xiangqi export`

use xiangqi_client::{Client, Exported, Home, RoomFilter, RoomId};
use xiangqi_match::{Config, Server};
use xiangqi_proto::RoomState;
use xiangqi_records::Format;

use crate::args::{Ply, Target};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::records::Sink;

pub(super) async fn run(context: &Context, room: Option<RoomId>, local: bool, target: &Target) -> Result {
    let format = target.format()?;
    let sink = Sink::new(target.file(), format)?;
    let ply = match target.ply {
        Some(Ply::After(ply)) => Some(ply),
        Some(Ply::End) | None => None,
    };
    let Exported { bytes, warnings } = match room {
        Some(room) if !local => context.client.export_game(&room, format, ply).await?,
        room => export_local(room, format, ply).await?,
    };
    sink.deliver(bytes, &warnings)
}

async fn export_local(room: Option<RoomId>, format: Format, ply: Option<usize>) -> Result<Exported> {
    let profile = Home::locate()?.claim_local()?;
    let server = Server::start(Config::new(profile.database())).await;
    let server = server.map_err(|error| Failure::Refused(format!("Cannot open the local games: {error}")))?;
    let export = async {
        let client = profile.client(server.address())?;
        let room = match room {
            Some(room) => room,
            None => newest_unfinished(&client).await?,
        };
        Ok(client.export_game(&room, format, ply).await?)
    };
    let exported = export.await;
    server.shutdown().await;
    exported
}

async fn newest_unfinished(client: &Client) -> Result<RoomId> {
    let mine = match client.identity() {
        Some(_) => client.all_rooms(RoomFilter { mine: true, state: RoomState::Playing }).await?,
        None => Vec::new(),
    };
    let room = mine.iter().find(|room| room.settings.is_some_and(|settings| settings.local));
    room.map(RoomId::from).ok_or_else(|| {
        let advice = "Name a finished one by its room's id, and close any board that has it open.";
        Failure::Refused(format!("No game at this keyboard is unfinished. {advice}"))
    })
}
