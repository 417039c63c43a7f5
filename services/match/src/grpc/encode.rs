//! From the service's own types to messages.

use std::time::{Duration, SystemTime};

use xiangqi_proto::{self as pb, event::Kind};
use xiangqi_rules::{
    BySeat, Colour, ConductKind, GameKind, Move, Outcome, PieceOnBoard, Reason, RuleSet, Ruling, Seat, gomoku,
};

use crate::hub::{Applied, Place, Snapshot, Summary};
use crate::room::{
    Board, ChatLine, Clocks, Computer, Entry, Event, Occupant, Offer, OfferKind, Pause, PauseCause, Phase,
    Player, Presence, Resolution, Settings, TimeControl,
};
use crate::time::{Span, Timestamp};

pub(super) fn int(number: impl TryInto<i32>) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

pub(super) fn duration(span: impl Into<Span>) -> Option<prost_types::Duration> {
    Duration::from(span.into()).try_into().ok()
}

pub(super) fn time(moment: Timestamp) -> Option<prost_types::Timestamp> {
    SystemTime::UNIX_EPOCH.checked_add(moment.0.into()).map(Into::into)
}

pub(super) fn time_control(control: TimeControl) -> pb::TimeControl {
    pb::TimeControl {
        bank: duration_if_any(control.bank),
        increment: duration_if_any(control.increment),
        move_cap: duration_if_any(control.move_cap),
        byoyomi: duration_if_any(control.byoyomi),
    }
}

pub(super) fn game(kind: GameKind) -> (pb::Game, Option<pb::GomokuRules>) {
    match kind {
        GameKind::Xiangqi => (pb::Game::Xiangqi, None),
        GameKind::Gomoku(gomoku::Rules { size, exact_five }) => {
            (pb::Game::Gomoku, Some(pb::GomokuRules { size: size.get().into(), exact_five }))
        }
    }
}

pub(super) fn player(player: &Player) -> pb::Player {
    pb::Player {
        id: player.id.0.to_string(),
        nickname: player.nickname.0.to_string(),
        computer: player.id.is_computer(),
    }
}

pub(super) fn chat(line: &ChatLine) -> pb::ChatMessage {
    pb::ChatMessage { sender: Some(player(&line.sender)), text: line.text.0.to_string() }
}

pub(super) fn page_token(place: &Place) -> String {
    format!("{}-{}", place.created_at.0.micros(), place.id)
}

pub(super) fn events(applied: &Applied) -> Vec<pb::Event> {
    applied.entries.iter().map(|entry| event(applied.settings, entry)).collect()
}

pub(super) fn room(Snapshot { state, at, spectators }: &Snapshot) -> pb::Room {
    let room = InRoom(state.settings);
    pb::Room {
        id: state.id.to_string(),
        settings: Some(room.settings()),
        rule_set: Some(rule_set(&state.rules)),
        state: room_state(state.phase).into(),
        host_id: state.host.0.to_string(),
        seats: room.seats(&state.seats),
        start_fen: state.game.start_fen(),
        moves: state.game.moves().map(|played| played.to_string()).collect(),
        move_durations: state.turns.iter().filter_map(|turn| duration(turn.charged)).collect(),
        position: Some(room.position(&Board::with_warning(&state.game, state.warning.clone()))),
        clocks: room.clocks(state.clocks_at(*at), state.is_running(), *at),
        pause: state.pause.map(pause),
        offer: state.offer.map(|offer| room.offer(offer)),
        outcome: match state.phase {
            Phase::Finished(outcome) => Some(room.outcome(outcome, state.ruling.as_deref(), &state.winning)),
            Phase::Waiting | Phase::Playing => None,
        },
        rematch_room_id: state.rematch.as_ref().map(ToString::to_string).unwrap_or_default(),
        chat: state.chat.iter().map(chat).collect(),
        last_event: int(state.last_event.0),
        board_event: int(state.board_event.0),
        spectator_count: int(*spectators),
        create_time: time(state.created_at),
    }
}

pub(super) fn summary(summary: &Summary) -> pb::RoomSummary {
    let room = InRoom(summary.settings);
    pb::RoomSummary {
        id: summary.place.id.to_string(),
        settings: Some(room.settings()),
        state: room_state(summary.phase).into(),
        seats: room.seats(&summary.seats),
        custom_fen: summary.custom_fen.clone().unwrap_or_default(),
        create_time: time(summary.place.created_at),
    }
}

