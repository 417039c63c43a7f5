//! Sends what is done on the board and the move list to whichever of the editor, a record and the table is on show.

use slint::ComponentHandle;

use super::App;
use crate::board::Hand;
use crate::editor::{Editor, Tool};
use crate::{models, ui};

impl App {
    pub(super) fn press(&mut self, point: i32) {
        let tools = self.window.global::<ui::EditorModel>();
        let plain_tool = if tools.get_erasing() { Tool::Erase } else { Tool::Move };
        let tool = models::chosen_piece(&tools.get_brush()).map_or(plain_tool, Tool::Place);
        let taken = self.edit(|editor| {
            Editor::ORIENTATION.square(point).into_iter().for_each(|square| editor.press(square, tool))
        }) || self.step_replay(|replay| replay.press(point));
        if !taken {
            self.at_table(|table| table.press(point));
        }
    }

    pub(super) fn release(&mut self, point: i32, dragged: bool) {
        // The release of a click must not clear what its press had to say.
        let said = self.message.clone().filter(|_| !dragged);
        let taken = self.edit(|editor| editor.release(Editor::ORIENTATION.square(point), dragged))
            || self.step_replay(|replay| {
                replay.release(point, dragged).and_then(|flight| said.map_or(Ok(flight), Err))
            });
        if !taken {
            self.at_table(|table| table.release(point, dragged));
        }
    }

    pub(super) fn let_go(&mut self) {
        let taken = self.edit(|editor| editor.hand = Hand::default())
            || self.step_replay(|replay| replay.act(ui::GameAction::Cancel));
        if !taken {
            self.at_table(|table| table.hand = Hand::default());
        }
    }

    pub(super) fn act(&mut self, action: ui::GameAction) {
        if !self.step_replay(|replay| replay.act(action)) {
            self.at_table(|table| table.act(action));
        }
    }

    pub(super) fn show_ply(&mut self, ply: usize) {
        if !self.step_replay(|replay| replay.show_ply(ply)) {
            self.at_table(|table| table.show_ply(ply));
        }
    }
}
