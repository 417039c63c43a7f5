//! What the command does to a database, in place of serving it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use xiangqi_match::{back_up, check};

#[derive(clap::Subcommand)]
pub(crate) enum Chore {
    /// Copy the database to a new file, even while the service runs
    Backup {
        /// The copy, which must not exist yet
        file: PathBuf,
    },
    /// Read the whole database for damage, even while the service runs
    Check {
        /// A database or a backup [default: the service's database]
        file: Option<PathBuf>,
    },
}

impl Chore {
    pub(crate) fn run(&self, database: &Path) -> anyhow::Result<()> {
        let done = match self {
            Chore::Backup { file } => {
                back_up(database, file)?;
                format!("Backed up {} to {}", database.display(), file.display())
            }
            Chore::Check { file } => {
                let database = file.as_deref().unwrap_or(database);
                check(database)?;
                format!("No damage found in {}", database.display())
            }
        };
        // The work is done even if nobody reads this.
        let _ = writeln!(io::stdout(), "{done}");
        Ok(())
    }
}
