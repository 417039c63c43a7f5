//! Nothing closes a record with unsaved moves, or a server with games in play, without asking.

use std::fs;
use std::path::Path;

use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, Model};
use tempfile::TempDir;
use xiangqi_desktop::ui;

use crate::records::{TWO_GAMES, save};
use crate::seat::Seat;
use crate::service::Service;

const UNSAVED: &str = "The moves that you tried are not saved.";
const GUESTS: &str = "Other people are playing on this computer's server.";
/// Where the tried move puts a piece.
const TRIED: &str = "c2, Red horse";

fn try_a_move(seat: &Seat, folder: &Path) {
    seat.open_record(&folder.join("games.pgn"), TWO_GAMES);
    seat.click("1. Mei – Bo");
    seat.shift("b0c2");
    seat.sees(TRIED);
}

fn control(seat: &Seat, key: char) {
    seat.window.window().dispatch_event(WindowEvent::KeyPressed { text: Key::Control.into() });
    seat.key(key);
    seat.window.window().dispatch_event(WindowEvent::KeyReleased { text: Key::Control.into() });
}

fn move_counts(file: &Path) -> Vec<usize> {
    let records = xiangqi_records::read(&fs::read(file).unwrap()).unwrap().records;
    records.iter().map(xiangqi_records::Record::move_count).collect()
}

#[test]
fn every_way_out_asks_and_can_be_cancelled() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    try_a_move(&seat, home.path());
    let shell = seat.window.global::<ui::Shell>();
    let routes: [&dyn Fn(); 10] = [
        &|| control(&seat, 'q'),
        &|| seat.press_close_button(),
        &|| seat.click("Back"),
        &|| seat.key(Key::Escape),
        &|| control(&seat, 'o'),
        &|| control(&seat, 'n'),
        &|| shell.invoke_show(ui::Screen::Connect),
        &|| seat.window.global::<ui::OpenModel>().invoke_paste("1. c3c4".into()),
        &|| seat.click("Play from here"),
        &|| seat.click_all(&["Pick another game", "2. Bo – Mei"]),
    ];
    for route in routes {
        route();
        seat.sees(UNSAVED);
        assert!(seat.can("Save") && seat.can("Discard them"));
        seat.click("Cancel");
        seat.sees(TRIED);
        assert!(seat.window.window().is_visible());
    }
}

#[test]
fn discarding_goes_on_with_what_was_asked_for() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    try_a_move(&seat, home.path());
    control(&seat, 'e');
    seat.click_all(&["Use this position", "Discard them", "Start the game"]);
    seat.sees("Black to move");
    assert!(seat.shows(TRIED));

    try_a_move(&seat, home.path());
    seat.press_close_button();
    seat.click("Discard them");
    seat.awaits_closing();
    assert_eq!(fs::read_to_string(home.path().join("games.pgn")).unwrap(), TWO_GAMES);
}

#[test]
fn saving_goes_on_too_and_a_saved_record_closes_unasked() {
    let home = TempDir::new().unwrap();
    let (seat, file) = (Seat::open(home.path()), home.path().join("mine.json"));
    try_a_move(&seat, home.path());
    control(&seat, 'q');
    seat.sees(UNSAVED);
    seat.click("Save");
    seat.fill("File", file.to_str().unwrap());
    seat.click("Save");
    seat.awaits_closing();
    assert_eq!(move_counts(&file), [6, 2]);

    let other = Seat::open(home.path());
    other.open_record(&file, TWO_GAMES);
    other.click("1. Mei – Bo");
    other.shift("h2e2");
    other.press_close_button();
    other.awaits_closing();
}

#[test]
fn saving_one_game_of_a_library_leaves_the_others_unsaved() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    try_a_move(&seat, home.path());
    seat.click_all(&["Pick another game", "2. Bo – Mei", "Save later"]);
    seat.shift("h2e2");
    save(&seat, "XQF", &home.path().join("second.xqf"));
    seat.sees_starting("Saved as ");
    seat.click_all(&["Back", "Back"]);
    seat.sees("Games with unsaved moves: 1");

    seat.click("Cancel");
    seat.shift("h9g7");
    seat.click_all(&["Pick another game", "1. Mei – Bo", "Discard them", "Back", "Save", "PGN"]);
    seat.fill("File", home.path().join("all.pgn").to_str().unwrap());
    seat.click("Save");
    seat.sees("Host a game");
    assert_eq!(move_counts(&home.path().join("all.pgn")), [6, 3]);
}

