//! Games with days for a move.

use slint::ComponentHandle;
use tempfile::TempDir;
use xiangqi_desktop::ui;

use crate::club::pair;
use crate::seat::Seat;
use crate::service::Service;

#[test]
fn leaving_the_board_and_closing_the_window_keep_the_game_and_the_lobby_says_whose_move_it_is() {
    let service = Service::new();
    let (red, black) = service.game_with("3 days a move");
    red.sees("3 days a move\nWatching: 0");
    red.sees("Red's clock: 2 days 23 hours");
    red.sees("Black's clock: 3 days");
    // Without waiting for the service to take the move.
    red.shift("h2e2");
    red.click("Leave");
    red.sees_starting("Playing · ");
    assert!(red.has_chosen("My games (1)") && !red.shows("Your move in 1 game"));

    black.play("h9g7");
    black.sees("Red · to move");
    red.sees("Your move in 1 game");
    red.sees_starting("Your move · ");
    red.click("My games (1)");
    red.click(&red.sees_starting("Your move · ").replace("Your move · ", "Join room "));
    red.play("b0c2");
    red.press_close_button();
    red.awaits_closing();
    drop(red);

    black.play("b9c7");
    let red = service.window();
    red.click("Resume");
    red.play("h0g2");
}

#[test]
fn a_waiting_room_stays_open_until_its_seat_is_given_up() {
    let service = Service::new();
    let seat = service.guest("Mei");
    seat.click_all(&["New room", "7 days a move"]);
    seat.sees_starting("A correspondence game: ");
    assert!(!seat.shows("Move cap (s)") && !seat.has_chosen("Untimed"));
    seat.click_all(&["Create the room", "Leave"]);
    seat.click(&seat.sees_starting("Join room "));
    seat.click("Give up the seat");
    seat.sees("No rooms yet. Open one, and it appears here for everyone.");

    // The form remembers the days, but a game at this computer has no use for them.
    seat.click("New room");
    assert!(seat.has_chosen("7 days a move"));
    seat.click_all(&["Back", "Back"]);
    seat.start_local_game();
    seat.sees("Untimed");
}

#[test]
fn a_day_a_move_can_be_sought() {
    let service = Service::new();
    let (mei, bo) = (service.guest("Mei"), service.guest("Bo"));
    let [red, _] = pair([&mei, &bo], &["Seek 1 day a move"]);
    red.sees("Red's clock: 23 hours 59 minutes");
    red.sees("You can leave and come back. Only the clock counts.");
    assert_eq!(red.window.global::<ui::GameModel>().get_first_move_countdown(), -1);
}

#[test]
fn long_clocks_are_put_as_people_say_them() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    let words = seat.window.global::<ui::Words>();
    for ([bank, increment, move_cap, byoyomi], said) in [
        ([900.0, 0.0, 90.0, 0.5], "15+0 · 90 s a move · 0.5 s byoyomi"),
        ([183_600.0, 0.0, 0.0, 0.0], "2 days 3 hours"),
        ([604_800.0, 86_400.0, 0.0, 0.0], "7 days + 1 day"),
        ([0.0, 0.0, 3661.0, 300.0], "1 hour 1 minute 1 second a move · 5 minutes byoyomi"),
    ] {
        assert_eq!(words.invoke_time_control(ui::TimeControl { bank, increment, move_cap, byoyomi }), said);
    }
}
