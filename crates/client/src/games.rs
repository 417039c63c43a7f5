//! Between the API's names for games and sides, and the rules' own.

use xiangqi_proto::{Game, GomokuRules, RoomSettings, Side};
use xiangqi_rules::{Colour, GameKind, Seat, gomoku};

/// The game that a room with these settings plays.
pub fn kind_of(settings: RoomSettings) -> GameKind {
    match settings.game() {
        Game::Unspecified | Game::Xiangqi => GameKind::Xiangqi,
        Game::Gomoku => {
            let GomokuRules { size, exact_five } = settings.gomoku.unwrap_or_default();
            let size = size.try_into().ok().and_then(gomoku::Size::new).unwrap_or_default();
            GameKind::Gomoku(gomoku::Rules { size, exact_five })
        }
    }
}

/// The settings of a public, untimed room for this game.
pub fn settings_of(kind: GameKind) -> RoomSettings {
    let (game, gomoku) = match kind {
        GameKind::Xiangqi => (Game::Xiangqi, None),
        GameKind::Gomoku(gomoku::Rules { size, exact_five }) => {
            (Game::Gomoku, Some(GomokuRules { size: size.get().into(), exact_five }))
        }
    };
    RoomSettings { game: game.into(), gomoku, ..RoomSettings::default() }
}

/// The side that `seat` plays in this game.
pub fn side_of(kind: GameKind, seat: Seat) -> Side {
    match kind.colour(seat) {
        Colour::Red => Side::Red,
        Colour::Black => Side::Black,
        Colour::White => Side::White,
    }
}
