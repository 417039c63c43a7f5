//! Registering, logging in and out, and what the account screen can do.

use std::time::Duration;

use crate::service::{PASSWORD, Service};

#[test]
fn a_guest_registers_from_the_lobby_keeps_their_room_and_is_remembered() {
    let service = Service::new();
    let seat = service.guest("Mei");
    let other = service.guest("Bo");
    other.click_all(&["New room", "Create the room"]);
    seat.click(&seat.sees_starting("Join room "));
    // The lobby shows the name too, before the seat is taken.
    seat.sees("Board");
    seat.sees("Bo (guest)");
    drop(seat);

    let seat = service.guest("Mei");
    seat.click("Get an account");
    for (password, repeated, words) in [
        (PASSWORD, "something else", "The two passwords differ."),
        ("short", "short", "A password needs at least 8 characters."),
        (PASSWORD, PASSWORD, "Mei is now an account."),
    ] {
        seat.fill("Password", password);
        seat.fill("The same again", repeated);
        seat.click("Register");
        seat.sees(words);
    }
    drop(seat);

    let seat = service.window();
    seat.click_all(&["Connect to a server", "Log in"]);
    seat.sees("My games (1)");
    let elsewhere = service.window();
    elsewhere.connect(service.address(), "mei");
    elsewhere.sees("That name is an account's. Enter its password, or choose another name.");
    elsewhere.fill("Password", "not the password");
    elsewhere.click("Log in");
    elsewhere.sees("The name or the password is wrong.");
    elsewhere.fill("Password", PASSWORD);
    elsewhere.click_all(&["Log in", "My games (1)"]);
    elsewhere.click(&elsewhere.sees_starting("Join room "));
    elsewhere.sees("Bo (guest)");
}

#[test]
fn revoking_a_token_changing_the_password_and_logging_out_end_logins() {
    const REVOKED: &str = "Your login was revoked, or the server no longer knows it. Log in again.";
    let service = Service::new();
    let (seat, second) = (service.account("Mei"), service.window());
    second.log_in(service.address(), "Mei", PASSWORD);
    second.sees("Lobby");
    seat.click_all(&["Account", "Revoke xiangqi-desktop"]);
    second.sees(REVOKED);

    second.log_in(service.address(), "Mei", PASSWORD);
    second.sees("Lobby");
    seat.fill("Current password", PASSWORD);
    seat.fill("New password", "another password");
    seat.fill("The same again", "another password");
    seat.click("Change password");
    seat.sees("Your password is changed, and your other devices are logged out.");
    second.sees(REVOKED);
    second.log_in(service.address(), "Mei", "another password");
    second.sees("Lobby");

    seat.click("Log out");
    seat.sees("You are logged out.");
    seat.click_all(&["Connect to a server", "Log in"]);
    seat.sees("Enter your password.");
}

#[test]
fn a_login_that_is_about_to_expire_is_not_reused() {
    let service = Service::with(|config| config.access.token_lifetime = Duration::from_hours(23));
    let seat = service.account("Mei");
    seat.click_all(&["Back", "Connect to a server", "Log in"]);
    seat.sees("Your login expires within a day. Enter your password to renew it.");
    seat.fill("Password", PASSWORD);
    seat.click("Log in");
    seat.sees("Lobby");
}

#[test]
fn a_login_that_expires_in_the_lobby_says_so() {
    let service = Service::with(|config| config.access.token_lifetime = Duration::from_secs(2));
    let seat = service.window();
    seat.register(service.address(), "Mei");
    seat.sees("Your login has expired. Log in again.");
}

#[test]
fn the_form_offers_only_what_the_server_admits() {
    let service = Service::with(|config| (config.access.guests, config.access.registration) = (false, false));
    let seat = service.window();
    seat.connect(service.address(), "Mei");
    seat.sees("This server takes no guests.");
    assert!(seat.has_chosen("With a password") && !seat.can("As a guest") && !seat.can("As a new account"));
}

#[test]
fn hiding_the_opponent_takes_their_lines_away_until_the_account_screen_shows_them() {
    let service = Service::new();
    let (red, black) = service.game();
    black.say("before");
    red.sees("before");
    red.click("Hide opponent's chat");
    red.sees("Show opponent's chat");
    black.say("after");
    black.sees("after");
    red.say("my own");
    red.sees("my own");
    assert!(!red.shows("before") && !red.shows("after"));

    red.click_all(&["Leave", "Yes, surrender", "Get an account", "Show the chat of Bo"]);
    red.until("an empty list", || (!red.shows("Hidden chat")).then_some(()));
}
