//! The board and the editor, in games at one computer.

use slint::LogicalPosition;
use slint::platform::{Key, PointerEventButton};
use tempfile::TempDir;
use xiangqi_desktop::Cue;

use crate::seat::Seat;

fn local_game() -> (Seat, TempDir) {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.start_local_game();
    (seat, home)
}

#[test]
fn a_game_is_clicked_to_mate_with_its_sounds_and_a_rematch_follows() {
    let (seat, _home) = local_game();
    for text in ["h2e2", "h7e7", "e2e6", "e7e3", "b2b4", "a6a5", "e6e5", "a5a4", "b4e4"] {
        seat.play(text);
    }
    seat.sees("Red wins");
    seat.sees("Black is checkmated.");
    assert_eq!(seat.point("e9").accessible_description().unwrap(), "in check");
    let heard = seat.heard.borrow().clone();
    assert_eq!(
        (&heard[..4], &heard[8..]),
        (&[Cue::Move, Cue::Move, Cue::Check, Cue::Capture][..], &[Cue::Check, Cue::GameEnd][..])
    );
    seat.click("Rematch");
    seat.sees("No moves yet");
}

#[test]
fn targets_are_marked_and_a_refused_move_says_why_at_once() {
    let (seat, _home) = local_game();
    seat.touch("b0");
    assert_eq!(seat.targets(), ["a2", "c2"]);
    seat.touch("d1");
    assert!(seat.shows("The horse's leg is blocked by the elephant on c0."));
    seat.shift("b0b0");
    assert!(seat.targets().is_empty(), "a second click puts the piece down");
}

#[test]
fn a_dragged_piece_snaps_to_the_nearest_point() {
    let (seat, _home) = local_game();
    let (near, off) = (seat.centre("e2"), seat.point("e2").size().width * 0.45);
    seat.point("h2").mock_drag(LogicalPosition::new(near.x - off, near.y + off), PointerEventButton::Left);
    seat.sees("C2=5");
    seat.point("h7").mock_drag(LogicalPosition::new(5.0, 300.0), PointerEventButton::Left);
    assert!(seat.shows("h7, Black cannon") && seat.targets().is_empty(), "off the board it goes back");
}

#[test]
fn the_keyboard_alone_starts_plays_and_reviews_a_game() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.sees_starting("");
    seat.key(Key::Tab);
    for next in ["Start the game", "Red to move"] {
        seat.sees_starting("");
        seat.key(Key::Return);
        seat.sees(next);
    }
    // The cursor starts on Red's king.
    for key in [Key::LeftArrow, Key::Return, Key::UpArrow, Key::RightArrow, Key::Return] {
        seat.key(key);
    }
    seat.sees("A6+5");
    seat.key("m");
    seat.enter("马8进7");
    seat.sees("H8+7");
    seat.key(Key::Home);
    assert!(seat.shows("d0, Red advisor"));
    assert!(seat.shows("Viewing an earlier position"));
    seat.key(Key::PageDown);
    assert!(seat.shows("e1, Red advisor") && seat.shows("h9, Black horse"));
    seat.key(Key::End);
    assert!(seat.shows("g7, Black horse"));
}

#[test]
fn flipping_turns_the_board_and_does_not_mirror_it() {
    let (seat, _home) = local_game();
    let before = [seat.centre("a0"), seat.centre("h2")];
    seat.click("Flip the board");
    assert_eq!([seat.centre("i9"), seat.centre("b7")], before);
    seat.play("h2e2");
    seat.sees("C2=5");
}

#[test]
fn reopening_the_app_offers_the_unfinished_game() {
    let (seat, home) = local_game();
    seat.play("h2e2");
    drop(seat);
    let seat = Seat::open(home.path());
    seat.sees("Unfinished game at this computer");
    seat.click("Resume");
    seat.play("h9g7");
    seat.click("Surrender");
    seat.click("Yes, surrender");
    seat.sees("Black wins");
    seat.click("Leave");
    assert!(!seat.can("Resume"));
}

#[test]
fn low_time_sounds_once_and_the_flag_ends_the_game() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.click("Play at this computer");
    seat.fill("Byoyomi (s)", "soon");
    seat.click("Start the game");
    seat.sees("Each time must be a number, from zero to 30 days.");
    seat.fill("Byoyomi (s)", "4");
    seat.click("Start the game");
    seat.sees("byoyomi");
    // A flag before both sides have moved would abort the game.
    seat.play("h2e2");
    seat.play("h9g7");
    seat.sees("Red ran out of time.");
    assert_eq!(*seat.heard.borrow(), [Cue::LowTime, Cue::Move, Cue::Move, Cue::GameEnd]);
}

#[test]
fn the_editor_names_what_is_wrong_and_sets_up_an_endgame() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    for label in ["Position editor", "Kings only", "Red elephant"] {
        seat.click(label);
    }
    seat.touch("b0");
    seat.sees("Red's elephant can never stand on b0.");
    assert!(!seat.can("Use this position"));
    seat.click("Red rook");
    seat.touch("b0");
    seat.click("Black");
    seat.click("Copy FEN");
    seat.fill("FEN", "nonsense");
    seat.sees("That is not a valid FEN.");
    seat.click("Paste FEN");
    assert_eq!(seat.field("FEN").accessible_value().unwrap(), "3k5/9/9/9/9/9/9/9/9/1R2K4 b - - 0 1");

    seat.click("Use this position");
    seat.click("Start the game");
    seat.play("d9d8");
    seat.sees("K4+1");
}
