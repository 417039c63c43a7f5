//! Who is there, and when time stands still.
//!
//! These compare the log with the open streams rather than react to a stream's coming or going, so a change
//! that could not be stored is simply found again.

use xiangqi_rules::{BySeat, Seat};

use super::{Event, LinkId, Pause, PauseCause, Phase, Presence, Room};
use crate::ids::PlayerId;
use crate::time::Timestamp;

impl Room {
    pub(crate) fn close_link(&mut self, viewer: Option<&PlayerId>, link: LinkId, now: Timestamp) {
        self.attendance.close(viewer, link);
        if self.state.players().any(|player| Some(player) == viewer) {
            self.attendance.last_visit = now;
        }
    }

    /// Before a graceful stop: records the time that the mover has used.
    pub(crate) fn suspend(&self, now: Timestamp) -> Vec<Event> {
        if !self.downtime_matters() {
            return Vec::new();
        }
        let pause = Pause { cause: PauseCause::Downtime, until: None };
        vec![Event::Paused { pause, clocks: self.state.clocks_at(now) }]
    }

    /// After downtime: holds the clocks as they were last recorded, and starts countdowns afresh.
    pub(crate) fn recover(&self, now: Timestamp) -> Vec<Event> {
        if !self.downtime_matters() {
            return Vec::new();
        }
        let grace_ends = Some(now + self.policy.grace);
        let pause = Pause { cause: PauseCause::Downtime, until: grace_ends };
        let counting =
            Seat::BOTH.into_iter().filter(|&seat| self.state.presence(seat).forfeit_at().is_some());
        let presence = Presence::Away { forfeit_at: grace_ends };
        let restarted = counting.map(|seat| Event::PresenceChanged { seat, presence });
        [Event::Paused { pause, clocks: self.state.clocks }].into_iter().chain(restarted).collect()
    }

    fn downtime_matters(&self) -> bool {
        let state = &self.state;
        let nobody_waits = state.settings.is_solo() && state.settings.time_control.is_none();
        state.phase == Phase::Playing && !nobody_waits && !self.state.is_paused_for_absence()
    }

    pub(super) fn presence_changes(&self, now: Timestamp) -> Vec<Event> {
        let state = &self.state;
        if matches!(state.phase, Phase::Finished(_)) {
            return Vec::new();
        }
        let connected =
            BySeat::from_fn(|seat| state.player_in(seat).is_some_and(|id| self.attendance.is_playing(id)));
        let away = BySeat::from_fn(|seat| !connected[seat] && state.presence(seat) != Presence::Untracked);
        let change = |seat: Seat| {
            let logged = state.presence(seat);
            let presence = if connected[seat] {
                Presence::Connected
            } else if away[seat] {
                let someone_waits =
                    state.phase == Phase::Playing && !state.settings.is_solo() && !away[seat.other()];
                let forfeit_at = logged.forfeit_at().unwrap_or(now + self.policy.grace);
                Presence::Away { forfeit_at: someone_waits.then_some(forfeit_at) }
            } else {
                Presence::Untracked
            };
            (presence != logged).then_some(Event::PresenceChanged { seat, presence })
        };
        Seat::BOTH.into_iter().filter_map(change).collect()
    }

    pub(super) fn pause_change(&self, now: Timestamp) -> Option<Event> {
        let state = &self.state;
        let mover = state.game.turn();
        let clocks = state.clocks_at(now);
        // The computer finishes its move first, so that whoever comes back, by whatever call, is to move.
        if state.phase == Phase::Playing && state.settings.is_solo() && state.presence(mover).is_away() {
            let pause = Pause { cause: PauseCause::PlayerAway, until: None };
            return (!self.state.is_paused_for_absence()).then_some(Event::Paused { pause, clocks });
        }
        let mover_is_back = state.computer_is_to_move()
            || state.player_in(mover).is_some_and(|id| self.attendance.streams_of(id) > 0);
        (state.pause.is_some() && mover_is_back).then_some(Event::Resumed { clocks })
    }
}
