//! Seeks, challenges, ratings and the archive.

use xiangqi_client::{Client, Command, NewRoom};
use xiangqi_rules::GameKind;

use crate::seat::Seat;
use crate::service::Service;

/// Has the two seek each other, and returns the one who moves first before the other.
pub(crate) fn pair<'a>(seats: [&'a Seat; 2], clicks: &[&str]) -> [&'a Seat; 2] {
    seats.iter().for_each(|seat| seat.click_all(clicks));
    seats.iter().for_each(|seat| seat.sees("Board"));
    if seats[0].shows("Your move") { seats } else { [seats[1], seats[0]] }
}

#[test]
fn a_rated_seek_leads_to_ratings_a_profile_the_leaderboard_and_a_replay() {
    let service = Service::new();
    let (mei, bo) = (service.account("Mei"), service.account("Bo"));
    let [red, black] = pair([&mei, &bo], &["Rated", "Seek 5+0"]);
    red.sees("Bo (1500?)");
    red.play("h2e2");
    black.play("h9g7");
    assert!(!red.shows("Undo") && red.shows("Draw"));
    black.click_all(&["Surrender", "Yes, surrender"]);
    red.sees("Your rating is now 1662? (+162).");
    black.sees("Your rating is now 1338? (-162).");

    red.click_all(&["Leave", "Leaderboard"]);
    red.sees("1338?");
    red.click(if std::ptr::eq(red, &mei) { "Mei" } else { "Bo" });
    red.sees("Xiangqi rating: 1662?");
    red.sees("Won 1, drawn 0, lost 0");
    red.sees("Rating graph, between 1500 and 1662");
    red.click_all(&["Finished games", "Lost"]);
    red.sees("No finished game fits this search.");
    red.click("Won");
    red.click(&red.sees_starting("Replay game "));
    red.click("Latest position");
    red.sees("g7, Black horse");
    red.key(slint::platform::Key::Escape);
    red.sees("Red wins · Moves: 2");
    assert!(red.has_chosen("Won"));
}

#[test]
fn guests_seek_casual_games_only_and_a_cancelled_seek_is_not_paired() {
    let service = Service::new();
    let (mei, bo, fan) = (service.guest("Mei"), service.guest("Bo"), service.guest("Fan"));
    fan.click_all(&["Rated", "Seek 3+2"]);
    fan.sees("Rated games are for accounts. Choose “Get an account” above.");
    fan.click_all(&["Casual", "Seek Gomoku", "Seek 3+2"]);
    fan.sees("Gomoku 19×19 · 3+2");
    fan.click("Cancel");
    // An answer from the service, by which time it has heard of the end of the seek.
    fan.click("Leaderboard");
    fan.sees("Gomoku: nobody has played a rated game yet.");

    let [black, white] = pair([&mei, &bo], &["Seek Gomoku", "Seek 3+2"]);
    black.play("h8");
    white.sees("h8, Black stone");
}

#[test]
fn a_challenge_is_declined_and_another_from_a_profile_is_accepted() {
    let service = Service::new();
    let (mei, bo) = (service.account("Mei"), service.account("Bo"));
    mei.click("Challenge");
    mei.fill("Player", "Nobody");
    mei.click("Send the challenge");
    mei.sees("No player is called Nobody.");
    mei.fill("Player", "bo");
    mei.click_all(&["Rated", "Send the challenge"]);
    mei.sees("A rated game needs a clock, the standard position and two accounts, and has no undo.");
    mei.click_all(&["5+0", "Red", "Private", "Send the challenge"]);
    mei.sees_starting("The seat is kept for Bo");
    mei.sees("Kept for Bo");
    bo.sees("Xiangqi · 5+0 · Rated · You play Black");
    bo.click("Decline");
    mei.sees("Bo declined.");
    assert!(!mei.shows("Review") && !mei.shows("Save"));

    mei.click_all(&["Leave", "New room", "Public", "Create the room"]);
    bo.click("Mei (1500?)");
    bo.sees_starting("Here since ");
    bo.click_all(&["Challenge", "Red", "Send the challenge"]);
    bo.sees_starting("The seat is kept for Mei");
    mei.click("Leave");
    mei.sees("Bo (1500?) challenges you.");
    mei.click("Accept");
    bo.play("h2e2");
    mei.sees("e2, Red cannon");
}

#[test]
fn the_archive_is_searched_paged_and_exported_whole() {
    let service = Service::new();
    service.runtime.block_on(async {
        let (one, other) = (Client::new(service.address()), Client::new(service.address()));
        one.login("Mei").await.unwrap();
        other.login("Bo").await.unwrap();
        for kind in [GameKind::Gomoku(Default::default())].into_iter().chain([GameKind::Xiangqi; 51]) {
            let room = (&one.create_room(NewRoom::of(kind), None).await.unwrap()).into();
            other.join_room(&room, None).await.unwrap();
            other.execute(&room, Command::Surrender, None).await.unwrap();
        }
    });
    let seat = service.guest("Fan");
    seat.click_all(&["Archive", "Older"]);
    seat.sees("Gomoku 19×19 · Untimed");
    assert!(seat.shows("Page 2") && !seat.can("Older"));
    seat.click_all(&["Newer", "Export all found"]);
    seat.sees("Games to export: 52");
    assert!(!seat.shows("PGN"));
    seat.click_all(&["Back", "Won"]);
    seat.sees("Name the player who won or lost.");

    seat.fill("Player", "Mei");
    for (day, words) in [
        ("yesterday", "Write a day like 2026-01-31."),
        ("2001-01-01", "No finished game fits this search."),
        ("2999-01-01", "Page 1"),
    ] {
        seat.fill("Last day", day);
        seat.click("Search");
        seat.sees(words);
    }
    seat.click_all(&["Xiangqi", "Export all found"]);
    seat.fill("File", "out.pgn");
    seat.until("the format of the name", || seat.has_chosen("PGN").then_some(()));
    let file = service.home.path().join("found.pgn");
    seat.fill("File", &file.to_string_lossy());
    seat.click("Save");
    seat.sees_starting("Saved as ");
    assert_eq!(xiangqi_records::read(&std::fs::read(file).unwrap()).unwrap().records.len(), 51);
}
