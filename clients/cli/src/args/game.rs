//! The flags that choose the game.

use clap::Args;
use xiangqi_rules::{GameKind, gomoku};

use super::values::GameName;
use crate::failure::{Failure, Result};

#[derive(Clone, Copy, Debug, Default, Args)]
pub(crate) struct GameChoice {
    /// The game to play [default: xiangqi, unless another flag or the position is gomoku's]
    #[arg(long)]
    game: Option<GameName>,
    /// For gomoku: how many lines each way, from 9 to 20 [default: 19, or the position's]
    #[arg(long, value_name = "N")]
    size: Option<gomoku::Size>,
    /// For gomoku: a line of six or more does not win
    #[arg(long)]
    exact_five: bool,
}

impl GameChoice {
    /// What the flags leave open is told from the start position, if there is one.
    pub(crate) fn kind(self, fen: Option<&str>) -> GameKind {
        let drawn = fen.and_then(|fen| gomoku::Position::from_fen(fen, self.exact_five).ok());
        let size = self.size.or(drawn.map(|position| position.size()));
        // So that a slip in a gomoku position is explained as one.
        let has_stones = fen.is_some_and(gomoku::Position::resembles_fen);
        match self.game {
            Some(GameName::Xiangqi) => GameKind::Xiangqi,
            None if size.is_none() && !self.exact_five && !has_stones => GameKind::Xiangqi,
            Some(GameName::Gomoku) | None => GameKind::Gomoku(gomoku::Rules {
                size: size.unwrap_or_default(),
                exact_five: self.exact_five,
            }),
        }
    }

    pub(super) fn is_given(self) -> bool {
        self.game.is_some() || self.size.is_some() || self.exact_five
    }

    /// clap cannot make one flag conflict with just one value of another.
    pub(super) fn check(self) -> Result {
        if matches!(self.game, Some(GameName::Xiangqi)) && (self.size.is_some() || self.exact_five) {
            return Err(Failure::Usage("--size and --exact-five are for --game gomoku.".to_owned()));
        }
        Ok(())
    }
}
