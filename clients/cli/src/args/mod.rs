//! The command line. The doc comments here are its help.

mod accounts;
mod archive;
mod bench;
mod dates;
mod engines;
mod game;
mod host;
mod keys;
mod online;
mod options;
mod records;
mod rooms;
mod values;

use std::env;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use xiangqi_client::{ProfileName, ServerList, Trust, TrustError};

pub(crate) use self::accounts::{AccountCommand, NewAccount, PasswordSource, Revocation, TokensCommand};
pub(crate) use self::archive::{GamesCommand, GamesOptions, Search};
pub(crate) use self::bench::BenchOptions;
pub(crate) use self::engines::{BotOptions, DuelOptions, EngineOptions, ReviewOptions};
pub(crate) use self::game::GameChoice;
pub(crate) use self::host::{HostCommand, ServiceTokenCommand, Subject, Switch};
pub(crate) use self::keys::KeysCommand;
pub(crate) use self::online::{Answer, Change, Online, SeekOptions};
pub(crate) use self::options::{Drawing, Opponent, PlayOptions, RoomOptions, Setup, computer};
pub(crate) use self::records::{Ply, Start, Target};
pub(crate) use self::rooms::{Listing, RoomCommand};
pub(crate) use self::values::{GameName, NotationName, SideName};
use crate::failure::Result;

/// Even from the emptiest board, a deeper count would not finish.
const DEEPEST_PERFT: i64 = 12;

const EXIT_STATUSES: &str = "Exit status: 0 done, 1 refused, 2 wrong usage, 3 service unreachable.";

