//! The figures in the docs. `scripts/benchmark.sh` builds and runs this beside the service.

mod archive;
mod service;

use clap::Parser;

/// Measures the xiangqi-server that is beside this program. All traffic stays on loopback.
#[derive(Parser)]
enum Benchmark {
    /// What a page of the archive costs with ten times as many games stored
    Archive {
        /// How many games the smaller archive has
        #[arg(long, default_value_t = 10_000)]
        games: usize,
    },
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    match Benchmark::parse() {
        Benchmark::Archive { games } => archive::run(games).await,
    }
}
