//! What the app has to tell the player, as facts. `ui/words.slint` makes sentences of them.

use xiangqi_bridge::EngineError;
use xiangqi_client::{Error, ProfileError, RecordFileError, Refusal, ReplayError};
use xiangqi_proto::ErrorReason;
use xiangqi_records::{ErrorKind, ReadError};
use xiangqi_rules::{MoveError, SetupError};

use crate::{models, ui};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Message {
    /// A refusal, from the service or foreseen by the rules: its stable reason, facts and English sentence.
    Refused {
        reason: String,
        facts: Vec<(String, String)>,
        sentence: String,
    },
    Unreachable(String),
    BadAddress,
    NoNickname,
    BadPort,
    BadClock,
    PortTaken(u16),
    Files(String),
    Reviewing,
    OfferDeclined,
    TurnOf(ui::Colour),
    DiagramOnly,
    NoFileChosen,
    FileExists(String),
    CannotOpen(String),
    CannotSave(String),
    /// With the reader's own account of where and why.
    Unreadable(ErrorKind, String),
    BadEngineCommand,
    EngineWhileHosting,
    EngineGivesNoScores,
    /// With the engine's name, and whatever the key does not say already.
    Engine {
        key: &'static str,
        account: String,
    },
}

impl Message {
    fn refused<K: Into<String>>(
        reason: &str,
        facts: impl IntoIterator<Item = (K, String)>,
        sentence: String,
    ) -> Message {
        let facts = facts.into_iter().map(|(key, value)| (key.into(), value)).collect();
        Message::Refused { reason: reason.to_owned(), facts, sentence }
    }

    /// For an engine that has started, and so is known to be one.
    pub(crate) fn of_search(error: EngineError) -> Message {
        match error {
            EngineError::NotAnEngine { .. } => Message::EngineGivesNoScores,
            other => other.into(),
        }
    }

    pub(crate) fn view(&self) -> ui::Message {
        let (key, detail) = match self {
            Message::Refused { reason, facts, sentence } => return refusal_view(reason, facts, sentence),
            Message::Unreachable(address) => ("UNREACHABLE", address.clone()),
            Message::TurnOf(colour) => {
                return ui::Message { key: "TURN_OF".into(), colour: *colour, ..Default::default() };
            }
            Message::DiagramOnly => ("DIAGRAM_ONLY", String::new()),
            Message::NoFileChosen => ("NO_FILE_CHOSEN", String::new()),
            Message::FileExists(path) => ("FILE_EXISTS", path.clone()),
            Message::CannotOpen(cause) => ("CANNOT_OPEN", cause.clone()),
            Message::CannotSave(cause) => ("CANNOT_SAVE", cause.clone()),
            Message::Unreadable(kind, cause) => {
                let key = match kind {
                    ErrorKind::UnknownFormat => "RECORD_UNKNOWN",
                    ErrorKind::Unsupported => "RECORD_UNSUPPORTED",
                    ErrorKind::TooLarge => "RECORD_TOO_LARGE",
                    ErrorKind::BadMove => "RECORD_BAD_MOVE",
                    _ => "RECORD_DAMAGED",
                };
                (key, cause.clone())
            }
            Message::BadEngineCommand => ("BAD_ENGINE_COMMAND", String::new()),
            Message::EngineWhileHosting => ("ENGINE_WHILE_HOSTING", String::new()),
            Message::EngineGivesNoScores => ("ENGINE_GIVES_NO_SCORES", String::new()),
            Message::Engine { key, account } => (*key, account.clone()),
            Message::BadAddress => ("BAD_ADDRESS", String::new()),
            Message::NoNickname => ("NO_NICKNAME", String::new()),
            Message::BadPort => ("BAD_PORT", String::new()),
            Message::BadClock => ("BAD_CLOCK", String::new()),
            Message::PortTaken(port) => ("PORT_TAKEN", port.to_string()),
            Message::Files(cause) => ("FILES", cause.clone()),
            Message::Reviewing => ("REVIEWING", String::new()),
            Message::OfferDeclined => ("OFFER_DECLINED", String::new()),
        };
        ui::Message { key: key.into(), detail: detail.into(), ..Default::default() }
    }
}

