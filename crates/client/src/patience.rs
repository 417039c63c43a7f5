//! How long a client waits, and how it spaces its attempts.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};

const FIRST_PAUSE: Duration = Duration::from_millis(25);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// A client's time limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patience {
    /// For a server to take a connection. Two seconds by default.
    pub connect: Duration,
    /// For one attempt at a call, or at opening a stream. Five seconds by default.
    pub attempt: Duration,
    /// How long to keep trying while no server has taken a connection. One second by default.
    pub absent: Duration,
    /// How long to keep trying a call that may have been delivered. Ten seconds by default.
    pub retry: Duration,
    /// How long to keep trying to resume a stream. A minute by default; [`Duration::MAX`] never gives up.
    pub resume: Duration,
    /// The silence that ends a stream whose service states no deadline. Fifteen seconds by default.
    pub silence: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Patience {
            connect: Duration::from_secs(2),
            attempt: Duration::from_secs(5),
            absent: Duration::from_secs(1),
            retry: Duration::from_secs(10),
            resume: Duration::from_secs(60),
            silence: Duration::from_secs(15),
        }
    }
}

/// Growing pauses, with jitter so that a restarted service is not met by all of its clients at once.
pub(crate) struct Pauses(ExponentialBackoff);

impl Pauses {
    pub(crate) fn new() -> Self {
        let builder = ExponentialBuilder::new().with_min_delay(FIRST_PAUSE).with_max_delay(LONGEST_PAUSE);
        Pauses(builder.with_jitter().without_max_times().build())
    }

    pub(crate) fn next(&mut self) -> Duration {
        self.0.next().unwrap_or(LONGEST_PAUSE)
    }
}
