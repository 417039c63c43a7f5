//! A transaction in SQLite. It only appends to the journal and the receipts; the [tail](super::tail) finds them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rusqlite::{Connection, TransactionBehavior};

use super::checkpoints::Checkpoints;
use super::find_receipt;
use super::indexing::Upkeep;
use super::tail::{Key, Owner, Position, Tail};
use crate::ids::PlayerId;
use crate::lock;
use crate::room::Entry;
use crate::store::signals::Signal;
use crate::store::sql::{Db, Result, params};
use crate::store::write::{Commit, Log, execute};
use crate::store::{Append, Json, Receipt, Request, Write, Written};
use crate::text::RequestId;
use crate::time::{Span, Timestamp};

pub(super) struct Committer {
    /// Ahead of the connection, which has to close last.
    checkpoints: Checkpoints,
    connection: Connection,
    tail: Arc<Mutex<Tail>>,
    upkeep: Upkeep,
    keep_receipts: Span,
}

impl Committer {
    pub(super) fn new(
        connection: Connection,
        checkpointer: Connection,
        tail: Arc<Mutex<Tail>>,
        keep_receipts: Span,
    ) -> Committer {
        let (checkpoints, upkeep) = (Checkpoints::new(checkpointer), Upkeep::default());
        Committer { checkpoints, connection, tail, upkeep, keep_receipts }
    }
}

impl Commit for Committer {
    fn commit(&mut self, writes: &[Write]) -> Result<(Vec<Written>, Vec<Signal>)> {
        self.checkpoints.finish(&self.connection);
        let db = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let (first, requests) = (lock(&self.tail).next(), HashMap::with_capacity(writes.len()));
        let mut log = Appended { db: &db, tail: &self.tail, requests, placed: Vec::new(), first };
        let outcome = execute(&db, &mut log, writes, self.keep_receipts)?;
        let (placed, mut upkeep) = (log.placed, self.upkeep.clone());
        let now = writes.last().map_or(Timestamp::default(), |write| write.at);
        let indexed = upkeep.run(&db, &self.tail, placed.len(), now - self.keep_receipts)?;
        db.commit()?;

        self.upkeep = upkeep;
        self.checkpoints.note_commit(writes.len());
        let mut tail = lock(&self.tail);
        tail.forget(&indexed);
        for (position, (owner, key)) in (first.0..).zip(placed) {
            tail.add(owner, key, Position(position));
        }
        Ok(outcome)
    }
}

struct Appended<'a> {
    db: &'a dyn Db,
    /// As of the last commit.
    tail: &'a Mutex<Tail>,
    requests: HashMap<(PlayerId, RequestId), Position>,
    /// The rows that join the tail if the transaction commits, from the position `first` on.
    placed: Vec<(Owner, Key)>,
    first: Position,
}

impl Appended<'_> {
    fn place(&mut self, owner: Owner, key: Key) -> Position {
        let position = Position(self.first.0 + self.placed.len() as i64);
        self.placed.push((owner, key));
        position
    }
}

impl Log for Appended<'_> {
    fn receipt(&self, request: &Request) -> Result<Option<Receipt>> {
        let uncommitted = self.requests.get(&(request.player.clone(), request.id.clone())).copied();
        let recent = uncommitted.or_else(|| lock(self.tail).receipt(&request.player, &request.id));
        find_receipt(self.db, request, recent)
    }

    fn add_receipt(&mut self, Request { player, id, .. }: &Request, new: &Receipt) -> Result<()> {
        let position = self.place(Owner::Player(player.clone()), Key::request(id.clone(), new.at));
        self.requests.insert((player.clone(), id.clone()), position);
        let (room, after, last) = new.extent_columns();
        self.db.run(
            "INSERT INTO receipts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            params![position, player, id, new.fingerprint, room, after, last, new.at],
        )
    }

    fn append(&mut self, Append { room, entries, .. }: &Append) -> Result<()> {
        entries.iter().try_for_each(|Entry { number, at, event }| {
            let position = self.place(Owner::Room(room.clone()), Key::Event(*number));
            self.db.run(
                "INSERT INTO journal VALUES (?1, ?2, ?3, ?4, ?5)",
                params![position, room, number, at, Json(event)],
            )
        })
    }

    /// Writes about as much as a busy commit, and keeps none of it.
    fn probe(&mut self) -> Result<()> {
        self.db.run("INSERT INTO journal VALUES (0, '', 0, 0, hex(zeroblob(16384)))", params![])?;
        self.db.run("DELETE FROM journal WHERE position = 0", params![])
    }
}
