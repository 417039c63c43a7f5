//! What the player does at the table.

use xiangqi_client::Command;
use xiangqi_proto::{ErrorReason, OfferKind, RoomState};
use xiangqi_rules::xiangqi::Square;

use super::{Effect, Table};
use crate::board::Hand;
use crate::line;
use crate::message::Message;
use crate::ui::{GameAction, Question};

impl Table {
    pub(crate) fn press(&mut self, square: Square) {
        self.question = Question::None;
        if self.reviewing.take().is_some() {
            return self.tell(Message::Reviewing);
        }
        self.effects.push(Effect::Tell(None));
        let can_pick_up = self.can_pick_up(square);
        match self.hand.press(square, can_pick_up) {
            Some(path) => self.play(&path.to_string(), true),
            None if !can_pick_up && self.shown_position().piece_at(square).is_some() => {
                let reason = match self.obstacle() {
                    Some(obstacle) => obstacle.into(),
                    None if self.is_shared() => Message::TurnOf(self.line.latest().turn()),
                    None => Message::from(ErrorReason::NotYourPiece),
                };
                self.tell(reason);
            }
            None => {}
        }
    }

    pub(crate) fn release(&mut self, square: Option<Square>, dragged: bool) {
        if let Some(path) = self.hand.release(square, dragged) {
            self.play(&path.to_string(), false);
        }
    }

    pub(crate) fn type_move(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.reviewing = None;
            self.effects.push(Effect::Tell(None));
            self.play(text, true);
        }
    }

    pub(crate) fn say(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.send(Command::Chat(text.to_owned()));
        }
    }

    /// The rules show a move, or explain it, at once. It is sent either way: the service is the referee.
    fn play(&mut self, text: &str, travels: bool) {
        if let Some(obstacle) = self.obstacle() {
            return self.tell(obstacle);
        }
        let text = match self.line.latest().read_move(text) {
            Ok(played) => {
                self.announce(played, travels);
                (self.pending, self.hand) = (Some(played), Hand::default());
                played.to_string()
            }
            Err(error) => {
                self.tell(error);
                text.to_owned()
            }
        };
        self.send(Command::Move { text, seen: Some(self.mirror.board_event()) });
    }

    /// Why no move at all can be made now.
    pub(super) fn obstacle(&self) -> Option<ErrorReason> {
        match self.mirror.room().state() {
            RoomState::Finished => Some(ErrorReason::GameOver),
            _ if !self.mirror.is_seated() => Some(ErrorReason::NotSeated),
            RoomState::Waiting | RoomState::Unspecified => Some(ErrorReason::GameNotStarted),
            RoomState::Playing if self.pending.is_some() || !self.mirror.is_my_turn() => {
                Some(ErrorReason::NotYourTurn)
            }
            RoomState::Playing => None,
        }
    }

    /// One may pick up a piece while the opponent thinks, but with both seats only the mover's.
    pub(super) fn can_pick_up(&self, square: Square) -> bool {
        let position = self.shown_position();
        let mine = |side| self.plays(side) && (side == position.turn() || !self.plays(side.other()));
        self.mirror.turn().is_some() && position.piece_at(square).is_some_and(|piece| mine(piece.side))
    }

    pub(crate) fn act(&mut self, action: GameAction) {
        self.effects.push(Effect::Tell(None));
        let offer = self.mirror.room().offer.as_ref().map(Into::into);
        let command = match action {
            GameAction::Start => Some(Command::SetReady {
                ready: self.mirror.awaits_my_start(),
                seen: Some(self.mirror.board_event()),
            }),
            GameAction::Undo => Some(Command::Offer(OfferKind::Undo)),
            GameAction::Draw => Some(Command::Offer(OfferKind::Draw)),
            GameAction::Rematch => Some(Command::Offer(OfferKind::Rematch)),
            GameAction::Accept => offer.map(Command::Accept),
            GameAction::Decline => offer.map(Command::Decline),
            GameAction::Withdraw => offer.map(Command::Withdraw),
            GameAction::Abort => Some(Command::Abort),
            GameAction::Claim => Some(Command::ClaimWin),
            GameAction::Surrender => return self.question = Question::Surrender,
            GameAction::Cancel => return self.question = Question::None,
            GameAction::Confirm => match std::mem::take(&mut self.question) {
                Question::Surrender => Some(Command::Surrender),
                Question::Leave => return self.effects.push(Effect::Leave),
                Question::None => None,
            },
            GameAction::Flip => return self.flipped = !self.flipped,
            GameAction::First | GameAction::Previous | GameAction::Next | GameAction::Last => {
                return line::ply_after(action, self.shown_ply())
                    .into_iter()
                    .for_each(|ply| self.show_ply(ply));
            }
        };
        command.into_iter().for_each(|command| self.send(command));
    }

    /// Leaves, or first asks, if that would be a surrender.
    pub(crate) fn ask_to_leave(&mut self) {
        if self.is_committed() && self.mirror.turn().is_some() && !self.link_lost {
            self.question = Question::Leave;
        } else {
            self.effects.push(Effect::Leave);
        }
    }

    pub(crate) fn show_ply(&mut self, ply: usize) {
        let (from, to) = (self.shown_ply(), ply.min(self.line.plies()));
        self.effects.extend(self.line.flight(from, to).map(Effect::Fly));
        (self.reviewing, self.hand) = (Some(to).filter(|&to| to < self.line.plies()), Hand::default());
    }
}
