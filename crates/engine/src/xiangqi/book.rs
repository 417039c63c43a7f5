//! The first moves of the standard openings, so that games begin as they do between people.

use std::collections::HashMap;
use std::sync::LazyLock;

use xiangqi_rules::xiangqi::{Move, Position, Square};

/// Each is also played mirrored. A move is chosen as often as it is listed.
const LINES: &[&str] = &[
    // 中炮对屏风马, the central cannon against screen horses.
    "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7",
    "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 g3g4 c6c5 b0a2 a6a5",
    "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h6 b9c7 c3c4 h7i7",
    "h2e2 h9g7 h0g2 i9h9 c3c4 g6g5 b0c2 b9c7 i0h0 b7b3",
    // 反宫马, sandwiched horses.
    "h2e2 b9c7 h0g2 h7f7 i0h0 h9g7 g3g4 c6c5 b0a2 g9e7",
    // 顺炮, cannons in the same direction.
    "h2e2 h7e7 h0g2 h9g7 i0h0 i9i8 b0c2 i8d8 g3g4 b9c7",
    "h2e2 h7e7 h0g2 h9g7 i0i1 i9h9 i1d1 h9h5 b0c2 b9c7",
    // 半途列炮, deferred opposite cannons.
    "h2e2 h9g7 h0g2 i9h9 i0h0 h7h3 g3g4 b7e7",
    // 三步虎, the three-step tiger.
    "h2e2 h9g7 h0g2 i9h9 c3c4 h7i7 b0c2 g6g5",
    // 仙人指路, the pawn opening.
    "c3c4 b7c7 h2e2 c9e7 h0g2 i9i8",
    "c3c4 b7c7 h2e2 h7e7 h0g2 h9g7",
    "c3c4 g6g5 h2g2 b7e7 b0c2 b9c7",
    "c3c4 g6g5 b0c2 h9g7 a0a1 c9e7",
    "c3c4 h9g7 g3g4 h7i7 h0g2 i9h9",
    // 飞相, the elephant opening.
    "g0e2 h7d7 h0g2 h9g7 i0h0 g6g5",
    "g0e2 h7e7 b0c2 h9g7 h0g2 i9h9",
    "g0e2 b7d7 b0a2 b9c7 a0b0 a9b9",
    "g0e2 g6g5 c3c4 h9g7 b0c2 c9e7",
    // 起马, the horse opening.
    "h0g2 g6g5 c3c4 h9g7 b0c2 i9i8",
    "h0g2 c6c5 g3g4 b9c7 b2e2 a9b9",
    // 过宫炮, the cross-palace cannon.
    "h2d2 h9g7 h0g2 i9h9 g3g4 h7i7",
    "h2d2 h7e7 h0g2 h9g7 i0h0 i9i8",
    // 仕角炮, the palcorner cannon.
    "h2f2 h7e7 h0g2 h9g7 b0c2 i9h9",
];

static BOOK: LazyLock<HashMap<u64, Vec<Move>>> = LazyLock::new(|| {
    let mut book: HashMap<u64, Vec<Move>> = HashMap::new();
    for line in lines() {
        let mut position = Position::start();
        for played in line {
            book.entry(position.hash()).or_default().push(played);
            position.play_unchecked(played);
        }
    }
    book
});

/// The known moves in `position`, with repeats.
pub(super) fn moves(position: &Position) -> &'static [Move] {
    BOOK.get(&position.hash()).map_or(&[], Vec::as_slice)
}

fn lines() -> impl Iterator<Item = Vec<Move>> {
    let across = |square: Square| Square::new(Square::FILES - 1 - square.file(), square.rank());
    LINES.iter().flat_map(move |line| {
        let moves = line.split(' ').filter_map(|text| text.parse::<Move>().ok());
        let mirrored =
            moves.clone().filter_map(|Move { from, to }| Some(Move { from: across(from)?, to: across(to)? }));
        [moves.collect(), mirrored.collect()]
    })
}

#[cfg(test)]
mod tests {
    use xiangqi_rules::{Game, GameKind};

    use super::*;
    use crate::{Engine, Limits, Score, Stop};

    #[test]
    fn every_line_is_legal_and_leaves_a_fair_game() {
        let mut engine = Engine::new();
        for (line, text) in lines().zip(LINES.iter().flat_map(|text| [text; 2])) {
            assert_eq!(line.len(), text.split(' ').count(), "{text}");
            let mut game = Game::new(GameKind::Xiangqi, None).unwrap();
            for played in line {
                game.play(&played.to_string()).unwrap();
            }
            let limits = Limits { nodes: Some(10_000), ..Limits::default() };
            let score = engine.analyse(&game, &limits, &Stop::default(), |_| {}).unwrap().score;
            assert!(matches!(score, Some(Score::Centipawns(-150..150))), "{text}: {score:?}");
        }
    }
}