fn refusal_view(reason: &str, facts: &[(String, String)], sentence: &str) -> ui::Message {
    let fact = |keys: &[&str]| {
        facts.iter().find(|(key, _)| keys.contains(&key.as_str())).map(|(_, value)| value.as_str())
    };
    let role = |keys| models::role_named(fact(keys).unwrap_or_default());
    ui::Message {
        key: fact(&["defect"]).unwrap_or(reason).into(),
        detail: fact(&["limit", "seconds"]).unwrap_or(sentence).into(),
        colour: match fact(&["side"]) {
            Some("red") => ui::Colour::Red,
            Some("black") => ui::Colour::Black,
            Some("white") => ui::Colour::White,
            _ => ui::Colour::None,
        },
        piece: role(&["piece"]),
        square: fact(&["square"]).unwrap_or_default().into(),
        other_piece: role(&["blocker", "attacker"]),
        other_square: fact(&["blocker_square", "attacker_square", "point"]).unwrap_or_default().into(),
    }
}

impl From<ErrorReason> for Message {
    fn from(reason: ErrorReason) -> Message {
        Message::Refused { reason: reason.name().to_owned(), facts: Vec::new(), sentence: String::new() }
    }
}

impl From<Refusal> for Message {
    fn from(refusal: Refusal) -> Message {
        Message::refused(refusal.reason.name(), refusal.metadata, refusal.message)
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Message {
        match error {
            Error::Refused(refusal) => refusal.into(),
            Error::Unreachable { servers, .. } => Message::Unreachable(servers.to_string()),
        }
    }
}

impl From<MoveError> for Message {
    fn from(error: MoveError) -> Message {
        Message::refused(error.rule().name(), error.facts(), error.to_string())
    }
}

impl From<SetupError> for Message {
    fn from(error: SetupError) -> Message {
        Message::refused(error.defect().name(), error.facts(), error.to_string())
    }
}

impl From<ReplayError> for Message {
    fn from(error: ReplayError) -> Message {
        match error {
            ReplayError::Start(error) => error.into(),
            ReplayError::Move(error) => error.into(),
        }
    }
}

impl From<EngineError> for Message {
    fn from(error: EngineError) -> Message {
        let (key, engine, cause) = match error {
            EngineError::CannotStart { engine, cause } => ("ENGINE_CANNOT_START", engine, cause),
            EngineError::NotAnEngine { engine, cause } => ("NOT_AN_ENGINE", engine, cause),
            EngineError::Crashed { engine, cause } => ("ENGINE_CRASHED", engine, cause),
            EngineError::Hung { engine, unanswered } => {
                ("ENGINE_HUNG", engine, format!("it was sent `{unanswered}`"))
            }
            EngineError::IllegalMove { engine, played, fen } => {
                ("ENGINE_ILLEGAL_MOVE", engine, format!("it played `{played}` in {fen}"))
            }
            EngineError::NoMove { engine, fen } => {
                ("ENGINE_ILLEGAL_MOVE", engine, format!("it gave up in {fen}"))
            }
        };
        Message::Engine { key, account: format!("{engine}: {cause}") }
    }
}

impl From<ProfileError> for Message {
    fn from(error: ProfileError) -> Message {
        Message::Files(error.to_string())
    }
}

impl From<ReadError> for Message {
    fn from(error: ReadError) -> Message {
        Message::Unreadable(error.kind(), error.to_string())
    }
}

impl From<RecordFileError> for Message {
    fn from(error: RecordFileError) -> Message {
        match &error {
            RecordFileError::Read { source, .. } => Message::Unreadable(source.kind(), error.to_string()),
            RecordFileError::Io { .. } => Message::CannotOpen(error.to_string()),
        }
    }
}
