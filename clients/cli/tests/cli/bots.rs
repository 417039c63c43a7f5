//! `xiangqi bot`

use serde_json::{Value, json};

use crate::mock::{Mock, own_engine};
use crate::support::{Running, World};

const ENDGAME: &str = "3ak4/9/2n6/9/9/9/9/6N2/9/3K1A3 w";

/// Plays two bots on one profile against each other, and returns the record.
fn duel(world: &World, host_flags: &[&str]) -> Value {
    let host = world.spawn("bots", &[&["bot", "--side", "red", "--seed", "1"], host_flags].concat());
    let room = host.line_with("");
    let result = world.ok("bots", &["bot", &room, "--seed", "2"]);
    assert_eq!(host.finish().ok(), result);
    world.export(&room)
}

#[test]
fn two_bots_play_the_same_game_from_the_same_seeds_logged_in_or_not() {
    let world = World::new();
    let first = duel(&world, &["--fen", ENDGAME]);
    assert!(first["result"].is_string(), "the rules end every game: {first}");

    world.ok("bots", &["login", "Robot"]);
    let second = duel(&world, &["--fen", ENDGAME, "--require-ready", "--clock", "10+0"]);
    assert_eq!((&second["moves"], &second["reason"]), (&first["moves"], &first["reason"]));
    assert_eq!((&second["tags"]["red"], &second["tags"]["black"]), (&json!("Robot"), &json!("Random bot")));
}

#[test]
fn a_bot_grants_an_undo_declines_a_draw_and_outlives_a_restart() {
    let mut world = World::new();
    let room = world.host("red", &["--side", "red"]);
    let bot = world.spawn("bot", &["bot", &room]);
    let play = |world: &World| {
        world.ok("red", &["wait", &room]);
        world.ok("red", &["move", &room, "a0a1"]);
        world.ok("red", &["wait", &room]);
    };
    play(&world);
    for (offer, fate) in [("draw", "draw offer is declined"), ("undo", "back to before Red's last move")] {
        world.ok("red", &[offer, &room]);
        world.spawn("other", &["watch", &room, "--after", "0"]).line_with(fate);
    }
    world.stop_service();
    world.start_service();
    play(&world);
    assert_eq!(world.export(&room)["moves"].as_array().unwrap().len(), 2);
    world.ok("red", &["surrender", &room]);
    assert!(bot.finish().ok().contains("Black wins"));
}

/// A game in which the profile `red` has opened with the central cannon against a bot.
fn against(world: &World, room_flags: &[&str], bot_flags: &[&str]) -> (String, Running) {
    let room = world.host("red", &[&["--side", "red"], room_flags].concat());
    let bot = world.spawn("bot", &[&["bot", &room], bot_flags].concat());
    world.ok("red", &["wait", &room]);
    world.ok("red", &["move", &room, "h2e2"]);
    (room, bot)
}

#[test]
fn an_engine_plays_a_whole_game_under_its_own_name() {
    let world = World::new();
    let host =
        world.spawn("bots", &["bot", "--side", "red", "--level", "1", "--seed", "1", "--fen", ENDGAME]);
    let room = host.line_with("");
    world.ok("bots", &["bot", &room, "--engine", &own_engine(2), "--protocol", "ucci", "--depth", "2"]);
    let game = world.export(&room);
    assert!(game["result"].is_string() && game["reason"] != "surrender", "{game}");
    assert_eq!([&game["tags"]["red"], &game["tags"]["black"]], ["Xiangqi level 1", "Xiangqi 0.1.0"]);
}

#[test]
fn an_engine_searches_once_a_turn_within_the_move_cap_and_in_its_own_ranks() {
    let (world, mock) = (World::new(), Mock::new("variants", "play"));
    let (room, bot) =
        against(&world, &["--clock", "600+0", "--move-cap", "60"], &["--engine", &mock.command]);
    world.ok("red", &["wait", &room]);
    world.ok("red", &["chat", &room, "Well played"]);
    world.ok("red", &["surrender", &room]);
    bot.finish().ok();
    assert_eq!(world.export(&room)["moves"], json!(["h2e2", "h9g7"]));
    let [time] = &mock.logged("go movetime ")[..] else { panic!("{:?}", mock.logged("")) };
    assert!(time.parse::<u32>().unwrap() < 60_000);
    mock.assert_gone();
}

