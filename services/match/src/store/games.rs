//! The archive of finished games.

use rusqlite::{Connection, params};
use xiangqi_rules::Seat;

use super::signals::Signal;
use super::write::Tx;
use super::{Json, Store, StoreError, first_row, players, rows, standings};
use crate::archive::{Bookmark, GameSummary, Score, Search, Shelf, Verdict};
use crate::ids::PlayerId;
use crate::room::PlayerKind;
use crate::time::{Span, Timestamp};

const END_OF_TIME: Timestamp = Timestamp(Span::from_micros(i64::MAX as u64));

pub(super) fn insert(tx: &mut Tx, game: &GameSummary, score: &Score) -> Result<(), StoreError> {
    const SQL: &str = "INSERT INTO games (finished_at, summary, score) VALUES (?1, ?2, ?3) RETURNING serial";
    let serial: i64 =
        tx.db.prepare_cached(SQL)?.query_row(params![tx.at, Json(game), Json(score)], |row| row.get(0))?;
    for shelf in game.shelves() {
        tx.run("INSERT INTO shelves VALUES (?1, ?2, ?3)", params![shelf_name(&shelf), tx.at, serial])?;
    }
    tx.signals.push(Signal::GameFinished);
    standings::record(tx, game)
}

/// Such as `xiangqi/draw/public/PLAYER/first`.
fn shelf_name(shelf: &Shelf) -> String {
    let seat_name = |seat| match seat {
        Some(Seat::First) => "first",
        Some(Seat::Second) => "second",
        None => "both",
    };
    let verdict = match shelf.verdict {
        Verdict::WonBy(seat) => seat_name(Some(seat)),
        Verdict::Draw => "draw",
        Verdict::Aborted => "aborted",
    };
    let audience = if shelf.private { "private" } else { "public" };
    let owner = shelf.owner.as_ref().map(|(player, seat)| format!("/{}/{}", player.0, seat_name(*seat)));
    format!("{}/{verdict}/{audience}{}", shelf.game.usual_kind().name(), owner.unwrap_or_default())
}

fn bookmark(row: &rusqlite::Row) -> rusqlite::Result<Bookmark> {
    Ok(Bookmark { finished_at: row.get(0)?, serial: row.get(1)? })
}

/// Shows a guest who has since registered as the account.
fn with_accounts(db: &Connection, Json(mut game): Json<GameSummary>) -> rusqlite::Result<GameSummary> {
    const SQL: &str = "SELECT id, name, kind FROM players WHERE id = ?1 AND password IS NOT NULL";
    for seat in Seat::BOTH {
        let player = &mut game.players[seat];
        if player.kind == PlayerKind::Guest
            && let Some(account) = first_row(db, SQL, [&player.id], players::player)?
        {
            *player = account;
        }
    }
    Ok(game)
}

impl Store {
    /// Up to `limit` games that finished before `after` did, the latest first.
    pub(crate) async fn search(
        &self,
        search: &Search,
        viewer: Option<&PlayerId>,
        after: Option<Bookmark>,
        limit: usize,
    ) -> Result<Vec<(Bookmark, GameSummary)>, StoreError> {
        const NEWEST: &str = "SELECT finished_at, serial FROM shelves
            WHERE shelf = ?1 AND finished_at >= ?2 AND (finished_at, serial) < (?3, ?4)
            ORDER BY finished_at DESC, serial DESC LIMIT ?5";
        let (shelves, from) = (search.shelves(viewer), search.from.unwrap_or_default());
        let latest = Bookmark { finished_at: search.before.unwrap_or(END_OF_TIME), serial: 0 };
        let below = after.map_or(latest, |after| after.min(latest));
        self.read(move |db| {
            let mut found = Vec::new();
            for shelf in &shelves {
                let parameters =
                    params![shelf_name(shelf), from, below.finished_at, below.serial, limit as i64];
                found.extend(rows(db, NEWEST, parameters, bookmark)?);
            }
            found.sort_unstable();
            let mut summary = db.prepare_cached("SELECT summary FROM games WHERE serial = ?1")?;
            let page = found.into_iter().rev().take(limit);
            page.map(|at| Ok((at, with_accounts(db, summary.query_row([at.serial], |row| row.get(0))?)?)))
                .collect()
        })
        .await
    }

    /// Up to `limit` games that were stored after `after`, in that order.
    pub(crate) async fn games_after(
        &self,
        after: Option<Bookmark>,
        limit: usize,
    ) -> Result<Vec<(Bookmark, GameSummary, Score)>, StoreError> {
        const SQL: &str = "SELECT finished_at, serial, summary, score FROM games WHERE serial > ?1 ORDER BY serial LIMIT ?2";
        let after = after.map_or(0, |after| after.serial);
        self.read(move |db| {
            rows(db, SQL, [after, limit as i64], |row| {
                Ok((bookmark(row)?, with_accounts(db, row.get(2)?)?, row.get::<_, Json<_>>(3)?.0))
            })
        })
        .await
    }

    /// The last game that was stored, or the last up to a serial number.
    pub(crate) async fn last_game(&self, up_to: Option<i64>) -> Result<Option<Bookmark>, StoreError> {
        const SQL: &str =
            "SELECT finished_at, serial FROM games WHERE serial <= ?1 ORDER BY serial DESC LIMIT 1";
        self.read(move |db| first_row(db, SQL, [up_to.unwrap_or(i64::MAX)], bookmark)).await
    }
}