#[test]
fn a_format_without_variations_does_not_save_them() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.open_record(&home.path().join("m.sgf"), "(;B[hh];W[ii])");
    seat.sees("Play from here");
    seat.touch("a1");
    save(&seat, "PSQ", &home.path().join("m.psq"));
    seat.sees("PSQ cannot hold the variations.");
    seat.click_all(&["Back", "Back"]);
    seat.sees(UNSAVED);
}

#[test]
fn a_pairing_does_not_close_a_record_with_unsaved_moves() {
    let service = Service::new();
    let (mei, bo) = (Seat::open(service.home.path()), Seat::open(service.home.path()));
    let seek = |seat: &Seat, name| {
        seat.connect(service.address(), name);
        seat.sees("New room");
        let clock = ui::TimeControl { bank: 600.0, ..Default::default() };
        seat.window.global::<ui::SeekModel>().invoke_seek(clock);
    };
    seek(&mei, "Mei");
    try_a_move(&mei, service.home.path());
    seek(&bo, "Bo");
    mei.sees(UNSAVED);
    mei.click("Cancel");
    mei.sees(TRIED);
    mei.click_all(&["Back", "Discard them"]);
    mei.sees("Abort");
}

#[test]
fn a_host_is_asked_only_while_someone_else_is_playing() {
    let home = TempDir::new().unwrap();
    let (alone, _) = Seat::hosting(home.path());
    alone.press_close_button();
    alone.awaits_closing();

    let ((host, address), guest) = (Seat::hosting(home.path()), Seat::open(home.path()));
    guest.connect(&address, "Bo");
    guest.click(&guest.sees_starting("Join room "));
    guest.sees("Abort");
    host.press_close_button();
    host.sees_starting(GUESTS);
    host.click("Cancel");
    host.sees("Abort");
    control(&host, 'q');
    host.click("Stop hosting");
    host.awaits_closing();
}

#[test]
fn a_host_is_asked_about_a_private_game_between_two_guests() {
    let home = TempDir::new().unwrap();
    let ((host, address), bo, fan) =
        (Seat::hosting(home.path()), Seat::open(home.path()), Seat::open(home.path()));
    fan.connect(&address, "Fan");
    fan.sees("Lobby");
    bo.connect(&address, "Bo");
    bo.click("Challenge");
    bo.fill("Player", "Fan");
    bo.click_all(&["Private", "Send the challenge"]);
    fan.click("Accept");
    fan.sees("Abort");
    host.press_close_button();
    host.sees_starting(GUESTS);
}

#[test]
fn a_host_is_not_asked_about_their_own_game_at_this_computer() {
    let home = TempDir::new().unwrap();
    let (host, _) = Seat::hosting(home.path());
    host.click("Leave");
    host.sees("New room");
    host.click_all(&["Back", "Play at this computer", "5+0", "Start the game"]);
    host.play("h2e2");
    host.press_close_button();
    host.awaits_closing();
}

#[test]
fn quitting_asks_first_if_it_would_forfeit_a_game() {
    let service = Service::new();
    let (red, _black) = service.game();
    red.press_close_button();
    red.sees("Your game goes on without you, and you forfeit it unless you come back soon.");
    red.click("Cancel");
    red.play("h2e2");
    red.press_close_button();
    red.click("Quit anyway");
    red.awaits_closing();
}

#[test]
fn an_edited_diagram_is_kept_for_the_next_visit_and_the_next_run() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    // No game can start from it, as work in progress often cannot.
    seat.click_all(&["Position editor", "Kings only", "Red elephant"]);
    ["b0", "b1", "b2"].into_iter().for_each(|point| seat.touch(point));
    seat.click_all(&["Back", "Position editor"]);
    seat.sees("b2, Red elephant");
    assert!(!seat.shows("Bring back the last diagram"));
    drop(seat);

    let seat = Seat::open(home.path());
    seat.start_local_game();
    seat.window.global::<ui::Shell>().invoke_show(ui::Screen::Editor);
    seat.sees("b2, Red cannon");
    seat.click("Bring back the last diagram");
    seat.sees("b2, Red elephant");
}

#[test]
fn no_game_at_this_computer_drops_off_the_home_screen() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    for _ in 0..21 {
        seat.start_local_game();
        seat.click("Leave");
    }
    assert_eq!(seat.window.global::<ui::HomeModel>().get_unfinished().row_count(), 21);
}