pub(super) fn event(settings: Settings, entry: &Entry) -> pb::Event {
    let room = InRoom(settings);
    let running = |clocks: &Clocks| room.clocks(*clocks, true, entry.at);
    let stopped = |clocks: &Clocks| room.clocks(*clocks, false, entry.at);
    let kind = match &entry.event {
        Event::Created { rules, host, board, .. } => Kind::RoomCreated(pb::RoomCreated {
            settings: Some(room.settings()),
            rule_set: Some(rule_set(rules)),
            host_id: host.0.to_string(),
            position: Some(room.position(board)),
        }),
        Event::Joined { seat, player: who } => {
            Kind::PlayerJoined(pb::PlayerJoined { side: room.side(*seat), player: Some(player(who)) })
        }
        Event::Left { seat } => Kind::PlayerLeft(pb::PlayerLeft { side: room.side(*seat) }),
        Event::PositionSet { board } => {
            Kind::PositionSet(pb::PositionSet { position: Some(room.position(board)) })
        }
        Event::ReadyChanged { seat, ready } => {
            Kind::ReadyChanged(pb::ReadyChanged { side: room.side(*seat), ready: *ready })
        }
        Event::Started { clocks } => Kind::GameStarted(pb::GameStarted { clocks: running(clocks) }),
        Event::Moved { seat, played, board, clocks, charged, refund } => Kind::MoveMade(pb::MoveMade {
            side: room.side(*seat),
            r#move: played.to_string(),
            position: Some(room.position(board)),
            clocks: running(clocks),
            duration: duration(*charged),
            lag_refund: duration_if_any(*refund),
        }),
        Event::Offered(offer) => Kind::OfferMade(pb::OfferMade { offer: Some(room.offer(*offer)) }),
        Event::OfferClosed { offer, resolution: how } => Kind::OfferClosed(pb::OfferClosed {
            offer: Some(room.offer(*offer)),
            resolution: resolution(*how).into(),
        }),
        Event::Undone { board, clocks } => Kind::MovesUndone(pb::MovesUndone {
            position: Some(room.position(board)),
            clocks: running(clocks),
        }),
        Event::PresenceChanged { seat, presence: now } => Kind::PresenceChanged(pb::PresenceChanged {
            side: room.side(*seat),
            presence: presence(*now).into(),
            forfeit_time: now.forfeit_at().and_then(time),
        }),
        Event::Paused { pause: why, clocks } => {
            Kind::GamePaused(pb::GamePaused { pause: Some(pause(*why)), clocks: stopped(clocks) })
        }
        Event::Resumed { clocks } => Kind::GameResumed(pb::GameResumed { clocks: running(clocks) }),
        Event::Finished { outcome, ruling, winning, clocks } => Kind::GameFinished(pb::GameFinished {
            outcome: Some(room.outcome(*outcome, ruling.as_deref(), winning)),
            clocks: stopped(clocks),
        }),
        Event::Chat(line) => Kind::ChatSent(chat(line)),
        Event::RematchStarted { room } => {
            Kind::RematchStarted(pb::RematchStarted { room_id: room.to_string() })
        }
    };
    pb::Event { number: int(entry.number.0), time: time(entry.at), kind: Some(kind) }
}

/// Encodes what depends on a room's game or time control.
#[derive(Clone, Copy)]
struct InRoom(Settings);

impl InRoom {
    fn side(self, seat: Seat) -> i32 {
        match self.0.game.colour(seat) {
            Colour::Red => pb::Side::Red.into(),
            Colour::Black => pb::Side::Black.into(),
            Colour::White => pb::Side::White.into(),
        }
    }

    fn settings(self) -> pb::RoomSettings {
        let Settings { game, time_control, private, require_ready, local, computer } = self.0;
        let (game, gomoku) = self::game(game);
        let time_control = time_control.map(self::time_control);
        let computer = computer.map(|computer| pb::Computer {
            level: computer.level().number().into(),
            external: computer == Computer::External,
        });
        pb::RoomSettings { game: game.into(), gomoku, time_control, private, require_ready, local, computer }
    }

    fn seats(self, seats: &BySeat<Option<Occupant>>) -> Vec<pb::Seat> {
        let encode = |seat| {
            let occupant = seats[seat].as_ref();
            let now = occupant.map_or(Presence::Untracked, |occupant| occupant.presence);
            pb::Seat {
                side: self.side(seat),
                player: occupant.map(|occupant| player(&occupant.player)),
                ready: occupant.is_some_and(|occupant| occupant.ready),
                presence: presence(now).into(),
                forfeit_time: now.forfeit_at().and_then(time),
                left: occupant.is_some_and(|occupant| occupant.left),
            }
        };
        Seat::BOTH.map(encode).into()
    }

    fn position(self, board: &Board) -> pb::Position {
        pb::Position {
            fen: board.fen.clone(),
            turn: self.side(board.turn),
            check: board.check,
            ply: int(board.ply),
            warning: board.warning.as_deref().map(|warning| self.ruling(warning)),
        }
    }

    fn clocks(self, clocks: Clocks, running: bool, at: Timestamp) -> Option<pb::Clocks> {
        let control = self.0.time_control?;
        let encode = |seat| pb::Clock {
            side: self.side(seat),
            bank: duration(clocks.bank(seat)).filter(|_| control.has_bank()),
            time_left: duration(clocks.time_left(control, seat)),
        };
        let running = if running { self.side(clocks.turn) } else { pb::Side::Unspecified.into() };
        Some(pb::Clocks { sides: Seat::BOTH.map(encode).into(), running, read_time: time(at) })
    }

