//! What a room cannot know by itself, filled in from the store: who may sit, and what they are rated.

use xiangqi_rules::{BySeat, Seat};

use super::{Error, Hub};
use crate::archive::{FinishedGame, Verdict};
use crate::ids::PlayerId;
use crate::members::{Admission, Denial};
use crate::rating;
use crate::room::{Entry, Event, Player, PlayerKind, Settings, State};
use crate::store::Change;

impl Hub {
    pub(crate) async fn admission(&self) -> Result<Admission, Error> {
        let stored = self.store.admission().await?;
        Ok(Admission {
            guests: stored.guests && self.access.guests,
            registration: stored.registration && self.access.registration,
            publish: stored.publish || self.access.publish,
        })
    }

    /// The player as they would now be seated. Another's bar is not explained to `caller`.
    pub(crate) async fn vouch_for(
        &self,
        player: &Player,
        settings: Settings,
        caller: Option<&PlayerId>,
    ) -> Result<Player, Error> {
        let now = self.clock.now();
        let member = self.store.member(player.id.clone(), now).await?;
        let member = member.ok_or_else(|| Denial::PlayerNotFound(player.nickname.clone()))?;
        let shut_out = member.player.kind == PlayerKind::Guest && !self.admission().await?.guests;
        let bar = member.expect_not_banned(now).err().or(shut_out.then_some(Denial::GuestsOff));
        match bar {
            Some(bar) if caller == Some(&player.id) => return Err(bar.into()),
            Some(_) => return Err(Denial::PlayerUnavailable(member.player.nickname).into()),
            None if settings.rated => member.expect_account()?,
            None => {}
        }
        let mut player = member.player;
        if player.kind.is_account() {
            player.rating =
                Some(self.store.standing(player.id.clone(), settings.game.into(), now).await?.rating);
        }
        Ok(player)
    }

    /// [Vouches for](Self::vouch_for) everyone whom `events` seat or invite.
    pub(super) async fn vouch_for_seats(
        &self,
        events: &mut [Event],
        settings: Settings,
        caller: Option<&PlayerId>,
    ) -> Result<(), Error> {
        for event in events {
            if let Event::Joined { player, .. } | Event::Invited { player, .. } = event
                && !player.id.is_computer()
            {
                *player = Box::pin(self.vouch_for(player, settings, caller)).await?;
            }
        }
        Ok(())
    }

    /// If `entries` end the game, adds its rating changes to them and returns its entry for the archive.
    pub(super) async fn conclude(
        &self,
        state: &State,
        entries: &mut [Entry],
    ) -> Result<Option<Change>, Error> {
        let ending = entries.iter_mut().find_map(|entry| match &mut entry.event {
            Event::Finished { outcome, particulars, .. } => Some((entry.at, *outcome, particulars)),
            _ => None,
        });
        let Some((at, outcome, particulars)) = ending else { return Ok(None) };
        if state.settings.rated && Verdict::of(outcome) != Verdict::Aborted {
            let mut before = BySeat::default();
            for (seat, player) in Seat::BOTH.into_iter().zip(state.players()) {
                before[seat] =
                    self.store.standing(player.clone(), state.settings.game.into(), at).await?.rating;
            }
            particulars.ratings = Some(Box::new(rating::settle(before, outcome.winner)));
        }
        Ok(FinishedGame::of(&state.after(entries)?).map(|game| Change::Archive(Box::new(game))))
    }
}
