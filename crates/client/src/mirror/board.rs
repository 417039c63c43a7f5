//! The room's board, for drawing it and for thinking about it.

use xiangqi_rules::{Game, GameKind, MoveError, Seat, SetupError};

use super::Mirror;
use crate::games;

/// The service sent a game that this program's rules cannot follow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// Its start position cannot be read.
    #[error(transparent)]
    Start(#[from] SetupError),
    /// One of its moves cannot be applied.
    #[error(transparent)]
    Move(#[from] MoveError),
}

impl Mirror {
    /// The game that the room plays.
    pub fn kind(&self) -> GameKind {
        games::kind_of(self.room.settings.unwrap_or_default())
    }

    /// The room's moves, replayed. The service has judged them already, so they are not judged again.
    pub fn game(&self) -> Result<Game, ReplayError> {
        let mut game = Game::restore(self.kind(), &self.room.start_fen)?;
        for text in &self.room.moves {
            game.record(text.parse()?)?;
        }
        Ok(game)
    }

    /// The seat to draw at the bottom: my own, or the first if I play both or neither.
    pub fn bottom_seat(&self) -> Seat {
        let second = games::side_of(self.kind(), Seat::Second);
        if self.my_sides().eq([second]) { Seat::Second } else { Seat::First }
    }

    /// Whether an engine may advise: never in a live game between two people online, even for a spectator.
    pub fn allows_hints(&self) -> bool {
        self.is_finished()
            || self.room.settings.is_some_and(|settings| settings.local || settings.computer.is_some())
    }
}
