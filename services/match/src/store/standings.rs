//! Ratings, their history, and wins, draws and losses.

use rusqlite::{Row, params};
use xiangqi_rules::Seat;

use super::write::Tx;
use super::{Store, StoreError, first_row, players, rows};
use crate::archive::{Discipline, GameSummary, RatingPoint, Standing};
use crate::ids::PlayerId;
use crate::rating::Rating;
use crate::room::Player;
use crate::time::Timestamp;

const HISTORY_SHOWN: u32 = 500;

pub(super) fn record(tx: &Tx, summary: &GameSummary) -> Result<(), StoreError> {
    let (game, winner) = (Discipline::from(summary.settings.game), summary.outcome.winner);
    for seat in Seat::BOTH.into_iter().filter(|_| summary.counts()) {
        let player = &summary.players[seat].id;
        let [win, draw, loss] = [Some(seat), None, Some(seat.other())].map(|who| i64::from(winner == who));
        tx.run(
            "INSERT INTO standings (player, game, wins, draws, losses) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT (player, game) DO UPDATE SET
             wins = standings.wins + ?3, draws = standings.draws + ?4, losses = standings.losses + ?5",
            params![player, game, win, draw, loss],
        )?;
        let Some(changes) = &summary.particulars.ratings else { continue };
        let Rating { value, deviation, volatility, games } = changes[seat].after;
        // If another of the player's games was settled first, this key is taken and nothing is stored.
        tx.run(
            "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
            params![
                player,
                game,
                games,
                value,
                deviation,
                volatility,
                tx.at,
                summary.room,
                summary.settings.private
            ],
        )?;
        tx.run(
            "UPDATE standings SET rated_games = ?3, rating = ?4 WHERE player = ?1 AND game = ?2",
            params![player, game, games, value],
        )?;
    }
    Ok(())
}

/// From a row with the columns of `standings` and `ratings`.
fn standing(row: &Row, now: Timestamp) -> rusqlite::Result<Standing> {
    let rating = match row.get::<_, Option<Timestamp>>("at")? {
        Some(at) => rating(row)?.after_resting(now.since(at)),
        None => Rating::default(),
    };
    Ok(Standing { rating, wins: row.get("wins")?, draws: row.get("draws")?, losses: row.get("losses")? })
}

fn rating(row: &Row) -> rusqlite::Result<Rating> {
    Ok(Rating {
        value: row.get("value")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
        games: row.get("rated_games")?,
    })
}

impl Store {
    pub(crate) async fn standing(
        &self,
        player: PlayerId,
        game: Discipline,
        now: Timestamp,
    ) -> Result<Standing, StoreError> {
        const SQL: &str = "SELECT * FROM standings LEFT JOIN ratings USING (player, game, rated_games)
            WHERE player = ?1 AND game = ?2";
        let found = self.read(move |db| first_row(db, SQL, params![player, game], |row| standing(row, now)));
        Ok(found.await?.unwrap_or_default())
    }

    /// The latest points, oldest first.
    pub(crate) async fn history(
        &self,
        player: PlayerId,
        game: Discipline,
    ) -> Result<Vec<RatingPoint>, StoreError> {
        const SQL: &str =
            "SELECT * FROM ratings WHERE player = ?1 AND game = ?2 ORDER BY rated_games DESC LIMIT ?3";
        let point = |row: &Row| {
            let (at, room, private) = (row.get("at")?, row.get("room")?, row.get("private")?);
            Ok(RatingPoint { at, rating: rating(row)?, room, private })
        };
        let mut points =
            self.read(move |db| rows(db, SQL, params![player, game, HISTORY_SHOWN], point)).await?;
        points.reverse();
        Ok(points)
    }

    pub(crate) async fn leaders(
        &self,
        game: Discipline,
        skip: u32,
        limit: usize,
        now: Timestamp,
    ) -> Result<Vec<(Player, Standing)>, StoreError> {
        const SQL: &str = "SELECT id, name, kind, standings.*, value, deviation, volatility, at
            FROM standings JOIN ratings USING (player, game, rated_games) JOIN players ON id = player
            WHERE game = ?1 AND rating IS NOT NULL AND player NOT IN
                (SELECT player FROM sanctions WHERE kind = 'ban' AND (expires_at IS NULL OR expires_at > ?2))
            ORDER BY rating DESC, player LIMIT ?3 OFFSET ?4";
        self.read(move |db| {
            rows(db, SQL, params![game, now, limit as i64, skip], |row| {
                Ok((players::player(row)?, standing(row, now)?))
            })
        })
        .await
    }
}
