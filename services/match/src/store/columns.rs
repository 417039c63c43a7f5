//! How the service's types are written in columns.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

use crate::ids::{Digest, EventNumber, PlayerId, RoomId};
use crate::room::Event;
use crate::text::{Nickname, RequestId};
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

stored_as_inner!(Digest, EventNumber, Nickname, PlayerId, RequestId);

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

impl ToSql for Event {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        let json = serde_json::to_string(self);
        json.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.to_sql(column)
    }
}

impl FromSql for Event {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map_err(FromSqlError::other)
    }
}
