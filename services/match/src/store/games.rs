//! The archive of finished games.

use xiangqi_rules::Seat;

use super::signals::Signal;
use super::sql::{Db, Result, Row, first_row, only_row, params, rows};
use super::write::Tx;
use super::{Json, Store, players, standings};
use crate::archive::{Bookmark, GameSummary, Score, Search, Shelf, Verdict};
use crate::ids::PlayerId;
use crate::room::PlayerKind;
use crate::time::{Span, Timestamp};

const END_OF_TIME: Timestamp = Timestamp(Span::from_micros(i64::MAX as u64));

pub(super) fn insert(tx: &mut Tx, game: &GameSummary, score: &Score) -> Result<()> {
    // The number is not read back, since other nodes wait while a transaction holds the end of the archive.
    const GAME: &str =
        "INSERT INTO games VALUES ((SELECT coalesce(max(serial), 0) + 1 FROM games), ?1, ?2, ?3)";
    const SHELF: &str = "INSERT INTO shelves VALUES (?1, ?2, (SELECT max(serial) FROM games))";
    tx.db.run(GAME, params![tx.at, Json(game), Json(score)])?;
    for shelf in game.shelves() {
        tx.db.run(SHELF, params![shelf_name(&shelf), tx.at])?;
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

fn bookmark(row: &Row) -> Result<Bookmark> {
    Ok(Bookmark { finished_at: row.get(0)?, serial: row.get(1)? })
}

/// Shows a guest who has since registered as the account.
fn with_accounts(db: &dyn Db, Json(mut game): Json<GameSummary>) -> Result<GameSummary> {
    const SQL: &str = "SELECT id, name, kind FROM players WHERE id = ?1 AND password IS NOT NULL";
    for seat in Seat::BOTH {
        let player = &mut game.players[seat];
        if player.kind == PlayerKind::Guest
            && let Some(account) = first_row(db, SQL, params![&player.id], players::player)?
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
    ) -> Result<Vec<(Bookmark, GameSummary)>> {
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
            const SUMMARY: &str = "SELECT summary FROM games WHERE serial = ?1";
            let summary = |at: Bookmark| {
                only_row(db, SUMMARY, params![at.serial], |row| with_accounts(db, row.get(0)?))
            };
            found.into_iter().rev().take(limit).map(|at| Ok((at, summary(at)?))).collect()
        })
        .await
    }

    /// Up to `limit` games that were stored after `after`, in that order.
    pub(crate) async fn games_after(
        &self,
        after: Option<Bookmark>,
        limit: usize,
    ) -> Result<Vec<(Bookmark, GameSummary, Score)>> {
        const SQL: &str = "SELECT finished_at, serial, summary, score FROM games WHERE serial > ?1 ORDER BY serial LIMIT ?2";
        let after = after.map_or(0, |after| after.serial);
        self.read(move |db| {
            rows(db, SQL, params![after, limit as i64], |row| {
                Ok((bookmark(row)?, with_accounts(db, row.get(2)?)?, row.get::<Json<_>>(3)?.0))
            })
        })
        .await
    }

    /// The last game that was stored, or the last up to a serial number.
    pub(crate) async fn last_game(&self, up_to: Option<i64>) -> Result<Option<Bookmark>> {
        const SQL: &str =
            "SELECT finished_at, serial FROM games WHERE serial <= ?1 ORDER BY serial DESC LIMIT 1";
        self.read(move |db| first_row(db, SQL, params![up_to.unwrap_or(i64::MAX)], bookmark)).await
    }
}
