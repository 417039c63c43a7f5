//! The commands that make calls on a service.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::{Args, Subcommand};
use xiangqi_client::{EventNumber, OfferId, PlayerName, RequestId, RoomId};
use xiangqi_proto::RoomSettings;

use super::accounts::AccountCommand;
use super::archive::GamesOptions;
use super::game::GameChoice;
use super::host::HostCommand;
use super::options::{Drawing, Resuming, Terms, Timing};
use super::records::Target;
use super::rooms::RoomCommand;
use super::values::{self, GameName, SideName};

#[derive(Debug, Subcommand)]
pub(crate) enum Online {
    #[command(flatten)]
    Account(AccountCommand),
    /// Wait for an opponent who wants the same game, rules and clock, and print the room's id
    Seek(SeekOptions),
    /// Open a room with the other seat kept for one player, and print its id
    Challenge {
        /// A name or an id
        #[arg(value_name = "NAME")]
        opponent: PlayerName,
        /// Your side [default: random]
        #[arg(long)]
        side: Option<SideName>,
        #[command(flatten)]
        terms: Terms,
        #[command(flatten)]
        retry: Retry,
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
    /// Accept the opponent's offer, or a challenge
    Accept(Answer),
    /// Decline the opponent's offer, or a challenge
    Decline(Answer),
    /// Take back your own offer or challenge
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
    /// Wait until it is your turn, an offer, a challenge or the start button awaits you, or the game is over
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
        /// The room [default with --offline: the game last played]
        #[arg(value_name = "ID", required_unless_present_any = ["offline", "player"])]
        room: Option<RoomId>,
        /// A game that `play` keeps on this machine; no server is needed
        #[arg(long)]
        offline: bool,
        /// Every finished game of this player, as `games export` writes them
        #[arg(long, value_name = "NAME", conflicts_with_all = ["room", "offline"])]
        player: Option<PlayerName>,
        #[command(flatten)]
        target: Target,
    },
    /// Search, export and follow finished games
    Games(GamesOptions),
    /// Show a player's ratings, their graphs and the record
    Player {
        /// A name or an id [default: you]
        name: Option<PlayerName>,
    },
    /// List the highest ratings
    Leaders {
        /// The game
        #[arg(long, default_value = "xiangqi")]
        game: GameName,
        /// How many players
        #[arg(long, value_name = "N", default_value = "50", value_parser = values::count::<NonZeroUsize>)]
        limit: NonZeroUsize,
    },
    /// For whoever runs the service: mute, ban, reset passwords, close rooms and issue tokens
    #[command(subcommand)]
    Host(HostCommand),
}

#[derive(Debug, Args)]
pub(crate) struct SeekOptions {
    #[command(flatten)]
    pub(super) game: GameChoice,
    #[command(flatten)]
    timing: Timing,
    /// The result changes both ratings; it needs a clock and an account
    #[arg(long)]
    rated: bool,
    /// Give up with status 1 after this long, in seconds or as in 5m
    #[arg(long, value_name = "DURATION", value_parser = values::duration)]
    pub(crate) timeout: Option<Duration>,
    #[command(flatten)]
    pub(crate) resuming: Resuming,
    #[command(flatten)]
    pub(crate) retry: Retry,
}

impl SeekOptions {
    pub(crate) fn settings(&self) -> RoomSettings {
        RoomSettings { rated: self.rated, ..self.timing.settings(self.game.kind(None), self.game.rules) }
    }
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
