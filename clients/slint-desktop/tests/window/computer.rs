//! Games against the computer, and hints.

use std::time::{Duration, Instant};

use slint::platform::Key;
use slint::{ComponentHandle, Model};
use tempfile::TempDir;
use xiangqi_desktop::ui;

use crate::seat::{MATE_IN_ONE, Seat};
use crate::service::Service;

const COVERED: Duration = Duration::from_secs(5);

#[test]
fn two_presses_of_enter_start_a_game_with_undo_draw_surrender_and_rematch() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    for next in ["Start the game", "Computer, level 3"] {
        seat.sees_starting("");
        seat.key(Key::Return);
        seat.sees(next);
    }
    assert!(seat.shows("You") && !seat.shows("Chat"));
    seat.play("h2e2");
    seat.awaits_ply(2);
    seat.click("Undo");
    seat.sees("No moves yet");

    seat.click("Surrender");
    seat.click("Yes, surrender");
    seat.sees("Red surrendered.");
    seat.click("Rematch");
    seat.sees("Your move");
    seat.awaits_ply(1);
    assert!(seat.centre("e9").y > seat.centre("e0").y, "the sides have changed");
}

#[test]
fn the_computer_declines_a_draw_when_it_is_winning() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.click("Play the computer");
    seat.choose_position("r2k4r/9/9/9/9/9/4P4/9/9/4K4 w");
    seat.click("Start the game");
    seat.click("Draw");
    seat.sees("Your offer was declined.");
}

#[test]
fn the_setup_is_remembered_apart_from_other_games_and_the_game_resumes() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    for label in ["Play the computer", "8 Master", "Black", "10+5", "Start the game"] {
        seat.click(label);
    }
    // It answers a book move at once, and takes seconds over any other.
    seat.awaits_ply(1);
    seat.play("a9a8");
    seat.sees("Red · thinking…");
    assert!(!seat.can("Hint"));
    drop(seat);

    let seat = Seat::open(home.path());
    seat.click("Play the computer");
    assert!(["8 Master", "Black", "10+5"].into_iter().all(|label| seat.has_chosen(label)));
    seat.click("Back");
    seat.click("Play at this computer");
    assert!(seat.has_chosen("Untimed") && seat.has_chosen("A person"));
    seat.click("Back");
    seat.sees("Unfinished game with Computer, level 8 (Master)");
    seat.click("Resume");
    seat.sees("Your move");
}

#[test]
fn a_room_on_a_server_seats_the_computer_and_the_lobby_says_so() {
    let service = Service::new();
    let (player, fan) = (Seat::open(service.home.path()), Seat::open(service.home.path()));
    player.connect(service.address(), "Mei");
    for label in ["New room", "The computer", "1 Beginner", "Red", "Create the room"] {
        player.click(label);
    }
    player.play("h2e2");
    player.awaits_ply(2);
    assert!(player.can("Hint"));
    fan.connect(service.address(), "Fan");
    fan.sees("Computer, level 1 (Beginner)");
}

#[test]
fn a_hint_is_an_arrow_that_turns_with_the_board_and_goes_with_the_position() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.click("Play at this computer");
    seat.choose_position(MATE_IN_ONE);
    seat.click("Start the game");
    seat.click("Hint");
    seat.sees("Hint: R9+8");
    assert!(seat.shows("Arrow from a1 to a9"));

    let arrow =
        || seat.window.global::<ui::BoardModel>().get_suggestions().row_data(0).map(|at| (at.from, at.to));
    assert_eq!(arrow(), Some((72, 0)));
    seat.click("Flip the board");
    assert_eq!(arrow(), Some((17, 89)));
    seat.shift("a1a2");
    assert!(arrow().is_none() && !seat.shows("Hint: R9+8"));
}

#[test]
fn no_route_gives_advice_while_people_play_online() {
    let service = Service::new();
    let (red, black) = service.game();
    let fan = Seat::open(service.home.path());
    fan.connect(service.address(), "Fan");
    fan.click(&fan.sees_starting("Watch room "));
    red.play("h2e2");

    for seat in [&black, &fan] {
        seat.awaits_ply(1);
        let (advice, review) =
            (seat.window.global::<ui::AdviceModel>(), seat.window.global::<ui::ReviewModel>());
        advice.invoke_hint();
        assert!(!seat.shows("Hint") && advice.get_opinion() == ui::Opinion::default());

        let is_refused = || {
            seat.sees("The engine is off until the game in this room is over.");
            seat.key("a");
            seat.key("r");
            !advice.get_analysing() && review.get_stage() == ui::ReviewStage::None && !seat.can("Analysis")
        };
        seat.window.global::<ui::Shell>().invoke_show(ui::Screen::Replay);
        assert!(is_refused(), "the game itself");
        seat.open_record(&service.home.path().join("copy.txt"), "1. h2e2");
        assert!(is_refused(), "a copy in a file");
    }

    red.click("Surrender");
    red.click("Yes, surrender");
    fan.click("Analysis");
    fan.sees_starting("Arrow from ");
}

#[test]
fn a_page_over_a_timed_game_holds_its_clock() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    for label in ["Play the computer", "1 Beginner", "Red", "5+0", "Start the game"] {
        seat.click(label);
    }
    let (shell, game) = (seat.window.global::<ui::Shell>(), seat.window.global::<ui::GameModel>());
    let covers: [&dyn Fn(); 2] =
        [&|| shell.invoke_set_up(ui::Venue::Computer), &|| shell.invoke_show(ui::Screen::Settings)];
    let time_left = || {
        let clock = game.get_bottom().clock;
        let (minutes, seconds) = clock.split_once(':').unwrap();
        Duration::from_secs(60 * minutes.parse::<u64>().unwrap() + seconds.parse::<u64>().unwrap())
    };
    for (cover, (text, ply)) in covers.into_iter().zip([("d0e1", 2), ("c0a2", 4)]) {
        seat.sees_starting("Your move");
        let start = Instant::now();
        shell.invoke_wake();
        let before = time_left();
        cover();
        std::thread::sleep(COVERED);
        seat.click("Back");
        seat.play(text);
        // A clock that ran on would have been charged all of the time, however long the machine took.
        let (charged, passed) = (before.saturating_sub(time_left()), start.elapsed());
        assert!(charged + COVERED / 2 < passed, "{charged:?} of {passed:?} was charged");
        seat.awaits_ply(ply);
    }
}
