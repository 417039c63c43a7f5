//! What has been said at a table, less those whom the player will not hear.

use std::collections::HashSet;

use xiangqi_client::PlayerId;
use xiangqi_proto::{ChatMessage, Player};

use crate::{players, ui};

const LINES_KEPT: usize = 200;

pub(crate) struct Chat {
    lines: Vec<ui::ChatLine>,
    /// The service holds back what they say from now on. What has already come is held back here.
    hidden: HashSet<PlayerId>,
}

impl Chat {
    pub(super) fn new(said: &[ChatMessage], hidden: &[Player]) -> Chat {
        let mut chat = Chat { lines: Vec::new(), hidden: hidden.iter().map(PlayerId::from).collect() };
        said.iter().for_each(|message| chat.hear(message, false));
        chat
    }

    pub(super) fn hear(&mut self, message: &ChatMessage, spectator: bool) {
        if message.hidden {
            // That may have been chosen on another device.
            return self.hidden.extend(message.sender.as_ref().map(PlayerId::from));
        }
        let sender = ui::Occupant { rating: "".into(), ..players::view(message.sender.as_ref()) };
        self.lines.push(ui::ChatLine { sender, text: message.text.as_str().into(), spectator });
        self.lines.drain(..self.lines.len().saturating_sub(LINES_KEPT));
    }

    pub(crate) fn hide(&mut self, player: PlayerId, hidden: bool) {
        if hidden {
            self.hidden.insert(player);
        } else {
            self.hidden.remove(&player);
        }
    }

    pub(super) fn hides(&self, player: &ui::Occupant) -> bool {
        self.hidden.contains(&player.id.to_string().into())
    }

    pub(super) fn shown(&self) -> impl Iterator<Item = ui::ChatLine> {
        self.lines.iter().filter(|line| !self.hides(&line.sender)).cloned()
    }
}
