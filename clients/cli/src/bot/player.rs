//! What the bot does next, given the room and the time.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use tokio::time::Instant;
use xiangqi_client::{Command, EventNumber, Mirror};
use xiangqi_proto::OfferKind;
use xiangqi_rules::Move;

use crate::failure::Result;

pub(super) enum Step {
    Send(Command),
    /// Ask again after the next update.
    Wait,
    /// Ask again then, or after the next update.
    WaitUntil(Instant),
}

pub(super) struct Player {
    random: StdRng,
    delay: Duration,
    plan: Option<Plan>,
}

/// The move chosen for one board.
#[derive(Clone, Copy)]
struct Plan {
    board: EventNumber,
    chosen: Option<Move>,
    due: Instant,
}

impl Player {
    pub(super) fn new(seed: u64, delay: Duration) -> Self {
        Player { random: StdRng::seed_from_u64(seed), delay, plan: None }
    }

    pub(super) fn step(&mut self, mirror: &Mirror, now: Instant) -> Result<Step> {
        let seen = Some(mirror.board_event());
        if mirror.awaits_my_start() && !mirror.has_free_seat() {
            return Ok(Step::Send(Command::SetReady { ready: true, seen }));
        }
        if let Some(offer) = mirror.offer_awaiting_me() {
            let answer = if offer.kind() == OfferKind::Undo { Command::Accept } else { Command::Decline };
            return Ok(Step::Send(answer(offer.into())));
        }
        if !mirror.is_my_turn() {
            return Ok(Step::Wait);
        }
        // With no legal move, the event that ends the game is on its way.
        let Plan { chosen: Some(chosen), due, .. } = self.plan(mirror, now)? else { return Ok(Step::Wait) };
        Ok(if now < due {
            Step::WaitUntil(due)
        } else {
            Step::Send(Command::Move { text: chosen.to_string(), seen })
        })
    }

    /// Thinks once for each board, however often it is asked.
    fn plan(&mut self, mirror: &Mirror, now: Instant) -> Result<Plan> {
        let board = mirror.board_event();
        if let Some(plan) = self.plan.filter(|plan| plan.board == board) {
            return Ok(plan);
        }
        let chosen = mirror.game()?.legal_moves().choose(&mut self.random).copied();
        Ok(*self.plan.insert(Plan { board, chosen, due: now + self.delay }))
    }
}
