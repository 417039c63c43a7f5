//! Asking before unsaved moves are lost, other people's games are cut off, or a game is forfeited.

use std::time::Duration;

use slint::ComponentHandle;

use super::{App, Page, Place};
use crate::files::Draft;
use crate::ui::{self, Answer, ConfirmKind};

/// A question, and the action that waits for its answer.
pub(super) struct Confirmation {
    pub(super) question: ConfirmKind,
    then: Box<dyn FnOnce(&mut App)>,
}

impl App {
    pub(super) fn confirm(&mut self, question: ConfirmKind, then: impl FnOnce(&mut App) + 'static) {
        self.open(Page::Confirm(Confirmation { question, then: Box::new(then) }));
    }

    /// Does something that may close the open record, at once if all its games are saved.
    pub(super) fn confirm_if_unsaved(&mut self, then: impl FnOnce(&mut App) + 'static) {
        if self.replay().is_some_and(|replay| replay.has_unsaved_games()) {
            self.confirm(ConfirmKind::Unsaved, then);
        } else {
            self.take_confirmation();
            then(self);
        }
    }

    /// Does something that stops the window's service, at once if nobody else is playing on it.
    pub(super) fn confirm_if_hosting(&mut self, then: fn(&mut App)) {
        if self.embedded.hosted_port().is_none() {
            return then(self);
        }
        let embedded = self.embedded.clone();
        self.request(async move { Ok(embedded.may_have_guests_playing().await) }, move |app, playing| {
            if playing {
                app.confirm(ConfirmKind::Hosting, then)
            } else {
                then(app)
            }
            Ok(())
        });
    }

    /// Cancelling is going back.
    pub(super) fn answer(&mut self, answer: Answer) {
        let Some(question) = self.question() else { return };
        match (answer, self.replay()) {
            (Answer::Save, Some(replay)) => {
                let draft = Draft::of_open_record(replay);
                return self.offer_to_save(draft);
            }
            (Answer::Discard, Some(replay)) if question == ConfirmKind::UnsavedGame => replay.revert_game(),
            (Answer::Discard, Some(replay)) => replay.revert_all(),
            _ => {}
        }
        if let Some(confirmation) = self.take_confirmation() {
            (confirmation.then)(self);
        }
    }

    pub(super) fn question(&self) -> Option<ConfirmKind> {
        self.pages.iter().find_map(|page| match page {
            Page::Confirm(confirmation) => Some(confirmation.question),
            _ => None,
        })
    }

    /// Whether a question was asked about moves that have since been saved.
    pub(super) fn is_answered_by_saving(&mut self) -> bool {
        match (self.question(), self.replay()) {
            (Some(ConfirmKind::Unsaved), Some(replay)) => !replay.has_unsaved_games(),
            (Some(ConfirmKind::UnsavedGame), Some(replay)) => !replay.is_game_unsaved(),
            _ => false,
        }
    }

    /// Closes the question and any page that was opened over it.
    pub(super) fn take_confirmation(&mut self) -> Option<Confirmation> {
        let index = self.pages.iter().position(|page| matches!(page, Page::Confirm(_)))?;
        match self.pages.drain(index..).next() {
            Some(Page::Confirm(confirmation)) => Some(confirmation),
            _ => None,
        }
    }

    /// The moves are asked about last, so that a later Cancel cannot come after they were discarded.
    pub(super) fn quit(&mut self) {
        let close = |app: &mut App| app.confirm_if_hosting(|app| app.confirm_if_unsaved(App::close_window));
        if matches!(&self.place, Place::Table(table) if table.is_forfeited_by_quitting()) {
            self.confirm(ConfirmKind::Forfeit, close);
        } else {
            close(self);
        }
    }

    fn close_window(&mut self) {
        let window = self.window.as_weak();
        // Hiding a window runs its callbacks, which must not find the app borrowed.
        slint::Timer::single_shot(Duration::ZERO, move || {
            // These fail only if the window or the event loop has gone already.
            let _ = window.upgrade().as_ref().map(ui::MainWindow::hide);
            let _ = slint::quit_event_loop();
        });
    }
}
