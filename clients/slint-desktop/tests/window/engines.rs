//! External engines, played by a shell script.
#![cfg(unix)]

use std::fs;
use std::process::{Command, Stdio};

use i_slint_backend_testing::ElementHandle;
use slint::ComponentHandle;
use tempfile::TempDir;
use xiangqi_desktop::ui;

use crate::seat::{Seat, taken_port};

/// Notes its process id, answers the search that checks it, and runs its second argument for any later one.
const SCRIPT: &str = r#"
echo $$ >> "$1"
while read -r command rest; do
    case $command in
        ucci) printf 'id name Mock\noption usemillisec type check\nucciok\n' ;;
        isready) echo readyok ;;
        go) if [ "$checked" ]; then eval "$2"; else checked=yes; echo bestmove a3a4; fi ;;
        quit | START) exit ;;
    esac
done
"#;
const PUSHES_A_PAWN: &str = "echo info depth 7 score 250 pv a3a4; echo bestmove a3a4";

fn type_engine(seat: &Seat, command: &str) {
    seat.window.global::<ui::Shell>().invoke_show(ui::Screen::Settings);
    seat.fill("External engine (UCI, UCCI or Piskvork)", command);
    seat.click("Use it");
}

fn with_engine(on_go: &str) -> (Seat, TempDir) {
    let home = TempDir::new().unwrap();
    let (seat, folder) = (Seat::open(home.path()), home.path().display());
    fs::write(home.path().join("engine.sh"), SCRIPT).unwrap();
    type_engine(&seat, &format!("sh '{folder}/engine.sh' '{folder}/started' '{on_go}'"));
    seat.sees_starting("Mock gives hints");
    seat.click("Back");
    (seat, home)
}

fn engines_running(home: &TempDir) -> usize {
    let is_running = |id: &&str| {
        Command::new("sh").args(["-c", "kill -0 $0", id]).stderr(Stdio::null()).status().unwrap().success()
    };
    fs::read_to_string(home.path().join("started")).unwrap().lines().filter(is_running).count()
}

#[test]
fn a_command_that_is_no_engine_is_refused_with_the_reason() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    let missing = home.path().join("missing").display().to_string();
    for (command, reason) in [
        ("", "Type the engine's program"),
        (&missing, "The engine cannot be started."),
        ("engine 'open", "Type the engine's program"),
        ("true", "That program is not a UCI, UCCI or Piskvork engine."),
    ] {
        type_engine(&seat, command);
        seat.sees_starting(reason);
        assert!(seat.shows("The built-in engine gives hints, analysis and reviews."));
    }
}

#[test]
fn an_engine_is_remembered_plays_and_advises_and_does_not_outlive_the_app() {
    let (seat, home) = with_engine(PUSHES_A_PAWN);
    drop(seat);
    let seat = Seat::open(home.path());
    for label in ["Play the computer", "Mock", "Black", "Start the game"] {
        seat.click(label);
    }
    seat.sees("a4, Red pawn");
    seat.open_record(&home.path().join("game.txt"), "1. h2e2");
    seat.click("Analysis");
    seat.sees("Arrow from a3 to a4");
    seat.sees("depth 7 · Mock");
    assert_ne!(engines_running(&home), 0);
    drop(seat);
    assert_eq!(engines_running(&home), 0);
}

#[test]
fn removing_the_engine_ends_it_and_takes_it_off_the_setup() {
    let (seat, home) = with_engine(PUSHES_A_PAWN);
    seat.start_local_game();
    seat.click("Hint");
    seat.sees("Hint: P9+1");
    seat.window.global::<ui::Shell>().invoke_show(ui::Screen::Settings);
    seat.click("Remove");
    seat.until("the engine's end", || (engines_running(&home) == 0).then_some(()));
    seat.window.global::<ui::Shell>().invoke_set_up(ui::Venue::Computer);
    seat.sees("1 Beginner");
    assert!(!seat.shows("Mock"));
}

