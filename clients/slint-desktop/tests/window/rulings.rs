//! The arbiter on the board.

use slint::ComponentHandle;
use tempfile::TempDir;
use xiangqi_desktop::ui;
use xiangqi_records::{Format, read, write};

use crate::club::pair;
use crate::seat::Seat;
use crate::service::Service;

const CHASE_FEN: &str = "3k5/9/9/c8/9/9/9/9/1R7/5K3 w";
const CHASE: [&str; 4] = ["b1a1", "a6b6", "a1b1", "b6a6"];
const ENGINE_RULES: &str =
    "As between engines: a repetition is ruled on when a position stands for the third time.";

#[test]
fn a_chase_is_warned_of_and_then_ruled_on_naming_its_pieces_and_moves() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.click("Position editor");
    seat.fill("FEN", CHASE_FEN);
    seat.click("Use this position");
    seat.click("Start the game");
    let cycle = || CHASE.into_iter().for_each(|text| seat.play(text));
    let conduct = "Red chases the cannon on a6 on every move, with the rook on b1.";

    cycle();
    seat.sees(&format!(
        "Red must vary, or will lose after 2 more repeats.\n{conduct}\nRepeated: R8=9  C1=2  R9=8  C2=1"
    ));
    assert_eq!(seat.point("b1").accessible_description().unwrap(), "named by the arbiter");
    cycle();
    seat.sees_starting("Red must vary, or will lose after 1 more repeat.\n");
    cycle();
    seat.sees("Black wins");
    seat.sees("Red chased perpetually.");
    seat.sees_starting(conduct);

    seat.window.global::<ui::Shell>().invoke_show(ui::Screen::Settings);
    seat.click("简体中文");
    seat.click("返回");
    assert!(seat.sees_starting("红方用 b1 的车步步捉 a6 的炮。").contains("车八平九"));
}

#[test]
fn engine_rules_draw_at_the_third_time_and_are_named_and_remembered() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.click("Play at this computer");
    assert!(seat.has_chosen("WXF rules"));
    seat.click("Engine rules");
    seat.sees(ENGINE_RULES);
    seat.click("Start the game");
    seat.sees("Engine rules\nUntimed");
    let cycle = || ["b0c2", "b9c7", "c2b0", "c7b9"].into_iter().for_each(|text| seat.play(text));
    cycle();
    seat.sees_starting("The position has repeated. The game is drawn after 1 more repeat.\n");
    seat.click("Leave");
    seat.sees_starting("Xiangqi · Engine rules · ");
    seat.click("Resume");
    cycle();
    seat.sees("The position stood too often, and neither side was more at fault.");
    seat.click_all(&["Leave", "Play the computer"]);
    assert!(seat.has_chosen("Engine rules"));
    seat.click_all(&["Gomoku", "Start the game"]);
    seat.sees("Gomoku 19×19\nUntimed");
}

#[test]
fn a_seeks_rules_are_named_at_the_board_in_the_lobby_and_in_the_archive() {
    let service = Service::new();
    let (mei, bo, fan) = (service.guest("Mei"), service.guest("Bo"), service.guest("Fan"));
    fan.click("Engine rules");
    fan.sees(ENGINE_RULES);
    let [red, black] = pair([&mei, &bo], &["Engine rules", "Seek 5+0"]);
    red.sees("Engine rules\n5+0 · Watching: 0");
    fan.sees("Xiangqi · Engine rules");
    black.click_all(&["Surrender", "Yes, surrender"]);
    red.sees("Black surrendered.");
    fan.click("Archive");
    fan.sees("Xiangqi · Engine rules · 5+0");
    fan.click(&fan.sees_starting("Replay game "));
    fan.sees_starting("Engine rules · ");
}

#[test]
fn a_record_is_reviewed_by_the_rules_that_it_names_if_they_are_known() {
    for (rules, is_over) in [("wxf 2", true), ("wxf 3", false), ("wxf 99", false)] {
        let home = TempDir::new().unwrap();
        let seat = Seat::open(home.path());
        let moves = [CHASE, CHASE].concat().join(" ");
        let mut records = read(format!("[FEN \"{CHASE_FEN}\"]\n{moves} *").as_bytes()).unwrap().records;
        records[0].tags.insert("rule_set".into(), rules.into());
        let json = String::from_utf8(write(&records, Format::Json, None).unwrap().bytes).unwrap();
        seat.open_record(&home.path().join("game.json"), &json);
        seat.click_all(&["Latest position", "Review the game"]);
        let review = seat.window.global::<ui::ReviewModel>();
        seat.until("the review", || (review.get_stage() == ui::ReviewStage::Done).then_some(()));
        assert_eq!(review.get_evaluation().won, is_over, "{rules}");
        assert_eq!(seat.shows(&format!("Rules: {rules}")), rules != "wxf 3", "{rules}");
    }
}
