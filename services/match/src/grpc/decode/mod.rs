//! From requests to the service's own types. All checking of fields happens here.

pub(super) mod club;

use std::time::Duration;

use xiangqi_engine::Level;
use xiangqi_proto::{self as pb, play_request};
use xiangqi_records::Format;
use xiangqi_rules::{Colour, GameKind, Notation, Seat, gomoku};

use super::fault::Fault;
use crate::archive::Discipline;
use crate::hub::{self};
use crate::ids::{EventNumber, OfferId, PlayerId, RoomId};
use crate::lobby::{Place, Summary};
use crate::room::{Command, Computer, Founding, OfferKind, Phase, Settings, TimeControl};
use crate::text::{ChatText, RequestId};
use crate::time::{Span, Timestamp};

const LONGEST_CLOCK_PART: Duration = Duration::from_hours(30 * 24);
const DEFAULT_PAGE: usize = 50;
pub(super) const LARGEST_PAGE: usize = 500;

/// A command as either kind of call carries it.
pub(super) struct Order {
    pub(super) room_id: String,
    pub(super) request_id: String,
    pub(super) command: Result<Command, Fault>,
}

/// Turns each command's request into an [`Order`], whether it came alone or on a `Play` stream.
macro_rules! orders {
    ($($variant:ident($request:ident) => $decode:expr;)*) => {
        $(impl From<pb::$request> for Order {
            fn from(request: pb::$request) -> Order {
                let decode: fn(&pb::$request) -> Result<Command, Fault> = $decode;
                Order { command: decode(&request), room_id: request.room_id, request_id: request.request_id }
            }
        })*

        /// `None` for a message that is not a command.
        pub(super) fn order(kind: play_request::Kind) -> Option<Order> {
            match kind {
                $(play_request::Kind::$variant(request) => Some(request.into()),)*
                play_request::Kind::Open(_) | play_request::Kind::Heartbeat(_) => None,
            }
        }
    };
}

