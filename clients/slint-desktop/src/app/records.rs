//! Opening records, and saving them.

use std::mem::discriminant;
use std::path::{Path, PathBuf};

use slint::{ComponentHandle, ModelRc, SharedString, VecModel};
use tokio::task::spawn_blocking;
use xiangqi_client::read_record_file;
use xiangqi_records::{Format, Reading};

use super::{App, Page, Place};
use crate::files::{self, Draft};
use crate::message::Message;
use crate::replay::{Replay, Stepped};
use crate::ui;

/// How many games are read between two reports of progress.
const PROGRESS_STEP: usize = 200;

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Message> + Send + 'static,
) -> Result<T, Message> {
    spawn_blocking(work).await.unwrap_or_else(|error| Err(Message::Files(error.to_string())))
}

impl App {
    pub(super) fn replay(&mut self) -> Option<&mut Replay> {
        self.pages.iter_mut().find_map(|page| match page {
            Page::Replay(replay) => Some(&mut **replay),
            _ => None,
        })
    }

    /// False if no record is on show, and so the board and the move list are not its own.
    pub(super) fn step_replay(&mut self, step: impl FnOnce(&mut Replay) -> Stepped) -> bool {
        let Some(Page::Replay(replay)) = self.pages.last_mut() else { return false };
        let stepped = step(replay);
        if let Ok(Some(flight)) = stepped {
            flight.start(&self.window.global(), replay.orientation);
        }
        self.message = stepped.err();
        true
    }

    /// True if tried moves would be lost, in which case the replay comes to the front and says so.
    pub(super) fn must_ask_to_save(&mut self) -> bool {
        let Some(replay) = self.replay().filter(|replay| replay.unsaved) else { return false };
        replay.asking = true;
        while !matches!(self.pages.last(), Some(Page::Replay(_)) | None) {
            self.pages.pop();
        }
        true
    }

    pub(super) fn discard_tried_moves(&mut self) {
        self.pages.retain(|page| !matches!(page, Page::Replay(_)));
    }

    pub(super) fn pick_game(&mut self, game: usize) {
        self.pages.retain(|page| !matches!(page, Page::Collection));
        if let Some(replay) = self.replay() {
            replay.pick(game);
        }
    }

    pub(super) fn show_reading(&mut self, reading: Reading) {
        let replay = Replay::new(reading);
        let is_collection = replay.records().len() > 1;
        replay.show_games(&self.window.global());
        self.pages.retain(|page| !matches!(page, Page::Open));
        self.open(Page::Replay(Box::new(replay)));
        if is_collection {
            self.open(Page::Collection);
        }
    }

    fn read(&mut self, work: impl Future<Output = Result<Reading, Message>> + Send + 'static) {
        self.window.global::<ui::OpenModel>().set_games_read(0);
        self.request(work, |app, reading| {
            app.show_reading(reading);
            Ok(())
        });
    }

    pub(super) fn open_typed_file(&mut self) -> Result<(), Message> {
        let path = files::typed_path(&self.window.global::<ui::OpenModel>().get_path())?;
        let (window, mut reported) = (self.window.as_weak(), 0);
        self.read(blocking(move || {
            Ok(read_record_file(&path, |progress| {
                if progress.games >= reported + PROGRESS_STEP {
                    reported = progress.games;
                    let games = crate::models::int(reported);
                    let _ = window.upgrade_in_event_loop(move |window| {
                        window.global::<ui::OpenModel>().set_games_read(games)
                    });
                }
            })?)
        }));
        Ok(())
    }

    pub(super) fn open_pasted(&mut self, text: String) {
        self.read(blocking(move || Ok(xiangqi_records::read(text.as_bytes())?)));
    }

    pub(super) fn browse_to_open(&mut self) {
        self.browse(rfd::AsyncFileDialog::new().pick_file(), |app, path| {
            app.window.global::<ui::OpenModel>().set_path(path);
            app.open_typed_file()
        });
    }

    pub(super) fn browse_to_save(&mut self) {
        let typed = files::typed_path(&self.window.global::<ui::SaveModel>().get_path()).unwrap_or_default();
        let dialog = rfd::AsyncFileDialog::new()
            .set_directory(typed.parent().unwrap_or(Path::new("")))
            .set_file_name(typed.file_name().unwrap_or_default().to_string_lossy());
        self.browse(dialog.save_file(), |app, path| {
            app.window.global::<ui::SaveModel>().set_path(path);
            // The dialog has asked about replacing a file.
            app.save_draft(true)
        });
    }

    pub(super) fn browse(
        &mut self,
        dialog: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
        then: fn(&mut App, SharedString) -> Result<(), Message>,
    ) {
        // A system without a dialog answers as if it had been cancelled.
        let chosen = async { dialog.await.ok_or(Message::NoFileChosen) };
        self.request(chosen, move |app, file| then(app, file.path().to_string_lossy().as_ref().into()));
    }

