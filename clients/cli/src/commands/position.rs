//! `xiangqi position`

use serde::Serialize;
use xiangqi_rules::xiangqi::Side;
use xiangqi_rules::{Game, GameKind, Move, Outcome, Reason};

use crate::args::Drawing;
use crate::failure::{Failure, Result};
use crate::output;
use crate::show::room::{numbered_moves, paragraph};
use crate::show::{board, json};

#[derive(Serialize)]
struct Report {
    fen: String,
    moves: Vec<Move>,
    check: bool,
    legal_moves: Vec<Move>,
    result: Option<String>,
    reason: Option<Reason>,
}

pub(super) fn run(fen: Option<&str>, moves: &[String], drawing: Drawing, as_json: bool) -> Result {
    let mut game = Game::new(GameKind::Xiangqi, fen)?;
    // Records run on under other rule sets, so a ruling does not stop the moves.
    let mut first_ruling = game.outcome();
    for (number, text) in (1..).zip(moves) {
        let judged = game.play(text).map_err(|error| {
            Failure::Refused(format!(
                "Move {number} ({}) is refused, {}: {error}",
                text.trim(),
                error.rule().name()
            ))
        })?;
        first_ruling = first_ruling.or(judged.outcome);
    }
    if as_json { json::value(&report(&game, first_ruling)) } else { describe(&game, first_ruling, drawing) }
}

fn report(game: &Game, ruling: Option<Outcome>) -> Report {
    Report {
        fen: game.fen(),
        moves: game.moves().collect(),
        check: game.in_check(),
        legal_moves: game.legal_moves(),
        result: ruling.map(|ruling| result(game, ruling).to_ascii_lowercase().replace(' ', "_")),
        reason: ruling.map(|ruling| ruling.reason),
    }
}

fn result(game: &Game, ruling: Outcome) -> String {
    ruling.winner.map_or_else(|| "Draw".to_owned(), |seat| format!("{} wins", game.kind().colour(seat)))
}

fn describe(game: &Game, ruling: Option<Outcome>, drawing: Drawing) -> Result {
    let mut lines = board::diagram(game, Side::Red, drawing.letters);
    lines.push(String::new());
    lines.extend(paragraph("Moves", &numbered_moves(game, drawing.notation().into())));
    lines.push(format!("FEN: {}", game.fen()));
    let legal: Vec<_> = game.legal_moves().iter().map(Move::to_string).collect();
    lines.extend(paragraph("Legal moves", &legal));
    lines.push(match ruling {
        Some(ruling) => {
            let reason = serde_json::to_value(ruling.reason)?.as_str().unwrap_or_default().replace('_', " ");
            format!("{} by {reason}.", result(game, ruling))
        }
        None => {
            let check = if game.in_check() { ", in check" } else { "" };
            format!("{} to move{check}.", game.kind().colour(game.turn()))
        }
    });
    output::lines(lines)
}
