//! Searching a server's finished games, and taking them from there.

use slint::ComponentHandle;
use xiangqi_client::RoomId;
use xiangqi_proto::{Game, GameFilter, GameSummary, ListGamesResponse, ResultFilter};
use xiangqi_rules::Seat;

use super::{App, Page};
use crate::files::Draft;
use crate::message::Message;
use crate::{dates, models, players, rules, ui};

// In the order of the archive screen.
const GAMES: [Game; 3] = [Game::Unspecified, Game::Xiangqi, Game::Gomoku];
const RESULTS: [ResultFilter; 8] = {
    use ResultFilter::{Aborted, BlackWins, Draw, Lost, RedWins, Unspecified, WhiteWins, Won};
    [Unspecified, Won, Lost, Draw, RedWins, BlackWins, WhiteWins, Aborted]
};

#[derive(Default)]
pub(super) struct Search {
    filter: GameFilter,
    /// The last is on show. The service pages only one way, so the others are the way back.
    pages: Vec<ListGamesResponse>,
    /// Whose profile led here. A guest's nickname may be another's too, so it is searched by id.
    chosen: Option<ui::Occupant>,
}

impl Search {
    pub(super) fn show(&self, shown: &ui::ArchiveModel) {
        let page = self.pages.last();
        shown.set_games(models::updated(shown.get_games(), page.iter().flat_map(|it| &it.games).map(row)));
        shown.set_page(models::int(self.pages.len()));
        shown.set_has_older(page.is_some_and(|page| !page.next_page_token.is_empty()));
    }

    fn restart(&mut self, form: &ui::ArchiveModel) -> Result<(), Message> {
        fn option<T: Copy + Default>(options: &[T], index: i32) -> T {
            usize::try_from(index).ok().and_then(|index| options.get(index).copied()).unwrap_or_default()
        }
        self.pages.clear();
        let (typed, result) = (form.get_player(), option(&RESULTS, form.get_result()));
        let chosen = self.chosen.as_ref().filter(|chosen| chosen.name == typed);
        let player = chosen.map_or(typed.trim(), |chosen| &chosen.id).to_owned();
        if player.is_empty() && matches!(result, ResultFilter::Won | ResultFilter::Lost) {
            return Err(Message::WhoseResult);
        }
        let (start_time, end_time) = dates::period(&form.get_since(), &form.get_until())?;
        let game = option(&GAMES, form.get_game()).into();
        self.filter = GameFilter { player, game, result: result.into(), start_time, end_time };
        Ok(())
    }
}

impl App {
    pub(super) fn open_archive(&mut self, chosen: Option<ui::Occupant>) {
        let form = self.window.global::<ui::ArchiveModel>();
        form.set_player(chosen.clone().unwrap_or_default().name);
        form.set_game(0);
        form.set_result(0);
        form.set_since("".into());
        form.set_until("".into());
        self.open(Page::Archive(Box::new(Search { chosen, ..Search::default() })));
        self.attempt(App::search_archive);
    }

    fn search(&mut self) -> Option<&mut Search> {
        if let Some(Page::Archive(search)) = self.pages.last_mut() { Some(search) } else { None }
    }

    pub(super) fn search_archive(&mut self) -> Result<(), Message> {
        let Some(Page::Archive(search)) = self.pages.last_mut() else { return Ok(()) };
        self.request = None;
        search.restart(&self.window.global())?;
        self.show_older_games();
        Ok(())
    }

    pub(super) fn show_older_games(&mut self) {
        let Some(search) = self.search() else { return };
        let (filter, previous) = (search.filter.clone(), search.pages.last().cloned());
        self.ask(
            |site| async move { Ok(site.client.list_games(&filter, previous.as_ref()).await?) },
            |app, page| {
                if let Some(search) = app.search() {
                    search.pages.push(page);
                }
            },
        );
    }

    pub(super) fn show_newer_games(&mut self) {
        if let Some(search) = self.search().filter(|search| search.pages.len() > 1) {
            search.pages.pop();
        }
    }

    pub(super) fn open_archived_game(&mut self, room: RoomId) {
        self.ask(|site| site.record(room), |app, reading| app.show_reading(reading, None));
    }

    pub(super) fn export_found_games(&mut self) {
        let Some(filter) = self.search().map(|search| search.filter.clone()) else { return };
        self.ask(
            |site| async move { Ok(Draft::of_search(site.client.export_games(&filter).await?)) },
            |app, draft| draft.into_iter().for_each(|draft| app.offer_to_save(draft)),
        );
    }
}

fn row(game: &GameSummary) -> ui::ArchivedGame {
    let settings = game.settings.unwrap_or_default();
    ui::ArchivedGame {
        room: game.room_id.as_str().into(),
        rules: rules::summary_view(settings),
        first: players::occupant(&game.seats, game.settings, Seat::First),
        second: players::occupant(&game.seats, game.settings, Seat::Second),
        clock: models::time_control(models::clock_parts(game.settings)),
        rated: settings.rated,
        result: players::result(game.outcome.as_ref(), &game.seats),
        moves: game.move_count,
        finished: dates::moment(game.finish_time),
    }
}
