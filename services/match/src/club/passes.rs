//! Checking a token: once for a call, and for as long as a stream lasts.

use std::sync::Arc;

use tokio::time::sleep_until;

use super::Club;
use crate::hub::Error;
use crate::ids::{Digest, PlayerId, Token};
use crate::limits::Slot;
use crate::members::{Caller, Denial};
use crate::store::PlayerChanges;

/// A token that was valid when a stream began.
#[derive(Clone)]
pub(crate) struct Pass {
    club: Arc<Club>,
    token: Digest,
    caller: Arc<Caller>,
    changes: PlayerChanges,
    /// The caller may have changed since it was read.
    stale: bool,
    _stream: Option<Arc<Slot<PlayerId>>>,
}

impl Club {
    pub(crate) async fn identify(&self, token: &Token) -> Result<Caller, Error> {
        self.holder_of(token.digest()).await
    }

    pub(crate) async fn pass(self: &Arc<Self>, token: &Token) -> Result<Pass, Error> {
        let since = self.store.signals.epoch();
        let caller = Arc::new(self.identify(token).await?);
        let changes = self.store.signals.follow_player(caller.id(), since);
        Ok(Pass { club: self.clone(), token: token.digest(), caller, changes, stale: false, _stream: None })
    }

    async fn holder_of(&self, token: Digest) -> Result<Caller, Error> {
        let caller = self.store.caller(token, self.now()).await?.ok_or(Denial::TokenInvalid)?;
        caller.expect_valid(self.now())?;
        Ok(caller)
    }
}

impl Pass {
    /// Counts the stream against its player until the last copy of the pass is gone.
    pub(crate) fn holding(self, stream: Slot<PlayerId>) -> Pass {
        Pass { _stream: Some(Arc::new(stream)), ..self }
    }

    /// The caller as last read.
    pub(crate) fn known(&self) -> &Caller {
        &self.caller
    }

    /// The caller as of the last commit. It costs a read only after a change. Cancel safe.
    pub(crate) async fn current(&mut self) -> Result<&Caller, Error> {
        self.stale |= self.changes.rung.borrow_and_update().has_changed();
        if self.stale {
            self.caller = Arc::new(Box::pin(self.club.holder_of(self.token)).await?);
            self.stale = false;
        }
        Ok(&self.caller)
    }

    /// Waits until the token no longer works, and says why.
    pub(crate) async fn lapse(mut self) -> Error {
        loop {
            let expiry = match self.current().await {
                Ok(caller) => caller.token.expires_at,
                Err(error) => return error,
            };
            tokio::select! {
                _ = self.changes.rung.changed() => {}
                () = sleep_until(self.club.hub.clock.instant_of(expiry.unwrap_or_default())), if expiry.is_some() => {}
            }
            self.stale = true;
        }
    }
}
