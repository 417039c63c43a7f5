//! What a club needs of the service, as the proto's comments promise it.

#[macro_use]
pub(crate) mod support;

mod access;
pub(crate) mod accounts;
mod archive;
mod correspondence;
mod host;
mod no_shows;
pub(crate) mod pairing;
mod privacy;
mod quotas;
mod ratings;
mod retries;

use std::time::Duration;

use xiangqi_proto::ErrorReason as Reason;
use xiangqi_proto::*;

use self::support::*;
use crate::harness::*;
