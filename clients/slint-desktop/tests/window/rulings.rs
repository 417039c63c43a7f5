//! The arbiter on the board.

use slint::ComponentHandle;
use tempfile::TempDir;
use xiangqi_desktop::ui;

use crate::seat::Seat;

#[test]
fn a_chase_is_warned_of_and_then_ruled_on_naming_its_pieces_and_moves() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.click("Position editor");
    seat.fill("FEN", "3k5/9/9/c8/9/9/9/9/1R7/5K3 w");
    seat.click("Use this position");
    seat.click("Start the game");
    let cycle = || ["b1a1", "a6b6", "a1b1", "b6a6"].into_iter().for_each(|text| seat.play(text));
    let conduct = "Red chases the cannon on a6 on every move, with the rook on b1.";

    cycle();
    seat.sees(&format!("Red must vary, or will lose.\n{conduct}\nRepeated: R8=9  C1=2  R9=8  C2=1"));
    assert_eq!(seat.point("b1").accessible_description().unwrap(), "named by the arbiter");
    cycle();
    seat.sees("Black wins");
    seat.sees("Red chased perpetually.");
    seat.sees_starting(conduct);

    seat.window.global::<ui::Shell>().invoke_show(ui::Screen::Settings);
    seat.click("简体中文");
    seat.click("返回");
    assert!(seat.sees_starting("红方用 b1 的车步步捉 a6 的炮。").contains("车八平九"));
}
