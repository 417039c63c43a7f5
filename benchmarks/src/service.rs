//! The real service, and the generator's run against it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, future};

use anyhow::{Context, ensure};
use tempfile::TempDir;
use xiangqi_client::Client;
use xiangqi_load::{Plan, Progress, Report};

use crate::process::{Process, Usage};

const DATABASE: &str = "games.db";
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(crate) struct Disk {
    /// Where the temporary databases go; it should be on a real disk
    #[arg(long, global = true, default_value_os_t = env::temp_dir())]
    folder: PathBuf,
}

impl Disk {
    pub(crate) fn folder(&self) -> anyhow::Result<TempDir> {
        Ok(TempDir::with_prefix_in("xiangqi-benchmark-", &self.folder)?)
    }
}

pub(crate) struct Service {
    pub(crate) process: Process,
}

/// A run, with what the server had used before anyone connected and at the edges of the measured window.
pub(crate) struct Measured {
    pub(crate) report: Report,
    pub(crate) empty: Usage,
    pub(crate) opening: Usage,
    pub(crate) closing: Usage,
}

impl Measured {
    /// Refuses a run whose figures would mean nothing.
    pub(crate) fn faultless(self) -> anyhow::Result<Measured> {
        let counts = self.report.counts;
        ensure!(counts.errors == 0 && counts.moves > 0, "{} errors in {} moves", counts.errors, counts.moves);
        Ok(self)
    }
}

impl Service {
    /// Its database is in `folder`.
    pub(crate) fn start(folder: &Path) -> anyhow::Result<Service> {
        Service::start_on(folder.join(DATABASE).as_ref(), folder)
    }

    /// Its host token is in `folder`.
    pub(crate) fn start_on(database: &OsStr, folder: &Path) -> anyhow::Result<Service> {
        Service::start_with(&["--no-rate-limits"], database, folder)
    }

    /// On the same database as [`start`](Self::start).
    pub(crate) fn start_with_default_limits(folder: &Path) -> anyhow::Result<Service> {
        Service::start_with(&[], folder.join(DATABASE).as_ref(), folder)
    }

    fn start_with(flags: &[&str], database: &OsStr, folder: &Path) -> anyhow::Result<Service> {
        let mut command = Command::new(env::current_exe()?.with_file_name("xiangqi-server"));
        command.args(flags).args(["--listen", "127.0.0.1:0", "--database"]);
        Ok(Service {
            process: Process::start(command.arg(database).env("XIANGQI_HOME", folder).stderr(Stdio::null()))?,
        })
    }

    pub(crate) fn client(&self) -> Client {
        Client::new(self.process.address.clone())
    }

    pub(crate) async fn measure(&self, plan: Plan) -> anyhow::Result<Measured> {
        self.measure_observing(plan, future::pending(), |_| {}).await
    }

    pub(crate) async fn measure_observing(
        &self,
        plan: Plan,
        stop: impl Future<Output = ()>,
        mut observe: impl FnMut(Progress),
    ) -> anyhow::Result<Measured> {
        eprintln!("The service: {} connections", plan.connections());
        let empty = self.process.usage()?;
        let (mut opening, mut closing, mut next_line) = (None, None, PROGRESS_INTERVAL);
        let endpoints = [self.process.endpoint()?];
        let report = xiangqi_load::run(&endpoints, plan, stop, |progress| {
            match progress {
                Progress::Opening => opening = Some(self.process.usage()),
                Progress::Closed => closing = Some(self.process.usage()),
                Progress::Measuring(elapsed, counts) if elapsed >= next_line => {
                    next_line += PROGRESS_INTERVAL;
                    eprintln!("  {elapsed:.0?}: {counts:?}");
                }
                _ => {}
            }
            observe(progress);
        })
        .await?;
        for faults in report.faults.values() {
            eprintln!("  {} errors like this: {}", faults.count, faults.first);
        }
        let (opening, closing) = opening.zip(closing).context("the run was stopped before it began")?;
        Ok(Measured { report, empty, opening: opening?, closing: closing? })
    }
}
