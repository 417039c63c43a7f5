//! Records on their way in and out of the command.

mod input;
mod sink;

pub(crate) use self::input::{load, resolve_start};
pub(crate) use self::sink::Sink;
