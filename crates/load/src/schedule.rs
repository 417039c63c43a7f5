//! When things are due at a fixed rate.

use std::time::Duration;

use tokio::time::Instant;

/// One sender's slots. Being late for one does not shift the later ones, so a stall counts in full.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    next: Instant,
    interval: Duration,
}

impl Schedule {
    /// The slots of sender `index`, such that those of all `senders` are spread evenly.
    pub fn new(start: Instant, interval: Duration, index: usize, senders: usize) -> Schedule {
        Schedule { next: start + interval.mul_f64(index as f64 / senders as f64), interval }
    }

    /// Uses up the next slot, and returns its time.
    pub fn take(&mut self) -> Instant {
        let due = self.next;
        self.next += self.interval;
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn senders_take_turns_at_even_distances() {
        let start = Instant::now();
        let mut senders = [0, 1, 2, 3].map(|index| Schedule::new(start, Duration::from_secs(1), index, 4));
        let mut round = || senders.each_mut().map(|sender| (sender.take() - start).as_millis());
        assert_eq!([round(), round()], [[0, 250, 500, 750], [1000, 1250, 1500, 1750]]);
    }
}
