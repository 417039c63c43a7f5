//! Whether a page of the archive costs more as the archive grows.

use std::time::{Duration, Instant, SystemTime};

use anyhow::ensure;
use futures_util::future::try_join_all;
use tempfile::TempDir;
use xiangqi_client::{Client, Command, NewRoom, RoomId};
use xiangqi_proto::{Game, GameFilter, ResultFilter, RoomSettings};

use crate::service::Service;

const TABLES: usize = 50;
const ROUNDS: usize = 501;
const PAGE: usize = 50;

struct Archive {
    service: Service,
    /// When half of its games had finished.
    halfway: SystemTime,
    _folder: TempDir,
}

pub(crate) async fn run(games: usize) -> anyhow::Result<()> {
    let archives = [Archive::of(games).await?, Archive::of(10 * games).await?];
    let clients = archives.each_ref().map(|archive| archive.service.client());
    println!("| search | games on the page | {games} stored | {} stored | ratio |", 10 * games);
    println!("|---|---|---|---|---|");
    let [small, large] = archives.each_ref().map(Archive::searches);
    for ((name, expected, small), (.., large)) in small.into_iter().zip(large) {
        let mut times = [Vec::new(), Vec::new()];
        // In turns, so that whatever else the machine does weighs on both alike.
        for _ in 0..ROUNDS {
            for ((client, filter), times) in clients.iter().zip([&small, &large]).zip(&mut times) {
                let began = Instant::now();
                let found = client.list_games(filter, None).await?.games.len();
                times.push(began.elapsed());
                ensure!(found == expected, "{name}: found {found} games, not {expected}");
            }
        }
        let [small, large] = times.map(median);
        println!(
            "| {name} | {expected} | {small:.0?} | {large:.0?} | {:.2} |",
            large.div_duration_f64(small)
        );
    }
    Ok(())
}

pub(crate) fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

impl Archive {
    async fn of(games: usize) -> anyhow::Result<Archive> {
        eprintln!("Playing {games} games");
        let folder = TempDir::new()?;
        let service = Service::start(&folder.path().join("games.db"))?;
        let mut tables = Vec::new();
        for table in 0..TABLES {
            let pair = [service.client(), service.client()];
            pair[0].login(&format!("host {table}")).await?;
            pair[1].login(&format!("visitor {table}")).await?;
            tables.push(pair);
        }
        let play_half = || try_join_all(tables.iter().map(|pair| play(pair, games / TABLES / 2)));
        play_half().await?;
        let halfway = SystemTime::now();
        play_half().await?;
        Ok(Archive { service, halfway, _folder: folder })
    }

    /// Each with its name, and how many games its first page has.
    fn searches(&self) -> [(&'static str, usize, GameFilter); 5] {
        let all = GameFilter::default;
        let own = || GameFilter { player: "host 7".to_owned(), ..all() };
        let gomoku = || GameFilter { game: Game::Gomoku.into(), ..all() };
        [
            ("the latest games", PAGE, all()),
            ("before the middle date", PAGE, GameFilter { end_time: Some(self.halfway.into()), ..all() }),
            ("one player's", PAGE, own()),
            ("one player's wins", PAGE, GameFilter { result: ResultFilter::Won.into(), ..own() }),
            ("gomoku draws", 0, GameFilter { result: ResultFilter::Draw.into(), ..gomoku() }),
        ]
    }
}

/// Both games, lost by each player in turn.
async fn play(pair: &[Client; 2], games: usize) -> anyhow::Result<()> {
    for number in 0..games {
        let game = if number % 3 == 0 { Game::Gomoku } else { Game::Xiangqi };
        let settings = RoomSettings { game: game.into(), ..RoomSettings::default() };
        let room = pair[0].create_room(NewRoom { settings, ..NewRoom::default() }, None).await?;
        let room = RoomId::from(&room);
        pair[1].join_room(&room, None).await?;
        pair[number % 2].execute(&room, Command::Surrender, None).await?;
    }
    Ok(())
}
