//! The `xiangqi` command: play, script and watch games from a terminal.

mod advice;
mod args;
mod bench;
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

use xiangqi_client::KnownServers;

use crate::args::{Arguments, Command};
use crate::context::Context;
use crate::failure::{Failure, Result};

fn main() -> ExitCode {
    let arguments = Arguments::from_process();
    KnownServers::on_first_use(commands::keys::announce_first_use);
    let global = arguments.global.clone();
    let Err(failure) = run(arguments) else { return ExitCode::SUCCESS };
    let advice = match &failure {
        // Advice that cannot be worked out is left out.
        Failure::Service(error) => block_on(advice::on(error, global)).unwrap_or_default(),
        _ => None,
    };
    failure.report(advice.as_deref())
}

fn run(Arguments { global, mut command }: Arguments) -> Result {
    command.check_game()?;
    // A file that cannot be read is refused before any service is called or started.
    if let Some(start) = command.start() {
        records::resolve_start(start)?;
    }
    command.check_position()?;
    match command {
        Command::Offline(command) => commands::run_offline(command, global.json),
        Command::Online(command) => block_on(async { commands::run(command, &Context::new(global)?).await }),
        Command::Bench(options) => block_on(bench::run(options, global)),
        Command::Bot(options) => block_on(bot::run(options, global)),
        Command::Duel(options) => block_on(duel::run(options, global)),
        Command::Review(options) => block_on(interrupt::or(review::run(options, global))),
        Command::Engine(options) => engine::run(options),
        Command::Keys(command) => commands::keys::run(command, &global),
        Command::Play(options) => block_on(play::run(options, global)),
    }
}

fn block_on<T>(command: impl Future<Output = Result<T>>) -> Result<T> {
    // The worker keeps up the heartbeats while this thread is stuck writing to a slow reader.
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
    let runtime = runtime.map_err(|error| Failure::Refused(format!("Cannot start: {error}")))?;
    let result = runtime.block_on(command);
    // A name lookup cannot be cancelled, and is not worth waiting for.
    runtime.shutdown_background();
    result
}