/// Play, script and watch games of xiangqi (Chinese chess) and gomoku.
#[derive(Debug, Parser)]
#[command(name = "xiangqi", version, after_help = EXIT_STATUSES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub(crate) global: Global,
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Global {
    /// The service's address, or those of its nodes with commas between [default: the profile's last login, or 127.0.0.1:50051]
    #[arg(long, global = true, env = "XIANGQI_SERVER", value_name = "URL[,URL…]")]
    pub(crate) server: Option<ServerList>,
    /// Require a server's certificate to be from this PEM file's authority, or with `system` from the system's; a login remembers it
    #[arg(long, global = true, env = "XIANGQI_CA", value_name = "FILE")]
    ca: Option<PathBuf>,
    /// Whose logins to use
    #[arg(long, global = true, env = "XIANGQI_PROFILE", value_name = "NAME", default_value_t)]
    pub(crate) profile: ProfileName,
    /// Use the token in this file, such as the host's, in place of the profile's login
    #[arg(long, global = true, env = "XIANGQI_TOKEN_FILE", value_name = "FILE")]
    pub(crate) token_file: Option<PathBuf>,
    /// Print JSON, one object a line
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

impl Global {
    /// `None` leaves it to the profile.
    pub(crate) fn trust(&self) -> std::result::Result<Option<Trust>, TrustError> {
        let read = |file: &PathBuf| {
            if file.as_os_str() == "system" { Ok(Trust::system()) } else { Trust::read_file(file) }
        };
        self.ca.as_ref().map(read).transpose()
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play on a board in the terminal: the computer, two people at one keyboard, or in a room
    Play(PlayOptions),
    /// Join or host a room and play it with an engine, or with random moves
    Bot(BotOptions),
    /// Play two engines against each other, and estimate the difference in Elo
    Duel(DuelOptions),
    /// Find the mistakes in a game
    Review(ReviewOptions),
    /// Load a service with many games, and report its throughput and latency
    Bench(BenchOptions),
    /// Run our engine on standard input and output, in UCI, UCCI or Piskvork
    Engine(EngineOptions),
    /// List or forget the servers' keys that are remembered
    #[command(subcommand)]
    Keys(KeysCommand),
    #[command(flatten)]
    Online(Online),
    #[command(flatten)]
    Offline(Offline),
}

#[derive(Debug, Subcommand)]
pub(crate) enum Offline {
    /// Play moves offline and describe the result
    Position {
        #[command(flatten)]
        game: GameChoice,
        /// The position to start from [default: the standard one]
        #[arg(long)]
        fen: Option<String>,
        #[command(flatten)]
        drawing: Drawing,
        /// Moves in any notation: h2e2, 炮二平五 or C2=5; in gomoku, h8
        #[arg(value_name = "MOVE")]
        moves: Vec<String>,
    },
    /// Count the xiangqi move sequences of a given length, offline
    Perft {
        /// The length in plies, at most 12
        #[arg(value_parser = clap::value_parser!(u32).range(..=DEEPEST_PERFT))]
        depth: u32,
        /// The position to start from [default: the standard one]
        #[arg(long)]
        fen: Option<String>,
    },
    /// Convert a file of games offline; its format is told from the content
    Convert {
        /// The file, or - for standard input
        file: PathBuf,
        /// Only this game of a collection, counted from 1
        #[arg(long = "game-number", value_name = "N", value_parser = values::count::<NonZeroUsize>)]
        game: Option<NonZeroUsize>,
        #[command(flatten)]
        target: Target,
    },
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Refuses the flags of one game with the name of another.
    pub(crate) fn check_game(&mut self) -> Result {
        match self {
            Command::Offline(Offline::Position { game, .. })
            | Command::Bench(BenchOptions { game, .. })
            | Command::Online(Online::Seek(SeekOptions { game, .. })) => game.check(),
            other => other.setup().map_or(Ok(()), |setup| setup.game.check()),
        }
    }

    /// Refuses the rules of one game with a start position of another.
    pub(crate) fn check_position(&mut self) -> Result {
        match self {
            Command::Offline(Offline::Position { game, fen, .. }) => game.check_position(fen.as_deref()),
            other => {
                other.setup().map_or(Ok(()), |setup| setup.game.check_position(setup.start.fen.as_deref()))
            }
        }
    }

    /// The flags that choose a start position, if this command has them.
    pub(crate) fn start(&mut self) -> Option<&mut Start> {
        match self {
            Command::Online(Online::Room(RoomCommand::Position { start, .. })) => Some(start),
            other => other.setup().map(|setup| &mut setup.start),
        }
    }

    fn setup(&mut self) -> Option<&mut Setup> {
        match self {
            Command::Play(PlayOptions { setup, .. }) | Command::Duel(DuelOptions { setup, .. }) => {
                Some(setup)
            }
            Command::Bot(BotOptions { hosting: RoomOptions { terms, .. }, .. })
            | Command::Online(
                Online::Challenge { terms, .. }
                | Online::Room(
                    RoomCommand::Create { options: RoomOptions { terms, .. }, .. }
                    | RoomCommand::Arrange { terms, .. },
                ),
            ) => Some(&mut terms.setup),
            Command::Bench(_)
            | Command::Review(_)
            | Command::Engine(_)
            | Command::Keys(_)
            | Command::Online(_)
            | Command::Offline(_) => None,
        }
    }
}

impl Arguments {
    /// Exits with status 2 on wrong usage.
    pub(crate) fn from_process() -> Self {
        let given: Vec<OsString> = env::args_os().collect();
        Arguments::try_parse_from(&given).unwrap_or_else(|error| {
            match Arguments::try_parse_from(given.into_iter().map(shield_leading_dash)) {
                Ok(parsed @ Arguments { command: Command::Offline(Offline::Position { .. }), .. }) => parsed,
                _ => error.exit(),
            }
        })
    }
}

/// Lets `position` take a move such as `-C.9`, since moves ignore white space. clap's own way to allow that in
/// a list would take any flag that follows for a move too.
fn shield_leading_dash(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with('-') && !text.starts_with("--") && text.len() > 2 => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_definition_is_consistent() {
        super::Arguments::command().debug_assert();
    }
}
