//! A room's game as a record file.

use std::collections::BTreeMap;

use tonic::Status;
use xiangqi_proto as pb;
use xiangqi_records::{Format, GameResult, Record, WriteError, Written};
use xiangqi_rules::Seat;

use super::encode;
use super::fault::Fault;
use crate::archive::Discipline;
use crate::room::{Phase, PlayerKind, State};

/// Without a `ply`, a format that holds one position gets the latest.
pub(super) fn file(
    state: &State,
    format: Format,
    ply: Option<usize>,
) -> Result<pb::ExportGameResponse, Fault> {
    let ply = ply.unwrap_or(state.game.ply());
    let Written { bytes, warnings, .. } = xiangqi_records::write(&[record(state)], format, Some(ply))
        .map_err(|error| match error {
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

/// Several games in one file, which is empty if there are none.
pub(super) fn collection(states: &[State], format: Format) -> Result<pb::ExportGamesResponse, Fault> {
    if states.is_empty() {
        return Ok(pb::ExportGamesResponse::default());
    }
    let Written { bytes, warnings, .. } =
        xiangqi_records::write(&states.iter().map(record).collect::<Vec<_>>(), format, None)
            .map_err(|error| unsuitable(&error.to_string()))?;
    Ok(pb::ExportGamesResponse {
        text: String::from_utf8_lossy(&bytes).into_owned(),
        game_count: encode::int(states.len()),
        warnings: warnings.iter().map(ToString::to_string).collect(),
        next_page_token: String::new(),
    })
}

/// Narrows a search for `wanted` to the game that a collection's format can hold.
pub(super) fn game_held_by(format: Format, wanted: Option<Discipline>) -> Result<Option<Discipline>, Fault> {
    match format {
        Format::Json => Ok(wanted),
        Format::Pgn(_) | Format::Sgf => {
            let held = |game: &Discipline| {
                format.holds(game.usual_kind()) && wanted.is_none_or(|wanted| wanted == *game)
            };
            Discipline::ALL
                .into_iter()
                .find(held)
                .map(Some)
                .ok_or_else(|| Fault::field("format", "does not suit this game"))
        }
        _ => Err(Fault::field("format", "must be JSON, PGN or SGF, which hold several games")),
    }
}

/// Replaying a long game must not hold up other rooms' moves.
pub(super) async fn off_the_runtime<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Fault> + Send + 'static,
) -> Result<T, Status> {
    Ok(tokio::task::spawn_blocking(work)
        .await
        .map_err(|_| Status::internal("The game could not be written."))??)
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
    let of_players = Seat::BOTH.into_iter().zip([&first, &second]).flat_map(|(seat, side)| {
        let player = state.seats[seat].as_ref().map(|occupant| &occupant.player);
        let rating = player.and_then(|player| player.rating).filter(|_| state.settings.rated);
        let kind = player.and_then(|player| match player.kind {
            PlayerKind::Guest if !state.settings.is_solo() => Some("guest".to_owned()),
            PlayerKind::Bot => Some("bot".to_owned()),
            _ => None,
        });
        [
            (format!("{side}_rating"), rating.map(|rating| format!("{:.0}", rating.value))),
            (format!("{side}_kind"), kind),
        ]
    });
    let tags = tags.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(of_players);
    tags.filter_map(|(name, value)| Some((name, value?))).collect()
}
