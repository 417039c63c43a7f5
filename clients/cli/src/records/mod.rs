//! Records on their way in and out of the command.

mod input;
mod sink;
mod target;

pub(crate) use self::input::{exported, load, main_line_game, resolve_start};
pub(crate) use self::sink::Sink;
pub(crate) use self::target::check_annotated_target;
