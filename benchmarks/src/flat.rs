//! What a move costs, and how many go through, flat out.

use std::time::Duration;

use xiangqi_load::Plan;

use crate::echo;
use crate::row::{Row, Target};
use crate::service::{Disk, Measured, Service};

#[derive(clap::Parser)]
pub(crate) struct Options {
    /// Two for each game
    #[arg(long, default_value_t = 1000, value_parser = crate::at_least(2))]
    connections: usize,
    /// How long the service is measured, and then the echo
    #[arg(long, default_value = "20", value_parser = crate::seconds)]
    seconds: Duration,
}

pub(crate) async fn run(Options { connections, seconds }: Options, disk: &Disk) -> anyhow::Result<()> {
    let folder = disk.folder()?;
    let plan = Plan::new(connections / 2, seconds);
    let service = Service::start(folder.path())?.measure(plan).await?.faultless()?;
    let echo = echo::measure(plan.connections(), None, seconds).await?.faultless()?;

    let micros_each = |run: &Measured| {
        (run.closing.cpu - run.opening.cpu).as_secs_f64() * 1e6 / run.report.counts.moves as f64
    };
    Row {
        figure: &format!("server CPU for a move, {} connections", plan.connections()),
        unit: " µs",
        service: micros_each(&service),
        baseline: micros_each(&echo),
        against: "an echo round trip",
        target: Target::AtMost(3.0),
    }
    .print();
    Row {
        figure: "moves a second, flat out",
        unit: "",
        service: service.report.moves_per_second(),
        baseline: echo.report.moves_per_second(),
        against: "echo round trips",
        target: Target::AtLeast(0.25),
    }
    .print();
    Ok(())
}
