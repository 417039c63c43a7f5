//! Choosing an external engine.

use slint::ComponentHandle;
use xiangqi_bridge::{EngineChoice, EngineCommand};
use xiangqi_engine::Level;

use super::App;
use crate::message::Message;
use crate::saved::ExternalEngine;
use crate::ui;

impl App {
    fn engine_command(&self) -> Option<EngineCommand> {
        self.preferences.value.engine.as_ref()?.command.parse().ok()
    }

    /// The engine for hints, analysis and reviews.
    pub(super) fn engine_choice(&self) -> EngineChoice {
        self.engine_command().map_or(EngineChoice::BuiltIn(Level::STRONGEST), EngineChoice::External)
    }

    /// Takes the typed command once an engine has answered to it.
    pub(super) fn check_engine(&mut self) -> Result<(), Message> {
        let command = self.window.global::<ui::EngineModel>().get_command().trim().to_owned();
        let choice = EngineChoice::External(command.parse().map_err(|_| Message::BadEngineCommand)?);
        self.message = None;
        self.adviser.dismiss_engine();
        self.engine_check = Some(self.adviser.ask(
            &self.worker,
            choice,
            |thinker, _, _| Ok(thinker.name().to_owned()),
            |app, name| match name {
                Ok(name) => app.use_engine(Some(ExternalEngine { command, name })),
                Err(trouble) => (app.engine_check, app.message) = (None, Some(trouble)),
            },
        ));
        Ok(())
    }

    pub(super) fn browse_for_engine(&mut self) {
        self.browse(rfd::AsyncFileDialog::new().pick_file(), |app, path| {
            app.window.global::<ui::EngineModel>().set_command(path);
            app.check_engine()
        });
    }

    /// `None` goes back to the built-in engine.
    pub(super) fn use_engine(&mut self, engine: Option<ExternalEngine>) {
        (self.preferences.value.engine, self.engine_check, self.message) = (engine, None, None);
        self.adviser.dismiss_engine();
        self.reviewer.dismiss_engine();
        self.announce_engine();
        self.save();
    }

    /// Tells the window and the embedded service which engine is chosen.
    pub(super) fn announce_engine(&self) {
        let (shown, engine) =
            (self.window.global::<ui::EngineModel>(), self.preferences.value.engine.clone());
        let ExternalEngine { command, name } = engine.unwrap_or_default();
        shown.set_command(command.into());
        shown.set_name(name.into());
        self.embedded.offer_engine(self.engine_command());
    }
}
