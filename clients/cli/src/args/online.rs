//! The commands that make calls on a service.

use std::time::Duration;

use clap::{Args, Subcommand};
use xiangqi_client::{EventNumber, OfferId, RequestId, RoomId};

use super::options::{Drawing, Resuming, RoomOptions};
use super::records::{Start, Target};
use super::values::{self, GameName, StateName};

#[derive(Debug, Subcommand)]
pub(crate) enum Online {
    /// Log in, and keep the token in the profile
    Login {
        /// The name that others see
        #[arg(allow_hyphen_values = true)]
        nickname: String,
    },
    /// Create, join, leave, show and list rooms
    #[command(subcommand)]
    Room(RoomCommand),
    /// Play a move
    Move {
        #[command(flatten)]
        change: Change,
        /// The move, in any notation: h2e2, 炮二平五 or C2=5; in gomoku, h8
        #[arg(value_name = "MOVE", allow_hyphen_values = true)]
        text: String,
        /// Refuse the move unless this is still the last event that changed the board
        #[arg(long, value_name = "N")]
        board_event: Option<EventNumber>,
    },
    /// Ask to take back your last move
    Undo(Change),
    /// Offer a draw
    Draw(Change),
    /// Offer to play again, with sides swapped
    Rematch(Change),
    /// Accept the opponent's offer
    Accept(Answer),
    /// Decline the opponent's offer
    Decline(Answer),
    /// Take back your own offer
    Withdraw {
        #[command(flatten)]
        change: Change,
        /// The offer [default: the one that is open]
        #[arg(long, value_name = "ID")]
        offer: Option<OfferId>,
    },
    /// Give up the game
    Surrender(Change),
    /// End the game without a result, before both sides have moved
    Abort(Change),
    /// Win an untimed game in which the opponent has stopped moving
    Claim(Change),
    /// Say something in a room
    Chat {
        #[command(flatten)]
        change: Change,
        /// What to say
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Wait until it is your turn, an offer awaits you or the game is over
    Wait {
        /// The room
        #[arg(value_name = "ID")]
        room: RoomId,
        /// Give up with status 1 after this long, in seconds or as in 500ms or 5m
        #[arg(long, value_name = "DURATION", value_parser = values::duration)]
        timeout: Option<Duration>,
        #[command(flatten)]
        resuming: Resuming,
    },
    /// Print a room's events as they happen, until the game is over
    Watch {
        /// The room
        #[arg(value_name = "ID")]
        room: RoomId,
        /// Start after this event in place of showing the room; 0 gives the whole log
        #[arg(long, value_name = "N")]
        after: Option<EventNumber>,
        /// Go on after the game, for chat and rematch offers
        #[arg(long)]
        follow: bool,
        #[command(flatten)]
        drawing: Drawing,
        #[command(flatten)]
        resuming: Resuming,
    },
    /// Print a live or finished game as a record
    Export {
        /// The room [default with --local: the game last played]
        #[arg(value_name = "ID", required_unless_present = "local")]
        room: Option<RoomId>,
        /// A game that `play` keeps on this machine; no server is needed
        #[arg(long)]
        local: bool,
        #[command(flatten)]
        target: Target,
    },
}

#[derive(Debug, Subcommand)]
pub(crate) enum RoomCommand {
    /// Open a room, take a seat in it and print its id
    Create {
        #[command(flatten)]
        options: RoomOptions,
        #[command(flatten)]
        retry: Retry,
    },
    /// Take the free seat
    Join(Change),
    /// Give up your seat; during a game this is a surrender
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
    /// The rooms in which you have a seat, private ones included
    #[arg(long)]
    pub(crate) mine: bool,
    /// Only the rooms in this state
    #[arg(long)]
    pub(crate) state: Option<StateName>,
    /// Only the rooms that play this game
    #[arg(long)]
    pub(crate) game: Option<GameName>,
    /// Go on to print each change in the lobby
    #[arg(long, conflicts_with_all = ["mine", "state"])]
    pub(crate) follow: bool,
    #[command(flatten)]
    pub(crate) resuming: Resuming,
}

#[derive(Debug, Args)]
pub(crate) struct Change {
    /// The room
    #[arg(value_name = "ID")]
    pub(crate) room: RoomId,
    #[command(flatten)]
    pub(crate) retry: Retry,
}

#[derive(Debug, Args)]
pub(crate) struct Retry {
    /// Makes the command safe to run again: a repeat prints the first result and changes nothing
    #[arg(long, value_name = "TEXT")]
    pub(crate) request_id: Option<RequestId>,
}

#[derive(Debug, Args)]
pub(crate) struct Answer {
    #[command(flatten)]
    pub(crate) change: Change,
    /// The offer [default: the one that this profile was last shown, or else the one that is open]
    #[arg(long, value_name = "ID")]
    pub(crate) offer: Option<OfferId>,
}
