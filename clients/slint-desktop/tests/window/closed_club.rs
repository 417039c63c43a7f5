//! A club with guests, registration and publishing all off.

use tempfile::TempDir;

use crate::seat::Seat;

const CLOSED: &str = "This club is closed. Log in with an account to see its rooms, players and games.";
const OWN_GAMES_ONLY: &str =
    "This club is closed, so a guest sees only their own games. An account sees the rest.";

/// From the host's waiting room.
fn close_club(host: &Seat) {
    host.click_all(&["Leave", "Manage the server", "Admission"]);
    host.switch_to("Accounts only");
    host.switch_to("Only hosts register players");
}

#[test]
fn a_stranger_and_a_guest_from_before_are_asked_to_log_in_until_the_club_publishes() {
    let home = TempDir::new().unwrap();
    let ((host, address), bo, fan) =
        (Seat::hosting(home.path()), Seat::open(home.path()), Seat::open(home.path()));
    bo.connect(&address, "Bo");
    bo.sees("Lobby");
    bo.click("Back");
    close_club(&host);
    assert!(host.has_chosen("Do not publish"));

    fan.connect(&address, "Fan");
    bo.click("Connect to a server");
    for seat in [&fan, &bo] {
        seat.sees(CLOSED);
        assert!(seat.has_chosen("With a password") && !seat.can("As a guest"));
    }

    host.switch_to("Publish the games");
    bo.click_all(&["Back", "Connect to a server", "As a guest", "Connect", "Archive"]);
    bo.sees("No finished game fits this search.");
}

#[test]
fn a_guest_who_is_there_when_it_closes_keeps_their_own_games() {
    let home = TempDir::new().unwrap();
    let ((host, address), bo) = (Seat::hosting(home.path()), Seat::open(home.path()));
    bo.connect(&address, "Bo");
    bo.click_all(&["New room", "1 day a move", "Create the room", "Leave"]);
    bo.sees("My games (1)");
    close_club(&host);
    bo.sees(OWN_GAMES_ONLY);

    bo.click_all(&["Back", "Connect to a server", "Connect"]);
    bo.sees(OWN_GAMES_ONLY);
    bo.click(&bo.sees_starting("Join room "));
    bo.click("Leave");
    bo.sees(OWN_GAMES_ONLY);
    host.switch_to("Publish the games");
    bo.until("the public rooms", || (!bo.shows(OWN_GAMES_ONLY)).then_some(()));
}
