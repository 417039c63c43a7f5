//! Live analysis and the review of a game.

use i_slint_backend_testing::ElementHandle;
use slint::ComponentHandle;
use slint::platform::{Key, PointerEventButton};
use tempfile::TempDir;
use xiangqi_desktop::ui;

use crate::seat::{MATE_IN_ONE, Seat};

/// Red passes up a mate and allows one, which Black misses.
const BLUNDER: &str = "1. a1a6 b4a6";

fn replay(moves: &str) -> (Seat, TempDir) {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.open_record(&home.path().join("game.pgn"), &format!("[FEN \"{MATE_IN_ONE}\"]\n\n{moves} *\n"));
    (seat, home)
}

#[test]
fn analysis_follows_the_moves_and_variations_and_stops_when_told() {
    let (seat, _home) = replay(BLUNDER);
    seat.click("Analysis");
    seat.sees("#1 · Red has a forced win");
    assert!(seat.shows("Best line: R9+8") && seat.shows("Arrow from a1 to a9"));
    seat.sees_starting("depth ");

    seat.key(Key::PageDown);
    assert!(!seat.shows("Arrow from a1 to a9"));
    seat.sees("Arrow from g5 to d5");
    seat.key(Key::Home);
    seat.shift("a1a9");
    seat.sees("There is no move to play.");

    seat.key(Key::Home);
    seat.sees("Arrow from a1 to a9");
    seat.key("a");
    assert!(!seat.shows("Arrow from a1 to a9") && !seat.has_chosen("Analysis"));
}

#[test]
fn an_impossible_diagram_is_not_analysed() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.open_record(&home.path().join("diagram.fen"), "3k5/9/9/9/9/9/9/9/3R5/4K4 w");
    seat.click("Analysis");
    assert!(seat.shows("Black is in check, and so must be the one to move.") && !seat.has_chosen("Analysis"));
}

#[test]
fn a_review_marks_a_blunder_with_the_better_move_and_its_graph_can_be_clicked() {
    let (seat, _home) = replay(BLUNDER);
    seat.click("Review the game");
    seat.sees("R9+5 ??");
    assert!(seat.sees_starting("Red: inaccuracies ").ends_with("blunders 1"));
    assert!(!seat.can("Previous mistake") && seat.can("Close the review"));
    seat.click("Next mistake");
    for label in ["R9+5 is a blunder.", "Better: R9+8", "Arrow from a1 to a9"] {
        assert!(seat.shows(label), "{label}");
    }

    // From a variation, the review leads back to its own line.
    seat.shift("b4c6");
    assert!(!seat.shows("Arrow from a1 to a9"));
    let graph = ElementHandle::find_by_accessible_label(&seat.window, "Evaluation graph").next().unwrap();
    let right_edge = graph.absolute_position().x + graph.size().width;
    graph.mock_drag(
        slint::LogicalPosition::new(right_edge, graph.absolute_position().y),
        PointerEventButton::Left,
    );
    assert!(seat.shows("a6, Black horse"));
    while seat.can("Previous mistake") {
        seat.key("p");
    }
    assert!(seat.shows("R9+5 is a blunder."));
}

#[test]
fn a_finished_game_is_reviewed_from_the_table_and_the_review_can_be_cancelled() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.start_local_game();
    for text in ["h2e2", "h7e7", "e2e6", "e7e3", "b2b4", "a6a5", "e6e5", "a5a4", "b4e4"] {
        seat.play(text);
    }
    seat.click("Review");
    seat.sees_starting("Reviewing the game: ");
    seat.key("r");
    assert_eq!(seat.window.global::<ui::ReviewModel>().get_stage(), ui::ReviewStage::None);

    seat.click("Review the game");
    assert!(seat.can("Cancel the review"));
    assert!(!seat.sees_starting("Black: inaccuracies ").ends_with("blunders 0"));
}

#[test]
fn a_move_list_that_fits_is_not_scrolled() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.open_record(&home.path().join("game.txt"), "1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4");
    seat.key(Key::End);
    let top_row = || {
        ElementHandle::find_by_accessible_label(&seat.window, "1.").next().map(|row| row.absolute_position())
    };
    let before = seat.until("the first row", top_row);
    seat.window.global::<ui::Shell>().invoke_show(ui::Screen::Settings);
    seat.click("Back");
    seat.sees("4.");
    assert_eq!(top_row(), Some(before));
}
