//! Profiles and the leaderboard.

use slint::{ComponentHandle, Model};
use xiangqi_client::PlayerName;
use xiangqi_proto::{Game, Leader, ListLeadersResponse};

use super::{App, Page};
use crate::{dates, models, players, ui};

impl App {
    pub(super) fn open_profile(&mut self, player: PlayerName) {
        self.ask(
            |site| async move { Ok((site.client.player(Some(&player)).await?, site.me())) },
            |app, (found, me)| {
                let (shown, player) =
                    (app.window.global::<ui::ProfileModel>(), players::view(found.player.as_ref()));
                shown.set_mine(player.id == me.id);
                shown.set_player(player);
                shown.set_since(dates::day(found.create_time));
                let standings = found.standings.iter().map(players::standing);
                shown.set_standings(models::updated(shown.get_standings(), standings));
                app.open(Page::Profile);
            },
        );
    }

    pub(super) fn show_more_leaders(&mut self) {
        if let Some(Page::Leaders(last)) = self.pages.last() {
            self.list_leaders(Some(last.clone()));
        }
    }

    /// Adds the page after `previous` to the list, or else starts it afresh.
    pub(super) fn list_leaders(&mut self, previous: Option<ListLeadersResponse>) {
        let shown = self.window.global::<ui::LeadersModel>();
        let game = if shown.get_game() == ui::GameKind::Gomoku { Game::Gomoku } else { Game::Xiangqi };
        let above: Vec<_> = shown.get_rows().iter().filter(|_| previous.is_some()).collect();
        self.ask(
            |site| async move { Ok(site.client.leaders(game, previous.as_ref()).await?) },
            |app, page| {
                let shown = app.window.global::<ui::LeadersModel>();
                let rows = above.into_iter().chain(page.leaders.iter().map(row));
                shown.set_rows(models::updated(shown.get_rows(), rows));
                shown.set_has_more(!page.next_page_token.is_empty());
                app.open(Page::Leaders(page));
            },
        );
    }
}

fn row(leader: &Leader) -> ui::LeaderRow {
    ui::LeaderRow {
        rank: leader.rank,
        // The rating has a column of its own.
        player: ui::Occupant { rating: "".into(), ..players::view(leader.player.as_ref()) },
        standing: leader.standing.as_ref().map(players::standing).unwrap_or_default(),
    }
}
