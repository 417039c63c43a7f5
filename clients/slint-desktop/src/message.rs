//! What the app has to tell the player, as facts. `ui/words.slint` makes sentences of them.

use xiangqi_client::{Error, ProfileError, Refusal};
use xiangqi_proto::ErrorReason;
use xiangqi_rules::xiangqi::{Role, Side};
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
    TurnOf(Side),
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

    pub(crate) fn view(&self) -> ui::Message {
        let (key, detail) = match self {
            Message::Refused { reason, facts, sentence } => return refusal_view(reason, facts, sentence),
            Message::Unreachable(address) => ("UNREACHABLE", address.clone()),
            Message::TurnOf(side) => {
                return ui::Message {
                    key: "TURN_OF".into(),
                    colour: models::colour(*side),
                    ..Default::default()
                };
            }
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
    let role = |keys| {
        Role::ALL
            .into_iter()
            .find(|role| Some(role.name()) == fact(keys))
            .map_or(ui::Role::None, models::role)
    };
    ui::Message {
        key: fact(&["defect"]).unwrap_or(reason).into(),
        detail: fact(&["limit", "seconds"]).unwrap_or(sentence).into(),
        colour: match fact(&["side"]) {
            Some("red") => ui::Colour::Red,
            Some("black") => ui::Colour::Black,
            _ => ui::Colour::None,
        },
        piece: role(&["piece"]),
        square: fact(&["square"]).unwrap_or_default().into(),
        other_piece: role(&["blocker", "attacker"]),
        other_square: fact(&["blocker_square", "attacker_square"]).unwrap_or_default().into(),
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

impl From<ProfileError> for Message {
    fn from(error: ProfileError) -> Message {
        Message::Files(error.to_string())
    }
}
