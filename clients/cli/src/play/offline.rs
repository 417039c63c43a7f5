//! Finds the game to play when no room is named: by the flags, or else by asking.

use std::io::{self, IsTerminal};

use xiangqi_client::{Client, NewRoom, RoomId};
use xiangqi_proto::{RoomSettings, RoomSummary, Side};

use super::menu;
use crate::args::{self, Opponent};
use crate::failure::{Failure, Result};
use crate::local::unfinished_games;
use crate::output;
use crate::show::words;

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
pub(super) async fn room(client: &Client, mut opponent: Opponent, setup: NewRoom) -> Result<Option<RoomId>> {
    let unfinished = unfinished_games(client).await?.into_iter().next();
    if !is_named(&opponent) {
        let offered = unfinished.as_ref().filter(|_| setup == NewRoom::default() && opponent.side.is_none());
        let obstacle = offered.and_then(|room| obstacle(room, &opponent));
        obstacle.iter().for_each(output::hint);
        if menu::complete(&mut opponent, offered.filter(|_| obstacle.is_none()).map(rival).as_deref())?
            .is_none()
        {
            return Ok(None);
        }
    }
    if opponent.resume {
        return resumable(unfinished, &opponent).map(Some);
    }
    let computer = args::computer(opponent.computer, opponent.engine.is_some());
    let settings = RoomSettings { local: opponent.two_players, private: true, computer, ..setup.settings };
    let side = opponent.side.map_or(Side::Red, Side::from);
    Ok(Some((&client.create_room(NewRoom { settings, side, ..setup }, None).await?).into()))
}

fn resumable(unfinished: Option<RoomSummary>, opponent: &Opponent) -> Result<RoomId> {
    let none = "No game is unfinished. Start one with --computer LEVEL or --two-players.";
    let room = unfinished.ok_or_else(|| Failure::Refused(none.to_owned()))?;
    obstacle(&room, opponent).map_or_else(|| Ok((&room).into()), |obstacle| Err(Failure::Refused(obstacle)))
}

/// Why a game cannot be continued as things stand.
fn obstacle(room: &RoomSummary, opponent: &Opponent) -> Option<String> {
    let advice = "`xiangqi play --resume --engine COMMAND` continues it.";
    (room.settings?.computer?.external && opponent.engine.is_none())
        .then(|| format!("The unfinished game is {}. {advice}", rival(room)))
}

fn rival(room: &RoomSummary) -> String {
    let computer = room.seats.iter().filter_map(|seat| seat.player.as_ref()).find(|player| player.computer);
    match computer {
        Some(_) => format!("against {}", words::nickname(computer)),
        None => "between two people".to_owned(),
    }
}
