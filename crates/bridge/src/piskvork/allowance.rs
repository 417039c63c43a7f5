//! Putting limits into `INFO` commands. A search cannot be stopped, so it always has a time.

use std::time::Duration;

use xiangqi_engine::Limits;

use crate::external::is_plain_bank;

/// The Piskvork protocol's `time_left` when there is no limit.
pub const PISKVORK_UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);
/// Stands for no limit, since engines do not agree on what a depth of zero means.
const ENDLESS_DEPTH: u32 = 99;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Allowance {
    pub(super) turn: Duration,
    /// A bank that the engine manages for itself.
    bank: Option<Duration>,
    depth: Option<u32>,
    nodes: Option<u64>,
}

impl Allowance {
    pub(super) fn new(limits: &Limits) -> Allowance {
        let (turn, bank) = match (limits.move_time, limits.clock) {
            (time, None) => (time.unwrap_or(Limits::USUAL_MOVE_TIME), None),
            (Some(time), Some(clock)) => (time.min(clock.budget().most), None),
            (None, Some(clock)) if is_plain_bank(clock) && clock.increment.is_zero() => {
                (clock.budget().most, Some(clock.time_left))
            }
            // The protocol has no increment, so we budget for the engine.
            (None, Some(clock)) => (clock.budget().aim, None),
        };
        Allowance { turn: turn.min(PISKVORK_UNLIMITED), bank, depth: limits.depth, nodes: limits.nodes }
    }

    /// Depth and nodes are a common extension, which is mentioned only to set a limit or lift an `earlier` one.
    pub(super) fn commands(self, earlier: Allowance) -> Vec<String> {
        let count = |time: Duration| time.min(PISKVORK_UNLIMITED).as_millis().max(1);
        let mut commands = vec![
            format!("INFO timeout_turn {}", count(self.turn)),
            format!("INFO timeout_match {}", self.bank.map_or(0, count)),
            format!("INFO time_left {}", count(self.bank.unwrap_or(PISKVORK_UNLIMITED))),
        ];
        let depth = self.depth.or(earlier.depth.map(|_| ENDLESS_DEPTH));
        commands.extend(depth.map(|depth| format!("INFO max_depth {depth}")));
        commands
            .extend(self.nodes.or(earlier.nodes.map(|_| 0)).map(|nodes| format!("INFO max_node {nodes}")));
        commands
    }
}

#[cfg(test)]
mod tests {
    use xiangqi_engine::Clock;

    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    fn on_clock(clock: Clock) -> Allowance {
        Allowance::new(&Limits { clock: Some(clock), ..Limits::default() })
    }

    #[test]
    fn only_a_plain_bank_is_left_to_the_engine() {
        let plain = Clock { bank: Some(MINUTE), time_left: MINUTE, ..Clock::default() };
        let told = on_clock(plain).commands(Allowance::default());
        assert_eq!(told[1..], ["INFO timeout_match 60000", "INFO time_left 60000"]);

        let capped = Clock { time_left: Duration::from_secs(1), ..plain };
        for clock in [capped, Clock { increment: MINUTE, ..plain }, Clock { bank: None, ..plain }] {
            let allowance = on_clock(clock);
            assert!(allowance.bank.is_none() && allowance.turn < clock.time_left, "{allowance:?}");
        }
    }

    #[test]
    fn a_depth_comes_with_a_time_and_is_lifted_afterwards() {
        let deep = Allowance::new(&Limits { depth: Some(3), ..Limits::default() });
        let told = deep.commands(Allowance::default());
        assert_eq!([&told[0], &told[3]], ["INFO timeout_turn 2000", "INFO max_depth 3"]);
        assert_eq!(Allowance::new(&Limits::time(MINUTE)).commands(deep)[3], "INFO max_depth 99");
    }
}
