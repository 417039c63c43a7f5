//! The game in hand and how it is shown, whether full-screen or line by line.

use xiangqi_client::{Client, Link, Mirror, Profile, RoomId, SeatClaim, Session, Update};
use xiangqi_proto::event::Kind;
use xiangqi_rules::Game;
use xiangqi_rules::xiangqi::Side;

use super::input::{self, Input};
use crate::args::{Drawing, NotationName};
use crate::failure::Result;
use crate::show::{event, words};

pub(super) struct Table {
    client: Client,
    /// `None` for a game at one keyboard, which has a profile to itself.
    profile: Option<Profile>,
    /// Tells a bot on the same profile that this seat is taken care of.
    _claim: Option<SeatClaim>,
    session: Session,
    game: Game,
    unanswered: usize,
    flipped: bool,
    pub(super) letters: bool,
    pub(super) notation: NotationName,
}

/// What a typed line leaves for the display to do.
pub(super) enum Reaction {
    Nothing,
    Redraw,
    Help,
    Complain(String),
    Quit,
}

/// Something to tell the player.
pub(super) enum Note {
    /// The board changed, and this says how.
    Board(String),
    News(String),
    Chat(String),
    Trouble(String),
}

impl Table {
    pub(super) async fn open(
        client: Client,
        profile: Option<Profile>,
        room: &RoomId,
        drawing: Drawing,
    ) -> Result<Self> {
        let session = client.play(room).await?;
        Ok(Table {
            _claim: claim(profile.as_ref(), session.mirror())?,
            game: session.mirror().game()?,
            unanswered: 0,
            flipped: false,
            letters: drawing.letters,
            notation: drawing.notation(),
            client,
            profile,
            session,
        })
    }

    pub(super) fn mirror(&self) -> &Mirror {
        self.session.mirror()
    }

    pub(super) fn link(&self) -> &Link {
        self.session.link()
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn is_at_one_keyboard(&self) -> bool {
        self.profile.is_none()
    }

    pub(super) fn awaits_answer(&self) -> bool {
        self.unanswered > 0
    }

    /// The side at the bottom of the board.
    pub(super) fn bottom(&self) -> Side {
        let home = self.mirror().bottom_side();
        if self.flipped { home.other() } else { home }
    }

    pub(super) fn submit(&mut self, line: &str) -> Reaction {
        if line.trim().is_empty() {
            return Reaction::Nothing;
        }
        match input::read(line, self.mirror()) {
            Ok(Input::Send(command)) => {
                self.session.send(command);
                self.unanswered += 1;
                return Reaction::Nothing;
            }
            Ok(Input::Flip) => self.flipped = !self.flipped,
            Ok(Input::Letters) => self.letters = !self.letters,
            Ok(Input::Notation(Some(notation))) => self.notation = notation,
            Ok(Input::Notation(None)) => self.next_notation(),
            Ok(Input::Help) => return Reaction::Help,
            Ok(Input::Quit) => return Reaction::Quit,
            Err(complaint) => return Reaction::Complain(complaint),
        }
        Reaction::Redraw
    }

    pub(super) fn next_notation(&mut self) {
        self.notation = match self.notation {
            NotationName::Chinese => NotationName::Wxf,
            NotationName::Wxf => NotationName::Iccs,
            NotationName::Iccs => NotationName::Chinese,
        };
    }

    /// Waits for an update, which must then be [absorbed](Self::absorb). Unlike that, this is cancel safe.
    pub(super) async fn next(&mut self) -> Result<Update> {
        Ok(self.session.next().await?)
    }

    pub(super) async fn absorb(&mut self, update: &Update) -> Result<Option<Note>> {
        let note = match update {
            Update::Snapshot(_) => Some(Note::Board("The room was reloaded.".to_owned())),
            Update::Event(event) => {
                if let Some(Kind::RematchStarted(rematch)) = &event.kind {
                    self.move_to(&rematch.room_id.clone().into()).await?;
                }
                let note = match &event.kind {
                    Some(Kind::MoveMade(_) | Kind::MovesUndone(_) | Kind::PositionSet(_)) => Note::Board,
                    Some(Kind::RematchStarted(_)) => Note::Board,
                    Some(Kind::ChatSent(_)) => Note::Chat,
                    Some(Kind::PresenceChanged(changed)) if self.mirror().plays(changed.side()) => {
                        return Ok(None);
                    }
                    Some(Kind::OfferMade(_) | Kind::OfferClosed(_))
                        if self.mirror().my_sides().count() > 1 =>
                    {
                        return Ok(None);
                    }
                    _ => Note::News,
                };
                // A warning is shown with the board, for as long as it stands.
                event::news(event).map(note)
            }
            Update::SpectatorChat(message) => Some(Note::Chat(words::spectator_chat(message))),
            Update::SpectatorCount(_) => None,
            Update::Answer { result, .. } => {
                self.unanswered = self.unanswered.saturating_sub(1);
                result.clone().err().map(|refusal| Note::Trouble(refusal.message))
            }
            Update::Link(link) => Some(Note::Trouble(words::link(link))),
        };
        if let Some(Note::Board(_)) = note {
            self.game = self.mirror().game()?;
        }
        Ok(note)
    }

    async fn move_to(&mut self, room: &RoomId) -> Result {
        self.session = self.client.play(room).await?;
        self._claim = claim(self.profile.as_ref(), self.mirror())?;
        self.unanswered = 0;
        Ok(())
    }
}

fn claim(profile: Option<&Profile>, mirror: &Mirror) -> Result<Option<SeatClaim>> {
    match profile {
        Some(profile) if mirror.is_seated() => Ok(profile.claim_seat(&mirror.id())?),
        _ => Ok(None),
    }
}
