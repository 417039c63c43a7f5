//! Asks a person at a terminal what and whom they want to play.

use std::io::{self, BufRead, Write};

use clap::ValueEnum;
use xiangqi_engine::Level;
use xiangqi_rules::{GameKind, Seat, gomoku};

use crate::args::{GameName, Opponent, SideName};
use crate::failure::Result;
use crate::output;

enum Choice {
    Computer,
    TwoPeople,
    Continue,
}

/// Fills in what the flags left open, and returns the game to play. `unfinished` describes a game to continue.
/// `None` at the end of input.
pub(super) fn complete(
    opponent: &mut Opponent,
    named: Option<GameKind>,
    unfinished: Option<&str>,
) -> Result<Option<GameKind>> {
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
        Some(Choice::Computer) => {}
        Some(Choice::TwoPeople) => opponent.two_players = true,
        Some(Choice::Continue) => opponent.resume = true,
        None => return Ok(None),
    }
    let kind = if named.is_some() || opponent.resume { named.or(Some(GameKind::Xiangqi)) } else { game()? };
    match kind {
        Some(kind) if matches!(choice, Some(Choice::Computer)) => {
            Ok(level_and_side(opponent, kind)?.map(|()| kind))
        }
        _ => Ok(kind),
    }
}

fn game() -> Result<Option<GameKind>> {
    use gomoku::{Rules, Size};
    match ask("Game: xiangqi or gomoku", "xiangqi", |answer| GameName::from_str(answer, true).ok())? {
        Some(GameName::Gomoku) => {
            let question = format!("Board size, from {} to {}", Size::SMALLEST, Size::LARGEST);
            let size = ask(&question, &Size::default().to_string(), |answer| answer.parse().ok())?;
            Ok(size.map(|size| GameKind::Gomoku(Rules { size, ..Rules::default() })))
        }
        name => Ok(name.map(|_| GameKind::Xiangqi)),
    }
}

fn level_and_side(opponent: &mut Opponent, kind: GameKind) -> Result<Option<()>> {
    let question = format!("Level, from {} (for a beginner) to {}", Level::WEAKEST, Level::STRONGEST);
    opponent.computer = ask(&question, &Level::default().to_string(), |answer| answer.parse().ok())?;
    if opponent.computer.is_some() && opponent.side.is_none() {
        let [first, second] = Seat::BOTH.map(|seat| kind.colour(seat).to_string().to_lowercase());
        let read = |answer: &str| {
            let is_offered = [&first, &second, "random"].iter().any(|side| side.eq_ignore_ascii_case(answer));
            SideName::from_str(answer, true).ok().filter(|_| is_offered)
        };
        opponent.side = ask(&format!("Your side: {first}, {second} or random"), &first, read)?;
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
