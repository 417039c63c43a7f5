//! Groups of flags.

use std::time::Duration;

use clap::Args;
use xiangqi_bridge::EngineCommand;
use xiangqi_client::{NewRoom, RoomId, settings_of, with_rules};
use xiangqi_engine::Level;
use xiangqi_proto::{Computer, RoomSettings, Side, TimeControl};
use xiangqi_rules::{GameKind, Rulebook};

use super::game::GameChoice;
use super::records::Start;
use super::values::{self, BankAndIncrement, NotationName, SideName};

/// The service's bound on any part of a clock.
const MOST_DAYS: i64 = 30;

#[derive(Debug, Args)]
#[group(id = "room_options")]
pub(crate) struct RoomOptions {
    /// Your side [default: random]
    #[arg(long)]
    side: Option<SideName>,
    /// Hold both seats yourself
    #[arg(long)]
    local: bool,
    /// Play the computer, from level 1 (for a beginner) to 8
    #[arg(long, value_name = "LEVEL", conflicts_with = "local")]
    computer: Option<Level>,
    /// Play the external engine that the server's host installed
    #[arg(long, conflicts_with_all = ["local", "computer"])]
    host_engine: bool,
    #[command(flatten)]
    pub(super) terms: Terms,
}

// What every room has, whoever sits in it.
#[derive(Debug, Args)]
pub(crate) struct Terms {
    /// The result changes both ratings; it needs a clock, two accounts and the standard position
    #[arg(long)]
    rated: bool,
    /// Leave the room unlisted, with an id that cannot be guessed
    #[arg(long)]
    private: bool,
    /// Start when both players have pressed start, not as soon as both are seated
    #[arg(long)]
    require_ready: bool,
    #[command(flatten)]
    pub(super) setup: Setup,
}

#[derive(Debug, Args)]
pub(crate) struct Setup {
    #[command(flatten)]
    pub(super) game: GameChoice,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    pub(super) start: Start,
}

#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct Timing {
    /// Each side's bank, and what each move adds to it; fractions work [default: untimed]
    #[arg(long, value_name = "MINUTES+SECONDS")]
    clock: Option<BankAndIncrement>,
    /// The longest that one move may take, in seconds or as in 2m
    #[arg(long, value_name = "DURATION", value_parser = values::duration)]
    move_cap: Option<Duration>,
    /// A correspondence game with this many days for each move, such as 1, 3 or 7; the same as --move-cap Nd
    #[arg(long, value_name = "N", conflicts_with = "move_cap")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MOST_DAYS))]
    days: Option<u8>,
    /// The time for each move once the bank is empty, in seconds or as in 2m
    #[arg(long, value_name = "DURATION", value_parser = values::duration)]
    byoyomi: Option<Duration>,
}

/// The flags of [`Setup`] and of [`RoomOptions`], which make no sense for a room that exists.
pub(super) const SETUP_FLAGS: [&str; 12] = [
    "game",
    "size",
    "exact_five",
    "rules",
    "clock",
    "move_cap",
    "days",
    "byoyomi",
    "fen",
    "from",
    "game_number",
    "ply",
];
pub(super) const ROOM_FLAGS: [&str; 7] =
    ["side", "rated", "private", "local", "computer", "host_engine", "require_ready"];

impl RoomOptions {
    pub(crate) fn named_kind(&self) -> Option<GameKind> {
        self.terms.setup.named_kind()
    }

    pub(crate) fn into_room(self) -> NewRoom {
        let mut room = self.terms.into_room(self.side);
        room.settings.local = self.local;
        room.settings.computer = computer(self.computer, self.host_engine);
        room
    }
}

impl Terms {
    pub(crate) fn into_room(self, side: Option<SideName>) -> NewRoom {
        let Terms { rated, private, require_ready, setup } = self;
        let room = setup.into_room();
        let settings = RoomSettings { rated, private, require_ready, ..room.settings };
        NewRoom { settings, side: side.map_or(Side::Unspecified, Side::from), ..room }
    }
}

/// The computer as the API names it, if it is asked for at all.
pub(crate) fn computer(level: Option<Level>, external: bool) -> Option<Computer> {
    (level.is_some() || external)
        .then(|| Computer { level: level.map_or(0, |level| level.number().into()), external })
}

