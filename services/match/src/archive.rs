//! What is kept of a finished game, and how it is found again.

use serde::{Deserialize, Serialize};
use xiangqi_rules::{BySeat, Colour, GameKind, Move, Outcome, Reason, RuleSet, Seat, gomoku};

use crate::ids::{Digest, PlayerId, RoomId};
use crate::rating::Rating;
use crate::room::{Particulars, Phase, Player, Settings, State};
use crate::time::{Span, Timestamp};

/// A game whatever its board and rule. Each has its own ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Discipline {
    Xiangqi,
    Gomoku,
}

impl Discipline {
    pub(crate) const ALL: [Discipline; 2] = [Discipline::Xiangqi, Discipline::Gomoku];

    pub(crate) fn usual_kind(self) -> GameKind {
        match self {
            Discipline::Xiangqi => GameKind::Xiangqi,
            Discipline::Gomoku => GameKind::Gomoku(gomoku::Rules::default()),
        }
    }
}

impl From<GameKind> for Discipline {
    fn from(kind: GameKind) -> Discipline {
        match kind {
            GameKind::Xiangqi => Discipline::Xiangqi,
            GameKind::Gomoku(_) => Discipline::Gomoku,
        }
    }
}

/// All that a list shows. Its serialised form is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameSummary {
    pub(crate) room: RoomId,
    pub(crate) settings: Settings,
    pub(crate) host: PlayerId,
    pub(crate) players: BySeat<Player>,
    pub(crate) outcome: Outcome,
    pub(crate) particulars: Particulars,
    pub(crate) plies: usize,
}

/// Its serialised form is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Score {
    pub(crate) start_fen: String,
    pub(crate) moves: Vec<Move>,
}

/// What a record file needs beside the summary and the score. Its serialised form is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Details {
    pub(crate) created_at: Timestamp,
    pub(crate) rules: RuleSet,
    /// The time charged for each move.
    pub(crate) durations: Vec<Span>,
}

pub(crate) struct FinishedGame {
    pub(crate) summary: GameSummary,
    pub(crate) score: Score,
    pub(crate) details: Details,
}

impl Score {
    pub(crate) fn of(state: &State) -> Score {
        Score { start_fen: state.game.start_fen(), moves: state.game.moves().collect() }
    }
}

impl Details {
    pub(crate) fn of(state: &State) -> Details {
        let durations = state.turns.iter().map(|turn| turn.charged).collect();
        Details { created_at: state.created_at, rules: state.rules.clone(), durations }
    }
}

impl FinishedGame {
    /// `None` unless the room has finished with both seats taken.
    pub(crate) fn of(state: &State) -> Option<FinishedGame> {
        let Phase::Finished(outcome) = state.phase else { return None };
        let player = |seat: Seat| state.seats[seat].as_ref().map(|occupant| occupant.player.clone());
        let summary = GameSummary {
            room: state.id.clone(),
            settings: state.settings,
            host: state.host.clone(),
            players: BySeat { first: player(Seat::First)?, second: player(Seat::Second)? },
            outcome,
            particulars: state.particulars.clone(),
            plies: state.game.ply(),
        };
        Some(FinishedGame { summary, score: Score::of(state), details: Details::of(state) })
    }
}

impl GameSummary {
    pub(crate) fn is_visible_to(&self, viewer: Option<&PlayerId>) -> bool {
        let took_part = |viewer: &PlayerId| {
            self.host == *viewer || self.players.iter().any(|player| player.id == *viewer)
        };
        !self.settings.private || viewer.is_some_and(took_part)
    }

    /// Whether it goes in the players' wins, draws and losses, which anyone may read.
    pub(crate) fn counts(&self) -> bool {
        let Settings { private, rated, .. } = self.settings;
        Verdict::of(self.outcome) != Verdict::Aborted && !self.settings.is_solo() && (rated || !private)
    }

    /// Every shelf that it stands on.
    pub(crate) fn shelves(&self) -> Vec<Shelf> {
        let Settings { game, private, local, .. } = self.settings;
        let shelf = |owner| Shelf { owner, private, game: game.into(), verdict: Verdict::of(self.outcome) };
        let seats = if local { &[None][..] } else { &[Some(Seat::First), Some(Seat::Second)] };
        let players = seats.iter().map(|&seat| (self.players[seat.unwrap_or(Seat::First)].id.clone(), seat));
        let people = players.filter(|(player, _)| !player.is_computer()).map(Some);
        people.chain((!private).then_some(None)).map(shelf).collect()
    }
}

