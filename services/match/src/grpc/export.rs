//! A room's game as a record file.

use std::collections::BTreeMap;

use xiangqi_proto as pb;
use xiangqi_records::{Format, GameResult, Record, WriteError, Written};
use xiangqi_rules::Seat;

use super::encode;
use super::fault::Fault;
use crate::room::{Phase, State};

/// Without a `ply`, a format that holds one position gets the latest.
pub(super) fn file(
    state: &State,
    format: Format,
    ply: Option<usize>,
) -> Result<pb::ExportGameResponse, Fault> {
    let ply = ply.unwrap_or(state.game.ply());
    let Written { bytes, warnings } =
        xiangqi_records::write(&[record(state)], format, Some(ply)).map_err(|error| match error {
            WriteError::NoSuchPly { plies, .. } => {
                Fault::field("ply", format_args!("is past the game's last, which is {plies}"))
            }
            other => unsuitable(&other.to_string()),
        })?;
    Ok(pb::ExportGameResponse {
        text: if format == Format::Xqf {
            String::new()
        } else {
            String::from_utf8_lossy(&bytes).into_owned()
        },
        data: bytes,
        file_name: format!("{}-{}.{}", state.game.kind().name(), state.id, format.extension()),
        warnings: warnings.iter().map(ToString::to_string).collect(),
    })
}

fn unsuitable(sentence: &str) -> Fault {
    Fault::field("format", format_args!("does not suit this game. {}", sentence.trim_end_matches('.')))
}

fn record(state: &State) -> Record {
    let mut record = Record::of_game(&state.game, state.turns.iter().map(|turn| turn.charged.into()));
    if let Phase::Finished(outcome) = state.phase {
        record.reason = Some(outcome.reason);
        record.result = GameResult::of_outcome(record.kind(), outcome);
    }
    record.tags = tags(state);
    record
}

fn tags(state: &State) -> BTreeMap<String, String> {
    let created = encode::time(state.created_at).map(|time| time.to_string());
    let nickname = |seat: Seat| Some(state.seats[seat].as_ref()?.player.nickname.0.to_string());
    let [first, second] = Seat::BOTH.map(|seat| state.game.kind().colour(seat).to_string().to_lowercase());
    let tags =
        [
            (first.as_str(), nickname(Seat::First)),
            (second.as_str(), nickname(Seat::Second)),
            ("room", Some(state.id.to_string())),
            ("date", created.and_then(|time| Some(time.split_once('T')?.0.to_owned()))),
            (
                "time_control",
                Some(state.settings.time_control.map_or_else(
                    || "untimed".to_owned(),
                    |control| encode::time_control(control).to_string(),
                )),
            ),
            ("rule_set", Some(format!("{} {}", state.rules.name, state.rules.version))),
        ];
    tags.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}
