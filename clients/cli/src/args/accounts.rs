//! The commands that say who you are.

use clap::{Args, Subcommand};
use xiangqi_client::{PlayerName, TokenId};

use super::online::Retry;

#[derive(Debug, Subcommand)]
pub(crate) enum AccountCommand {
    /// Make an account and log in to it; a guest keeps their games
    Register(NewAccount),
    /// Log in to an account, or as a guest, and keep the token in the profile
    Login {
        /// An account's name, or any other as a guest's nickname
        #[arg(allow_hyphen_values = true)]
        name: String,
        #[command(flatten)]
        source: PasswordSource,
    },
    /// Revoke the profile's token, and forget it
    Logout {
        /// Log a guest out even though that abandons their games
        #[arg(long)]
        force: bool,
    },
    /// Say who you are on the service
    Whoami,
    /// Change your password, which logs your other devices out
    Password {
        /// Read the old password and then the new one from standard input, a line each
        #[arg(long)]
        password_stdin: bool,
        #[command(flatten)]
        retry: Retry,
    },
    /// List and revoke your logins on every device
    #[command(subcommand)]
    Tokens(TokensCommand),
    /// Hide a player's chat from you, in every room
    HideChat {
        /// A name or an id
        player: PlayerName,
        /// Show it again
        #[arg(long)]
        show: bool,
        #[command(flatten)]
        retry: Retry,
    },
}

#[derive(Debug, Args)]
pub(crate) struct NewAccount {
    /// The name that others see
    pub(crate) name: String,
    #[command(flatten)]
    pub(crate) source: PasswordSource,
    /// A program will play under this name; this cannot be changed later
    #[arg(long)]
    pub(crate) bot: bool,
}

#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct PasswordSource {
    /// Read the password from the first line of standard input
    #[arg(long)]
    pub(crate) password_stdin: bool,
}

#[derive(Debug, Subcommand)]
pub(crate) enum TokensCommand {
    /// List the tokens that are still valid, newest first
    List,
    /// Revoke a token
    Revoke(Revocation),
}

#[derive(Debug, Args)]
pub(crate) struct Revocation {
    /// The token's id, from the list's Id column
    #[arg(allow_hyphen_values = true)]
    pub(crate) id: TokenId,
    #[command(flatten)]
    pub(crate) retry: Retry,
}
