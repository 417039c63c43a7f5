//! What the replay screen shows of a record.

use xiangqi_records::{GameResult, NodeId, Record};

use super::Replay;
use crate::board::Scene;
use crate::line::{self, Script};
use crate::{models, ui};

impl Replay {
    pub(crate) fn scene(&self) -> Scene {
        match &self.line {
            Some(line) => Scene::of(
                line.position(self.ply),
                self.orientation,
                self.hand.holding,
                line.move_before(self.ply),
            )
            .with_arrow(self.review.as_ref().and_then(|review| review.arrow_at(self.node()))),
            None => Scene::diagram(self.record().start().clone(), self.orientation),
        }
    }

    /// The list of games. It is shown once, as a collection may be long.
    pub(crate) fn show_games(&self, shown: &ui::ReplayModel) {
        shown.set_games(slint::ModelRc::new(slint::VecModel::from_iter(
            self.records.iter().zip(&self.numbers).map(entry),
        )));
        shown.set_warnings(models::updated(shown.get_warnings(), self.warnings.iter().map(Into::into)));
        shown.set_autoplay(false);
    }

    pub(crate) fn show_review(&self, shown: &ui::ReviewModel, script: Script) {
        match &self.review {
            Some(review) => review.show(shown, &self.nodes[..=self.ply], script),
            None => shown.set_stage(ui::ReviewStage::None),
        }
    }

    pub(crate) fn show(&self, shown: &ui::ReplayModel, game: &ui::GameModel, script: Script) {
        let record = self.record();
        let listed = |(text, step): (String, &[NodeId])| {
            let mistake = self.review.as_ref().and_then(|review| review.mistake_at(step[1]));
            let text = if record.children(step[0]).len() > 1 { text + " *" } else { text };
            line::listed(text, mistake.map(|mistake| mistake.severity))
        };
        let moves =
            self.line.iter().flat_map(|line| line.written(script)).zip(self.nodes.windows(2)).map(listed);
        line::show_moves(game, record.start().turn, moves.collect(), self.ply);
        let (step_back, step_on) = (self.ply > 0, self.ply + 1 < self.nodes.len());
        game.set_allowed(ui::Allowed { step_back, step_on, ..Default::default() });
        game.set_shown_fen(self.setup().to_string().into());

        let choices =
            Some(record.children(self.node())).filter(|choices| choices.len() > 1).unwrap_or_default();
        let written = |&choice| {
            Some(script.write(self.line.as_ref()?.position(self.ply), record.played(choice)?).into())
        };
        shown.set_variations(models::updated(shown.get_variations(), choices.iter().filter_map(written)));
        let followed = choices.iter().position(|choice| Some(choice) == self.nodes.get(self.ply + 1));
        shown.set_variation(followed.map_or(0, models::int));
        shown.set_game(models::int(self.game));
        shown.set_shown(entry((record, &self.numbers[self.game])));
        shown.set_result(
            ending(record).filter(|_| record.main_line().last() == Some(self.node())).unwrap_or_default(),
        );
        shown.set_comment(record.comment(self.node()).trim().replace('\r', "").into());
        shown.set_unsaved(self.unsaved);
        shown.set_asking(self.asking && self.unsaved);
    }
}

/// How the game ended, in the form that a live game's result takes.
fn ending(record: &Record) -> Option<ui::Message> {
    let colour = match record.result {
        Some(GameResult::RedWins) => ui::Colour::Red,
        Some(GameResult::BlackWins) => ui::Colour::Black,
        Some(GameResult::Draw) | None => ui::Colour::None,
    };
    let key = format!("END_REASON_{}", record.reason?.name().to_uppercase());
    Some(ui::Message { key: key.into(), colour, ..Default::default() })
}

fn entry((record, &number): (&Record, &usize)) -> ui::CollectionEntry {
    let tag = |name| {
        record.tags.get(name).map_or("", String::as_str).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let result = match record.result {
        Some(GameResult::RedWins) => "1-0",
        Some(GameResult::BlackWins) => "0-1",
        Some(GameResult::Draw) => "½-½",
        None => "",
    };
    let details: Vec<_> =
        [result.to_owned(), tag("event"), tag("date")].into_iter().filter(|part| !part.is_empty()).collect();
    ui::CollectionEntry {
        number: models::int(number),
        title: tag("title").into(),
        red: tag("red").into(),
        black: tag("black").into(),
        detail: details.join(" · ").into(),
        plies: models::int(record.main_line().count()),
    }
}
