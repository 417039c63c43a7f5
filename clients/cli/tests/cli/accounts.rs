//! Registering, logging in and out, tokens and hidden chat.

use crate::support::{PASSWORD, World};

#[test]
fn a_piped_password_keeps_its_spaces_whatever_ends_its_line() {
    let world = World::new();
    let login = |input| world.piped("other", &["login", "ADA", "--password-stdin"], input);
    world.piped("ada", &["register", "Ada", "--password-stdin"], " open sesame \r\n").ok();
    assert!(login(" open sesame ").ok().ends_with("as Ada.\n"));
    login(" open sesame \nmore\n").ok();
    login("open sesame\n").fails(1, &["password"]);
    login("\n").fails(1, &["The password is missing"]);
    assert!(world.ok("other", &["whoami"]).starts_with("Ada on "));
}

#[test]
fn nothing_prompts_without_a_terminal() {
    let world = World::new();
    world.register("Ada");
    for command in [&["register", "Bo"][..], &["login", "Ada"], &["password"]] {
        world.piped("other", command, PASSWORD).fails(1, &["--password-stdin"]);
    }
}

#[test]
fn a_guest_keeps_games_by_registering_and_is_told_when_they_stay_behind() {
    let (world, room) = World::with_game();
    world.piped("red", &["register", "Ada", "--password-stdin", "--bot"], PASSWORD).ok();
    let login = || world.piped("black", &["login", "Ada", "--password-stdin"], PASSWORD);
    login().fails(1, &[&room, "xiangqi logout", "xiangqi register"]);
    world.ok("red", &["move", &room, "h2e2"]);
    world.ok("black", &["surrender", &room]);
    let login = login();
    assert!(login.stderr.contains("guest black stay behind"), "{login:?}");
    assert!(login.ok().contains("Ada (bot)"));
}

#[test]
fn tokens_are_listed_and_end_by_revocation_logout_or_a_new_password() {
    let world = World::new();
    world.register("Ada");
    let login =
        |profile, password| world.piped(profile, &["login", "Ada", "--password-stdin"], password).ok();
    login("phone", PASSWORD);
    let listed = world.ok("Ada", &["tokens", "list"]);
    let id = |label| listed.lines().find(|line| line.contains(label)).unwrap().split(' ').next().unwrap();
    world.ok("Ada", &["tokens", "revoke", id("xiangqi CLI, profile phone")]);
    world.run("phone", &["whoami"]).fails(1, &["xiangqi login"]);

    login("phone", PASSWORD);
    world.piped("Ada", &["password", "--password-stdin"], PASSWORD).fails(1, &["new password is missing"]);
    world.piped("Ada", &["password", "--password-stdin"], &format!("{PASSWORD}\r\nsomething else")).ok();
    world.run("phone", &["whoami"]).fails(1, &["xiangqi login"]);

    login("phone", "something else");
    world.ok("phone", &["logout"]);
    assert_eq!(world.json("Ada", &["tokens", "list"])["tokens"].as_array().unwrap().len(), 1);
    world.ok("Ada", &["tokens", "revoke", id("(this one)")]);
    for profile in ["Ada", "phone"] {
        world.ok(profile, &["room", "list"]);
    }
}

#[test]
fn hidden_chat_is_not_shown() {
    let (world, room) = World::with_game();
    world.ok("black", &["chat", &room, "first"]);
    world.ok("red", &["hide-chat", "black"]);
    assert!(!world.ok("red", &["room", "show", &room]).contains("<black"));
    assert!(world.ok("red", &["whoami"]).contains("hidden from you: black (guest)"));
    world.ok("red", &["hide-chat", "black", "--show"]);
    assert!(world.ok("red", &["room", "show", &room]).contains("<black (guest)> first"));

    let red = world.spawn("red", &["play", &room, "--plain"]).typing("/hide\n");
    red.line_with("first");
    red.hint_with("is hidden");
    world.ok("black", &["chat", &room, "second"]);
    world.ok("black", &["draw", &room]);
    let red = red.typing("/show\n");
    red.hint_with("shown again");
    world.ok("black", &["chat", &room, "third"]);
    assert_eq!(red.line_with("<black"), "<black (guest)> third");
}

#[test]
fn only_a_password_replaces_an_accounts_valid_login() {
    let world = World::new();
    ["Ada", "Bo"].into_iter().for_each(|name| world.register(name));
    let register = |password| world.piped("Ada", &["register", "Ada2", "--password-stdin"], password);
    world.run("Ada", &["login", "Adaa"]).fails(1, &["xiangqi logout", "--profile"]);
    register(PASSWORD).fails(1, &["xiangqi logout", "--profile"]);
    world.run("Ada", &["login", "Bo"]).fails(1, &["--password-stdin"]);
    assert!(world.ok("Ada", &["login", "ada"]).ends_with("as Ada.\n"));

    let login = world.piped("Ada", &["login", "Bo", "--password-stdin"], PASSWORD);
    assert!(login.stderr.contains("login as Ada, whose token is revoked"), "{login:?}");
    world.piped("phone", &["login", "Ada", "--password-stdin"], PASSWORD).ok();
    assert_eq!(world.json("phone", &["tokens", "list"])["tokens"].as_array().unwrap().len(), 1);

    world.as_host(&["host", "reset-password", "Bo"]).ok();
    register("short").fails(1, &["at least 8"]);
    register(PASSWORD).ok();
}

#[test]
fn registering_is_suggested_only_to_a_guest_who_can() {
    let world = World::new();
    world.register("Ada");
    world.ok("Gus", &["login", "Gus"]);
    let suggests = |profile, opponent| {
        let refused = world.run(profile, &["challenge", opponent, "--clock", "5+0", "--rated"]);
        assert!(refused.stderr.contains("Gus is a guest"), "{refused:?}");
        refused.stderr.contains("xiangqi register")
    };
    assert!(suggests("Gus", "Ada") && !suggests("Ada", "Gus"));
    assert!(!world.as_host(&["host", "appoint", "Gus"]).stderr.contains("hint"));
    world.as_host(&["host", "admission", "--registration", "off"]).ok();
    assert!(!suggests("Gus", "Ada"));
}

#[test]
fn a_guest_does_not_log_out_of_a_game_by_accident() {
    let world = World::new();
    world.ok("Ada", &["login", "Ada"]);
    world.ok("Ada", &["room", "create", "--local"]);
    world.run("Ada", &["logout"]).fails(1, &["game on", "--force"]);
    world.ok("Ada", &["whoami"]);
    world.ok("Ada", &["logout", "--force"]);
}
