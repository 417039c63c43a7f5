//! The limit on each side's first move, and games that are aborted.

use std::time::Duration;

use crate::mock::Mock;
use crate::support::World;

fn hurried() -> World {
    World::with_config(|config| config.policy.first_move_limit = Duration::from_secs(4))
}

#[test]
fn the_countdown_is_shown_and_then_why_the_game_was_aborted() {
    let world = hurried();
    for name in ["Ada", "Bo"] {
        world.ok(name, &["login", name]);
    }
    let ada = world.spawn("Ada", &["seek"]);
    let room = world.ok("Bo", &["seek"]).trim().to_owned();
    ada.finish().ok();
    let followers = [&["watch", &room][..], &["play", &room, "--plain"]].map(|line| world.spawn("Ada", line));
    let waiter = world.spawn("other", &["wait", &room]);
    assert!(world.ok("Bo", &["room", "show", &room]).contains("First move within 0:0"));
    for follower in followers {
        follower.line_with("First move within 0:0");
        follower.line_with("The game was aborted: Red made no first move in time.");
    }
    assert!(waiter.finish().ok().contains("Red made no first move"));
    assert!(world.ok("Bo", &["watch", &room, "--after", "0"]).contains("has 4 seconds for its first move"));
}

#[test]
fn a_flag_on_the_first_move_is_named_and_a_player_s_abort_is_blamed_on_nobody() {
    let world = World::new();
    for clock in [["--clock", "0.002"], ["--move-cap", "0.1"]] {
        let room = world.host("both", &[&["--local"], &clock[..]].concat());
        world.ok("other", &["wait", &room]);
        assert!(world.ok("other", &["room", "show", &room]).contains("aborted: Red's time ran out"));
    }
    let room = world.host("both", &["--local", "--clock", "5"]);
    world.ok("both", &["abort", &room]);
    assert!(world.ok("other", &["room", "show", &room]).contains("The game was aborted.\n"));
}

#[test]
fn a_bot_makes_its_first_move_in_time_whatever_its_flags_and_its_engine() {
    let (world, hanging) = (hurried(), Mock::brain("plain", "hang"));
    let slow: [&[&str]; 3] = [
        &["--level", "8", "--movetime", "1h", "--delay", "1h"],
        &["--level", "8", "--game", "gomoku", "--clock", "100"],
        &["--engine", &hanging.command, "--game", "gomoku", "--clock", "90"],
    ];
    for flags in slow {
        let bots = ["one", "two"].map(|profile| world.spawn(profile, &[&["bot", "--seek"], flags].concat()));
        let watcher = world.spawn("other", &["watch", &bots[0].line_with(""), "--after", "0"]);
        watcher.line_with(" plays ");
        watcher.line_with(" plays ");
    }
}

#[test]
fn in_a_duel_a_flag_on_the_first_move_loses() {
    let mock = Mock::new("plain", "wait");
    let flags = ["--games", "2", "--opening-plies", "0", "--move-cap", "0.001", "--json"];
    let result =
        crate::support::alone(&[&["duel", &mock.command, &mock.command], &flags[..]].concat()).finish().ok();
    let result: serde_json::Value = serde_json::from_str(&result).unwrap();
    assert_eq!((&result["games"], &result["draws"]), (&2.into(), &0.into()), "{result}");
}
