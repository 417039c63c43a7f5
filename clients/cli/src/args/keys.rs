//! The commands that look after the servers' remembered keys.

use clap::Subcommand;
use xiangqi_client::ServerList;

#[derive(Debug, Subcommand)]
pub(crate) enum KeysCommand {
    /// List each server's address and the fingerprint of its key
    List,
    /// Forget a server's key, and any authority that the profile remembers for it, so that the next key that it shows is accepted
    Forget {
        /// The server's address, or those of its nodes with commas between
        #[arg(value_name = "ADDRESS[,ADDRESS…]")]
        servers: ServerList,
    },
}
