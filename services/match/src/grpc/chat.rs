//! Blanking the chat that a reader has hidden. The events stay, so that the log has no gap.

use xiangqi_proto as pb;

use crate::members::Caller;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub(super) Option<&'a Caller>);

impl Reader<'_> {
    pub(super) fn message(self, mut message: pb::ChatMessage) -> pb::ChatMessage {
        self.blank(&mut message);
        message
    }

    pub(super) fn event(self, mut event: pb::Event) -> pb::Event {
        if let Some(pb::event::Kind::ChatSent(message)) = &mut event.kind {
            self.blank(message);
        }
        event
    }

    pub(super) fn room(self, mut room: pb::Room) -> pb::Room {
        room.chat.iter_mut().for_each(|message| self.blank(message));
        room
    }

    fn blank(self, message: &mut pb::ChatMessage) {
        let (Some(reader), Some(sender)) = (self.0, &message.sender) else { return };
        if reader.hidden.iter().any(|hidden| *hidden.id.0 == *sender.id) {
            (message.text, message.hidden) = (String::new(), true);
        }
    }
}
