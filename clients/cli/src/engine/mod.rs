//! `xiangqi engine`: our engine on standard input and output, in the protocol of the first command.

mod input;
mod piskvork;
mod uci;

use std::io;

use xiangqi_engine::Engine;

use self::input::Line;
use crate::args::EngineOptions;
use crate::failure::Result;

pub(crate) fn run(EngineOptions { level, seed }: EngineOptions) -> Result {
    let engine = seed.into_iter().fold(Engine::new(), Engine::with_seed);
    let mut lines = input::lines(io::stdin().lock()).peekable();
    match lines.peek() {
        Some(Ok(Line::Text(first))) if piskvork::opens(first) => piskvork::converse(engine, level, lines),
        _ => uci::converse(engine, level, lines),
    }
}
