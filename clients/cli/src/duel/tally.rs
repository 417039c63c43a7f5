//! The games of a match so far, and what they add up to.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use xiangqi_bridge::EngineError;
use xiangqi_rules::Reason;

use super::elo::{Estimate, Pair};

/// One of the two engines, in the order of the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rival {
    First,
    Second,
}

impl Rival {
    pub(super) const BOTH: [Rival; 2] = [Rival::First, Rival::Second];

    pub(super) fn index(self) -> usize {
        self as usize
    }

    pub(super) fn other(self) -> Rival {
        Rival::BOTH[1 - self.index()]
    }
}

/// A game's place in the match, from 0. It is displayed from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Round(pub(super) usize);

impl Round {
    pub(super) fn pair(self) -> usize {
        self.0 / 2
    }

    /// Who has the first seat: Red in xiangqi, Black in gomoku.
    pub(super) fn opener(self) -> Rival {
        Rival::BOTH[self.0 % 2]
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

pub(super) struct Finished {
    pub(super) round: Round,
    pub(super) winner: Option<Rival>,
    pub(super) reason: Reason,
    pub(super) plies: usize,
    /// In the order of [`Rival::BOTH`].
    pub(super) failures: [Option<EngineError>; 2],
}

impl Finished {
    pub(super) fn ending(&self) -> &'static str {
        if self.was_lost_by_failure() { "engine_failure" } else { self.reason.name() }
    }

    /// An engine that fails surrenders, unless its flag falls first.
    fn was_lost_by_failure(&self) -> bool {
        matches!(self.reason, Reason::Surrender | Reason::Timeout)
            && self.winner.is_some_and(|winner| self.failures[winner.other().index()].is_some())
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) names: [String; 2],
    /// In the order in which they finished.
    pub(super) games: Vec<Finished>,
}

#[derive(Default, Serialize)]
pub(super) struct Faults {
    pub(super) illegal_moves: usize,
    pub(super) crashes: usize,
    pub(super) hangs: usize,
    pub(super) resignations: usize,
    pub(super) lost_clocks: usize,
}

impl Tally {
    /// The first engine's wins, draws and losses.
    pub(super) fn wins_draws_losses(&self) -> [usize; 3] {
        let count = |winner| self.games.iter().filter(|game| game.winner == winner).count();
        [Some(Rival::First), None, Some(Rival::Second)].map(count)
    }

    /// For the first engine. `None` before the first game has finished.
    pub(super) fn estimate(&self) -> Option<Estimate> {
        let mut pairs = BTreeMap::<usize, Pair>::new();
        for game in &self.games {
            let pair = pairs.entry(game.round.pair()).or_default();
            pair.games += 1.0;
            pair.points += game.winner.map_or(0.5, |winner| f64::from(winner == Rival::First));
        }
        Estimate::of(&pairs.into_values().collect::<Vec<_>>())
    }

    pub(super) fn endings(&self) -> BTreeMap<&'static str, usize> {
        let mut endings = BTreeMap::new();
        for game in &self.games {
            *endings.entry(game.ending()).or_default() += 1;
        }
        endings
    }

    pub(super) fn faults(&self, rival: Rival) -> Faults {
        let mut faults = Faults::default();
        for game in &self.games {
            match game.failures[rival.index()] {
                Some(EngineError::IllegalMove { .. }) => faults.illegal_moves += 1,
                Some(EngineError::Hung { .. }) => faults.hangs += 1,
                Some(EngineError::NoMove { .. }) => faults.resignations += 1,
                Some(_) => faults.crashes += 1,
                None if game.reason == Reason::Timeout && game.winner == Some(rival.other()) => {
                    faults.lost_clocks += 1;
                }
                None => {}
            }
        }
        faults
    }
}
