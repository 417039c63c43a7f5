//! The hub and a real database, in tokio's virtual time.

use std::time::Duration;

use tempfile::TempDir;
use tokio::time::sleep;
use xiangqi_rules::{GameKind, Outcome, Reason, Seat};

use super::*;
use crate::config::ComputerLimits;
use crate::room::{Entry, Event, Founding, LinkKind, Phase, PlayerKind, Refusal, Settings, TimeControl};
use crate::store::{Change, Write};
use crate::text::{ChatText, Nickname};
use crate::time::Span;

struct Match {
    hub: Arc<Hub>,
    room: RoomId,
    red: Player,
    black: Player,
    folder: TempDir,
}

impl Match {
    async fn start(bank: Option<Duration>) -> Match {
        let (folder, policy) = (TempDir::new().unwrap(), Policy::default());
        let store = Store::open(folder.path().join("db"), policy.request_id_lifetime.into()).await.unwrap();
        let computers = Computers::new(ComputerLimits::default(), tokio::sync::watch::channel(None).1);
        let store = Arc::new(store);
        let hub = Hub::start(store.clone(), policy, Access::default(), computers).await.unwrap();
        let guest = async |name| {
            let player = Player::new(PlayerId::random(), Nickname::parse(name).unwrap(), PlayerKind::Guest);
            let changes = vec![Change::Guest(player.clone())];
            store.write(Write { at: hub.clock.now(), changes, receipts: Vec::new() }).await.unwrap();
            player
        };
        let (red, black) = (guest("red").await, guest("black").await);
        let time_control = bank.map(|bank| TimeControl { bank: bank.into(), ..TimeControl::default() });
        let settings = Settings {
            game: GameKind::Xiangqi,
            time_control,
            private: false,
            require_ready: false,
            local: false,
            rated: false,
            computer: None,
        };
        let founding = Founding { settings, seat: Some(Seat::First), fen: None };
        let room = hub.create(Founders::Host(red.clone()), founding, Vec::new()).await.unwrap().state.id;
        hub.command(&room, black.clone(), Command::Join, None).await.unwrap();
        Match { hub, room, red, black, folder }
    }

    async fn send(&self, player: &Player, command: Command, id: Option<&str>) -> Result<Applied, Error> {
        self.hub
            .command(&self.room, player.clone(), command, id.map(|id| RequestId::parse(id).unwrap()))
            .await
    }

    async fn watch(&self) -> Feed {
        let subscription = Subscription { viewer: None, kind: LinkKind::Watch, after: None };
        self.hub.subscribe(&self.room, subscription).await.unwrap().1
    }

    /// Makes every write to the journal fail, until the returned connection repairs it.
    fn break_store(&self) -> impl FnOnce() {
        let outsider = rusqlite::Connection::open(self.folder.path().join("db")).unwrap();
        let trigger = "CREATE TRIGGER broken BEFORE INSERT ON journal BEGIN SELECT zeroblob(1 << 40); END";
        outsider.execute_batch(trigger).unwrap();
        move || outsider.execute_batch("DROP TRIGGER broken").unwrap()
    }
}

fn a_move(text: &str) -> Command {
    Command::Move { text: text.to_owned(), seen: None }
}

fn chat(text: &str) -> Command {
    Command::Chat(ChatText::parse(text).unwrap())
}

