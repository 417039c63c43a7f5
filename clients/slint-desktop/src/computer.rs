//! The computer as an opponent.

use serde::{Deserialize, Serialize};
use xiangqi_engine::Level;
use xiangqi_proto as proto;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Computer {
    Level(Level),
    /// The engine that the room's service was given.
    External,
}

impl Computer {
    /// `None` in a room for people.
    pub(crate) fn of_room(settings: Option<proto::RoomSettings>) -> Option<Computer> {
        let computer = settings?.computer?;
        Some(if computer.external { Computer::External } else { Computer::numbered(computer.level) })
    }

    /// The window counts levels from 1, and has 0 for an external engine.
    pub(crate) fn numbered(number: i32) -> Computer {
        u8::try_from(number).ok().and_then(Level::new).map_or(Computer::External, Computer::Level)
    }

    pub(crate) fn number(self) -> i32 {
        match self {
            Computer::Level(level) => level.number().into(),
            Computer::External => 0,
        }
    }
}

impl From<Computer> for proto::Computer {
    fn from(computer: Computer) -> proto::Computer {
        match computer {
            Computer::Level(level) => proto::Computer { level: level.number().into(), external: false },
            Computer::External => proto::Computer { level: Level::STRONGEST.number().into(), external: true },
        }
    }
}
