//! The `xiangqi` command: play, script and watch games from a terminal.

mod args;
mod bot;
mod commands;
mod context;
mod duel;
mod engine;
mod failure;
mod interrupt;
mod local;
mod output;
mod password;
mod play;
mod records;
mod review;
mod show;
mod worker;

use std::process::ExitCode;

use crate::args::{Arguments, Command};
use crate::context::Context;
use crate::failure::{Failure, Result};

fn main() -> ExitCode {
    match run(Arguments::from_process()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(Arguments { global, mut command }: Arguments) -> Result {
    command.check_game()?;
    // A file that cannot be read is refused before any service is called or started.
    if let Some(start) = command.start() {
        records::resolve_start(start)?;
    }
    match command {
        Command::Offline(command) => commands::run_offline(command, global.json),
        Command::Online(command) => block_on(async { commands::run(command, &Context::new(global)?).await }),
        Command::Bot(options) => block_on(bot::run(options, global)),
        Command::Duel(options) => block_on(duel::run(options, global)),
        Command::Review(options) => block_on(interrupt::or(review::run(options, global))),
        Command::Engine(options) => engine::run(options),
        Command::Play(options) => block_on(play::run(options, global)),
    }
}

fn block_on(command: impl Future<Output = Result>) -> Result {
    // The worker keeps up the heartbeats while this thread is stuck writing to a slow reader.
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
    let runtime = runtime.map_err(|error| Failure::Refused(format!("Cannot start: {error}")))?;
    let result = runtime.block_on(command);
    // A name lookup cannot be cancelled, and is not worth waiting for.
    runtime.shutdown_background();
    result
}
