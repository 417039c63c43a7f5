//! What can be written, and the transaction that writes it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use rusqlite::{Connection, TransactionBehavior};

use super::checkpoints::Checkpoints;
use super::indexing::Upkeep;
use super::signals::{Signal, Signals};
use super::tail::{Key, Owner, Position, Tail};
use super::{
    Append, Receipt, Request, StoreError, games, journal, lock, moderation, players, receipts, tokens,
};
use crate::archive::{GameSummary, Score};
use crate::ids::{Digest, PlayerId, TokenId};
use crate::members::{Credentials, PasswordHash, Sanction, SanctionKind, TokenInfo};
use crate::room::Player;
use crate::text::RequestId;
use crate::time::{Span, Timestamp};

/// Stored whole or not at all, and not at all if one of its requests has a receipt already.
pub(crate) struct Write {
    pub(crate) at: Timestamp,
    pub(crate) changes: Vec<Change>,
    pub(crate) receipts: Vec<(Request, Receipt)>,
}

/// A change that rests on something read earlier is a [`StoreError::Conflict`] if that no longer holds.
pub(crate) enum Change {
    Append(Append),
    /// Rests on the ratings that the game's rating changes start from.
    Archive(Box<(GameSummary, Score)>),
    /// Adds or renames a guest. Rests on no account having a like name.
    Guest(Player),
    /// Adds an account, or makes a guest one. Rests on the same.
    Account(Player, Credentials),
    /// Adds a player who has no password and cannot be found by name.
    Nameless {
        player: Player,
        host: bool,
    },
    /// Changes nothing, and rests on the password.
    ExpectPassword(PlayerId, PasswordHash),
    Password(PlayerId, PasswordHash),
    Host(PlayerId, bool),
    Sanction(PlayerId, SanctionKind, Option<Sanction>),
    HideChat {
        reader: PlayerId,
        sender: PlayerId,
        hidden: bool,
    },
    Admission {
        guests: Option<bool>,
        registration: Option<bool>,
    },
    IssueToken(PlayerId, Digest, TokenInfo),
    RenewToken(Digest, Option<Timestamp>),
    RevokeToken(TokenId),
    /// Changes nothing, and fails if the disk takes no writes.
    Probe,
    RevokeTokens {
        player: PlayerId,
        except: Option<TokenId>,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Written {
    Done,
    Repeat(Receipt),
}

/// A transaction in progress.
pub(super) struct Tx<'a> {
    pub(super) db: &'a Connection,
    /// The time of the write that is being made.
    pub(super) at: Timestamp,
    pub(super) signals: Vec<Signal>,
    /// The receipts that it has written.
    pub(super) requests: HashMap<(PlayerId, RequestId), Position>,
    tail: &'a Mutex<Tail>,
    /// The rows that join the tail if it commits, from the position `first` on.
    pub(super) placed: Vec<(Owner, Key)>,
    first: Position,
}

impl Tx<'_> {
    /// As of the last commit.
    pub(super) fn tail(&self) -> MutexGuard<'_, Tail> {
        lock(self.tail)
    }

    /// The position for a new row of the journal or the receipts.
    pub(super) fn place(&mut self, owner: Owner, key: Key) -> Position {
        let position = Position(self.first.0 + self.placed.len() as i64);
        self.placed.push((owner, key));
        position
    }

    /// Returns how many rows changed.
    pub(super) fn run(&self, sql: &str, parameters: impl rusqlite::Params) -> Result<usize, StoreError> {
        Ok(self.db.prepare_cached(sql)?.execute(parameters)?)
    }

    /// Runs a statement that returns the ids of the players whom it concerns, and has them told.
    pub(super) fn alter(
        &mut self,
        sql: &str,
        parameters: impl rusqlite::Params,
    ) -> Result<usize, StoreError> {
        let players = super::rows(self.db, sql, parameters, |row| row.get(0).map(Signal::Player))?;
        let count = players.len();
        self.signals.extend(players);
        Ok(count)
    }
}

/// The one connection that writes.
pub(super) struct Committer {
    /// Ahead of the connection, which has to close last.
    pub(super) checkpoints: Checkpoints,
    pub(super) connection: Connection,
    pub(super) tail: Arc<Mutex<Tail>>,
    pub(super) upkeep: Upkeep,
    pub(super) signals: Arc<Signals>,
    pub(super) keep_receipts: Span,
}

impl Committer {
    /// Stores all of `writes` in one transaction, or none of them.
    pub(super) fn commit(&mut self, writes: &[Write]) -> Result<Vec<Written>, StoreError> {
        self.checkpoints.finish(&self.connection);
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut tx = Tx {
            db: &transaction,
            at: Timestamp::default(),
            signals: Vec::new(),
            requests: HashMap::with_capacity(writes.len()),
            tail: &self.tail,
            first: lock(&self.tail).next(),
            placed: Vec::new(),
        };
        let written = writes.iter().map(|write| execute(&mut tx, write, self.keep_receipts));
        let written = written.collect::<Result<_, _>>()?;
        let mut upkeep = self.upkeep.clone();
        let indexed = upkeep.run(&tx, tx.at - self.keep_receipts)?;
        let Tx { signals, first, placed, .. } = tx;
        transaction.commit()?;

        self.upkeep = upkeep;
        self.checkpoints.note_commit(writes.len());
        let mut tail = lock(&self.tail);
        tail.forget(&indexed);
        for (position, (owner, key)) in (first.0..).zip(placed) {
            tail.add(owner, key, Position(position));
        }
        drop(tail);
        signals.into_iter().for_each(|signal| self.signals.send(signal));
        Ok(written)
    }
}

fn execute(tx: &mut Tx, write: &Write, keep_receipts: Span) -> Result<Written, StoreError> {
    tx.at = write.at;
    for (request, _) in &write.receipts {
        if let Some(first) = receipts::earlier(tx, request, write.at - keep_receipts)? {
            return Ok(Written::Repeat(first));
        }
    }
    for (request, receipt) in &write.receipts {
        receipts::insert(tx, request, receipt)?;
    }
    write.changes.iter().try_for_each(|change| apply(tx, change))?;
    Ok(Written::Done)
}

fn apply(tx: &mut Tx, change: &Change) -> Result<(), StoreError> {
    match change {
        Change::Append(append) => journal::append(tx, append),
        Change::Archive(game) => games::insert(tx, &game.0, &game.1),
        Change::Guest(player) => players::save(tx, player, None),
        Change::Account(player, credentials) => players::save(tx, player, Some(credentials)),
        Change::Nameless { player, host } => players::save_nameless(tx, player, *host),
        Change::ExpectPassword(player, hash) => players::expect_password(tx, player, hash),
        Change::Password(player, hash) => players::set_password(tx, player, hash),
        Change::Host(player, host) => players::set_host(tx, player, *host),
        Change::Sanction(player, kind, sanction) => {
            moderation::sanction(tx, player, *kind, sanction.as_ref())
        }
        Change::HideChat { reader, sender, hidden } => moderation::hide_chat(tx, reader, sender, *hidden),
        Change::Admission { guests, registration } => moderation::admit(tx, *guests, *registration),
        Change::IssueToken(player, hash, info) => tokens::issue(tx, player, *hash, info),
        Change::RenewToken(hash, until) => tokens::renew(tx, *hash, *until),
        Change::Probe => journal::probe(tx),
        Change::RevokeToken(id) => tokens::revoke(tx, id),
        Change::RevokeTokens { player, except } => tokens::revoke_all(tx, player, except.as_ref()),
    }
}
