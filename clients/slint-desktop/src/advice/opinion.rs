//! What an engine thinks of one position.

use std::time::Duration;

use xiangqi_engine::{Limits, Report};
use xiangqi_rules::{Game, Seat};

use super::Job;
use crate::board::Suggestion;
use crate::line::Script;
use crate::{models, ui};

const MOVES_SHOWN: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Hint,
    Analysis,
}

impl Purpose {
    /// Even analysis ends, so that a window left open goes back to sleep.
    pub(crate) fn limits(self) -> Limits {
        Limits::time(Duration::from_secs(match self {
            Purpose::Hint => 1,
            Purpose::Analysis => 15,
        }))
    }
}

pub(crate) struct Opinion {
    pub(crate) purpose: Purpose,
    pub(crate) game: Game,
    pub(crate) report: Option<Report>,
    /// `None` once the search is over.
    pub(crate) job: Option<Job>,
}

impl Opinion {
    /// A hint is given once, when it is settled. Analysis is shown as it grows.
    fn shown(&self) -> Option<&Report> {
        self.report.as_ref().filter(|_| self.purpose == Purpose::Analysis || self.job.is_none())
    }

    pub(crate) fn best_move(&self) -> Option<Suggestion> {
        self.shown().map(|report| Suggestion { played: report.best, kind: ui::SuggestionKind::Best })
    }

    pub(crate) fn view(&self, script: Script) -> ui::Opinion {
        let thinking = self.job.is_some();
        let Some(report) = self.shown() else { return ui::Opinion { thinking, ..Default::default() } };
        let length = if self.purpose == Purpose::Hint { 1 } else { MOVES_SHOWN };
        let score = report.score.map(|score| if self.game.turn() == Seat::First { score } else { -score });
        ui::Opinion {
            thinking,
            evaluation: score.map(|score| super::evaluation(self.game.kind(), score)).unwrap_or_default(),
            depth: models::int(report.depth),
            line: script.write_line(&self.game, &report.line, length).into(),
        }
    }
}
