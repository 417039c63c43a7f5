//! Everything about players that is not a room: logins, seeks, and the host's calls.

mod accounts;
mod hosting;
mod pairing;
mod passes;
mod passwords;
mod purge;
mod seeks;
mod throttle;

use std::sync::{Arc, Mutex};

pub(crate) use accounts::{Applicant, Login};
pub(crate) use hosting::SanctionTerms;
pub(crate) use passes::Pass;
use passwords::Hasher;
pub(crate) use passwords::{Password, PasswordError};
use seeks::Seeks;
pub(crate) use seeks::seek_request;
use throttle::Throttle;

use crate::hub::{Error, Hub, expect_same_request};
use crate::ids::PlayerId;
use crate::members::{Denial, Member};
use crate::room::PlayerKind;
use crate::store::{Change, Request, Store, Write, Written};
use crate::text::Nickname;
use crate::time::Timestamp;

pub(crate) struct Club {
    pub(crate) store: Arc<Store>,
    pub(crate) seeks: Seeks,
    hub: Arc<Hub>,
    hasher: Hasher,
    throttle: Mutex<Throttle>,
}

impl Club {
    pub(crate) fn start(hub: Arc<Hub>, store: Arc<Store>) -> Arc<Club> {
        let seeks = Seeks::start(&hub);
        Arc::new(Club { store, seeks, hub, hasher: Hasher::new(), throttle: Mutex::default() })
    }

    /// The player with this id, or else the account with this name, or else the only guest who has it.
    pub(crate) async fn find(&self, name: &Nickname) -> Result<Member, Error> {
        let member = async |id| self.store.member(id, self.now()).await;
        let by_id = member(PlayerId(name.0.clone().into())).await?;
        if let Some(found) = by_id.filter(|found| found.player.kind != PlayerKind::Service) {
            return Ok(found);
        }
        let ids = match self.store.account_named(name).await? {
            Some(account) => vec![account],
            None => self.store.guests_named(name).await?,
        };
        let found = match &ids[..] {
            [] => None,
            [id] => member(id.clone()).await?,
            _ => return Err(Denial::PlayerAmbiguous(name.clone(), ids).into()),
        };
        Ok(found.ok_or_else(|| Denial::PlayerNotFound(name.clone()))?)
    }

    fn now(&self) -> Timestamp {
        self.hub.clock.now()
    }

    /// Makes `changes`, unless `request` is a repeat. Either way, returns when they were made.
    async fn change(
        &self,
        request: Option<Request>,
        changes: impl FnOnce(Timestamp) -> Vec<Change>,
    ) -> Result<Timestamp, Error> {
        let at = self.now();
        let receipts = request.iter().map(|request| request.clone().with_receipt(at, None)).collect();
        match self.store.write(Write { at, changes: changes(at), receipts }).await? {
            Written::Repeat(first) => Ok(expect_same_request(request.as_ref(), first)?.at),
            written => self.hub.expect_stored(written).map(|()| at),
        }
    }
}
