//! Why the hub could not do as it was asked.

use xiangqi_rules::UnknownRules;

use crate::computer::Unavailable;
use crate::ids::{EventNumber, PlayerId};
use crate::limits::Reached;
use crate::members::Denial;
use crate::room::{BrokenLog, Refusal};
use crate::store::{NodeAddress, StoreError};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Computer(#[from] Unavailable),
    #[error(transparent)]
    Denied(#[from] Denial),
    #[error("{0}")]
    Limit(Reached),
    /// This player has as many rooms as one may.
    #[error("{1}")]
    NoSeat(PlayerId, Reached),
    #[error("This room is under the rules {:?}, which a newer release opened it with and this one does not know.", .0.0)]
    RulesUnknown(#[from] UnknownRules),
    #[error("Another change came first, so nothing was changed. Try again.")]
    Overtaken,
    #[error("There is no room with this id.")]
    RoomNotFound,
    #[error("You have already used this request id for a different request.")]
    RequestIdReused,
    #[error("The room's log has only {} events so far.", .last.0)]
    EventUnknown { last: EventNumber },
    #[error("The service cannot use its database just now, so nothing was changed. Try again.")]
    StoreUnavailable,
    #[error("What the service has stored is damaged: {0}.")]
    Damaged(String),
    #[error("The service is stopping. Nothing is lost; try again when it is back.")]
    Stopping,
    #[error("The room has just moved to another node. Nothing is lost; try again.")]
    Elsewhere(NodeAddress),
    #[error("The node that has to answer this cannot be reached just now. Nothing is lost; try again.")]
    NodeUnavailable,
}

impl Error {
    /// Whether the call may work if it is simply made again.
    pub(super) fn is_transient(&self) -> bool {
        matches!(
            self,
            Error::StoreUnavailable | Error::Stopping | Error::Elsewhere(_) | Error::NodeUnavailable
        )
    }
}

impl From<Reached> for Error {
    fn from(reached: Reached) -> Error {
        Error::Limit(reached)
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Error {
        match error {
            StoreError::Unavailable(_) => Error::StoreUnavailable,
            StoreError::Conflict => Error::Overtaken,
            StoreError::Unreadable(cause) => Error::Damaged(cause),
            StoreError::Closed => Error::Stopping,
        }
    }
}

impl From<BrokenLog> for Error {
    fn from(error: BrokenLog) -> Error {
        Error::Damaged(error.to_string())
    }
}
