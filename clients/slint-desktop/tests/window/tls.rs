//! Servers behind TLS, the warning about those that are not, and a server's limits.

use slint::ComponentHandle;
use tempfile::TempDir;
use xiangqi_desktop::ui;

use crate::certificates::issue;
use crate::seat::Seat;
use crate::service::Service;

const CA_FIELD: &str = "CA file, if the server has a private one";
const WARNING: &str = "This connection is not encrypted, so others on the network can read the password. Use one that you use nowhere else.";

#[test]
fn a_private_authority_is_given_once_and_remembered() {
    let (folder, other) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (authority, files) = issue(folder.path(), 2999);
    let service = Service::with(|config| config.tls = Some(files));
    let address = format!("https://localhost:{}", service.address().port());
    let seat = service.window();
    seat.connect(service.address(), "Mei");
    seat.sees_starting("That server uses TLS.");

    seat.fill("Address", &address);
    for (file, words) in [
        (folder.path().join("server.key"), "That CA file cannot be used"),
        (issue(other.path(), 2999).0, "The server's certificate is not from a trusted authority."),
        (authority.clone(), "Lobby"),
    ] {
        seat.fill(CA_FIELD, &file.to_string_lossy());
        seat.click("Connect");
        seat.sees_starting(words);
    }
    drop(seat);

    let seat = service.window();
    seat.click("Connect to a server");
    assert_eq!(seat.field(CA_FIELD).accessible_value().unwrap(), authority.to_string_lossy().as_ref());
    seat.click("Connect");
    seat.sees(&format!("Mei (guest) on {address}"));
}

/// The form is neither submitted nor left, so nothing is sent anywhere.
#[test]
fn only_a_password_that_would_leave_this_computer_in_the_clear_is_warned_of() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.click("Connect to a server");
    for (way, sends_password) in
        [("As a guest", false), ("With a password", true), ("As a new account", true)]
    {
        seat.click(way);
        for (address, exposed) in [
            ("http://club.invalid", true),
            ("club.invalid", false),
            ("https://club.invalid", false),
            ("localhost", false),
        ] {
            seat.fill("Address", address);
            assert_eq!(seat.shows(WARNING), sends_password && exposed, "{way} at {address}");
        }
        seat.fill("Address", "");
    }
}

#[test]
fn a_limit_is_named() {
    let service = Service::with(|config| config.limits.rooms_per_player = xiangqi_match::Cap::of(1));
    let seat = service.guest("Mei");
    seat.click_all(&["New room", "Create the room"]);
    seat.sees("Waiting for an opponent");
    drop(seat);
    let seat = service.guest("Mei");
    seat.click_all(&["New room", "Create the room"]);
    seat.sees("The server's limit on unfinished rooms for each player is 1.");
}

#[test]
fn the_limits_on_storage_and_the_archive_have_words() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    for name in ["events-per-room", "megabytes-per-player", "megabytes-per-address", "archive-ms-per-second"]
    {
        let message = ui::Message { key: "LIMIT_REACHED".into(), name: name.into(), ..Default::default() };
        let words = seat.window.global::<ui::Words>().invoke_say(message);
        assert!(words.starts_with("The server's limit on ") && !words.contains(name), "{words}");
    }
}
