//! `xiangqi bot`

use serde_json::{Value, json};

use crate::support::World;

/// Plays two bots on one profile against each other, and returns the record.
fn duel(world: &World, host_flags: &[&str], guest_flags: &[&str]) -> Value {
    let host = world.spawn("bots", &[&["bot", "--side", "red", "--seed", "1"], host_flags].concat());
    let room = host.line_with("");
    let result = world.ok("bots", &[&["bot", &room, "--seed", "2"], guest_flags].concat());
    assert_eq!(host.finish().ok(), result);
    world.export(&room)
}

#[test]
fn two_bots_play_the_same_game_from_the_same_seeds_logged_in_or_not() {
    let (world, limit) = (World::new(), ["--max-plies", "30"]);
    let first = duel(&world, &limit, &limit);
    assert_eq!(first["reason"], "agreement");

    world.ok("bots", &["login", "Robot"]);
    let second = duel(&world, &["--max-plies", "30", "--require-ready", "--clock", "10+0"], &limit);
    assert_eq!(second["moves"].as_array().unwrap()[..30], first["moves"].as_array().unwrap()[..30]);
    assert_eq!((&second["tags"]["red"], &second["tags"]["black"]), (&json!("Robot"), &json!("Random bot")));
}

#[test]
fn a_bot_that_gets_no_draw_surrenders() {
    let game = duel(&World::new(), &["--max-plies", "4"], &[]);
    assert_eq!((&game["result"], &game["reason"]), (&json!("black_wins"), &json!("surrender")));
    assert_eq!(game["moves"].as_array().unwrap().len(), 24);
}

#[test]
fn a_bot_grants_an_undo_declines_an_early_draw_and_outlives_a_restart() {
    let mut world = World::new();
    let room = world.host("red", &["--side", "red"]);
    let bot = world.spawn("bot", &["bot", &room]);
    let play = |world: &World| {
        world.ok("red", &["wait", &room]);
        world.ok("red", &["move", &room, "a0a1"]);
        world.ok("red", &["wait", &room]);
    };
    play(&world);
    for (offer, fate) in [("draw", "draw offer is declined"), ("undo", "back to ply 0")] {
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
