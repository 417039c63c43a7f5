//! `xiangqi host`, and service tokens.

use std::fs;

use crate::support::{PASSWORD, World};

#[test]
fn a_host_mutes_bans_and_closes() {
    let (world, room) = World::with_game();
    world.run("red", &["host", "mute", "black"]).fails(1, &["--token-file"]);
    world.as_host(&["host", "mute", "black", "--for", "0"]).fails(2, &["above zero"]);
    world.as_host(&["host", "mute", "black", "--for", "2h", "--reason", "spam"]).ok();
    world.run("black", &["chat", &room, "hello"]).fails(1, &["spam"]);
    assert!(world.as_host(&["host", "sanctions"]).ok().contains("black (guest)  muted until 2"));
    world.as_host(&["host", "mute", "black", "--for", "2"]).fails(2, &["unit"]);
    assert!(world.as_host(&["host", "unban", "black"]).ok().contains("was not banned"));
    assert!(world.as_host(&["host", "unmute", "black"]).ok().contains("is no longer muted"));
    let id = world.json("black", &["whoami"])["player"]["id"].take();
    assert!(world.ok("any", &["room", "show", &room]).contains(&format!("id {}", id.as_str().unwrap())));
    world.ok("black", &["chat", &room, "hello"]);

    world.as_host(&["host", "close", &room]).ok();
    assert_eq!(world.export(&room)["reason"], "aborted");
    world.as_host(&["host", "ban", "black"]).ok();
    world.run("black", &["room", "create"]).fails(1, &["banned"]);
    world.as_host(&["host", "unban", "black"]).ok();
    world.ok("black", &["room", "create"]);
}

#[test]
fn an_appointed_host_runs_a_closed_club() {
    let world = World::new();
    world.register("Ada");
    world.as_host(&["host", "appoint", "Ada"]).ok();
    world.ok("Ada", &["host", "admission", "--guests", "off", "--registration", "off"]);
    assert_eq!(world.ok("any", &["host", "admission"]), "Guests: off\nRegistration: off\nPublish: off\n");
    world.run("Bo", &["login", "Bo"]).fails(1, &["Only the host makes accounts"]);
    world.piped("Bo", &["register", "Bo", "--password-stdin"], PASSWORD).fails(1, &["host register"]);

    world.piped("Ada", &["host", "register", "Bo", "--password-stdin"], PASSWORD).ok();
    world.run("Bo", &["login", "Bo"]).fails(1, &["--password-stdin"]);
    let made_up = world.ok("Ada", &["host", "reset-password", "Bo"]);
    world.piped("Bo", &["login", "Bo", "--password-stdin"], &made_up).ok();
    assert_eq!(world.piped("Ada", &["host", "reset-password", "Bo", "--password-stdin"], PASSWORD).ok(), "");
    world.piped("Bo", &["login", "Bo", "--password-stdin"], PASSWORD).ok();

    world.as_host(&["host", "dismiss", "Ada"]).ok();
    world.run("Ada", &["host", "sanctions"]).fails(1, &["host"]);
    world.as_host(&["logout"]).fails(2, &["--token-file"]);
}

#[test]
fn a_closed_club_is_read_by_its_members_and_by_others_only_once_it_publishes() {
    let (world, room) = World::with_game();
    world.register("Ada");
    for (profile, text) in [("red", "h2e2"), ("black", "h9g7")] {
        world.ok(profile, &["move", &room, text]);
    }
    world.ok("red", &["surrender", &room]);
    world.as_host(&["host", "admission", "--guests", "off", "--registration", "off"]).ok();
    let reads: [&[&str]; 10] = [
        &["room", "list"],
        &["room", "show", &room],
        &["watch", &room],
        &["wait", &room],
        &["export", &room],
        &["review", &room, "--depth", "1"],
        &["games"],
        &["games", "export"],
        &["player", "Ada"],
        &["leaders"],
    ];
    for read in reads {
        world.run("outsider", read).fails(1, &["closed club", "xiangqi login NAME"]);
        world.ok("Ada", read);
    }
    world.spawn("Ada", &["games", "follow"]).line_with(&room);
    let open = world.ok("Ada", &["room", "create"]);
    world.spawn("Ada", &["room", "list", "--follow"]).line_with(open.trim());
    let offline = world.piped("outsider", &["play", "--two-players", "--plain"], "h2e2\n").ok();
    assert!(offline.contains("Red plays h2e2"), "{offline}");

    assert!(world.as_host(&["host", "admission", "--publish", "on"]).ok().ends_with("Publish: on\n"));
    for read in reads {
        world.ok("outsider", read);
    }
}

#[test]
fn a_service_token_arranges_games_until_it_is_revoked() {
    let world = World::new();
    ["Ada", "Bo"].into_iter().for_each(|name| world.register(name));
    let file = tempfile::NamedTempFile::new().unwrap();
    let arrange =
        || world.run("any", &["--token-file", file.path().to_str().unwrap(), "room", "arrange", "Bo", "Ada"]);
    arrange().fails(1, &["token file"]);
    fs::write(&file, world.as_host(&["host", "tokens", "issue", "league", "--lifetime", "2y"]).ok()).unwrap();
    world.ok("Bo", &["move", arrange().ok().trim(), "h2e2"]);

    let listed = world.as_host(&["host", "tokens", "list"]).ok();
    let id = listed.lines().find(|line| line.contains("league")).unwrap().split(' ').next().unwrap();
    world.as_host(&["host", "tokens", "revoke", "league"]).fails(1, &["Id column"]);
    world.as_host(&["host", "tokens", "revoke", id]).ok();
    arrange().fails(1, &["ask the host for a new token"]);
}
