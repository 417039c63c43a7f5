//! Loads the echo in the way that the generator loads the service.

use std::env;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, bail};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::Streaming;
use tonic::transport::Endpoint;
use xiangqi_load::{CONNECTING_AT_ONCE, Report, Schedule};

use super::Message;
use super::stubs::echo_client::EchoClient;
use crate::process::Process;
use crate::service::Measured;

const STALL: Duration = Duration::from_secs(30);

struct Line {
    outbound: mpsc::UnboundedSender<Message>,
    inbound: Streaming<Message>,
}

/// Each connection sends once in every `interval`, or else as soon as its last message is back. The report
/// counts round trips as moves.
pub(crate) async fn measure(
    connections: usize,
    interval: Option<Duration>,
    duration: Duration,
) -> anyhow::Result<Measured> {
    eprintln!("The echo: {connections} connections for {duration:?}");
    // The child inherits it.
    xiangqi_load::allow_open_files(connections)?;
    let echo = Process::start(Command::new(env::current_exe()?).arg("echo"))?;
    let empty = echo.usage()?;
    let lines = connect(&echo.endpoint()?, connections).await?;

    let report = Arc::new(Mutex::new(Report::default()));
    let read_report = || report.lock().expect("no sender panics").clone();
    let (opening, start) = (echo.usage()?, Instant::now());
    let end = start + duration;
    let mut senders = JoinSet::new();
    for (index, line) in lines.into_iter().enumerate() {
        let schedule = interval.map(|interval| Schedule::new(start, interval, index, connections));
        senders.spawn(line.keep_sending(schedule, report.clone()));
    }
    tokio::select! {
        () = sleep_until(end) => {}
        Some(ended) = senders.join_next() => bail!("the echo failed: {:?}", ended?),
    }
    let (elapsed, closing) = (start.elapsed(), echo.usage()?);
    let mut report = read_report();
    report.elapsed = elapsed;
    senders.shutdown().await;
    Ok(Measured { report, empty, opening, closing })
}

async fn connect(endpoint: &Endpoint, connections: usize) -> anyhow::Result<Vec<Line>> {
    let mut lines = Vec::new();
    while lines.len() < connections {
        let batch = (0..CONNECTING_AT_ONCE.min(connections - lines.len())).map(|_| Line::open(endpoint));
        lines.extend(timeout(STALL, futures_util::future::try_join_all(batch)).await??);
    }
    Ok(lines)
}

impl Line {
    async fn open(endpoint: &Endpoint) -> anyhow::Result<Line> {
        let (outbound, messages) = mpsc::unbounded_channel();
        let mut client = EchoClient::new(endpoint.connect().await?);
        Ok(Line {
            outbound,
            inbound: client.echo(UnboundedReceiverStream::new(messages)).await?.into_inner(),
        })
    }

    /// Returns only with an error.
    async fn keep_sending(
        mut self,
        mut schedule: Option<Schedule>,
        report: Arc<Mutex<Report>>,
    ) -> anyhow::Result<()> {
        loop {
            let due = schedule.as_mut().map(Schedule::take);
            if let Some(due) = due {
                sleep_until(due).await;
            }
            let due = due.unwrap_or_else(Instant::now);
            self.outbound.send(Message::of_30_bytes())?;
            timeout(STALL, self.inbound.message()).await??.context("the stream ended")?;
            let mut report = report.lock().expect("no sender panics");
            report.counts.moves += 1;
            report.latencies.record(due.elapsed());
        }
    }
}
