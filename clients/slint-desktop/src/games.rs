//! The boards and the positions that a game can start from.

use xiangqi_proto::ErrorReason;
use xiangqi_rules::gomoku::Size;
use xiangqi_rules::xiangqi::Setup;
use xiangqi_rules::{Game, GameKind};

use crate::message::Message;

pub(crate) fn size(lines: i32) -> Size {
    u8::try_from(lines).ok().and_then(Size::new).unwrap_or_default()
}

/// A start position as a request names it (`None` is the standard one), or why a room would refuse it.
pub(crate) fn start_position(kind: GameKind, fen: &str) -> Result<Option<String>, Message> {
    let fen = match kind {
        GameKind::Xiangqi => {
            let mut setup: Setup = fen.parse()?;
            // A game begins here, whatever led to it.
            (setup.quiet_plies, setup.move_number) = (0, 1);
            setup.to_string()
        }
        GameKind::Gomoku(_) => fen.to_owned(),
    };
    let game = Game::new(kind, Some(&fen))?;
    match game.outcome() {
        Some(_) => Err(ErrorReason::PositionDecided.into()),
        None => Ok((game.fen() != Game::new(kind, None)?.fen()).then(|| game.fen())),
    }
}
