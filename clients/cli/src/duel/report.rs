//! A match's progress and result, in words and JSON.

use serde_json::json;

use super::elo::{Estimate, elo};
use super::tally::{Faults, Rival, Tally};
use crate::failure::Result;
use crate::output;
use crate::show::json;

/// Tells of the game that finished last.
pub(super) fn progress(tally: &Tally, planned: usize) {
    let (Some(game), Some(estimate)) = (tally.games.last(), tally.estimate()) else { return };
    for failure in game.failures.iter().flatten() {
        output::hint(format_args!("warning: game {}: {failure}", game.round));
    }
    let name = |rival: Rival| &tally.names[rival.index()];
    let opener = game.round.opener();
    let result = game.winner.map_or("1/2-1/2", |winner| if winner == opener { "1-0" } else { "0-1" });
    output::hint(format_args!(
        "[{}/{planned}] Game {}: {} against {}: {result}, {}, {} plies. {}",
        tally.games.len(),
        game.round,
        name(opener),
        name(opener.other()),
        game.ending().replace('_', " "),
        game.plies,
        standing(tally, estimate),
    ));
}

/// Prints nothing if no game has finished.
pub(super) fn result(tally: &Tally, seed: u64, as_json: bool) -> Result {
    let Some(estimate) = tally.estimate() else { return Ok(()) };
    if as_json {
        let [wins, draws, losses] = tally.wins_draws_losses();
        let engine =
            |rival: Rival| json!({ "name": tally.names[rival.index()], "faults": tally.faults(rival) });
        return json::value(&json!({
            "first": engine(Rival::First), "second": engine(Rival::Second),
            "games": tally.games.len(), "wins": wins, "draws": draws, "losses": losses,
            "score": estimate.score,
            "elo": elo(estimate.score), "elo_low": elo(estimate.low), "elo_high": elo(estimate.high),
            "endings": tally.endings(), "seed": seed,
        }));
    }
    let endings: Vec<_> =
        tally.endings().iter().map(|(name, count)| format!("{} {count}", name.replace('_', " "))).collect();
    let faults = |rival: Rival| {
        let Faults { illegal_moves, crashes, hangs, resignations, lost_clocks } = tally.faults(rival);
        format!(
            "{}: illegal moves {illegal_moves}, crashes {crashes}, hangs {hangs}, resignations {resignations}, \
             lost clocks {lost_clocks}",
            tally.names[rival.index()]
        )
    };
    let [first, second] = &tally.names;
    output::lines([
        format!("{first} against {second}"),
        format!("Games: {}, {}", tally.games.len(), standing(tally, estimate)),
        format!("Elo difference: {}", difference(estimate)),
        format!("Endings: {}", endings.join(", ")),
        faults(Rival::First),
        faults(Rival::Second),
    ])
}

fn standing(tally: &Tally, estimate: Estimate) -> String {
    let [wins, draws, losses] = tally.wins_draws_losses();
    format!("+{wins} ={draws} -{losses} ({:.1}%)", estimate.score * 100.0)
}

fn difference(Estimate { score, low, high }: Estimate) -> String {
    match [low, score, high].map(elo) {
        [Some(low), Some(elo), Some(high)] => {
            format!("{elo:+} ± {} (95%: {low:+} to {high:+})", (high - low + 1) / 2)
        }
        [Some(low), ..] => format!("at least {low:+} (95%)"),
        [.., Some(high)] => format!("at most {high:+} (95%)"),
        _ => "unknown".to_owned(),
    }
}