async fn next_entry(feed: &mut Feed) -> Arc<Entry> {
    loop {
        if let Update::Event(entry) = feed.next().await.unwrap() {
            return entry;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn every_watcher_sees_the_same_winner_of_a_race_with_the_flag() {
    for (millis, in_time) in [(9_999, true), (10_000, false), (10_001, false)] {
        let game = Match::start(Some(Duration::from_secs(10))).await;
        let mut feeds = [game.watch().await, game.watch().await];
        sleep(Duration::from_millis(millis)).await;
        assert_eq!(game.send(&game.red, a_move("h2e2"), None).await.is_ok(), in_time, "after {millis} ms");
        let first = next_entry(&mut feeds[0]).await;
        assert_eq!(first, next_entry(&mut feeds[1]).await);
        assert_eq!(matches!(first.event, Event::Moved { .. }), in_time);
        assert_eq!(game.hub.look(&game.room).await.unwrap().state.last_event, first.number);
    }
}

#[tokio::test(start_paused = true)]
async fn a_reader_that_falls_far_behind_catches_up_from_the_journal() {
    let game = Match::start(None).await;
    let mut feed = game.watch().await;
    let start = feed.delivered().0;
    for round in 0..2 {
        for _ in 0..300 {
            game.send(&game.red, chat("hello"), None).await.unwrap();
        }
        for offset in 1..=300 {
            assert_eq!(next_entry(&mut feed).await.number.0, start + 300 * round + offset);
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_failing_store_changes_nothing_and_costs_no_time() {
    let game = Match::start(Some(Duration::from_secs(10))).await;
    let before = game.hub.look(&game.room).await.unwrap().state;
    sleep(Duration::from_secs(5)).await;
    let repair = game.break_store();
    assert_eq!(game.send(&game.red, a_move("h2e2"), Some("id")).await, Err(Error::StoreUnavailable));
    sleep(Duration::from_secs(20)).await;
    assert_eq!(game.hub.look(&game.room).await.unwrap().state, before);

    repair();
    game.send(&game.red, a_move("h2e2"), Some("id")).await.unwrap();
    let after = game.hub.look(&game.room).await.unwrap();
    assert_eq!(after.state.clocks_at(after.at).bank(Seat::First), Span::from_secs(10));
}

#[tokio::test(start_paused = true)]
async fn a_flag_that_falls_while_the_store_is_away_is_not_held_against_the_mover() {
    let game = Match::start(Some(Duration::from_secs(10))).await;
    let repair = game.break_store();
    sleep(Duration::from_secs(30)).await;
    repair();
    sleep(Duration::from_secs(30)).await;
    assert_eq!(game.hub.look(&game.room).await.unwrap().state.phase, Phase::Playing);
}

#[tokio::test(start_paused = true)]
async fn simultaneous_copies_of_a_request_are_applied_once() {
    let game = Match::start(None).await;
    let copies = join_all((0..5).map(|_| game.send(&game.red, chat("once"), Some("id")))).await;
    assert!(copies.iter().all(|copy| copy.is_ok() && *copy == copies[0]));
    assert_eq!(game.hub.look(&game.room).await.unwrap().state.chat.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_request_id_belongs_to_one_player_for_its_lifetime() {
    let game = Match::start(None).await;
    game.send(&game.red, chat("first"), Some("id")).await.unwrap();
    game.send(&game.black, chat("mine"), Some("id")).await.unwrap();
    sleep(Duration::from_hours(23)).await;
    assert_eq!(game.send(&game.red, chat("second"), Some("id")).await, Err(Error::RequestIdReused));
    assert_eq!(game.send(&game.red, a_move("a0a9"), Some("id")).await, Err(Error::RequestIdReused));
    sleep(Duration::from_hours(1)).await;
    game.send(&game.red, chat("second"), Some("id")).await.unwrap();

    let outsider = rusqlite::Connection::open(game.folder.path().join("db")).unwrap();
    assert_eq!(outsider.query_row("SELECT count(*) FROM receipts", [], |row| row.get(0)), Ok(1));
}

#[tokio::test(start_paused = true)]
async fn a_finished_room_leaves_memory_and_still_answers() {
    let game = Match::start(None).await;
    game.send(&game.black, Command::Surrender, None).await.unwrap();
    sleep(Duration::from_mins(1)).await;
    assert!(game.hub.running().is_empty());
    let outcome = Outcome::loss(Seat::Second, Reason::Surrender);
    let refusal = Refusal::GameOver { outcome, game: GameKind::Xiangqi };
    assert_eq!(game.send(&game.red, a_move("h2e2"), None).await, Err(refusal.into()));
}