#[test]
fn an_engine_that_fails_is_reported_wherever_it_was_used() {
    let (seat, home) = with_engine("exit 3");
    for label in ["Play the computer", "Mock", "Black", "Start the game"] {
        seat.click(label);
    }
    seat.sees("The external engine failed, so the built-in one plays on at its top level.");
    let cause = seat.sees_starting("The engine stopped unexpectedly.\nMock: ");
    let element = |label| ElementHandle::find_by_accessible_label(&seat.window, label).next().unwrap();
    let (cause, card) = (element(cause.as_str()), element("You"));
    assert!(cause.absolute_position().y + cause.size().height < card.absolute_position().y);
    seat.click("Hint");
    assert!(!seat.sees_starting("The engine stopped unexpectedly.\nMock: ").contains("crashed"));
    seat.open_record(&home.path().join("game.txt"), "1. h2e2");
    for switch in ["Analysis", "Review the game"] {
        seat.click(switch);
        seat.sees_starting("The engine stopped unexpectedly.");
        assert!(!seat.has_chosen(switch));
    }
}

#[test]
fn an_engine_that_no_longer_starts_is_named_with_the_cause() {
    let home = TempDir::new().unwrap();
    let (seat, folder) = (Seat::open(home.path()), home.path().display());
    let program = home.path().join("shell");
    std::os::unix::fs::symlink("/bin/sh", &program).unwrap();
    fs::write(home.path().join("engine.sh"), SCRIPT).unwrap();
    type_engine(&seat, &format!("'{folder}/shell' '{folder}/engine.sh' '{folder}/started'"));
    seat.sees_starting("Mock gives hints");
    fs::remove_file(program).unwrap();
    seat.click_all(&["Back", "Play the computer", "Mock", "Start the game"]);
    let words = seat.sees_starting("The engine cannot be started.");
    assert!(words.contains("shell") && words.contains("No such file"), "{words}");
}

#[test]
fn a_hosted_service_is_never_given_the_engine() {
    let (host, _home) = with_engine(PUSHES_A_PAWN);
    let (_, port) = taken_port();
    host.click("Host a game");
    host.fill("Nickname", "Mei");
    host.fill("Port", &port);
    for label in ["Start hosting", "Leave"] {
        host.click(label);
    }
    host.sees("New room");
    for label in ["Back", "Play the computer", "Mock", "Start the game"] {
        host.click(label);
    }
    host.sees_starting("An external engine cannot play while this computer is hosting.");

    // A guest's form does not offer it either, so it is asked for behind the form.
    let elsewhere = TempDir::new().unwrap();
    let guest = Seat::open(elsewhere.path());
    guest.connect(format!("127.0.0.1:{port}"), "Bo");
    guest.click("New room");
    guest.click("The computer");
    guest.window.global::<ui::SetupModel>().set_level(0);
    guest.click("Create the room");
    guest.sees_starting("The external engine is not available.");
}

#[test]
fn an_engine_without_scores_is_not_called_no_engine() {
    let (seat, home) = with_engine("echo bestmove a3a4");
    seat.open_record(&home.path().join("game.txt"), "1. h2e2");
    seat.click("Analysis");
    seat.sees("This engine gives no scores, so it can play but not advise.");
}

#[test]
fn ours_stands_in_for_a_xiangqi_engine_at_gomoku() {
    let (seat, _home) = with_engine(PUSHES_A_PAWN);
    let notice = "Mock does not play Gomoku, so the built-in engine takes its place.";
    seat.click_all(&["Play the computer", "Gomoku", "Mock"]);
    seat.sees(notice);
    seat.click_all(&["Start the game", "Hint"]);
    seat.sees_starting("Mark on ");
    assert!(seat.shows(notice) && seat.shows("Computer, level 8"));
}

#[test]
fn a_gomoku_engine_is_taken_and_ours_stands_in_for_it_at_xiangqi() {
    let home = TempDir::new().unwrap();
    let (seat, script) = (Seat::open(home.path()), home.path().join("brain.sh"));
    let brain = r#"while read -r line; do case $line in
        uc*|END*) exit ;; ABOUT*) echo 'name="Brain"' ;; *START*) echo OK ;; BEGIN*|DONE*) echo 0,0 ;;
    esac; done"#;
    fs::write(&script, brain).unwrap();
    type_engine(&seat, &format!("sh '{}'", script.display()));
    seat.sees_starting("Brain gives hints, analysis and reviews in Gomoku only");
    seat.click("Back");
    seat.start_local_game();
    seat.click("Hint");
    seat.sees("Brain does not play Xiangqi, so the built-in engine takes its place.");
}