    /// Gets the table's game from its service, at the move on show.
    fn with_table_record(&mut self, then: fn(&mut App, Replay)) {
        let Place::Table(table) = &self.place else { return };
        let export = table.site.clone().record(table.mirror().id());
        let (ply, orientation) = (table.shown_ply(), table.orientation());
        self.request(export, move |app, reading| {
            let mut replay = Replay::new(reading);
            replay.orientation = orientation;
            replay.show_ply(ply)?;
            then(app, replay);
            Ok(())
        });
    }

    pub(super) fn review_game(&mut self) {
        self.with_table_record(|app, replay| {
            replay.show_games(&app.window.global());
            app.open(Page::Replay(Box::new(replay)));
            if matches!(&app.place, Place::Table(table) if table.mirror().is_finished()) {
                app.attempt(App::toggle_review);
            }
        });
    }

    pub(super) fn begin_saving(&mut self) {
        match self.pages.last() {
            Some(Page::Replay(replay)) => self.offer_to_save(Draft::of(replay)),
            None => self.with_table_record(|app, replay| app.offer_to_save(Draft::of(&replay))),
            Some(_) => {}
        }
    }

    pub(super) fn offer_to_save(&mut self, draft: Draft) {
        let (form, game) = (self.window.global::<ui::SaveModel>(), crate::models::rules(draft.kind()).game);
        // Each game has a list of its own.
        let format = if form.get_game() == game && draft.found().is_empty() { form.get_format() } else { 0 };
        form.set_found(crate::models::int(draft.found().len()));
        form.set_mixed(draft.found().iter().any(|record| crate::models::rules(record.kind()).game != game));
        form.set_game(game);
        self.open(Page::Save(Box::new(draft)));
        self.choose_format(format);
    }

    fn chosen_format(&self) -> Format {
        let index = usize::try_from(self.window.global::<ui::SaveModel>().get_format()).unwrap_or_default();
        let Some(Page::Save(draft)) = self.pages.last() else { return Format::Json };
        files::formats(draft.kind(), self.script().notation).get(index).copied().unwrap_or(Format::Json)
    }

    pub(super) fn choose_format(&mut self, index: i32) {
        let form = self.window.global::<ui::SaveModel>();
        form.set_format(index);
        let Some(Page::Save(draft)) = self.pages.last() else { return };
        let name = if draft.found().is_empty() {
            format!("{}-game", draft.kind().name())
        } else {
            "games".to_owned()
        };
        let suggested = || std::env::home_dir().unwrap_or_default().join(name);
        let path = files::typed_path(&form.get_path()).unwrap_or_else(|_| suggested());
        form.set_path(
            path.with_extension(self.chosen_format().extension()).to_string_lossy().as_ref().into(),
        );
        self.show_saved(None, &[]);
        self.message = None;
    }

    /// Chooses the format that the typed name asks for, if the screen offers it.
    pub(super) fn follow_extension(&mut self) {
        let form = self.window.global::<ui::SaveModel>();
        let (Some(Page::Save(draft)), Ok(path)) = (self.pages.last(), files::typed_path(&form.get_path()))
        else {
            return;
        };
        let wanted = discriminant(&files::format_for(&path, self.chosen_format(), draft.kind()));
        let formats = files::formats(draft.kind(), self.script().notation);
        let offered =
            if draft.found().is_empty() { formats.len() } else { 2 - usize::from(form.get_mixed()) };
        if let Some(index) = formats[..offered].iter().position(|format| discriminant(format) == wanted) {
            form.set_format(crate::models::int(index));
        }
    }

    /// Saving twice in a row to a file that exists replaces it.
    pub(super) fn save_typed_file(&mut self) -> Result<(), Message> {
        let path = files::typed_path(&self.window.global::<ui::SaveModel>().get_path())?;
        self.save_draft(self.message == Some(Message::FileExists(path.display().to_string())))
    }

    fn save_draft(&mut self, replace: bool) -> Result<(), Message> {
        let Some(Page::Save(draft)) = self.pages.last() else { return Ok(()) };
        let path: PathBuf = files::typed_path(&self.window.global::<ui::SaveModel>().get_path())?;
        let format = files::format_for(&path, self.chosen_format(), draft.kind());
        let (draft, target) = (Draft::clone(draft), path.clone());
        self.show_saved(None, &[]);
        self.request(blocking(move || draft.save(&target, format, replace)), move |app, warnings| {
            if let Some(replay) = app.replay() {
                replay.unsaved &= !format.holds_moves();
            }
            app.show_saved(Some(&path), &warnings);
            Ok(())
        });
        Ok(())
    }

    fn show_saved(&self, path: Option<&Path>, warnings: &[String]) {
        let form = self.window.global::<ui::SaveModel>();
        form.set_saved_as(path.map(Path::to_string_lossy).unwrap_or_default().as_ref().into());
        form.set_warnings(ModelRc::new(VecModel::from_iter(warnings.iter().map(SharedString::from))));
    }
}
