//! Finds the game to play when no room is named: by the flags, or else by asking.

use std::io::{self, IsTerminal};

use xiangqi_bridge::{EngineChoice, EngineCommand};
use xiangqi_client::{Client, NewRoom, RoomId, side_of};
use xiangqi_proto::{ErrorReason, Player, PlayerKind, RoomSettings, RoomSummary, Side};
use xiangqi_rules::{GameKind, Seat};

use super::menu;
use crate::args::{self, Opponent, Setup};
use crate::failure::{Failure, Result};
use crate::local::unfinished_games;
use crate::output;
use crate::show::words;
use crate::worker::Worker;

pub(super) fn expect_choice_possible(opponent: &Opponent) -> Result {
    if is_named(opponent) || (io::stdin().is_terminal() && io::stderr().is_terminal()) {
        return Ok(());
    }
    let flags = "--computer LEVEL, --engine COMMAND, --two-players or --resume";
    Err(Failure::Refused(format!("There is no terminal to ask on. Choose with {flags}, and use --plain.")))
}

fn is_named(opponent: &Opponent) -> bool {
    opponent.computer.is_some() || opponent.engine.is_some() || opponent.two_players || opponent.resume
}

/// `None` if the player leaves the menu.
pub(super) async fn room(client: &Client, mut opponent: Opponent, setup: Setup) -> Result<Option<RoomId>> {
    let (named, mut setup) = (setup.named_kind(), setup.into_room());
    let unfinished = unfinished_games(client).await?.into_iter().next();
    if !is_named(&opponent) {
        let is_plain = named.is_none() && setup == NewRoom::of(GameKind::Xiangqi) && opponent.side.is_none();
        let offered = unfinished.as_ref().filter(|_| is_plain);
        let obstacle = offered.and_then(|room| obstacle(room, &opponent));
        obstacle.iter().for_each(output::hint);
        let describe =
            |room: &RoomSummary| format!("{} ({})", rival(room), words::game(room.settings.as_ref()));
        let offered = offered.filter(|_| obstacle.is_none()).map(describe);
        let Some(kind) = menu::complete(&mut opponent, named, offered.as_deref())? else { return Ok(None) };
        let RoomSettings { time_control, rules, .. } = setup.settings;
        setup.settings = RoomSettings { time_control, rules, ..NewRoom::of(kind).settings };
    }
    if opponent.resume {
        return resumable(unfinished, &opponent).await.map(Some);
    }
    let computer = args::computer(opponent.computer, opponent.engine.is_some());
    let settings = RoomSettings { local: opponent.two_players, private: true, computer, ..setup.settings };
    let kind = setup.kind()?;
    let side = opponent.side.map_or(side_of(kind, Seat::First), Side::from);
    let created = client.create_room(NewRoom { settings, side, ..setup }, None).await;
    if let (Err(error), Some(engine)) = (&created, opponent.engine)
        && error.reason() == Some(ErrorReason::EngineUnavailable)
    {
        // A service keeps its engine's command and output from players, but this engine is the player's own.
        Worker::start(EngineChoice::External(engine), kind, 0).await?;
    }
    Ok(Some((&created?).into()))
}

async fn resumable(unfinished: Option<RoomSummary>, opponent: &Opponent) -> Result<RoomId> {
    let none = "No game is unfinished. Start one with --computer LEVEL or --two-players.";
    let room = unfinished.ok_or_else(|| Failure::Refused(none.to_owned()))?;
    if let Some(engine) = &opponent.engine {
        expect_same_engine(&room, engine).await?;
    }
    obstacle(&room, opponent).map_or_else(|| Ok((&room).into()), |obstacle| Err(Failure::Refused(obstacle)))
}

/// The record names one opponent for the whole game.
async fn expect_same_engine(room: &RoomSummary, engine: &EngineCommand) -> Result {
    let advice = if is_against_an_engine(room) {
        let kind = xiangqi_client::kind_of(room.settings.unwrap_or_default())?;
        let worker = Worker::start(EngineChoice::External(engine.clone()), kind, 0).await?;
        if computer(room).is_some_and(|player| player.nickname == worker.name()) {
            return Ok(());
        }
        format!("That engine is {}; leave out --resume for a new game against it.", worker.name())
    } else {
        "Leave out --engine to continue it.".to_owned()
    };
    Err(Failure::Refused(format!("The unfinished game is {}. {advice}", rival(room))))
}

/// Why a game cannot be continued as things stand.
fn obstacle(room: &RoomSummary, opponent: &Opponent) -> Option<String> {
    let advice = "`xiangqi play --resume --engine COMMAND` continues it.";
    (is_against_an_engine(room) && opponent.engine.is_none())
        .then(|| format!("The unfinished game is {}. {advice}", rival(room)))
}

fn is_against_an_engine(room: &RoomSummary) -> bool {
    room.settings.and_then(|settings| settings.computer).is_some_and(|computer| computer.external)
}

fn computer(room: &RoomSummary) -> Option<&Player> {
    room.seats
        .iter()
        .filter_map(|seat| seat.player.as_ref())
        .find(|player| player.kind() == PlayerKind::Computer)
}

fn rival(room: &RoomSummary) -> String {
    match computer(room) {
        Some(player) => format!("against {}", player.nickname),
        None => "between two people".to_owned(),
    }
}
