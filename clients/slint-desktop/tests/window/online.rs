//! Two windows and a service between them.

use tempfile::TempDir;

use crate::seat::{Seat, taken_port};
use crate::service::Service;

#[test]
fn two_windows_play_through_an_undo_a_draw_offer_a_surrender_and_a_rematch() {
    let service = Service::new();
    let (red, black) = service.game();
    assert!(black.centre("e9").y > black.centre("e0").y, "each player's side is at the bottom");
    assert!(!red.can("Undo") && red.can("Abort"));
    red.play("h2e2");
    black.play("h9g7");

    red.click("Undo");
    black.sees("Red asks to take back a move.");
    black.click("Accept");
    red.sees("h2, Red cannon");
    red.play("b2e2");

    red.click("Draw");
    black.sees("Red offers a draw.");
    black.play("b9c7");
    red.sees("Your offer was declined.");

    black.click("Surrender");
    black.click("Keep playing");
    black.click("Surrender");
    black.click("Yes, surrender");
    red.sees("Black surrendered.");
    red.click("Rematch");
    black.click("Accept");
    black.sees("Your move");
    red.sees("Red to move");
}

#[test]
fn a_move_shows_without_the_service_and_arrives_after_the_reconnect() {
    let mut service = Service::new();
    let (red, black) = service.game();
    service.stop();
    red.sees("Connection lost. Reconnecting…");
    red.shift("h2e2");
    assert!(red.shows("e2, Red cannon"));

    service.start();
    black.sees("e2, Red cannon");
    black.play("h9g7");
    red.sees("g7, Black horse");
    assert!(!red.shows("Connection lost. Reconnecting…"));
}

#[test]
fn an_absent_opponent_has_a_countdown_and_can_reopen_the_game() {
    let service = Service::new();
    let (red, black) = service.game();
    red.play("h2e2");
    drop(black);
    assert!(red.sees_starting("away, ").ends_with(" s to return"));
    let black = Seat::open(service.home.path());
    black.sees("Unfinished game with Mei (guest)");
    black.click("Resume");
    black.play("h9g7");
    red.sees("Black");
}

#[test]
fn spectators_are_counted_and_chat_stays_text() {
    let service = Service::new();
    let (red, _black) = service.game();
    let fan = Seat::open(service.home.path());
    fan.connect(service.address(), "Fan");
    fan.click(&fan.sees_starting("Watch room "));
    red.sees("5+0\nWatching: 1");
    red.say("<b>{0}</b> 你好");
    fan.sees("<b>{0}</b> 你好");
    fan.touch("h2");
    assert!(fan.shows("You are watching this game.") && !fan.can("Surrender"));
}

#[test]
fn leaving_a_game_asks_first_and_is_a_surrender() {
    let service = Service::new();
    let (red, black) = service.game();
    red.click("Leave");
    red.sees("Leaving now is a surrender. Leave?");
    red.click("Yes, surrender");
    red.sees("Lobby");
    black.sees("Red surrendered.");
    black.sees("Red · has left");
    assert!(!black.can("Rematch"));
}

#[test]
fn leaving_while_the_service_is_away_keeps_the_game_on_offer() {
    let mut service = Service::new();
    let (red, _black) = service.game();
    service.stop();
    red.sees("Connection lost. Reconnecting…");
    red.click("Leave");
    red.sees("Unfinished game with Bo (guest)");
    service.start();
    red.click("Resume");
    red.play("h2e2");
}

#[test]
fn a_hosted_private_room_is_joined_by_id_and_starts_when_both_are_ready() {
    let home = TempDir::new().unwrap();
    let (host, guest) = (Seat::open(home.path()), Seat::open(home.path()));
    let (squatter, port) = taken_port();
    for label in ["Host a game", "Red", "Private", "When both press Start", "Start hosting"] {
        host.click(label);
    }
    host.sees("Choose a nickname first.");
    host.fill("Nickname", "Mei");
    host.fill("Port", &port);
    host.click("Start hosting");
    host.sees(&format!("Port {port} is taken or not allowed. Choose another."));
    drop(squatter);
    host.click("Start hosting");
    let address = host.sees_starting("127.0.0.1:");
    let room = slint::ComponentHandle::global::<xiangqi_desktop::ui::GameModel>(&host.window).get_room();

    guest.connect(address, "Bo");
    guest.fill("Room id", "wrong");
    guest.click("Join");
    guest.sees("There is no room with that id.");
    guest.fill("Room id", &room);
    guest.click("Join");
    guest.click("Start");
    host.sees("Black · ready");
    host.click("Set position");
    host.fill("FEN", "3k5/9/9/9/9/9/9/9/R8/4K4 w");
    host.click("Use this position");
    guest.sees("a1, Red rook");
    guest.click("Start");
    host.sees("a1, Red rook");
    host.click("Start");
    host.play("a1d1");
    guest.sees("Black is checkmated.");
}

#[test]
fn a_wrong_address_gets_a_plain_message() {
    let home = TempDir::new().unwrap();
    let seat = Seat::open(home.path());
    seat.connect("not an address", "Mei");
    seat.sees("Write the address like 192.168.1.20:50051 or https://club.example.");
    // This listens, so the port is ours alone, but it never answers as a service would.
    let (listener, port) = taken_port();
    std::thread::spawn(move || listener.incoming().take(1000).for_each(drop));
    seat.fill("Address", &format!("127.0.0.1:{port}"));
    seat.click("Connect");
    seat.sees_starting(&format!("No server answers at 127.0.0.1:{port}."));
}

#[test]
fn a_list_of_addresses_is_one_server() {
    let service = Service::new();
    // Bound and not listening, so it refuses connections.
    let dead = tokio::net::TcpSocket::new_v4().unwrap();
    dead.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let addresses = format!("{},{}", dead.local_addr().unwrap(), service.address());
    let seat = Seat::open(service.home.path());
    seat.register(&addresses, "Mei");
    seat.sees("Lobby");
    drop(seat);

    // The saved login stands in for the password.
    let seat = Seat::open(service.home.path());
    seat.log_in(service.address(), "Mei", "");
    seat.sees("Lobby");
}
