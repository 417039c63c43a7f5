//! A diagram of either game.

use std::fmt;

use xiangqi_rules::xiangqi::Setup;
use xiangqi_rules::{Game, GameKind, Seat, SetupError, gomoku};

/// What stands on the board, and who is to move. It displays as a FEN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// Any diagram, even an empty board.
    Xiangqi(Setup),
    /// The stones, with the rules that they are played under.
    Gomoku(gomoku::Position),
}

impl Start {
    /// The game that is played from it.
    pub fn kind(&self) -> GameKind {
        match self {
            Start::Xiangqi(_) => GameKind::Xiangqi,
            Start::Gomoku(position) => GameKind::Gomoku(position.rules()),
        }
    }

    /// Who is to move.
    pub fn turn(&self) -> Seat {
        match self {
            Start::Xiangqi(setup) => setup.turn.into(),
            Start::Gomoku(position) => position.turn(),
        }
    }

    /// The diagram, if the game is xiangqi.
    pub fn as_xiangqi(&self) -> Option<&Setup> {
        if let Start::Xiangqi(setup) = self { Some(setup) } else { None }
    }

    /// The position, if the game is gomoku.
    pub fn as_gomoku(&self) -> Option<&gomoku::Position> {
        if let Start::Gomoku(position) = self { Some(position) } else { None }
    }

    pub(crate) fn of_game(game: &Game) -> Start {
        match (game.as_xiangqi(), game.as_gomoku()) {
            (Some(game), _) => game.start().to_setup().into(),
            (_, Some(game)) => game.start().clone().into(),
            (None, None) => unreachable!("a game is of one kind or the other"),
        }
    }

    pub(crate) fn game(&self) -> Result<Game, SetupError> {
        match self {
            Start::Xiangqi(setup) => Game::restore(GameKind::Xiangqi, &setup.to_string()),
            Start::Gomoku(position) => Ok(gomoku::Game::new(position.clone()).into()),
        }
    }
}

impl From<Setup> for Start {
    fn from(setup: Setup) -> Start {
        Start::Xiangqi(setup)
    }
}

impl From<gomoku::Position> for Start {
    fn from(position: gomoku::Position) -> Start {
        Start::Gomoku(position)
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Start::Xiangqi(setup) => setup.fmt(f),
            Start::Gomoku(position) => f.write_str(&position.fen()),
        }
    }
}
