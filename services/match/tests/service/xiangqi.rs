//! The scenarios on a xiangqi board, and what only xiangqi has.

use xiangqi_proto::*;
use xiangqi_rules::GameKind;

use crate::harness::*;

#[path = "scenarios/mod.rs"]
mod scenarios;

const GAME: Game = Game::Xiangqi;
const KIND: GameKind = GameKind::Xiangqi;
const SIDES: [Side; 2] = [Side::Red, Side::Black];
const WINS: [GameResult; 2] = [GameResult::RedWins, GameResult::BlackWins];
const OPENING_MOVES: usize = 44;
const MOVES: [&str; 3] = ["h2e2", "h9g7", "c3c4"];
const UNUSUAL: &str = "a0a1";
const QUICK_WIN: (&[&str], &str, &str) =
    (&["h2e2", "h7e7", "e2e6", "e7e3", "b2b4", "a6a5", "e6e5", "a5a4", "b4e4"], "red_wins", "checkmate");
const AHEAD: [&str; 2] = ["3k5/9/9/9/9/9/9/9/9/RR2K4 w", "rr1k5/9/9/9/9/9/9/9/9/4K4 w"];
const RECORD: (RecordFormat, &str) = (RecordFormat::Pgn, "[Black \"Computer (level 2)\"]");

#[apply(on_both_stores)]
async fn two_players_reach_mate_in_any_notation(store: Store) {
    let service = Service::start(store).await;
    let (red, black, room) = service.game(RoomSettings::default()).await;
    let moves = ["炮二平五", "c8=5", "C5+4"].iter().chain(&QUICK_WIN.0[3..]);
    for (text, player) in moves.zip([&red, &black].into_iter().cycle()) {
        player.play(&room, text).await.unwrap();
    }
    let end = service.anonymous().room(&room).await;
    assert_eq!(end.moves, QUICK_WIN.0);
    assert!(end.position.unwrap().check);
    assert_eq!(end.outcome.unwrap().description, "Red wins by checkmate.");
}
