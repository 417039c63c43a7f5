//! Games with days for each move.

use crate::support::World;

#[test]
fn a_correspondence_game_is_told_in_days_and_survives_leaving_the_board() {
    let world = World::new();
    let room = world.host("red", &["--side", "red", "--days", "3"]);
    world.ok("black", &["login", "black"]);
    world.ok("black", &["room", "join", &room]);
    let shown = world.ok("red", &["room", "show", &room]);
    assert!(shown.contains("xiangqi, 3 days a move") && shown.contains("you, 2 days 23 hours"), "{shown}");

    let left = world.piped("red", &["play", &room, "--plain"], "h2e2\n/quit\n");
    assert!(left.stderr.contains("The game goes on"), "{left:?}");
    for list in [&["room", "list"][..], &["room", "list", "--mine"]] {
        assert!(world.ok("black", list).contains("your move"));
        assert!(!world.ok("red", list).contains("your move"));
        assert_eq!(world.json("black", list)["rooms"][0]["turn"], "SIDE_BLACK");
    }
    let shown = world.ok("black", &["room", "show", &room]);
    assert!(shown.contains("Black (you) to move.") && !shown.contains("to return"), "{shown}");
}

#[test]
fn days_are_a_move_cap_within_the_services_bounds() {
    let world = World::new();
    let rooms = [["--days", "7"], ["--move-cap", "7d"]].map(|flags| world.host("red", &flags));
    let [days, cap] =
        rooms.map(|room| world.json("red", &["room", "show", &room])["room"]["settings"].take());
    assert_eq!(days, cap);
    for flags in [&["--days", "0"][..], &["--days", "31"], &["--days", "1", "--move-cap", "5"]] {
        world.run("red", &[&["room", "create"], flags].concat()).fails(2, &["--days"]);
    }
}