    fn offer(self, offer: Offer) -> pb::Offer {
        let kind = match offer.kind {
            OfferKind::Undo => pb::OfferKind::Undo,
            OfferKind::Draw => pb::OfferKind::Draw,
            OfferKind::Rematch => pb::OfferKind::Rematch,
        };
        let undo_to_ply = offer.undo_to.map(int);
        pb::Offer { id: int(offer.id.0), kind: kind.into(), side: self.side(offer.by), undo_to_ply }
    }

    fn outcome(self, outcome: Outcome, ruling: Option<&Ruling>, winning: &[Move]) -> pb::Outcome {
        let result = match outcome.winner.map(|seat| self.0.game.colour(seat)) {
            Some(Colour::Red) => pb::GameResult::RedWins,
            Some(Colour::Black) => pb::GameResult::BlackWins,
            Some(Colour::White) => pb::GameResult::WhiteWins,
            None if outcome.reason == Reason::Aborted => pb::GameResult::Unspecified,
            None => pb::GameResult::Draw,
        };
        pb::Outcome {
            result: result.into(),
            reason: end_reason(outcome.reason).into(),
            description: ruling
                .map_or_else(|| outcome.describe(self.0.game), |ruling| ruling.description.clone()),
            ruling: ruling.map(|ruling| self.ruling(ruling)),
            winning_points: winning.iter().map(ToString::to_string).collect(),
        }
    }

    fn ruling(self, ruling: &Ruling) -> pb::Ruling {
        let piece = |found: &PieceOnBoard| pb::PieceOnBoard {
            piece: found.piece.clone(),
            square: found.square.clone(),
        };
        let conduct = |seat| {
            let conduct = &ruling.conduct[seat];
            let kind = match conduct.kind {
                ConductKind::Idle => pb::ConductKind::Idle,
                ConductKind::Check => pb::ConductKind::Check,
                ConductKind::Chase => pb::ConductKind::Chase,
            };
            pb::Conduct {
                side: self.side(seat),
                kind: kind.into(),
                attackers: conduct.attackers.iter().map(piece).collect(),
                victim: conduct.victim.as_ref().map(piece),
            }
        };
        pb::Ruling {
            reason: end_reason(ruling.outcome.reason).into(),
            offender: ruling.offender().map_or(pb::Side::Unspecified.into(), |seat| self.side(seat)),
            conduct: Seat::BOTH.map(conduct).into(),
            first_ply: int(ruling.first_ply),
            moves: ruling.moves.iter().map(ToString::to_string).collect(),
            description: ruling.description.clone(),
        }
    }
}

fn end_reason(reason: Reason) -> pb::EndReason {
    match reason {
        Reason::Checkmate => pb::EndReason::Checkmate,
        Reason::Stalemate => pb::EndReason::Stalemate,
        Reason::Surrender => pb::EndReason::Surrender,
        Reason::Timeout => pb::EndReason::Timeout,
        Reason::Abandonment => pb::EndReason::Abandonment,
        Reason::Aborted => pb::EndReason::Aborted,
        Reason::Agreement => pb::EndReason::Agreement,
        Reason::PerpetualCheck => pb::EndReason::PerpetualCheck,
        Reason::PerpetualChase => pb::EndReason::PerpetualChase,
        Reason::Repetition => pb::EndReason::Repetition,
        Reason::MoveLimit => pb::EndReason::MoveLimit,
        Reason::DeadPosition => pb::EndReason::DeadPosition,
        Reason::FiveInARow => pb::EndReason::FiveInARow,
        Reason::BoardFull => pb::EndReason::BoardFull,
    }
}

fn duration_if_any(span: Span) -> Option<prost_types::Duration> {
    duration(span).filter(|_| span > Span::ZERO)
}

fn rule_set(rules: &RuleSet) -> pb::RuleSet {
    pb::RuleSet { name: rules.name.clone(), version: int(rules.version) }
}

fn room_state(phase: Phase) -> pb::RoomState {
    match phase {
        Phase::Waiting => pb::RoomState::Waiting,
        Phase::Playing => pb::RoomState::Playing,
        Phase::Finished(_) => pb::RoomState::Finished,
    }
}

fn presence(presence: Presence) -> pb::Presence {
    match presence {
        Presence::Untracked => pb::Presence::Untracked,
        Presence::Connected => pb::Presence::Connected,
        Presence::Away { .. } => pb::Presence::Away,
    }
}

fn pause(pause: Pause) -> pb::Pause {
    let cause = match pause.cause {
        PauseCause::Downtime => pb::PauseCause::Downtime,
        PauseCause::PlayerAway => pb::PauseCause::PlayerAway,
    };
    pb::Pause { cause: cause.into(), expire_time: pause.until.and_then(time) }
}

fn resolution(resolution: Resolution) -> pb::OfferResolution {
    match resolution {
        Resolution::Accepted => pb::OfferResolution::Accepted,
        Resolution::Declined => pb::OfferResolution::Declined,
        Resolution::Withdrawn => pb::OfferResolution::Withdrawn,
        Resolution::Cancelled => pb::OfferResolution::Cancelled,
    }
}
