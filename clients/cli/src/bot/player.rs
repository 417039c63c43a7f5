//! What an automatic player decides: its moves, and its answers to offers.

use std::future::ready;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use tokio::time::sleep;
use xiangqi_bridge::EngineError;
use xiangqi_client::{Command, Mirror};
use xiangqi_engine::{Clock, Engine, Limits, Score};
use xiangqi_proto::{Offer, OfferKind};
use xiangqi_rules::{Move, Seat};

use crate::failure::Result;
use crate::worker::Worker;

/// An engine that expects more than this of the game plays on, whatever ours thinks of a draw.
const HOPEFUL: f64 = 0.6;

pub(crate) enum Mind<'a> {
    Random(Box<StdRng>),
    Engine(&'a mut Worker),
}

/// How a player spends its turns.
#[derive(Clone, Default)]
pub(crate) struct Manner {
    pub(crate) limits: Limits,
    /// For a room whose clock is only there to enforce `limits`.
    pub(crate) ignores_clock: bool,
    /// The least time that a move takes.
    pub(crate) delay: Duration,
    /// The game's first moves, both sides', which are played without thought.
    pub(crate) opening: Vec<Move>,
}

pub(crate) struct Player<'a> {
    pub(crate) mind: Mind<'a>,
    pub(crate) manner: Manner,
}

pub(super) struct Decision {
    pub(super) chosen: Move,
    pub(super) score: Option<Score>,
}

/// Gives `None` if there is no legal move. Dropping it stops the search.
pub(super) type Thought = LocalBoxFuture<'static, std::result::Result<Option<Decision>, EngineError>>;

impl Player<'_> {
    pub(super) fn think(&mut self, mirror: &Mirror) -> Result<Thought> {
        let game = mirror.game()?;
        let at_once =
            |chosen: Option<&Move>| ready(Ok(chosen.map(|&chosen| Decision { chosen, score: None })));
        let thought = match (self.manner.opening.get(game.ply()), &mut self.mind) {
            (Some(known), _) => at_once(Some(known)).boxed_local(),
            (None, Mind::Random(random)) => at_once(game.legal_moves().choose(random)).boxed_local(),
            (None, Mind::Engine(worker)) => {
                let clock = clock(mirror).filter(|_| !self.manner.ignores_clock);
                let limits = Limits { clock, ..self.manner.limits };
                let search = worker.run(move |thinker, stop| {
                    let report = thinker.choose(&game, &limits, stop, |_| {})?;
                    Ok(report.map(|report| Decision { chosen: report.best, score: report.score }))
                });
                search.boxed_local()
            }
        };
        if self.manner.delay.is_zero() {
            return Ok(thought);
        }
        let delay = sleep(self.manner.delay);
        Ok(delay.then(|()| thought).boxed_local())
    }

    /// Grants any undo, and takes a draw if its engine has nothing better to hope for.
    pub(super) async fn answer(
        &self,
        mirror: &Mirror,
        offer: &Offer,
        score: Option<Score>,
    ) -> Result<Command> {
        let accepts = match (offer.kind(), &self.mind) {
            (OfferKind::Undo, _) => true,
            (OfferKind::Draw, Mind::Engine(_))
                if score.is_none_or(|score| score.expectation() <= HOPEFUL) =>
            {
                let game = mirror.game()?;
                let seat: Seat = if mirror.is_my_turn() { game.turn() } else { game.turn().other() };
                let verdict = tokio::task::spawn_blocking(move || Engine::new().accepts_draw(&game, seat));
                verdict.await.expect("the engine does not panic")
            }
            _ => false,
        };
        Ok(if accepts { Command::Accept(offer.into()) } else { Command::Decline(offer.into()) })
    }
}

/// The clock of the side to move.
fn clock(mirror: &Mirror) -> Option<Clock> {
    let (reading, control) = (mirror.clock(mirror.turn()?)?, mirror.room().settings?.time_control?);
    let part =
        |part: Option<prost_types::Duration>| part.and_then(|part| part.try_into().ok()).unwrap_or_default();
    Some(Clock {
        bank: reading.bank,
        increment: part(control.increment),
        byoyomi: part(control.byoyomi),
        time_left: reading.time_left,
        moves_to_go: None,
    })
}
