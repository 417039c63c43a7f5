//! Languages, and what is remembered.

use std::fs;

use slint::ComponentHandle;
use tempfile::TempDir;
use xiangqi_desktop::ui;
use xiangqi_proto::{EndReason, ErrorReason};

use crate::seat::Seat;

#[test]
fn the_language_follows_the_system_switches_live_and_is_remembered() {
    let home = TempDir::new().unwrap();
    let seat = Seat::speaking(home.path(), "zh_TW.UTF-8");
    seat.click("設定");
    seat.click("简体中文");
    seat.sees("设置");
    seat.click("English");
    for label in ["Muted", "ICCS (h2e2)", "Dark"] {
        seat.click(label);
    }
    drop(seat);

    let seat = Seat::speaking(home.path(), "zh_TW.UTF-8");
    seat.start_local_game();
    seat.play("h0g2");
    seat.sees("h0g2");
    assert_eq!(*seat.heard.borrow(), []);
    seat.window.global::<ui::Shell>().invoke_show(ui::Screen::Settings);
    seat.click("Chinese (炮二平五)");
    seat.click("繁體中文");
    seat.key(slint::platform::Key::Escape);
    seat.sees("馬二進三");
}

#[test]
fn a_damaged_settings_file_is_named_and_left_as_it_is() {
    let home = TempDir::new().unwrap();
    let file = home.path().join("desktop.json");
    fs::write(&file, "{ half").unwrap();
    let seat = Seat::open(home.path());
    assert!(seat.sees_starting("The app cannot use its files").contains("desktop.json is damaged"));
    seat.click("Settings");
    seat.click("Dark");
    drop(seat);
    assert_eq!(fs::read_to_string(file).unwrap(), "{ half");
}

#[test]
fn every_refusal_and_result_that_a_player_can_meet_has_words() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    let words = seat.window.global::<ui::Words>();
    let message = |key: &str| ui::Message { key: key.into(), ..Default::default() };
    // The client crate deals with these itself.
    let handled = [
        ErrorReason::RequestIdReused,
        ErrorReason::HeartbeatMissed,
        ErrorReason::CallTimedOut,
        ErrorReason::EventUnknown,
    ];
    for reason in (1..1000)
        .filter_map(|number| ErrorReason::try_from(number).ok())
        .filter(|reason| !handled.contains(reason))
    {
        assert_ne!(words.invoke_say(message(reason.name())), "", "{reason:?}");
    }
    for reason in (1..1000).filter_map(|number| EndReason::try_from(number).ok()) {
        assert_ne!(words.invoke_result_reason(message(reason.as_str_name())), "", "{reason:?}");
    }
}

#[test]
fn text_that_names_no_font_as_in_the_menus_gets_the_embedded_one() {
    let home = TempDir::new().unwrap();
    let _seat = Seat::open(home.path());
    let mut fonts = slint::fontique_011::shared_collection();
    let default = fonts.generic_families(slint::fontique_011::fontique::GenericFamily::SansSerif).next();
    assert_eq!(fonts.family_name(default.unwrap()), Some("Xiangqi Kai"));
}