orders! {
    JoinRoom(JoinRoomRequest) => |_| Ok(Command::Join);
    LeaveRoom(LeaveRoomRequest) => |_| Ok(Command::Leave);
    SetPosition(SetPositionRequest) => |request| Ok(Command::SetPosition { fen: fen(&request.fen) });
    SetReady(SetReadyRequest) => |request| {
        Ok(Command::SetReady { ready: request.ready, seen: board_event(request.board_event)? })
    };
    MakeMove(MakeMoveRequest) => |request| {
        Ok(Command::Move { text: request.r#move.clone(), seen: board_event(request.board_event)? })
    };
    MakeOffer(MakeOfferRequest) => |request| offer_kind(request.kind()).map(Command::Offer);
    AcceptOffer(AcceptOfferRequest) => |request| offer_id(request.offer_id).map(Command::Accept);
    DeclineOffer(DeclineOfferRequest) => |request| offer_id(request.offer_id).map(Command::Decline);
    WithdrawOffer(WithdrawOfferRequest) => |request| offer_id(request.offer_id).map(Command::Withdraw);
    Surrender(SurrenderRequest) => |_| Ok(Command::Surrender);
    AbortGame(AbortGameRequest) => |_| Ok(Command::Abort);
    ClaimWin(ClaimWinRequest) => |_| Ok(Command::Claim);
    SendChat(SendChatRequest) => |request| {
        ChatText::parse(&request.text).map(Command::Chat).map_err(|error| Fault::text("text", &error))
    };
}

pub(super) fn room_id(text: &str) -> Result<RoomId, Fault> {
    if text.is_empty() {
        return Err(Fault::field("room_id", "is required"));
    }
    RoomId::parse(text).ok_or_else(|| hub::Error::RoomNotFound.into())
}

pub(super) fn request_id(text: &str) -> Result<Option<RequestId>, Fault> {
    unless_empty(text, RequestId::parse).map_err(|error| Fault::text("request_id", &error))
}

pub(super) fn after_event(number: Option<i32>) -> Result<Option<EventNumber>, Fault> {
    number.map(|number| count("after_event", number).map(EventNumber)).transpose()
}

fn board_event(number: i32) -> Result<Option<EventNumber>, Fault> {
    Ok(Some(count("board_event", number)?).filter(|&number| number > 0).map(EventNumber))
}

fn count(field: &'static str, number: i32) -> Result<u32, Fault> {
    number.try_into().map_err(|_| Fault::field(field, "must not be negative"))
}

fn offer_id(id: i32) -> Result<OfferId, Fault> {
    match count("offer_id", id)? {
        0 => Err(Fault::field("offer_id", "is required")),
        id => Ok(OfferId(id)),
    }
}

fn offer_kind(kind: pb::OfferKind) -> Result<OfferKind, Fault> {
    match kind {
        pb::OfferKind::Undo => Ok(OfferKind::Undo),
        pb::OfferKind::Draw => Ok(OfferKind::Draw),
        pb::OfferKind::Rematch => Ok(OfferKind::Rematch),
        pb::OfferKind::Unspecified => Err(Fault::field("kind", "must be undo, draw or rematch")),
    }
}

fn fen(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(str::to_owned)
}

pub(super) fn settings(chosen: pb::RoomSettings) -> Result<Settings, Fault> {
    let pb::RoomSettings { private, local, rated, .. } = chosen;
    let (game, computer) = (game_kind(chosen)?, chosen.computer.map(computer).transpose()?);
    if local && computer.is_some() {
        return Err(Fault::field("computer", "cannot play in a local room, where the host holds both seats"));
    }
    let require_ready = chosen.require_ready && computer.is_none();
    let time_control = time_control(chosen.time_control.unwrap_or_default())?;
    Ok(Settings { game, time_control, private, require_ready, local, rated, computer })
}

pub(super) fn founding(chosen: Option<pb::RoomSettings>, side: i32, start: &str) -> Result<Founding, Fault> {
    let settings = settings(chosen.unwrap_or_default())?;
    let game = settings.game;
    let foreign_side = || {
        let [first, second] = Seat::BOTH.map(|seat| game.colour(seat));
        Fault::field("side", format_args!("must be {first} or {second} in {}", game.name()))
    };
    let colour = match pb::Side::try_from(side).map_err(|_| foreign_side())? {
        pb::Side::Unspecified => None,
        pb::Side::Red => Some(Colour::Red),
        pb::Side::Black => Some(Colour::Black),
        pb::Side::White => Some(Colour::White),
    };
    let seat = colour.map(|colour| game.seat(colour).ok_or_else(foreign_side)).transpose()?;
    let founding = Founding { settings, seat, fen: fen(start) };
    founding.start().map_err(hub::Error::from)?;
    Ok(founding)
}

fn game(number: i32) -> Result<pb::Game, Fault> {
    number.try_into().map_err(|_| Fault::field("game", "is not one that this service knows"))
}

fn game_kind(chosen: pb::RoomSettings) -> Result<GameKind, Fault> {
    match (game(chosen.game)?, chosen.gomoku) {
        (pb::Game::Gomoku, rules) => gomoku_rules(rules.unwrap_or_default()).map(GameKind::Gomoku),
        (pb::Game::Unspecified | pb::Game::Xiangqi, None) => Ok(GameKind::Xiangqi),
        (_, Some(_)) => Err(Fault::field("gomoku", "field is only for a room whose game is gomoku")),
    }
}

fn gomoku_rules(pb::GomokuRules { size, exact_five }: pb::GomokuRules) -> Result<gomoku::Rules, Fault> {
    use gomoku::Size;
    let size = if size == 0 { Some(Size::default()) } else { size.try_into().ok().and_then(Size::new) };
    let out_of_range =
        || Fault::field("size", format_args!("must be from {} to {}", Size::SMALLEST, Size::LARGEST));
    Ok(gomoku::Rules { size: size.ok_or_else(out_of_range)?, exact_five })
}

/// Which rooms a list or a lobby stream asks for.
pub(super) struct RoomFilter {
    pub(super) game: Option<Discipline>,
    /// In place of the public rooms, those that concern this player.
    pub(super) owner: Option<PlayerId>,
}

impl RoomFilter {
    pub(super) fn admits(&self, room: &Summary) -> bool {
        self.game.is_none_or(|game| game == room.settings.game.into())
            && self.owner.as_ref().map_or(room.listed, |owner| room.concerns(owner))
    }
}

fn computer(chosen: pb::Computer) -> Result<Computer, Fault> {
    match chosen.level.try_into().ok().and_then(Level::new) {
        Some(level) if !chosen.external => Ok(Computer::BuiltIn(level)),
        level if chosen.external && (level.is_some() || chosen.level == 0) => Ok(Computer::External),
        _ => Err(Fault::field(
            "level",
            format_args!("must be from {} to {}", Level::WEAKEST, Level::STRONGEST),
        )),
    }
}

fn time_control(chosen: pb::TimeControl) -> Result<Option<TimeControl>, Fault> {
    let part = |field, given: Option<prost_types::Duration>| {
        let length =
            Duration::try_from(given.unwrap_or_default()).ok().filter(|&length| length <= LONGEST_CLOCK_PART);
        length.map(Span::from).ok_or_else(|| Fault::field(field, "must be between zero and 30 days"))
    };
    let control = TimeControl {
        bank: part("bank", chosen.bank)?,
        increment: part("increment", chosen.increment)?,
        move_cap: part("move_cap", chosen.move_cap)?,
        byoyomi: part("byoyomi", chosen.byoyomi)?,
    };
    Ok((control != TimeControl::default()).then_some(control))
}

pub(super) fn page_size(size: i32) -> Result<usize, Fault> {
    Ok(match count("page_size", size)? as usize {
        0 => DEFAULT_PAGE,
        size => size.min(LARGEST_PAGE),
    })
}

/// `None` for the first page.
pub(super) fn page_token<T>(token: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>, Fault> {
    unless_empty(token, |token| {
        parse(token).ok_or_else(|| Fault::field("page_token", "is not from an earlier page"))
    })
}

/// The inverse of [`page_token`](super::encode::page_token).
pub(super) fn parse_place(token: &str) -> Option<Place> {
    let (micros, id) = token.split_once('-')?;
    Some(Place { created_at: Timestamp(Span::from_micros(micros.parse().ok()?)), id: RoomId::parse(id)? })
}

/// Reads an optional text field.
pub(super) fn unless_empty<T, E>(
    text: &str,
    read: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, E> {
    (!text.is_empty()).then(|| read(text)).transpose()
}

pub(super) fn listed_phase(state: i32) -> Result<Option<Phase>, Fault> {
    match pb::RoomState::try_from(state) {
        Ok(pb::RoomState::Unspecified) => Ok(None),
        Ok(pb::RoomState::Waiting) => Ok(Some(Phase::Waiting)),
        Ok(pb::RoomState::Playing) => Ok(Some(Phase::Playing)),
        Ok(pb::RoomState::Finished) | Err(_) => Err(Fault::field("state", "must be waiting or playing")),
    }
}

pub(super) fn format(format: i32, notation: i32) -> Result<Format, Fault> {
    let unknown = |field| Fault::field(field, "is not one that this service writes");
    let notation = match notation.try_into().map_err(|_| unknown("notation"))? {
        pb::Notation::Unspecified | pb::Notation::Chinese => Notation::Chinese,
        pb::Notation::Wxf => Notation::Wxf,
        pb::Notation::Iccs => Notation::Iccs,
    };
    Ok(match format.try_into().map_err(|_| unknown("format"))? {
        pb::RecordFormat::Unspecified | pb::RecordFormat::Json => Format::Json,
        pb::RecordFormat::Pgn => Format::Pgn(notation),
        pb::RecordFormat::Xqf => Format::Xqf,
        pb::RecordFormat::Dhtmlxq => Format::DhtmlXq,
        pb::RecordFormat::Fen => Format::Fen,
        pb::RecordFormat::Endgame => Format::Endgame,
        pb::RecordFormat::Svg => Format::Svg,
        pb::RecordFormat::Psq => Format::Psq,
        pb::RecordFormat::Sgf => Format::Sgf,
        pb::RecordFormat::Pos => Format::Pos,
    })
}

/// The format and the ply of an export.
pub(super) fn export(request: &pb::ExportGameRequest) -> Result<(Format, Option<usize>), Fault> {
    let format = format(request.format, request.notation)?;
    if request.ply.is_some() && !matches!(format, Format::Fen | Format::Endgame | Format::Svg) {
        return Err(Fault::field("ply", "is only for the formats that hold one position"));
    }
    let ply = request.ply.map(usize::try_from).transpose();
    Ok((format, ply.map_err(|_| Fault::field("ply", "cannot be negative"))?))
}
