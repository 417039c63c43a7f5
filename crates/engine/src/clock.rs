//! Sharing out a clock's time among the moves to come.

use std::time::Duration;

/// How many more moves a bank has to last for, when nothing says. As the bank shrinks so does each share.
const MOVES_AHEAD: u32 = 30;
/// What a move may lose between the search's end and the clock: the network, a commit, a busy machine.
const OVERHEAD: Duration = Duration::from_millis(60);
/// The margin under the flag grows with the time left, up to this.
const WIDEST_MARGIN: Duration = Duration::from_secs(1);

/// The mover's time. A part that is zero is not in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// What is left of the bank. `None` if a move cap is the only limit.
    pub bank: Option<Duration>,
    /// Added to the bank after each move.
    pub increment: Duration,
    /// The time for each move once the bank is empty.
    pub byoyomi: Duration,
    /// Until the flag falls on this move, whether by the bank, the byoyomi or a move cap.
    pub time_left: Duration,
    /// The moves until the bank is filled again.
    pub moves_to_go: Option<u32>,
}

/// How long to think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// The time for an ordinary move.
    pub aim: Duration,
    /// The time for a hard one. It leaves a margin before the flag.
    pub most: Duration,
}

impl Clock {
    /// This move's share of the time.
    pub fn budget(&self) -> Budget {
        let margin = (self.time_left / 10).clamp(OVERHEAD, WIDEST_MARGIN);
        let safe = self.time_left.saturating_sub(margin).max(self.time_left / 4);
        let Some(bank) = self.bank else { return Budget { aim: safe / 2, most: safe } };

        let moves = self.moves_to_go.map_or(MOVES_AHEAD, |moves| moves.clamp(1, MOVES_AHEAD));
        // Every move costs the overhead however fast it is made, so the bank keeps that back for those to come.
        let income = self.increment.saturating_add(self.byoyomi);
        let spare = bank.saturating_sub(OVERHEAD.saturating_sub(income) * moves).max(bank / 8);
        let aim = (spare / moves).saturating_add(income / 2);
        // An increment arrives only after the move, so no move may stake the whole bank on it.
        let stake = if moves == 1 { bank } else { bank / 2 };
        let most = aim.saturating_mul(3).min(stake.saturating_add(self.byoyomi)).min(safe);
        Budget { aim: aim.min(most), most }
    }
}
