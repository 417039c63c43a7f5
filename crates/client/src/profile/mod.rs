//! What a front end keeps on disk between runs.

mod files;
mod home;
mod known_servers;
mod local;
mod logins;
mod name;
mod named;

use std::io;
use std::path::PathBuf;

pub use files::Folder;
pub use home::Home;
pub use known_servers::{KeyFingerprint, KnownKey, KnownServers};
pub use local::LocalProfile;
pub use name::ProfileName;
pub use named::{Profile, SeatClaim};

/// Why a profile cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProfileError {
    /// The name is not fit to be a folder's.
    #[error(
        "{0:?} is not a profile name: use 1 to 64 letters, digits, dots, dashes and underscores, starting with a letter or a digit."
    )]
    BadName(String),
    /// The platform has no folder for this user.
    #[error("There is no home folder to keep profiles in. Set XIANGQI_HOME to one.")]
    NoHome,
    /// A file or folder cannot be read or written.
    #[error("Cannot use {}: {source}", path.display())]
    Io {
        /// Which.
        path: PathBuf,
        /// Why.
        source: io::Error,
    },
    /// The authority that is remembered for a server can no longer be read.
    #[error(transparent)]
    Trust(#[from] crate::TrustError),
    /// A file does not hold what it should. It is left as it is.
    #[error("{} is damaged ({source}). Mend it, or delete it and lose what it holds.", path.display())]
    Damaged {
        /// Which.
        path: PathBuf,
        /// How.
        source: serde_json::Error,
    },
}
