//! `xiangqi games`

use chrono::{DateTime, Days, FixedOffset};
use serde_json::Value;

use crate::support::{Running, World};

/// Ada loses it.
fn finish(world: &World, flags: &[&str]) -> String {
    let room = world.host("Ada", flags);
    world.ok("Bo", &["login", "Bo"]);
    world.ok("Bo", &["room", "join", &room]);
    world.ok("Ada", &["surrender", &room]);
    room
}

fn ids(listing: &str) -> Vec<&str> {
    listing.lines().map(|line| line.split(' ').next().unwrap()).collect()
}

#[test]
fn games_are_searched_and_paged_and_private_ones_stay_private() {
    let world = World::new();
    let xiangqi = finish(&world, &["--side", "red"]);
    let gomoku = finish(&world, &["--game", "gomoku", "--side", "black"]);
    let private = finish(&world, &["--private"]);
    let search = |profile, flags: &[&str]| world.ok(profile, &[&["games"], flags].concat());
    assert_eq!(ids(&search("Bo", &["--player", "Ada"])), [&gomoku, &xiangqi]);
    assert_eq!(ids(&search("Ada", &["--player", "Ada", "--result", "lost"])), [&private, &gomoku, &xiangqi]);
    assert_eq!(ids(&search("any", &["--result", "white_wins"])), [&gomoku]);
    assert!(search("any", &["--game", "xiangqi"]).contains("Red: Ada (guest), Black: Bo (guest)"));

    let first = world.run("any", &["games", "--limit", "1"]);
    assert_eq!(ids(&first.stdout), [&gomoku]);
    assert_eq!(ids(&search("any", &["--page", first.stderr.split_whitespace().last().unwrap()])), [&xiangqi]);
    world.run("any", &["games", "--result", "won"]).fails(2, &["--player"]);
    world.run("any", &["games", "--since", "31-01-26"]).fails(2, &["2026-01-31"]);
}

#[cfg(unix)]
#[test]
fn a_date_is_a_whole_local_day() {
    let world = World::new();
    finish(&world, &[]);
    let time = world.json("any", &["games"])["games"][0]["finishTime"].as_str().unwrap().to_owned();
    // These two are never on the same day.
    for (zone, hours) in [("EAST-14", 14), ("WEST+12", -12)] {
        let offset = FixedOffset::east_opt(hours * 3600).unwrap();
        let day = DateTime::parse_from_rfc3339(&time).unwrap().with_timezone(&offset).date_naive();
        let found = |flag, date: &dyn ToString| {
            let mut command = world.command("any", &["games", flag, &date.to_string()]);
            command.env("TZ", zone);
            Running::start(command).finish().ok().contains(&day.to_string())
        };
        assert!(found("--since", &day) && found("--until", &day) && found("--since", &time));
        assert!(!found("--since", &(day + Days::new(1))) && !found("--until", &(day - Days::new(1))));
    }
}

#[test]
fn json_holds_both_games_and_another_format_says_what_it_left_out() {
    let world = World::new();
    world.run("any", &["games", "--json", "export"]).fails(1, &["No finished game fits"]);
    world.run("any", &["games", "--player", "Ada", "export"]).fails(2, &["Filters go after"]);
    for flags in [&[][..], &["--game", "gomoku"], &["--private"]] {
        finish(&world, flags);
    }
    let games = |profile, command: &[&str]| -> Vec<Value> {
        world.json(profile, command)["games"]
            .as_array()
            .unwrap()
            .iter()
            .map(|game| game["game"].clone())
            .collect()
    };
    assert_eq!(games("any", &["games", "export", "--player", "Ada"]), ["gomoku", "xiangqi"]);
    assert_eq!(games("any", &["games", "export", "--limit", "1"]), ["gomoku"]);
    assert_eq!(games("Ada", &["export", "--player", "Ada"]), ["xiangqi", "gomoku", "xiangqi"]);

    let pgn = world.run("Ada", &["export", "--player", "Ada", "--to", "pgn"]);
    assert!(pgn.stderr.contains("cannot hold gomoku, which leaves out 1 game."), "{pgn:?}");
    assert_eq!(pgn.ok().matches("[Red ").count(), 2);
    world.run("any", &["games", "export", "--game", "gomoku", "--to", "pgn"]).fails(1, &["--to sgf"]);
}

#[test]
fn following_goes_on_through_a_restart_and_from_a_cursor() {
    let mut world = World::new();
    let first = finish(&world, &[]);
    let all = world.spawn("any", &["games", "follow"]);
    let new = world.spawn("any", &["games", "follow", "--new", "--json"]);
    let line = all.line_with(&first);
    new.hint_with("Up to date");
    world.stop_service();
    world.start_service();
    let second = finish(&world, &[]);
    let resumed = world.spawn("any", &["games", "follow", "--cursor", ids(&line)[0]]);
    for follower in [all, new, resumed] {
        assert!(follower.line_with("").contains(&second));
    }
}

#[test]
fn following_goes_on_past_the_games_that_are_read_ahead() {
    let world = World::new();
    world.ok("red", &["login", "red"]);
    world.ok("black", &["login", "black"]);
    let finish = |_| {
        let room = world.ok("red", &["room", "create"]).trim().to_owned();
        world.ok("black", &["room", "join", &room]);
        world.ok("black", &["surrender", &room]);
        room
    };
    let rooms: Vec<_> = (0..20).map(finish).collect();
    let follower = world.spawn("any", &["games", "follow"]);
    for room in rooms {
        assert!(follower.line_with("").contains(&room));
    }
}
