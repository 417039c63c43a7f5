//! Asks a person at a terminal whom they want to play.

use std::io::{self, BufRead, Write};

use clap::ValueEnum;
use xiangqi_engine::Level;

use crate::args::{Opponent, SideName};
use crate::failure::Result;
use crate::output;

enum Choice {
    Computer,
    TwoPeople,
    Continue,
}

/// Fills in what the flags left open. `unfinished` describes a game to continue. `None` at the end of input.
pub(super) fn complete(opponent: &mut Opponent, unfinished: Option<&str>) -> Result<Option<()>> {
    output::hint("  1  Play the computer");
    output::hint("  2  Two people at this keyboard");
    if let Some(game) = unfinished {
        output::hint(format_args!("  3  Continue the game {game}"));
    }
    let choice = ask("Choose", if unfinished.is_some() { "3" } else { "1" }, |answer| match answer {
        "1" => Some(Choice::Computer),
        "2" => Some(Choice::TwoPeople),
        "3" => unfinished.map(|_| Choice::Continue),
        _ => None,
    })?;
    match choice {
        Some(Choice::Computer) => return level_and_side(opponent),
        Some(Choice::TwoPeople) => opponent.two_players = true,
        Some(Choice::Continue) => opponent.resume = true,
        None => return Ok(None),
    }
    Ok(Some(()))
}

fn level_and_side(opponent: &mut Opponent) -> Result<Option<()>> {
    let question = format!("Level, from {} (for a beginner) to {}", Level::WEAKEST, Level::STRONGEST);
    opponent.computer = ask(&question, &Level::default().to_string(), |answer| answer.parse().ok())?;
    if opponent.computer.is_some() && opponent.side.is_none() {
        let read = |answer: &str| {
            SideName::from_str(answer, true).ok().filter(|side| !matches!(side, SideName::White))
        };
        opponent.side = ask("Your side: red, black or random", "red", read)?;
    }
    Ok(opponent.computer.and(opponent.side).map(drop))
}

/// Asks until an answer can be read. An empty one means `default`.
fn ask<T>(question: &str, default: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
    loop {
        write!(io::stderr(), "{question} [{default}]: ")?;
        let Some(line) = io::stdin().lock().split(b'\n').next().transpose()? else {
            output::hint("");
            return Ok(None);
        };
        let line = String::from_utf8_lossy(&line);
        match read(Some(line.trim()).filter(|answer| !answer.is_empty()).unwrap_or(default)) {
            Some(answer) => return Ok(Some(answer)),
            None => output::hint("That is not one of the choices."),
        }
    }
}
