//! `xiangqi bot`

use serde_json::{Value, json};

use crate::support::World;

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
