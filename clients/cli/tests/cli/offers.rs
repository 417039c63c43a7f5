//! Which offer an answer is for.

use serde_json::json;

use crate::support::World;

/// Makes an offer as Red, and returns its id.
fn offer(world: &World, kind: &str, room: &str) -> String {
    world.json("red", &[kind, room])["events"][0]["offerMade"]["offer"]["id"].to_string()
}

#[test]
fn with_none_shown_the_open_offer_is_answered() {
    let (world, room) = World::with_game();
    world.run("black", &["accept", &room]).fails(1, &["No offer is open"]);
    world.ok("red", &["draw", &room]);
    world.ok("black", &["accept", &room]);
    assert_eq!(world.export(&room)["reason"], "agreement");

    world.ok("black", &["rematch", &room]);
    assert!(world.ok("red", &["accept", &room]).contains("The rematch is on in room"));
}

#[test]
fn an_offer_swapped_after_it_was_shown_is_not_accepted() {
    for shower in [&["wait"][..], &["room", "show"], &["watch"]] {
        let (world, room) = World::with_game();
        world.ok("red", &["move", &room, "h2e2"]);
        let undo = offer(&world, "undo", &room);
        world.spawn("black", &[shower, &[&room]].concat()).line_with(&format!("(offer {undo})"));
        world.ok("red", &["withdraw", &room]);
        let draw = offer(&world, "draw", &room);

        let (gone, flag) = (format!("Offer {undo}"), format!("--offer {draw}"));
        for answer in ["accept", "decline"] {
            world.run("black", &[answer, &room]).fails(1, &[&gone, "draw", &flag]);
        }
        assert_eq!(world.export(&room)["result"], json!(null));
        world.ok("black", &["accept", &room, "--offer", &draw]);
        assert_eq!(world.export(&room)["result"], "draw");
    }
}

#[test]
fn an_answer_clears_the_record_of_what_was_shown() {
    let (world, room) = World::with_game();
    let waiting = world.spawn("black", &["wait", &room]);
    let draw = offer(&world, "draw", &room);
    assert!(waiting.finish().ok().contains(&format!("Red offers a draw (offer {draw}).")));
    world.ok("black", &["decline", &room]);

    world.ok("red", &["move", &room, "h2e2"]);
    world.ok("red", &["undo", &room]);
    world.ok("black", &["accept", &room]);
    assert_eq!(world.export(&room)["moves"], json!([]));
}

#[test]
fn a_rematch_offer_outlives_its_command_but_not_its_board() {
    let (world, room) = World::with_game();
    world.ok("red", &["surrender", &room]);
    let watcher = world.spawn("other", &["watch", &room, "--follow"]);
    watcher.line_with("Black wins");
    world.piped("red", &["play", &room, "--plain"], "/rematch\n").ok();
    watcher.line_with("rematch offer is cancelled");
    assert!(!world.ok("other", &["room", "show", &room]).contains("offers a rematch"));

    world.ok("red", &["rematch", &room]);
    assert!(world.ok("black", &["room", "show", &room]).contains("The offer lapses in"));
    assert!(world.ok("black", &["accept", &room]).contains("The rematch is on"));
}
