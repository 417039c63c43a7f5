//! `xiangqi room …`

use xiangqi_client::{Command, RoomId};
use xiangqi_proto::{CreateRoomResponse, JoinRoomResponse, Room};

use super::{change, listing};
use crate::args::{Drawing, RoomCommand};
use crate::context::Context;
use crate::failure::Result;
use crate::output;
use crate::show::{self, json, words};

pub(super) async fn run(context: &Context, command: RoomCommand) -> Result {
    match command {
        RoomCommand::Create { options, retry } => {
            let room = context.client.create_room(options.into_room(), retry.request_id).await?;
            if context.json {
                return json::message(&CreateRoomResponse { room: Some(room) });
            }
            output::line(&room.id)?;
            output::hint(seating(context, room));
            Ok(())
        }
        RoomCommand::Join(change) => {
            let room = context.client.join_room(&change.room, change.retry.request_id).await?;
            if context.json {
                return json::message(&JoinRoomResponse { room: Some(room) });
            }
            output::line(seating(context, room))
        }
        RoomCommand::Leave(change) => change::execute(context, change, Command::Leave).await,
        RoomCommand::Show { room, legal_moves, drawing } => show(context, &room, legal_moves, drawing).await,
        RoomCommand::List(listing) => output::while_read(listing::run(context, listing)).await,
        RoomCommand::Ready { change, cancel, board_event } => {
            change::execute(context, change, Command::SetReady { ready: !cancel, seen: board_event }).await
        }
        RoomCommand::Position { change, start } => {
            change::execute(context, change, Command::SetPosition { fen: start.fen }).await
        }
    }
}

fn seating(context: &Context, room: Room) -> String {
    let mirror = context.mirror(room);
    let sides = mirror.my_sides().map(words::side).collect::<Vec<_>>().join(" and ");
    format!("You play {sides} in room {}. {}", mirror.id(), show::room::status(&mirror))
}

async fn show(context: &Context, id: &RoomId, legal_moves: bool, drawing: Drawing) -> Result {
    let response = context.client.get_room(id, legal_moves).await?;
    context.showing(id, response.room.as_ref().and_then(|room| room.offer.as_ref()))?;
    if context.json {
        return json::message(&response);
    }
    output::lines(show::room::in_full(&context.mirror(response.room.unwrap_or_default()), drawing)?)?;
    output::lines(show::room::paragraph("Legal moves", &response.legal_moves))
}
