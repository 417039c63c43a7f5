//! Opening a room, filling its seats and getting the game started.

use serde::Serialize;
use xiangqi_rules::{BySeat, Game, GameKind, Outcome, Reason, Seat};

use super::{Board, Clocks, Event, Phase, Player, Refusal, Room, Settings};
use crate::ids::EventNumber;
use crate::time::Timestamp;

/// A request for a new room.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Founding {
    pub(crate) settings: Settings,
    /// `None` draws lots.
    pub(crate) seat: Option<Seat>,
    pub(crate) fen: Option<String>,
}

impl Founding {
    /// The first events of the room's log. The host takes `lot` if no seat was chosen.
    pub(crate) fn events(
        &self,
        host: &Player,
        lot: Seat,
        computer: Option<&Player>,
    ) -> Result<Vec<Event>, Refusal> {
        let board = start_position(self.settings.game, self.fen.as_deref())?;
        let chosen = self.seat.unwrap_or(lot);
        let opponent = if self.settings.local { Some(host) } else { computer };
        let seats = BySeat::from_fn(|seat| if seat == chosen { Some(host) } else { opponent });
        let starts = opponent.is_some() && !self.settings.require_ready;
        Ok(first_events(self.settings, host, board, seats, starts))
    }
}

fn first_events(
    settings: Settings,
    host: &Player,
    board: Board,
    seats: BySeat<Option<&Player>>,
    starts: bool,
) -> Vec<Event> {
    let started = starts.then(|| Event::Started { clocks: Clocks::new(settings.time_control, board.turn) });
    let created = Event::Created { settings, rules: settings.game.rule_set(), host: host.id.clone(), board };
    let joined =
        Seat::BOTH.map(|seat| seats[seat].map(|player| Event::Joined { seat, player: player.clone() }));
    [created].into_iter().chain(joined.into_iter().flatten()).chain(started).collect()
}

fn start_position(game: GameKind, fen: Option<&str>) -> Result<Board, Refusal> {
    let start = Game::new(game, fen)?;
    match start.outcome() {
        Some(outcome) => Err(Refusal::PositionDecided { outcome, game }),
        None => Ok(Board::of(&start)),
    }
}

impl Room {
    /// The first events of the rematch's log: the same start, with sides swapped and the game on.
    pub(crate) fn rematch_events(&self, host: &Player) -> Vec<Event> {
        let mut start = self.state.game.clone();
        start.undo_to(0);
        let seats = BySeat::from_fn(|seat| self.state.seats[seat.other()].as_ref().map(|old| &old.player));
        first_events(self.state.settings, host, Board::of(&start), seats, true)
    }

    pub(super) fn join(&self, player: &Player) -> Result<Vec<Event>, Refusal> {
        let state = &self.state;
        if state.acting_seat(&player.id).is_some() {
            return Ok(Vec::new());
        }
        self.expect_unfinished()?;
        let seat =
            Seat::BOTH.into_iter().find(|&seat| state.seats[seat].is_none()).ok_or(Refusal::RoomFull)?;
        let mut events = vec![Event::Joined { seat, player: player.clone() }];
        if !state.settings.require_ready {
            events.push(self.started());
        }
        Ok(events)
    }

    pub(super) fn leave(&self, seat: Seat, now: Timestamp) -> Vec<Event> {
        let state = &self.state;
        let leaving = state.seats_held_with(seat).filter(|(_, occupant)| !occupant.left);
        let left = leaving.map(|(seat, _)| Event::Left { seat });
        match state.phase {
            Phase::Waiting if state.players().count() > 1 => left.collect(),
            Phase::Waiting => left.chain(self.finish(Outcome::ABORTED, now)).collect(),
            Phase::Playing => {
                self.finish(Outcome::loss(seat, Reason::Surrender), now).into_iter().chain(left).collect()
            }
            Phase::Finished(_) => self.cancel_offer().into_iter().chain(left).collect(),
        }
    }

    pub(super) fn set_position(&self, seat: Seat, fen: Option<&str>) -> Result<Vec<Event>, Refusal> {
        self.expect_waiting()?;
        self.expect_host(seat)?;
        Ok(vec![Event::PositionSet { board: start_position(self.state.settings.game, fen)? }])
    }

    pub(super) fn set_ready(
        &self,
        seat: Seat,
        ready: bool,
        seen: Option<EventNumber>,
    ) -> Result<Vec<Event>, Refusal> {
        let state = &self.state;
        self.expect_waiting()?;
        if !state.settings.require_ready {
            return Err(Refusal::ReadyNotRequired);
        }
        self.expect_board(seen)?;
        let changing = state.seats_held_with(seat).filter(|(_, occupant)| occupant.ready != ready);
        let mut events: Vec<_> = changing.map(|(seat, _)| Event::ReadyChanged { seat, ready }).collect();
        let other_is_ready = state.seats[seat.other()].as_ref().is_some_and(|other| other.ready);
        if ready && (other_is_ready || state.settings.local) {
            events.push(self.started());
        }
        Ok(events)
    }

    fn started(&self) -> Event {
        Event::Started { clocks: Clocks::new(self.state.settings.time_control, self.state.game.turn()) }
    }

    pub(super) fn expect_host(&self, seat: Seat) -> Result<(), Refusal> {
        if self.state.player_in(seat) == Some(&self.state.host) { Ok(()) } else { Err(Refusal::NotHost) }
    }

    fn expect_waiting(&self) -> Result<(), Refusal> {
        self.expect_unfinished()?;
        if self.state.phase == Phase::Waiting { Ok(()) } else { Err(Refusal::InProgress) }
    }
}
