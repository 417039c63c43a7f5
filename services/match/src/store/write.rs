//! What can be written, and the transaction that writes it.

use rusqlite::{Connection, TransactionBehavior};

use super::signals::Signal;
use super::{Append, Receipt, Request, StoreError, games, journal, moderation, players, receipts, tokens};
use crate::archive::{GameSummary, Score};
use crate::ids::{Digest, PlayerId, TokenId};
use crate::members::{Credentials, PasswordHash, Sanction, SanctionKind, TokenInfo};
use crate::room::Player;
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
}

impl Tx<'_> {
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

/// Stores all of `writes` in one transaction, or none of them.
pub(super) fn commit(
    connection: &mut Connection,
    writes: &[Write],
    keep_receipts: Span,
) -> Result<(Vec<Written>, Vec<Signal>), StoreError> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut tx = Tx { db: &transaction, at: Timestamp::default(), signals: Vec::new() };
    let written =
        writes.iter().map(|write| execute(&mut tx, write, keep_receipts)).collect::<Result<_, _>>()?;
    let signals = tx.signals;
    transaction.commit()?;
    Ok((written, signals))
}

fn execute(tx: &mut Tx, write: &Write, keep_receipts: Span) -> Result<Written, StoreError> {
    tx.at = write.at;
    let cutoff = write.at - keep_receipts;
    for (request, _) in &write.receipts {
        if let Some(first) = receipts::find(tx.db, request, cutoff)? {
            return Ok(Written::Repeat(first));
        }
    }
    for (request, receipt) in &write.receipts {
        receipts::insert(tx, request, receipt, cutoff)?;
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
        Change::RevokeToken(id) => tokens::revoke(tx, id),
        Change::RevokeTokens { player, except } => tokens::revoke_all(tx, player, except.as_ref()),
    }
}
