//! The abuser's process: how the benchmark starts and stops it, and its `main`.
//!
//! It prints one line when its abuse begins, and its tally when its standard input closes.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, bail, ensure};
use tokio::runtime::Builder;
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use xiangqi_client::RoomId;

use super::caller::Target;
use super::kinds::Kind;
use crate::service::Service;

const LOWEST_PRIORITY: i32 = 19;
const LONGEST_PREPARATION: Duration = Duration::from_mins(10);
const BEGUN: &str = "begun";

#[derive(clap::Args)]
pub(crate) struct Orders {
    kind: Kind,
    /// The service's, on 127.0.0.1
    port: u16,
    /// The honest players'
    #[arg(required = true)]
    rooms: Vec<String>,
}

pub(crate) fn be_the_abuser(Orders { kind, port, rooms }: Orders) -> anyhow::Result<()> {
    rustix::process::setpriority_process(None, LOWEST_PRIORITY)?;
    let (close, closed) = oneshot::channel();
    thread::spawn(move || close.send(io::copy(&mut io::stdin(), &mut io::sink())));
    let target = Target::on_loopback(port)?;
    let abuse = async {
        let prepared = timeout(LONGEST_PREPARATION, kind.prepare(&target, &rooms)).await;
        let workers = prepared.context("the abuser took too long to prepare")??;
        target.tally.take();
        println!("{BEGUN}");
        futures_util::future::join_all(workers).await;
        bail!("the abuser ran out of things to do")
    };
    Builder::new_current_thread().enable_all().build()?.block_on(async {
        tokio::select! {
            biased;
            _ = closed => Ok(()),
            failure = abuse => failure,
        }
    })?;
    println!("{}", target.tally.take());
    Ok(())
}

/// Dropping it is `kill -9`.
pub(super) struct Abuser {
    child: Child,
    /// Lent to a blocking thread while a line is awaited.
    output: Option<BufReader<ChildStdout>>,
}

impl Abuser {
    /// Returns once it has made its preparations and begun.
    pub(super) async fn start(kind: Kind, service: &Service, rooms: [RoomId; 2]) -> anyhow::Result<Abuser> {
        let port = service.process.endpoint()?.uri().port_u16().context("the service has no port")?;
        let mut command = Command::new(env::current_exe()?);
        command
            .args(["abuser", &kind.to_string(), &port.to_string()])
            .args(rooms.map(|room| room.to_string()));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut abuser = Abuser { output: child.stdout.take().map(BufReader::new), child };
        ensure!(abuser.next_line().await? == BEGUN, "the abuser did not begin");
        Ok(abuser)
    }

    /// How many of its calls succeeded, and the rest of its tally in words.
    pub(super) async fn stop(mut self) -> anyhow::Result<(u64, String)> {
        drop(self.child.stdin.take());
        let tally = self.next_line().await?;
        let (done, details) = tally.split_once(' ').context("the abuser ended early")?;
        Ok((done.parse()?, details.to_owned()))
    }

    /// Empty if it has ended.
    async fn next_line(&mut self) -> anyhow::Result<String> {
        let (mut output, mut line) = (self.output.take().context("no output")?, String::new());
        let read = move || output.read_line(&mut line).map(|_| (output, line));
        let (output, line) = spawn_blocking(read).await??;
        self.output = Some(output);
        Ok(line.trim_end().to_owned())
    }
}

impl Drop for Abuser {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
