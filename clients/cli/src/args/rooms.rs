//! The commands under `room`.

use clap::{Args, Subcommand};
use xiangqi_client::{EventNumber, PlayerName, RoomId};

use super::online::{Change, Retry};
use super::options::{Drawing, Resuming, RoomOptions, Terms};
use super::records::Start;
use super::values::{GameName, StateName};

#[derive(Debug, Subcommand)]
pub(crate) enum RoomCommand {
    /// Open a room, take a seat in it and print its id
    Create {
        #[command(flatten)]
        options: RoomOptions,
        #[command(flatten)]
        retry: Retry,
    },
    /// With a service token or as the host: open a room for two players, and print its id
    Arrange {
        /// Who moves first: Red in xiangqi, Black in gomoku
        first: PlayerName,
        /// Who moves second
        second: PlayerName,
        #[command(flatten)]
        terms: Terms,
        #[command(flatten)]
        retry: Retry,
    },
    /// Take the free seat, or accept a challenge
    Join(Change),
    /// Give up your seat, or decline a challenge; during a game this is a surrender
    Leave(Change),
    /// Show a room and its board
    Show {
        /// The room
        #[arg(value_name = "ID")]
        room: RoomId,
        /// Also list the legal moves
        #[arg(long)]
        legal_moves: bool,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// List the rooms that are waiting or playing, newest first
    List(Listing),
    /// Press start, in a room that requires it
    Ready {
        #[command(flatten)]
        change: Change,
        /// Release start again
        #[arg(long)]
        cancel: bool,
        /// Refuse unless this is still the last event that changed the board
        #[arg(long, value_name = "N")]
        board_event: Option<EventNumber>,
    },
    /// Set the start position of a waiting room that you host
    Position {
        #[command(flatten)]
        change: Change,
        #[command(flatten)]
        start: Start,
    },
}

#[derive(Debug, Args)]
pub(crate) struct Listing {
    /// The rooms in which you have a seat or a challenge, private ones included
    #[arg(long)]
    pub(crate) mine: bool,
    /// Only the rooms in this state
    #[arg(long)]
    pub(crate) state: Option<StateName>,
    /// Only the rooms that play this game
    #[arg(long)]
    pub(crate) game: Option<GameName>,
    /// Go on to print each change in the lobby
    #[arg(long, conflicts_with = "state")]
    pub(crate) follow: bool,
    #[command(flatten)]
    pub(crate) resuming: Resuming,
}
