//! The host's screen, in a window that hosts.

use slint::ComponentHandle;
use slint::platform::PointerEventButton;
use tempfile::TempDir;
use xiangqi_desktop::ui;

use crate::seat::Seat;
use crate::service::PASSWORD;

/// A window on its host's screen, and its address.
fn hosting(home: &TempDir) -> (Seat, String) {
    let (host, address) = Seat::hosting(home.path());
    host.click_all(&["Leave", "Manage the server"]);
    (host, address)
}

fn secret(host: &Seat, caption: &str) -> String {
    host.sees(caption);
    host.sees("Copy this now. It cannot be shown again.");
    host.window.global::<ui::ManageModel>().get_secret().text.into()
}

#[test]
fn a_mute_a_closed_room_and_a_ban_are_told_to_the_player() {
    let home = TempDir::new().unwrap();
    let ((host, address), guest) = (hosting(&home), Seat::open(home.path()));
    guest.connect(&address, "Bo");
    guest.sees("Lobby");
    assert!(!guest.can("Manage the server"));
    guest.click_all(&["New room", "Create the room"]);
    host.fill("Player", "Bo");
    host.fill("Reason, which the player is told", "Shouting");
    host.click_all(&["A day", "Mute"]);
    host.sees("Bo (guest) is muted.");
    guest.say("hello");
    guest.sees("The host has muted you, so you cannot chat.\nIt ends in 24 hours.\nReason: Shouting");
    assert_eq!(guest.field("Chat message").accessible_value().unwrap(), "hello");
    host.click("Lift the mute on Bo");
    host.sees("Nobody is muted or banned.");

    host.click("Rooms");
    host.click(&host.sees_starting("Choose room "));
    host.click("Close the room");
    host.sees_starting("Close room ");
    host.click("Yes, close");
    guest.sees("The server's host closed this room.");
    assert!(!guest.shows("Rematch") && guest.window.global::<ui::GameModel>().get_closed());

    host.click("Mutes and bans");
    host.fill("Player", "Bo");
    host.click_all(&["A week", "Ban"]);
    host.sees("Ban Bo? Their unfinished games are surrendered.");
    host.click("Cancel");
    assert!(host.shows("Nobody is muted or banned.") && !host.shows("Yes, ban"));
    host.click_all(&["Ban", "Yes, ban"]);
    guest.sees("The host has banned you from this server.\nIt ends in 7 days.");
    host.click("Lift the ban on Bo");
    host.sees("Nobody is muted or banned.");
    guest.connect(&address, "Bo");
    guest.sees("Lobby");
}

#[test]
fn an_account_is_made_reset_and_appointed_and_then_issues_a_token() {
    let home = TempDir::new().unwrap();
    let ((host, address), deputy) = (hosting(&home), Seat::open(home.path()));
    host.click_all(&["Admission", "Only hosts register players"]);
    host.until("the switch", || host.has_chosen("Only hosts register players").then_some(()));
    host.click("Accounts");
    host.fill("Name", "Bo");
    host.fill("New password", PASSWORD);
    host.click("Register a bot");
    host.sees("Bo is now an account.");
    host.click("Appoint");
    host.sees("Bo is now a host.");
    host.click_all(&["Reset the password", "Yes, reset"]);

    deputy.log_in(&address, "Bo", &secret(&host, "The new password of Bo:"));
    deputy.sees_starting("Bo (bot) on ");
    deputy.click_all(&["Manage the server", "Service tokens"]);
    deputy.field("Name of the service").mock_single_click(PointerEventButton::Left);
    deputy.enter("League");
    assert_ne!(secret(&deputy, "The token for League:"), "");
    deputy.click_all(&["Rooms", "Service tokens"]);
    assert!(!deputy.shows("The token for League:"));
    deputy.fill("Name of the service", "Cup");
    deputy.click("Revoke League");
    deputy.until("an empty list", || (!deputy.shows("League")).then_some(()));

    host.click("Dismiss");
    host.sees("Bo is no longer a host.");
    deputy.click("Issue a token");
    deputy.sees("Only the server's host can do that.");
    deputy.click("Rooms");
    assert!(!deputy.shows("Only the server's host can do that."));
}

#[test]
fn games_at_this_computer_outlast_turning_guests_off_registering_and_logging_out() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.start_local_game();
    seat.play("h2e2");
    drop(seat);

    let (host, _) = hosting(&home);
    host.click_all(&["Admission", "Accounts only"]);
    host.until("the switch", || host.has_chosen("Accounts only").then_some(()));
    host.click_all(&["Back", "Get an account"]);
    host.fill("Password", PASSWORD);
    host.fill("The same again", PASSWORD);
    host.click_all(&["Register", "Log out"]);
    host.sees("You are logged out.");
    host.click("Lobby");
    host.sees("Log in to your server");
    host.fill("Password", PASSWORD);
    host.click("Log in");
    host.sees("Manage the server");
    drop(host);

    let seat = Seat::open(home.path());
    seat.click("Resume");
    seat.play("h9g7");
    seat.click_all(&["Leave", "Play the computer", "Start the game"]);
    seat.play("h2e2");
}

#[test]
fn a_hosting_window_cannot_ban_itself_and_manages_without_a_login() {
    let home = TempDir::new().unwrap();
    let (host, _) = hosting(&home);
    host.fill("Player", "mei");
    host.click_all(&["Ban", "Yes, ban"]);
    host.sees("That is you. A host cannot ban themselves.");

    host.click_all(&["Back", "Get an account"]);
    host.fill("Password", PASSWORD);
    host.fill("The same again", PASSWORD);
    host.click("Register");
    host.sees("Log out");
    host.click_all(&["Back", "Manage the server", "Accounts"]);
    host.fill("Name", "Mei");
    host.click_all(&["Reset the password", "Yes, reset"]);
    let password = secret(&host, "The new password of Mei:");
    host.click("Back");
    host.sees("Stop hosting");
    host.click("Manage the server");
    host.sees("Nobody is muted or banned.");
    host.click_all(&["Back", "Lobby"]);
    host.fill("Password", &password);
    host.click("Log in");
    host.sees_starting("Mei on ");
}

#[test]
fn a_guest_who_hosts_gets_in_with_guests_and_registration_off() {
    let home = TempDir::new().unwrap();
    let (host, _) = hosting(&home);
    host.click("Admission");
    host.sees_starting("You are a guest here yourself.");
    for switch in ["Accounts only", "Only hosts register players"] {
        host.switch_to(switch);
    }
    host.click_all(&["Back", "Back", "Host a game", "Start hosting"]);
    host.sees_starting("Registration is off, but you are the host.");
    host.fill("Password", PASSWORD);
    host.fill("The same again", PASSWORD);
    host.click_all(&["Register", "New room", "Create the room"]);
    host.sees("Waiting for an opponent");
}