/// A game's place in the archive. It never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bookmark {
    pub(crate) finished_at: Timestamp,
    /// Grows in the order of commits.
    pub(crate) serial: i64,
}

/// Names a game's place to clients. Serial numbers would show them where private games lie in between.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cursor(pub(crate) String);

impl Cursor {
    /// A private room's id is its key, so only a hash of it goes in.
    pub(crate) fn of(finished_at: Timestamp, room: &RoomId) -> Cursor {
        Cursor(format!("{}-{}", finished_at.0.micros(), Digest::of(room.as_str().as_bytes()).short_hex()))
    }
}

/// A game as the archive lists it.
pub(crate) struct Listed {
    pub(crate) at: Bookmark,
    pub(crate) cursor: Cursor,
    pub(crate) summary: GameSummary,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    WonBy(Seat),
    Draw,
    Aborted,
}

impl Verdict {
    const ALL: [Verdict; 4] =
        [Verdict::WonBy(Seat::First), Verdict::WonBy(Seat::Second), Verdict::Draw, Verdict::Aborted];

    pub(crate) fn of(outcome: Outcome) -> Verdict {
        match outcome.winner {
            Some(seat) => Verdict::WonBy(seat),
            None if outcome.reason == Reason::Aborted => Verdict::Aborted,
            None => Verdict::Draw,
        }
    }
}

/// The games that agree in everything that can be searched for but their date.
///
/// A search reads the newest end of a few shelves, so its cost does not grow with the archive, however rare
/// the games that it asks for.
#[derive(Clone, Debug)]
pub(crate) struct Shelf {
    /// A player and their seat, or no seat if they held both. `None` holds everyone's public games.
    pub(crate) owner: Option<(PlayerId, Option<Seat>)>,
    pub(crate) private: bool,
    pub(crate) game: Discipline,
    pub(crate) verdict: Verdict,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Wanted {
    #[default]
    AnyResult,
    WinFor(Colour),
    Draw,
    Won,
    Lost,
    Aborted,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    pub(crate) player: Option<PlayerId>,
    pub(crate) game: Option<Discipline>,
    pub(crate) result: Wanted,
    pub(crate) from: Option<Timestamp>,
    pub(crate) before: Option<Timestamp>,
}

impl Search {
    pub(crate) fn shelves(&self, viewer: Option<&PlayerId>) -> Vec<Shelf> {
        let owners = match &self.player {
            Some(player) => {
                [Some(Seat::First), Some(Seat::Second), None].map(|seat| Some((player.clone(), seat))).into()
            }
            None => vec![None],
        };
        let own_games = viewer.is_some() && viewer == self.player.as_ref();
        let mut shelves = Vec::new();
        for owner in &owners {
            for game in Discipline::ALL {
                for verdict in Verdict::ALL {
                    let shelf = |private| Shelf { owner: owner.clone(), private, game, verdict };
                    shelves.push(shelf(false));
                    shelves.extend(own_games.then(|| shelf(true)));
                }
            }
        }
        shelves.retain(|shelf| self.fits(shelf));
        shelves
    }

    fn fits(&self, shelf: &Shelf) -> bool {
        let own_seat = shelf.owner.as_ref().and_then(|(_, seat)| *seat);
        let won_by = |seat: Option<Seat>| seat.map(Verdict::WonBy) == Some(shelf.verdict);
        self.game.is_none_or(|game| game == shelf.game)
            && match self.result {
                Wanted::AnyResult => shelf.verdict != Verdict::Aborted,
                Wanted::WinFor(colour) => won_by(shelf.game.usual_kind().seat(colour)),
                Wanted::Draw => shelf.verdict == Verdict::Draw,
                Wanted::Won => won_by(own_seat),
                Wanted::Lost => won_by(own_seat.map(Seat::other)),
                Wanted::Aborted => shelf.verdict == Verdict::Aborted,
            }
    }
}

/// A player's rating and record in one game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Standing {
    pub(crate) rating: Rating,
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct RatingPoint {
    pub(crate) at: Timestamp,
    pub(crate) rating: Rating,
    pub(crate) room: RoomId,
    pub(crate) private: bool,
}

/// A player's history as others see it. The time of a private game would name the opponent, whose history has
/// the same one, so it is given that of the last public game before it, or else `since`.
pub(crate) fn hide_private_times(history: &mut [RatingPoint], since: Timestamp) {
    let mut last_public = since;
    for point in history {
        if point.private {
            point.at = last_public;
        }
        last_public = point.at;
    }
}
