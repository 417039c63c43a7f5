use xiangqi_rules::{GameKind, Outcome, Reason};

use super::table::*;
use crate::room::*;

const ENDGAME: &str = "3k5/9/9/9/9/9/9/9/R8/4K4 b - - 0 1";
const BY_AGREEMENT: Settings = Settings { require_ready: true, ..UNTIMED };

fn ready() -> Command {
    Command::SetReady { ready: true, seen: None }
}

fn set_position(fen: &str) -> Command {
    Command::SetPosition { fen: Some(fen.to_owned()) }
}

#[test]
fn the_game_starts_when_the_second_seat_is_filled() {
    let mut table = Table::waiting(UNTIMED);
    assert_eq!(table.by(RED, a_move("h2e2")), Err(Refusal::NotStarted));
    assert_eq!(table.by(RED, Command::Join), Ok(Vec::new()));
    table.by(BLACK, Command::Join).unwrap();
    assert_eq!(table.room.state.phase, Phase::Playing);
    assert_eq!(table.send(&person("third"), &Command::Join), Err(Refusal::RoomFull));
}

#[test]
fn a_new_position_resets_readiness_and_makes_an_earlier_yes_stale() {
    let mut table = Table::waiting(BY_AGREEMENT);
    table.by(BLACK, Command::Join).unwrap();
    table.by(BLACK, ready()).unwrap();
    let seen = Some(table.room.state.board_event);
    assert_eq!(table.by(BLACK, set_position(ENDGAME)), Err(Refusal::NotHost));
    table.by(RED, set_position(ENDGAME)).unwrap();
    table.by(RED, ready()).unwrap();
    assert_eq!(table.room.state.phase, Phase::Waiting);
    assert!(matches!(
        table.by(BLACK, Command::SetReady { ready: true, seen }),
        Err(Refusal::BoardChanged { .. })
    ));

    table.by(BLACK, ready()).unwrap();
    assert_eq!((table.room.state.phase, table.room.state.clocks.turn), (Phase::Playing, BLACK));
    assert_eq!(table.by(RED, set_position(ENDGAME)), Err(Refusal::InProgress));
}

#[test]
fn a_position_that_is_already_decided_is_refused() {
    let refusal = Table::waiting(UNTIMED).by(RED, set_position("3k5/9/9/9/9/9/9/9/3R5/4K4 b"));
    let outcome = Outcome::loss(BLACK, Reason::Checkmate);
    assert_eq!(refusal, Err(Refusal::PositionDecided { outcome, game: GameKind::Xiangqi }));
}

#[test]
fn a_waiting_room_passes_to_the_other_player_and_ends_when_empty() {
    let mut table = Table::waiting(BY_AGREEMENT);
    table.by(BLACK, Command::Join).unwrap();
    table.by(RED, Command::Leave).unwrap();
    assert_eq!((&table.room.state.host, table.outcome()), (&holder(BLACK).id, None));
    table.by(BLACK, Command::Leave).unwrap();
    assert_eq!(table.outcome(), Some(Outcome::ABORTED));
}

#[test]
fn leaving_a_game_is_a_surrender_and_later_moves_are_told_the_result() {
    let mut table = Table::playing(UNTIMED);
    table.by(BLACK, Command::Leave).unwrap();
    let outcome = Outcome::loss(BLACK, Reason::Surrender);
    assert_eq!(table.by(RED, a_move("h2e2")), Err(Refusal::GameOver { outcome, game: GameKind::Xiangqi }));
}

#[test]
fn a_game_can_be_aborted_until_both_have_moved() {
    let mut table = Table::playing(UNTIMED);
    table.play(&SHUFFLE[..1]);
    table.by(RED, Command::Abort).unwrap();
    assert_eq!(table.outcome(), Some(Outcome::ABORTED));

    let mut table = Table::playing(UNTIMED);
    table.play(&SHUFFLE[..2]);
    assert_eq!(table.by(RED, Command::Abort), Err(Refusal::TooLateToAbort));
}
