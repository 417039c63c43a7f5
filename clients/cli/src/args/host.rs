//! The commands of whoever runs the service.

use std::time::Duration;

use clap::{Args, Subcommand, ValueEnum};
use xiangqi_client::{PlayerName, Restriction};

use super::accounts::{NewAccount, PasswordSource, Revocation};
use super::online::{Change, Retry};
use super::values;

#[derive(Debug, Subcommand)]
pub(crate) enum HostCommand {
    /// Stop a player from chatting
    Mute(Sentence),
    /// Let a player chat again
    Unmute(Subject),
    /// Shut a player out; this surrenders their games
    Ban(Sentence),
    /// Let a player back in
    Unban(Subject),
    /// List the players who are muted or banned
    Sanctions,
    /// Give an account a new password and log it out; without --password-stdin, one is made up and printed
    ResetPassword {
        /// The account
        player: PlayerName,
        #[command(flatten)]
        source: PasswordSource,
    },
    /// End a room without a result
    Close(Change),
    /// Issue, list and revoke tokens for other programs
    #[command(subcommand)]
    Tokens(ServiceTokenCommand),
    /// Let an account use these commands with its own login
    Appoint(Subject),
    /// Take these commands away from an account
    Dismiss(Subject),
    /// Make an account for somebody else, even while registration is off
    Register(NewAccount),
    /// Show or set whether the service takes guests and new accounts, and whether outsiders may read
    Admission {
        /// Whether guests may log in and begin games
        #[arg(long, value_name = "on|off")]
        guests: Option<Switch>,
        /// Whether anyone may register
        #[arg(long, value_name = "on|off")]
        registration: Option<Switch>,
        /// Whether anyone may read public rooms, players and games while both of those are off
        #[arg(long, value_name = "on|off")]
        publish: Option<Switch>,
        #[command(flatten)]
        retry: Retry,
    },
}

#[derive(Debug, Subcommand)]
pub(crate) enum ServiceTokenCommand {
    /// Print a new token, with which a program may arrange games
    Issue {
        /// What to call the program
        name: String,
        /// How long the token works, as in 30d [default: 365d]
        #[arg(long, value_name = "DURATION", value_parser = values::term)]
        lifetime: Option<Duration>,
    },
    /// List the service tokens that are still valid, newest first
    List,
    /// Revoke a service token
    Revoke(Revocation),
}

#[derive(Debug, Args)]
pub(crate) struct Subject {
    /// A name or an id
    pub(crate) player: PlayerName,
    #[command(flatten)]
    pub(crate) retry: Retry,
}

#[derive(Debug, Args)]
pub(crate) struct Sentence {
    #[command(flatten)]
    pub(crate) subject: Subject,
    /// How long it lasts, as in 2h or 7d [default: until it is lifted]
    #[arg(long = "for", value_name = "DURATION", value_parser = values::term)]
    duration: Option<Duration>,
    /// What the player is told
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
}

impl Sentence {
    pub(crate) fn restriction(&self) -> Restriction {
        Restriction::Impose { duration: self.duration, reason: self.reason.clone().unwrap_or_default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Switch {
    On,
    Off,
}
