//! `xiangqi duel`: a match between two engines, with the service as referee.

mod elo;
mod openings;
mod report;
mod table;
mod tally;

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use futures_util::future::try_join_all;
use tempfile::TempDir;
use xiangqi_client::{Client, Home, NewRoom, settings_of, with_rules};
use xiangqi_engine::Limits;
use xiangqi_match::{Config, Server};
use xiangqi_proto::{RoomSettings, TimeControl};
use xiangqi_records::{Format, Record};
use xiangqi_rules::{GameKind, Rulebook};

use self::openings::Openings;
use self::table::{Table, Terms};
use self::tally::{Round, Tally};
use crate::args::{DuelOptions, Global};
use crate::bot::Manner;
use crate::failure::{Failure, Result};
use crate::show::words;
use crate::{interrupt, output, records};

const USUAL_MOVE_TIME: Duration = Duration::from_millis(100);

/// However the match ends, the games that finished are reported.
pub(crate) async fn run(options: DuelOptions, global: Global) -> Result {
    let (tally, seed) =
        (RefCell::new(Tally::default()), options.seed.unwrap_or_else(|| rand::random::<u32>().into()));
    let result = interrupt::or(async {
        if let Some(servers) = &global.server {
            let profile = Home::locate()?.profile(&global.profile);
            let service = profile.client_trusting(Some(servers.clone()), global.trust()?.as_ref())?;
            return contest(options, &service, seed, &tally).await;
        }
        let refused =
            |error: &dyn std::error::Error| Failure::Refused(format!("Cannot start the referee: {error}"));
        let folder = TempDir::new().map_err(|error| refused(&error))?;
        let server = Server::start(Config::new(folder.path().join("duel.db"))).await;
        let server = server.map_err(|error| refused(&error))?;
        let result = contest(options, &Client::new(server.address()), seed, &tally).await;
        server.shutdown().await;
        result
    })
    .await;
    report::result(&tally.borrow(), seed, global.json).and(result)
}

async fn contest(options: DuelOptions, service: &Client, seed: u64, tally: &RefCell<Tally>) -> Result {
    let input = options.input().map(Path::to_owned);
    let (choices, games) = (options.rivals.choices()?, options.games.get());
    let (named, plies) = (options.setup.named_kind(), options.opening_plies.map(usize::from));
    let rules = options.setup.rules();
    let mut room = options.setup.into_room();
    let openings = match &options.openings {
        Some(file) => Openings::read(file, named, rules, plies, Round(games - 1).pair() + 1)?,
        None => Openings::generated(room.kind()?, rules, room.fen.as_deref(), plies, seed)?,
    };
    let kind = openings.kind();
    if let Some(file) = &options.pgn {
        records::check_annotated_target(file, kind, input.as_deref())?;
    }
    let settings = RoomSettings { time_control: room.settings.time_control, ..settings_of(kind) };
    room.settings =
        with_rules(settings, rulebook(kind, rules)).expect("the openings were played by these rules");
    let terms = terms(room, options.effort.limits(), options.margin);
    let seeds = (0..games.min(options.concurrency.into())).map(|table| seed.wrapping_add(2 * table as u64));
    let mut tables = try_join_all(seeds.map(|seed| Table::open(&choices, kind, service, seed))).await?;
    let format = Format::annotated(kind, options.notation.into());
    let file = options.pgn.as_deref().map(|path| GameFile::create(path, format)).transpose()?;

    let names = tables[0].names();
    let game = words::game(Some(&terms.room.settings));
    let control = words::time_control(Some(&terms.room.settings));
    let each = terms.manner.limits.move_time.map(|time| format!("{time:?} a move, ")).unwrap_or_default();
    output::hint(format_args!(
        "{} against {}: {games} to play, {game}, {each}{control}, seed {seed}.",
        names[0], names[1]
    ));
    tally.borrow_mut().names = names;

    let next = Cell::new(0);
    let play_rounds = async |table: &mut Table| -> Result {
        while next.get() < games {
            let round = Round(next.replace(next.get() + 1));
            let (game, record) = table.play(round, &openings.for_pair(round.pair()).await, &terms).await?;
            tally.borrow_mut().games.push(game);
            report::progress(&tally.borrow(), games);
            if let Some(file) = &file {
                file.append(record)?;
            }
            if next.get() < games {
                table.restart_failed().await?;
            }
        }
        Ok(())
    };
    try_join_all(tables.iter_mut().map(&play_rounds)).await.map(drop)
}

fn rulebook(kind: GameKind, chosen: Option<Rulebook>) -> Rulebook {
    chosen.unwrap_or(if kind == GameKind::Xiangqi { Rulebook::Engine } else { kind.usual_rulebook() })
}

/// A move time is enforced by the service, as a move cap that leaves `margin` for the way there and back.
fn terms(mut room: NewRoom, limits: Option<Limits>, margin: Duration) -> Terms {
    let ignores_clock = room.settings.time_control.is_none();
    let limits = limits.or(ignores_clock.then(|| Limits::time(USUAL_MOVE_TIME))).unwrap_or_default();
    if let Some(time) = limits.move_time {
        let control = room.settings.time_control.get_or_insert_with(TimeControl::default);
        control.move_cap = control.move_cap.or((time + margin).try_into().ok());
    }
    // The clocks must not start before both players are listening.
    room.settings.require_ready = true;
    Terms { room, manner: Manner { limits, ignores_clock, ..Manner::default() } }
}

struct GameFile<'a> {
    path: &'a Path,
    file: File,
    format: Format,
}

impl<'a> GameFile<'a> {
    fn create(path: &'a Path, format: Format) -> Result<Self> {
        Ok(GameFile { path, file: File::create(path).map_err(|error| unwritable(path, &error))?, format })
    }

    fn append(&self, record: Record) -> Result {
        let mut bytes = xiangqi_records::write(&[record], self.format, None)?.bytes;
        bytes.push(b'\n');
        (&self.file).write_all(&bytes).map_err(|error| unwritable(self.path, &error))
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::Refused(format!("Cannot write {}: {error}", path.display()))
}
