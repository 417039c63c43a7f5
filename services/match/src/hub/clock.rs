//! The service's time.

use std::time::{Duration, SystemTime};

use tokio::time::Instant;

use crate::time::{Span, Timestamp};

/// The wall clock at start-up plus monotonic time since, so that setting the system's clock costs nobody.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    started: Instant,
    started_at: Timestamp,
}

impl Clock {
    pub(super) fn start() -> Clock {
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Clock { started: Instant::now(), started_at: Timestamp(Span::from(since_epoch)) }
    }

    pub(crate) fn now(self) -> Timestamp {
        self.started_at + self.started.elapsed()
    }

    pub(crate) fn instant_of(self, moment: Timestamp) -> Instant {
        self.started + Duration::from(moment.since(self.started_at))
    }
}
