//! The key that a server makes for itself.

use slint::ComponentHandle;
use tempfile::TempDir;
use xiangqi_client::Home;
use xiangqi_desktop::ui;

use crate::certificates::{REMOTE, issue};
use crate::seat::Seat;
use crate::service::Service;

const FORGOTTEN: &str = "The old key is forgotten. The next one that the server shows is remembered.";

fn remote_address(service: &Service) -> String {
    format!("{REMOTE}:{}", service.address().port())
}

#[test]
fn a_password_waits_until_the_key_that_the_host_sees_is_on_show() {
    let home = TempDir::new().unwrap();
    let ((host, address), guest) = (Seat::hosting(home.path()), Seat::open(home.path()));
    let key = host.sees_starting("SHA256:");
    // The address field is never left, so the form has not asked the server yet.
    guest.register(address.replace("127.0.0.1", REMOTE), "Bo");
    guest.sees_starting("Your password has not been sent yet.");
    guest.sees(&key);
    // The name would be taken if the first press had registered it.
    guest.click("Register");
    guest.sees_starting("Bo on ");

    guest.click_all(&["Back", "Connect to a server"]);
    guest.sees(&key);
    guest.fill("Address", &address);
    assert!(!guest.shows(&key));
}

#[test]
fn a_changed_key_is_refused_until_it_is_forgotten_for_every_address() {
    let mut service = Service::new();
    // Bound and not listening, so it refuses connections.
    let dead = tokio::net::TcpSocket::new_v4().unwrap();
    dead.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let addresses = format!("{},{REMOTE}:{}", remote_address(&service), dead.local_addr().unwrap().port());
    let (seat, old) = (service.window(), service.key_fingerprint());
    seat.connect(&addresses, "Mei");
    seat.sees("Lobby");
    seat.click("Back");

    service.stop();
    service.config.database = xiangqi_match::Database::Sqlite(service.home.path().join("another.db"));
    service.start();
    let new = service.key_fingerprint();
    seat.click_all(&["Connect to a server", "Connect"]);
    let words = seat.sees_starting(&format!("The key of {} has changed.", remote_address(&service)));
    assert!(
        words.contains("Nothing was sent.") && words.ends_with(&format!("New key: {new}\nOld key: {old}")),
        "{words}"
    );

    seat.click("Forget the old key");
    seat.sees(FORGOTTEN);
    seat.sees(&new);
    seat.click("Connect");
    seat.sees("Lobby");
}

#[test]
fn a_server_that_loses_its_certificate_is_refused_until_that_is_forgotten() {
    let folder = TempDir::new().unwrap();
    let (authority, files) = issue(folder.path(), 2999);
    let mut service = Service::with(|config| config.tls = Some(files));
    let seat = service.window();
    seat.click("Connect to a server");
    seat.fill("Address", &remote_address(&service));
    seat.fill("Nickname", "Mei");
    seat.fill("CA file, if the server has a private one", &authority.to_string_lossy());
    seat.click("Connect");
    seat.sees("Lobby");
    seat.click("Back");

    service.stop();
    service.config.tls = None;
    service.start();
    seat.click("Connect to a server");
    seat.window.global::<ui::ConnectModel>().set_ca_file("".into());
    seat.click("Connect");
    let words =
        seat.sees_starting(&format!("{} had a certificate from an authority", remote_address(&service)));
    assert!(words.ends_with(&service.key_fingerprint()), "{words}");
    seat.click("Forget the old key");
    seat.sees(FORGOTTEN);
    seat.click("Connect");
    seat.sees("Lobby");
}

#[test]
fn https_to_a_self_made_key_and_a_damaged_file_of_keys_are_explained() {
    let service = Service::new();
    let seat = service.window();
    seat.connect(format!("https://{}", remote_address(&service)), "Mei");
    seat.sees_starting("That server has a key of its own making");

    let file = service.home.path().join("known-servers.json");
    std::fs::write(file, "{ half").unwrap();
    assert!(Home::at(service.home.path()).known_servers().list().is_err());
    seat.fill("Address", &remote_address(&service));
    seat.click("Connect");
    assert!(seat.sees_starting("The server's key cannot be checked").contains("known-servers.json"));
}
