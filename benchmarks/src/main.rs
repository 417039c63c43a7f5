//! The figures in the docs. `scripts/benchmark.sh` builds and runs this beside the service.

mod abuse;
mod archive;
mod audience;
mod cluster;
mod commit_probe;
mod echo;
mod flat;
mod process;
mod row;
mod service;
mod soak;
mod steady;

use std::time::Duration;

use anyhow::bail;
use clap::builder::RangedU64ValueParser;
use clap::{Parser, Subcommand};

use crate::service::Disk;

/// Measures the xiangqi-server that is beside this program, on Linux. All traffic stays on loopback.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    disk: Disk,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Measure(Benchmark),
    /// Serve the baseline
    #[command(hide = true)]
    Echo,
    /// Be the abusive client of `abuse`
    #[command(hide = true)]
    Abuser(abuse::Orders),
}

#[derive(Subcommand)]
enum Benchmark {
    /// Server CPU for a move, and moves a second, against a bare echo
    Flat(flat::Options),
    /// Errors, latency and memory with many games at a move a second, against a bare echo
    Steady(steady::Options),
    /// Memory and start-up time as finished games pile up
    Soak(soak::Options),
    /// The players' latency with a crowd of spectators
    Audience(audience::Options),
    /// Two honest players' latency, and memory, beside the worst client that the default limits permit
    Abuse(abuse::Options),
    /// The five above, at their default sizes
    All,
    /// What a move costs on PostgreSQL; scripts/cluster-benchmark.sh supplies the database
    Cluster(cluster::Options),
    /// What a page of the archive costs with ten times as many games stored
    Archive {
        /// How many games the smaller archive has; fewer than 5000 would not fill every page
        #[arg(long, default_value_t = 10_000, value_parser = at_least(5000))]
        games: usize,
    },
}

fn main() -> anyhow::Result<()> {
    let Arguments { disk, command } = Arguments::parse();
    match command {
        Command::Measure(benchmark) => measure_until_interrupted(benchmark, &disk),
        Command::Echo => echo::serve(),
        Command::Abuser(orders) => abuse::be_the_abuser(orders),
    }
}

/// Ctrl-C ends it by way of destructors, which remove the databases.
#[tokio::main(flavor = "current_thread")]
async fn measure_until_interrupted(benchmark: Benchmark, disk: &Disk) -> anyhow::Result<()> {
    tokio::select! {
        measured = measure(benchmark, disk) => measured,
        Ok(()) = tokio::signal::ctrl_c() => bail!("interrupted"),
    }
}

async fn measure(benchmark: Benchmark, disk: &Disk) -> anyhow::Result<()> {
    if !matches!(benchmark, Benchmark::Archive { .. } | Benchmark::Cluster(_)) {
        println!("{}", row::HEADER);
    }
    match benchmark {
        Benchmark::Flat(options) => flat::run(options, disk).await,
        Benchmark::Steady(options) => steady::run(options, disk).await,
        Benchmark::Soak(options) => soak::run(options, disk).await,
        Benchmark::Audience(options) => audience::run(options, disk).await,
        Benchmark::Abuse(options) => abuse::run(options, disk).await,
        Benchmark::All => {
            flat::run(defaults(), disk).await?;
            steady::run(defaults(), disk).await?;
            soak::run(defaults(), disk).await?;
            audience::run(defaults(), disk).await?;
            abuse::run(defaults(), disk).await
        }
        Benchmark::Cluster(options) => cluster::run(options, disk).await,
        Benchmark::Archive { games } => archive::run(games, disk).await,
    }
}

fn defaults<Options: Parser>() -> Options {
    Options::parse_from(["all"])
}

fn at_least(least: u64) -> RangedU64ValueParser<usize> {
    (least..).into()
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::from_secs(text.parse::<std::num::NonZeroU32>()?.get().into()))
}
