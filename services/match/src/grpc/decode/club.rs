//! The fields of requests about players and the archive.

use std::time::{Duration, SystemTime};

use xiangqi_proto as pb;
use xiangqi_rules::Colour;

use crate::archive::{Cursor, Discipline, Search, Wanted};
use crate::club::{Password, PasswordError, SanctionTerms};
use crate::grpc::fault::Fault;
use crate::ids::PlayerId;
use crate::text::{ChatText, Nickname, TextError};
use crate::time::{Span, Timestamp};

pub(in crate::grpc) fn nickname(field: &'static str, text: &str) -> Result<Nickname, Fault> {
    Nickname::parse(text).map_err(|error| Fault::text(field, &error))
}

pub(in crate::grpc) fn password(
    field: &'static str,
    read: Result<Password, PasswordError>,
) -> Result<Password, Fault> {
    read.map_err(|error| match error {
        PasswordError::TooLong { limit } => Fault::text(field, &TextError::TooLong { limit }),
        PasswordError::TooShort { limit } => {
            let message = format!("A password needs at least {limit} characters.");
            Fault::new(pb::ErrorReason::PasswordTooShort, message).with("limit", limit)
        }
    })
}

pub(in crate::grpc) fn length(
    field: &'static str,
    given: Option<prost_types::Duration>,
) -> Result<Option<Span>, Fault> {
    let length = |given| Duration::try_from(given).ok().map(Span::from).filter(|&span| span > Span::ZERO);
    given.map(|given| length(given).ok_or_else(|| Fault::field(field, "must be above zero"))).transpose()
}

/// `None` lifts the sanction.
pub(in crate::grpc) fn terms(
    lift: bool,
    duration: Option<prost_types::Duration>,
    reason: &str,
) -> Result<Option<SanctionTerms>, Fault> {
    let reason =
        super::unless_empty(reason.trim(), ChatText::parse).map_err(|error| Fault::text("reason", &error))?;
    Ok((!lift).then_some(SanctionTerms { duration: length("duration", duration)?, reason }))
}

pub(in crate::grpc) fn discipline(number: i32) -> Result<Option<Discipline>, Fault> {
    Ok(match super::game(number)? {
        pb::Game::Unspecified => None,
        pb::Game::Xiangqi => Some(Discipline::Xiangqi),
        pb::Game::Gomoku => Some(Discipline::Gomoku),
    })
}

/// `player` is the one that the filter names.
pub(in crate::grpc) fn search(filter: &pb::GameFilter, player: Option<PlayerId>) -> Result<Search, Fault> {
    use pb::ResultFilter as Result;
    let result = match filter.result.try_into() {
        Ok(Result::Unspecified) => Wanted::AnyResult,
        Ok(Result::RedWins) => Wanted::WinFor(Colour::Red),
        Ok(Result::BlackWins) => Wanted::WinFor(Colour::Black),
        Ok(Result::WhiteWins) => Wanted::WinFor(Colour::White),
        Ok(Result::Draw) => Wanted::Draw,
        Ok(Result::Aborted) => Wanted::Aborted,
        Ok(Result::Won | Result::Lost) if player.is_none() => {
            return Err(Fault::field("player", "is required to find games that were won or lost"));
        }
        Ok(Result::Won) => Wanted::Won,
        Ok(Result::Lost) => Wanted::Lost,
        Err(_) => return Err(Fault::field("result", "is not one that this service knows")),
    };
    let (from, before) = (moment("start_time", filter.start_time)?, moment("end_time", filter.end_time)?);
    Ok(Search { player, game: discipline(filter.game)?, result, from, before })
}

fn moment(field: &'static str, given: Option<prost_types::Timestamp>) -> Result<Option<Timestamp>, Fault> {
    let time =
        given.map(SystemTime::try_from).transpose().map_err(|_| Fault::field(field, "is out of range"))?;
    Ok(time.map(|time| Timestamp(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().into())))
}

/// `None` if no game could have this cursor.
pub(in crate::grpc) fn parse_cursor(text: &str) -> Option<Cursor> {
    let text = text.trim();
    text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-').then(|| Cursor(text.to_owned()))
}
