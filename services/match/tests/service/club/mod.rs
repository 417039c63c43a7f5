//! What a club needs of the service, as the proto's comments promise it.

#[macro_use]
mod support;

mod access;
mod accounts;
mod archive;
mod host;
mod pairing;
mod ratings;
mod retries;

use std::time::Duration;

use xiangqi_proto::ErrorReason as Reason;
use xiangqi_proto::*;

use self::support::*;
use crate::harness::*;
