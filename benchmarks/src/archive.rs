//! Whether a page of the archive costs more as the archive grows.

use std::time::{Instant, SystemTime};

use anyhow::ensure;
use futures_util::future::try_join_all;
use tempfile::TempDir;
use xiangqi_client::{Client, Command, NewRoom, RoomId};
use xiangqi_proto::{Game, GameFilter, ResultFilter, RoomSettings};

use crate::row::median;
use crate::service::{Disk, Service};

const TABLES: usize = 50;
const ROUNDS: usize = 501;
const PAGE: usize = 50;

struct Archive {
    service: Service,
    /// When half of its games had finished.
    halfway: SystemTime,
    folder: TempDir,
}

pub(crate) async fn run(games: usize, disk: &Disk) -> anyhow::Result<()> {
    let archives = [Archive::of(games, disk).await?, Archive::of(10 * games, disk).await?];
    // Or else the one that was filled last would have the warmer caches.
    let [small, large] = archives.map(Archive::restart);
    let archives = [small?, large?];
    let clients = archives.each_ref().map(|archive| archive.service.client());
    println!("| search | games on the page | {games} stored | {} stored | ratio |", 10 * games);
    println!("|---|---|---|---|---|");
    let [small, large] = archives.each_ref().map(Archive::searches);
    for ((name, expected, small), (.., large)) in small.into_iter().zip(large) {
        let mut times = [Vec::new(), Vec::new()];
        // In turns, so that whatever else the machine does weighs on both alike.
        for round in 0..ROUNDS {
            for which in [round % 2, 1 - round % 2] {
                let began = Instant::now();
                let found = clients[which].list_games([&small, &large][which], None).await?.games.len();
                times[which].push(began.elapsed());
                ensure!(found == expected, "{name}: found {found} games, not {expected}");
            }
        }
        let [small, large] = times.map(median);
        println!(
            "| {name} | {expected} | {} µs | {} µs | {:.2} |",
            small.as_micros(),
            large.as_micros(),
            large.div_duration_f64(small)
        );
    }
    Ok(())
}

impl Archive {
    async fn of(games: usize, disk: &Disk) -> anyhow::Result<Archive> {
        eprintln!("Playing {games} games");
        let folder = disk.folder()?;
        let service = Service::start(folder.path())?;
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
        Ok(Archive { service, halfway, folder })
    }

    fn restart(self) -> anyhow::Result<Archive> {
        self.service.process.stop()?;
        Ok(Archive { service: Service::start(self.folder.path())?, ..self })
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
