//! Games played one command at a time.

use serde_json::json;

use crate::support::{QUICK_MATE, Running, World};

#[test]
fn two_profiles_play_to_mate_and_export_it() {
    let (world, room) = World::with_game();
    let moves = ["炮二平五", "C2=5", "e2e6", "e7e3", "b2b4", "a9a8", "b4e4"];
    for (text, profile) in moves.into_iter().zip(["red", "black"].into_iter().cycle()) {
        assert!(world.ok(profile, &["wait", &room]).contains("(you) to move"));
        assert_eq!(world.export(&room)["result"], json!(null));
        world.ok(profile, &["move", &room, text]);
    }
    assert_eq!(world.json("black", &["wait", &room])["room"]["outcome"]["reason"], "END_REASON_CHECKMATE");

    let saved = world.json("red", &["export", &room, "--to", "json"]);
    let game = &saved["games"][0];
    assert_eq!((&saved["version"], &game["game"]), (&json!(1), &json!("xiangqi")));
    assert_eq!((&game["result"], &game["reason"]), (&json!("red_wins"), &json!("checkmate")));
    assert_eq!(game["moves"], json!(QUICK_MATE));
    assert_eq!(game["start_fen"], world.json("red", &["position"])["fen"]);
    assert_eq!(game["final_fen"], world.json("red", &[&["position"][..], &QUICK_MATE].concat())["fen"]);
    assert_eq!((&game["tags"]["red"], &game["tags"]["black"]), (&json!("red"), &json!("black")));
    assert_eq!(game["move_times_ms"].as_array().unwrap().len(), QUICK_MATE.len());
}

#[test]
fn refusals_are_status_1_and_an_absent_service_is_3() {
    let (mut world, room) = World::with_game();
    world.run("red", &["move", &room, "b0d1"]).fails(1, &["its leg is blocked"]);
    world.run("red", &["move", &room, "h2e2", "--board-event", "99"]).fails(1, &["board"]);
    world.run("stranger", &["move", &room, "h2e2"]).fails(1, &["xiangqi login"]);
    world.run("red", &["room", "show", "nosuchroom"]).fails(1, &["room"]);
    world.run("black", &["wait", &room, "--timeout", "0.1"]).fails(1, &["Timed out"]);
    world.run("red", &["play", &room]).fails(1, &["--plain"]);
    assert_eq!(world.export(&room)["moves"], json!([]));
    world.stop_service();
    world.run("red", &["room", "list"]).fails(3, &["Cannot reach"]);
}

#[test]
fn json_is_the_canonical_form_of_the_response() {
    let world = World::new();
    world.ok("red", &["login", "red"]);
    let flags = ["room", "create", "--clock", "0.05+0", "--byoyomi", "30", "--move-cap", "1m", "--private"];
    let room = world.json("red", &flags)["room"].take();
    let time_control = json!({"bank": "3s", "moveCap": "60s", "byoyomi": "30s"});
    assert_eq!(
        room["settings"],
        json!({"game": "GAME_XIANGQI", "rules": "RULES_WXF", "timeControl": time_control, "private": true})
    );
    assert_eq!(world.json("red", &["room", "list"]), json!({}));
    assert_eq!(world.json("red", &["room", "list", "--mine"])["rooms"][0]["id"], room["id"]);
    assert_eq!(world.json("red", &["room", "list", "--mine", "--state", "playing"]), json!({}));
}

#[test]
fn an_endgame_is_set_up_and_started_and_dashes_are_not_flags() {
    let world = World::new();
    let room = world.host("red", &["--side", "red", "--require-ready"]);
    world.ok("black", &["login", "black"]);
    world.ok("black", &["room", "join", &room]);
    world.ok("red", &["room", "position", &room, "--fen", "5k3/9/9/9/4C4/9/9/4C4/9/3K5 w"]);
    world.ok("red", &["room", "ready", &room]);
    assert!(world.ok("black", &["room", "ready", &room]).contains("The game starts."));
    assert!(world.ok("red", &["room", "show", &room, "--legal-moves"]).contains("e2a2"));

    assert_eq!(world.json("red", &["move", &room, "-C.9"])["events"][0]["moveMade"]["move"], "e2a2");
    assert_eq!(world.ok("black", &["chat", &room, "-_- hmm"]), "<black (guest)> -_- hmm\n");
    world.ok("black", &["abort", &room]);
    let game = world.export(&room);
    assert_eq!((&game["result"], &game["reason"]), (&json!(null), &json!("aborted")));
}

#[test]
fn a_command_with_a_request_id_can_be_run_again() {
    let (world, room) = World::with_game();
    let command = ["move", &room, "h2e2", "--request-id", "first"];
    assert_eq!(world.json("red", &command), world.json("red", &command));
    assert_eq!(world.export(&room)["moves"], json!(["h2e2"]));
}

#[test]
fn logging_in_again_keeps_the_seat_and_the_server_is_remembered() {
    let (world, room) = World::with_game();
    world.ok("red", &["login", "Scarlet"]);
    let mut command = world.command("red", &["move", &room, "h2e2"]);
    command.env_remove("XIANGQI_SERVER");
    assert_eq!(Running::start(command).finish().ok(), "Red plays h2e2.\n");
}

#[test]
fn nobodys_text_can_steer_the_terminal() {
    // The service refuses the worst characters in names and chat, but lets direction marks through.
    let (world, hostile) = (World::new(), "a\u{200f}b\u{061c}");
    world.ok("red", &["login", hostile]);
    let room = world.ok("red", &["room", "create"]).trim().to_owned();
    world.ok("red", &["chat", &room, hostile]);
    let listed = world.ok("other", &["room", "list"]);
    world.ok("red", &["room", "leave", &room]);
    let readers: [&[&str]; 5] = [
        &["room", "show", &room],
        &["room", "show", &room, "--json"],
        &["watch", &room, "--after", "0"],
        &["watch", &room, "--after", "0", "--json"],
        &["watch", &room],
    ];
    for text in readers.into_iter().map(|reader| world.ok("other", reader)).chain([listed]) {
        assert!(text.contains(r"a\u200fb\u061c") && !text.contains(['\u{200f}', '\u{061c}']), "{text}");
    }
    assert_eq!(world.json("other", &["room", "show", &room])["room"]["chat"][0]["text"], hostile);

    let echoed = world.run("other", &["position", "\u{1b}[2J\u{9b}"]).stderr;
    assert!(echoed.contains(r"\u001b[2J\u009b") && !echoed.contains(['\u{1b}', '\u{9b}']), "{echoed}");
}
