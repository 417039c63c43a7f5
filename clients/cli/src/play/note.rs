//! What the board has to say.

use xiangqi_client::PlayerId;
use xiangqi_proto::ChatMessage;

/// Something to tell the player.
pub(super) enum Note {
    /// The board changed, and this says how.
    Board(String),
    News(String),
    Hint(String),
    Chat(PlayerId, String),
    Trouble(String),
}

impl Note {
    pub(super) fn text(&self) -> &str {
        let (Note::Board(text)
        | Note::News(text)
        | Note::Hint(text)
        | Note::Chat(_, text)
        | Note::Trouble(text)) = self;
        text
    }

    /// Nothing if the sender is hidden.
    pub(super) fn chat(message: &ChatMessage, line: fn(&ChatMessage) -> Option<String>) -> Option<Note> {
        Some(Note::Chat(message.sender.as_ref()?.into(), line(message)?))
    }
}