impl Setup {
    pub(crate) fn kind(&self) -> GameKind {
        let mut kind = self.game.kind(self.start.fen.as_deref());
        if let (GameKind::Gomoku(rules), None) = (&mut kind, self.rules()) {
            rules.exact_five |= self.start.from_exact_five;
        }
        kind
    }

    /// Those of `--rules`.
    pub(crate) fn rules(&self) -> Option<Rulebook> {
        self.game.rules
    }

    /// The game, unless no flag says anything of it.
    pub(crate) fn named_kind(&self) -> Option<GameKind> {
        (self.game.is_given() || self.start.fen.is_some()).then(|| self.kind())
    }

    pub(crate) fn into_room(self) -> NewRoom {
        NewRoom {
            settings: self.timing.settings(self.kind(), self.rules()),
            fen: self.start.fen,
            ..NewRoom::default()
        }
    }
}

impl Timing {
    /// Those of a public room for this game and these rules, with this clock.
    pub(super) fn settings(self, kind: GameKind, rules: Option<Rulebook>) -> RoomSettings {
        let part = |part: Option<Duration>| part.filter(|part| !part.is_zero())?.try_into().ok();
        let control = TimeControl {
            bank: part(self.clock.map(|clock| clock.bank)),
            increment: part(self.clock.map(|clock| clock.increment)),
            move_cap: part(
                self.move_cap.or(self.days.map(|days| Duration::from_hours(24 * u64::from(days)))),
            ),
            byoyomi: part(self.byoyomi),
        };
        let time_control = (control != TimeControl::default()).then_some(control);
        let settings = RoomSettings { time_control, ..settings_of(kind) };
        rules.and_then(|rules| with_rules(settings, rules)).unwrap_or(settings)
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct Drawing {
    /// Draw letters in place of Chinese characters and round stones
    #[arg(long)]
    pub(crate) letters: bool,
    /// How to write xiangqi moves [default: chinese, or wxf with --letters]
    #[arg(long)]
    notation: Option<NotationName>,
}

impl Drawing {
    pub(crate) fn notation(self) -> NotationName {
        self.notation.unwrap_or(if self.letters { NotationName::Wxf } else { NotationName::Chinese })
    }
}

#[derive(Debug, Args)]
pub(crate) struct Resuming {
    /// Give up with status 3 when a lost link has stayed lost this long
    #[arg(long, value_name = "DURATION", value_parser = values::duration, default_value = "60s")]
    pub(crate) reconnect_for: Duration,
}

#[derive(Debug, Args)]
pub(crate) struct Opponent {
    /// Play the computer, from level 1 (for a beginner) to 8
    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["engine", "two_players", "resume"])]
    pub(crate) computer: Option<Level>,
    /// Play this UCI, UCCI or Piskvork engine; it runs without a shell
    #[arg(long, value_name = "COMMAND", conflicts_with = "two_players")]
    pub(crate) engine: Option<EngineCommand>,
    /// Your side against the computer or an engine [default: the one that moves first]
    #[arg(long, conflicts_with_all = ["two_players", "resume"])]
    pub(crate) side: Option<SideName>,
    /// Two people at this keyboard
    #[arg(long, conflicts_with = "resume")]
    pub(crate) two_players: bool,
    /// Continue the newest unfinished game; one against an engine needs --engine again
    #[arg(long, conflicts_with_all = SETUP_FLAGS)]
    pub(crate) resume: bool,
}

#[derive(Debug, Args)]
pub(crate) struct PlayOptions {
    /// The room to join, or to watch if it is full [default: a game that needs no server]
    #[arg(value_name = "ID", conflicts_with = "Opponent", conflicts_with_all = SETUP_FLAGS)]
    pub(crate) room: Option<RoomId>,
    #[command(flatten)]
    pub(crate) opponent: Opponent,
    #[command(flatten)]
    pub(crate) setup: Setup,
    /// Read lines from standard input and print lines, with no full-screen board
    #[arg(long)]
    pub(crate) plain: bool,
    #[command(flatten)]
    pub(crate) drawing: Drawing,
}
