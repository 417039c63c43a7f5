//! The save screen.

use std::mem::discriminant;
use std::path::{Path, PathBuf};

use slint::{ComponentHandle, ModelRc, SharedString, VecModel};
use xiangqi_records::Format;

use super::records::blocking;
use super::{App, Page};
use crate::files::{self, Consent, Draft, Outcome};
use crate::message::Message;
use crate::ui;

impl App {
    pub(super) fn browse_to_save(&mut self) {
        let typed = files::typed_path(&self.window.global::<ui::SaveModel>().get_path()).unwrap_or_default();
        let dialog = rfd::AsyncFileDialog::new()
            .set_directory(typed.parent().unwrap_or(Path::new("")))
            .set_file_name(typed.file_name().unwrap_or_default().to_string_lossy());
        self.browse(dialog.save_file(), |app, path| {
            app.window.global::<ui::SaveModel>().set_path(path);
            // The dialog has asked about replacing a file.
            app.save_draft(Consent::Replace)
        });
    }

    pub(super) fn begin_saving(&mut self) {
        match self.pages.last() {
            Some(Page::Replay(replay)) => self.offer_to_save(Draft::of_open_record(replay)),
            None => self.with_table_record(|app, replay| app.offer_to_save(Draft::of_table(&replay))),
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
        self.save_draft(match &self.message {
            Some(Message::FileExists(asked)) if *asked == path.display().to_string() => Consent::Replace,
            Some(Message::WouldLose(asked)) if *asked == path.display().to_string() => Consent::Lose,
            _ => Consent::None,
        })
    }

    fn save_draft(&mut self, consent: Consent) -> Result<(), Message> {
        let Some(Page::Save(draft)) = self.pages.last() else { return Ok(()) };
        let path: PathBuf = files::typed_path(&self.window.global::<ui::SaveModel>().get_path())?;
        let format = files::format_for(&path, self.chosen_format(), draft.kind());
        let (draft, target) = (Draft::clone(draft), path.clone());
        self.show_saved(None, &[]);
        self.request(blocking(move || draft.save(&target, format, consent)), move |app, outcome| {
            app.finish_saving(&path, outcome)
        });
        Ok(())
    }

    fn finish_saving(&mut self, path: &Path, outcome: Outcome) -> Result<(), Message> {
        let (warnings, games) = match outcome {
            Outcome::Saved { warnings, games } => (warnings, games),
            Outcome::WouldLose(lost) => {
                self.show_saved(None, &lost);
                return Err(Message::WouldLose(path.display().to_string()));
            }
        };
        if let Some(replay) = self.replay() {
            replay.mark_saved(games);
        }
        self.show_saved(Some(path), &warnings);
        // Warnings stay on show until the player goes on.
        if warnings.is_empty() && self.is_answered_by_saving() {
            self.answer(ui::Answer::Proceed);
        }
        Ok(())
    }

    fn show_saved(&self, path: Option<&Path>, warnings: &[String]) {
        let form = self.window.global::<ui::SaveModel>();
        form.set_saved_as(path.map(Path::to_string_lossy).unwrap_or_default().as_ref().into());
        form.set_warnings(ModelRc::new(VecModel::from_iter(warnings.iter().map(SharedString::from))));
    }
}
