//! How the service's types are written in columns.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::tail::Position;
use crate::archive::Discipline;
use crate::ids::{Digest, EventNumber, PlayerId, RoomId, TokenId};
use crate::members::{PasswordHash, SanctionKind};
use crate::names::FoldedName;
use crate::room::PlayerKind;
use crate::text::{ChatText, Nickname, RequestId};
use crate::time::{Span, Timestamp};

macro_rules! stored_as_inner {
    ($($newtype:ident),*) => {$(
        impl ToSql for $newtype {
            fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
                self.0.to_sql(column)
            }
        }

        impl FromSql for $newtype {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                FromSql::column_result(value).map($newtype)
            }
        }
    )*};
}

stored_as_inner!(
    ChatText,
    Digest,
    EventNumber,
    FoldedName,
    Nickname,
    PasswordHash,
    Position,
    RequestId,
    TokenId
);

impl ToSql for PlayerId {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        self.0.as_str().to_sql(column)
    }
}

impl FromSql for PlayerId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Ok(PlayerId(value.as_str()?.into()))
    }
}

impl ToSql for RoomId {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        self.as_str().to_sql(column)
    }
}

impl FromSql for RoomId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        RoomId::parse(value.as_str()?).ok_or(FromSqlError::InvalidType)
    }
}

impl ToSql for Timestamp {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        self.0.micros().cast_signed().to_sql(column)
    }
}

impl FromSql for Timestamp {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let micros = value.as_i64()?.try_into().map_err(FromSqlError::other)?;
        Ok(Timestamp(Span::from_micros(micros)))
    }
}

/// A value that is stored as JSON text.
pub(super) struct Json<T>(pub(super) T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        serde_json::to_string(&self.0).map_err(unwritable)?.to_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Json).map_err(FromSqlError::other)
    }
}

/// Each is stored as the name that it has in JSON.
macro_rules! stored_by_name {
    ($($enum:ident),*) => {$(
        impl ToSql for $enum {
            fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
                serde_json::to_value(self).map_err(unwritable)?.as_str().to_sql(column)
            }
        }

        impl FromSql for $enum {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                serde_json::from_value(value.as_str()?.into()).map_err(FromSqlError::other)
            }
        }
    )*};
}

stored_by_name!(Discipline, PlayerKind, SanctionKind);

fn unwritable(error: serde_json::Error) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(error.into())
}
