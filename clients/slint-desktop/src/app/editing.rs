//! Opening the position editor, and keeping its diagram for the next visit.

use slint::ComponentHandle;
use xiangqi_rules::xiangqi::Setup;

use super::{App, Page, Place};
use crate::board::{self, Diagram};
use crate::editor::Editor;
use crate::ui;

impl App {
    /// It starts from the position on show, or else from the last diagram that was edited.
    pub(super) fn open_editor(&mut self) {
        let shown = match (self.pages.last(), &self.place) {
            (Some(Page::Replay(replay)), _) => Some(replay.diagram()),
            (_, Place::Table(table)) if !self.is_setting_up() => board::diagram(&table.shown_game()),
            _ => self.start_fen.as_ref().and_then(|fen| fen.parse().ok()).map(Diagram::Xiangqi),
        };
        let kept: Option<Setup> = self.memory.value.diagram.as_ref().and_then(|fen| fen.parse().ok());
        let setup = match shown {
            Some(Diagram::Xiangqi(setup)) => setup,
            _ => kept.clone().unwrap_or_else(Setup::start),
        };
        let tools = self.window.global::<ui::EditorModel>();
        tools.set_brush(ui::Piece::default());
        tools.set_erasing(false);
        let kept = kept.map(|kept| Box::new(Editor::new(kept).setup().clone()));
        self.open(Page::Editor(Box::new(Editor::new(setup)), kept));
    }

    /// False if the editor is not on show.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Editor)) -> bool {
        let Some(Page::Editor(editor, _)) = self.pages.last_mut() else { return false };
        let before = editor.setup().clone();
        change(editor);
        if *editor.setup() != before {
            self.memory.value.diagram = Some(editor.setup().to_string());
        }
        true
    }

    pub(super) fn restore_diagram(&mut self) {
        if let Some(Page::Editor(_, Some(kept))) = self.pages.last() {
            let restored = Editor::new(Setup::clone(kept));
            self.edit(|editor| *editor = restored);
        }
    }
}