#[test]
fn an_undo_stops_the_search_and_its_move_is_not_played() {
    let (world, mock) = (World::new(), Mock::new("uci", "wait"));
    let (room, _bot) = against(&world, &[], &["--engine", &mock.command, "--movetime", "10m"]);
    mock.await_logged("go movetime", 1);
    world.ok("red", &["undo", &room]);
    mock.await_logged("stop", 1);
    world.ok("red", &["move", &room, "b2e2"]);
    mock.await_logged("go movetime", 2);
    assert_eq!(world.export(&room)["moves"], json!(["b2e2"]));
}

#[test]
fn an_engine_takes_a_draw_only_when_it_stands_worse() {
    let world = World::new();
    for (side, fate) in [("red", "Draw by agreement"), ("black", "draw offer is declined")] {
        let room = world.host("me", &["--side", side, "--fen", "3aka3/9/9/9/9/9/9/9/4A4/RR2KA3 w"]);
        let _bot = world.spawn("bot", &["bot", &room, "--level", "2"]);
        world.ok("me", &["wait", &room]);
        world.ok("me", &["draw", &room]);
        world.spawn("other", &["watch", &room, "--after", "0"]).line_with(fate);
    }
}

#[test]
fn a_failing_engine_is_reported_and_surrenders() {
    let world = World::new();
    for (act, complaint) in [("crash", "out of cheese"), ("illegal", "illegal move `a9a0`"), ("hang", "hung")]
    {
        let mock = Mock::new("uci", act);
        let (room, bot) = against(&world, &[], &["--engine", &mock.command, "--movetime", "10"]);
        bot.finish().fails(1, &[complaint, "Black surrendered"]);
        assert_eq!(world.export(&room)["result"], "red_wins");
        mock.assert_gone();
    }
}

#[test]
fn an_engine_that_cannot_start_takes_no_seat() {
    let world = World::new();
    world.run("bot", &["bot", "--engine", "./no-such-engine"]).fails(1, &["Cannot start the engine"]);
    assert_eq!(world.ok("bot", &["room", "list"]), "");
    world.run("bot", &["bot", "--depth", "3"]).fails(2, &["--engine"]);
}

#[test]
#[cfg(unix)]
fn a_signal_leaves_no_engine_behind() {
    let world = World::new();
    world.allow_hangups();
    let (searching, starting) = (Mock::new("uci", "hang"), Mock::new("mute", "play"));
    let (_, bot) = against(&world, &[], &["--engine", &searching.command, "--movetime", "10m"]);
    let host = world.spawn("host", &["bot", "--engine", &starting.command]);
    let orphaned = Mock::new("mute", "play");
    let duel = world.spawn("host", &["duel", "1", &orphaned.command]);
    for (mock, bot, signal) in [(starting, host, "INT"), (orphaned, duel, "HUP"), (searching, bot, "TERM")] {
        mock.await_logged("pid ", 2);
        bot.signal(signal);
        bot.finish().fails(1, &["Interrupted"]);
        mock.assert_gone();
    }
}

#[test]
fn a_hangup_is_ignored_under_nohup() {
    let mut nohup = std::process::Command::new("nohup");
    nohup.args([env!("CARGO_BIN_EXE_xiangqi"), "review", "-", "--depth", "1"]);
    let mock = Mock::new("slow", "play");
    nohup.args(["--engine", &mock.command]);
    let review = Running::start(nohup).typing("1. h2e2").end_input();
    mock.await_logged("pid ", 1);
    review.signal("HUP");
    review.finish().ok();
}

#[test]
fn an_interrupted_bot_leaves_a_waiting_room_but_does_not_surrender() {
    let world = World::new();
    let host = world.spawn("host", &["bot"]);
    let room = host.line_with("");
    assert!(world.ok("other", &["room", "list"]).contains(&room));
    host.signal("INT");
    host.finish().fails(1, &["Interrupted"]);
    assert_eq!(world.ok("other", &["room", "list"]), "");

    let (room, bot) = against(&world, &[], &[]);
    world.ok("red", &["wait", &room]);
    bot.signal("INT");
    bot.finish().fails(1, &["Interrupted"]);
    assert!(world.export(&room)["result"].is_null());
}
