//! `xiangqi export`, and the save format.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use xiangqi_client::RoomId;
use xiangqi_proto::Room;

use crate::args::ExportFormat;
use crate::context::Context;
use crate::failure::Result;
use crate::show::{json, words};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Collection {
    version: u32,
    games: Vec<Record>,
}

#[derive(Serialize)]
struct Record {
    game: Option<String>,
    start_fen: String,
    moves: Vec<String>,
    final_fen: String,
    result: Option<String>,
    reason: Option<String>,
    tags: BTreeMap<String, String>,
    /// The time charged for each of `moves`.
    move_times_ms: Vec<u128>,
}

pub(super) async fn run(context: &Context, room: &RoomId, format: ExportFormat) -> Result {
    let room = context.client.room(room).await?;
    match format {
        ExportFormat::Json => json::value(&Collection { version: VERSION, games: vec![record(room)] }),
    }
}

fn record(room: Room) -> Record {
    let outcome = room.outcome.clone().unwrap_or_default();
    let millis = |&time| Duration::try_from(time).unwrap_or_default().as_millis();
    Record {
        game: word(room.settings.unwrap_or_default().game().as_str_name(), "GAME_"),
        result: word(outcome.result().as_str_name(), "GAME_RESULT_"),
        reason: word(outcome.reason().as_str_name(), "END_REASON_"),
        tags: tags(&room),
        move_times_ms: room.move_durations.iter().map(millis).collect(),
        final_fen: room.position.unwrap_or_default().fen,
        start_fen: room.start_fen,
        moves: room.moves,
    }
}

/// The save format's words are the names of the API's values, in lower case and without their prefix.
fn word(name: &str, prefix: &str) -> Option<String> {
    name.strip_prefix(prefix).filter(|&word| word != "UNSPECIFIED").map(str::to_ascii_lowercase)
}

fn tags(room: &Room) -> BTreeMap<String, String> {
    let created = room.create_time.map(|time| time.to_string());
    let general = [
        ("room", Some(room.id.clone())),
        ("date", created.and_then(|time| Some(time.split_once('T')?.0.to_owned()))),
        ("time_control", Some(words::time_control(room.settings.as_ref()))),
        ("rule_set", room.rule_set.as_ref().map(|rules| format!("{} {}", rules.name, rules.version))),
    ];
    let players = room.seats.iter().filter_map(|seat| {
        Some((word(seat.side().as_str_name(), "SIDE_")?, seat.player.as_ref()?.nickname.clone()))
    });
    general.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).chain(players).collect()
}
