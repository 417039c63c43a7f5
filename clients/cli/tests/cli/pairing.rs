//! Seeks, challenges and ratings.

use crate::support::World;

const RATED: [&str; 4] = ["seek", "--clock", "5+0", "--rated"];

fn club() -> World {
    let world = World::new();
    ["Ada", "Bo"].into_iter().for_each(|name| world.register(name));
    world
}

#[test]
fn a_rated_seek_ends_in_ratings_a_graph_and_a_leaderboard() {
    let world = club();
    let ada = world.spawn("Ada", &RATED);
    let room = world.ok("Bo", &RATED);
    assert_eq!(ada.finish().ok(), room);
    assert!(world.ok("any", &["room", "list"]).contains("Ada (1500?)"));
    let ending = world.ok("Bo", &["surrender", room.trim()]);
    assert!(ending.contains("1662? (+162)") && ending.contains("1338? (-162)"), "{ending}");
    assert!(world.ok("Ada", &["wait", room.trim()]).contains("New ratings"));

    let profile = world.ok("any", &["player", "ada"]);
    assert!(profile.contains("Xiangqi: 1662? ± 290 after 1 rated game; won 1, drawn 0, lost 0"), "{profile}");
    assert!(profile.contains("1650 └────"), "{profile}");
    let leaders = world.ok("any", &["leaders"]);
    assert_eq!(
        leaders.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>(),
        ["1", "Ada", "1662?", "1", "0", "0"]
    );
    assert_eq!(world.ok("any", &["leaders", "--game", "gomoku"]), "");
}

#[test]
fn an_interrupted_seek_is_not_paired_and_a_guest_cannot_seek_a_rated_game() {
    let world = club();
    let ada = world.spawn("Ada", &RATED);
    ada.hint_with("Seeking");
    ada.signal("INT");
    ada.finish().fails(1, &["Interrupted"]);
    world.run("Bo", &[&RATED[..], &["--timeout", "0.5"]].concat()).fails(1, &["Nobody came"]);
    world.ok("guest", &["login", "Cy"]);
    world.run("guest", &RATED).fails(1, &["xiangqi register"]);
}

#[test]
fn a_challenge_is_seen_and_then_accepted_declined_or_withdrawn() {
    let world = club();
    let challenge = || world.ok("Ada", &["challenge", "bo", "--side", "red"]).trim().to_owned();
    for decline in [&["decline"][..], &["room", "leave"]] {
        let room = challenge();
        let waiting = world.spawn("Ada", &["wait", &room]);
        assert!(world.ok("Bo", &["room", "list", "--mine"]).contains("You are challenged"));
        world.ok("Bo", &[decline, &[&room]].concat());
        assert!(waiting.finish().ok().contains("declined the challenge"));
    }
    let room = challenge();
    world.ok("Ada", &["withdraw", &room]);
    assert_eq!(world.ok("Bo", &["room", "list", "--mine"]), "");

    for accept in [&["accept"][..], &["room", "join"], &["play", "--plain"]] {
        let room = challenge();
        assert!(world.ok("other", &["play", "--plain", &room]).contains("Waiting for Bo"));
        world.ok("Bo", &[accept, &[&room]].concat());
        world.ok("Ada", &["move", &room, "h2e2"]);
    }
}

#[test]
fn a_bot_takes_games_by_seek_and_by_challenge() {
    let world = club();
    let bot = world.spawn("Bo", &["bot", "--seek", "--game", "gomoku"]);
    let room = world.ok("Ada", &["seek", "--game", "gomoku"]);
    bot.hint_with("Playing");
    world.ok("Ada", &["surrender", room.trim()]);
    assert!(bot.finish().ok().starts_with(&room));

    world.ok("Ada", &["challenge", "Bo", "--game", "gomoku"]);
    let bot = world.spawn("Bo", &["bot", "--accept", "--game", "xiangqi"]);
    let room = world.ok("Ada", &["challenge", "Bo", "--side", "black"]);
    assert!(world.ok("Ada", &["wait", room.trim()]).contains("Last move"));
    world.ok("Ada", &["surrender", room.trim()]);
    assert!(bot.finish().ok().starts_with(&room));
}

#[test]
fn a_repeated_answer_to_a_challenge_gives_the_first_result() {
    let world = club();
    for (profile, verb) in [("Bo", "decline"), ("Ada", "withdraw"), ("Bo", "accept")] {
        let room = world.ok("Ada", &["challenge", "Bo"]).trim().to_owned();
        let run = |id| world.run(profile, &[verb, &room, "--request-id", id]);
        let first = run(verb).ok();
        assert_eq!(run(verb).ok(), first);
        run("another").fails(1, &[]);
        if verb == "withdraw" {
            assert_eq!(first, "The challenge is withdrawn.\n");
            world.run("Bo", &["accept", &room]).fails(1, &["was withdrawn"]);
        } else if verb == "accept" {
            world.ok("Ada", &["draw", &room]);
            assert_eq!(run(verb).ok(), first);
            assert!(world.export(&room)["result"].is_null());
            run("another").ok();
            assert_eq!(world.export(&room)["result"], "draw");
        }
    }
}

#[test]
fn an_arranged_room_points_to_the_start_button() {
    let world = club();
    let room = world.as_host(&["room", "arrange", "Ada", "Bo", "--require-ready"]).ok().trim().to_owned();
    world.run("Bo", &["accept", &room]).fails(1, &["room ready"]);
    assert!(world.ok("Bo", &["wait", &room]).contains("room ready"));
    world.ok("Bo", &["room", "ready", &room]);
    world.run("Bo", &["wait", &room, "--timeout", "0"]).fails(1, &["Timed out"]);
}
