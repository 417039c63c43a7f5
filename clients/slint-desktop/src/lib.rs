//! The desktop app. The binary opens a [`Desktop`] and runs the event loop; tests drive one without a display.

mod advice;
mod app;
mod board;
mod computer;
mod dates;
mod editor;
mod embedded;
mod files;
mod fonts;
mod forms;
mod games;
mod lan;
mod language;
mod line;
mod login;
mod message;
mod models;
mod players;
mod replay;
mod saved;
mod site;
mod sound;
mod table;
mod worker;

/// What the Slint files declare.
#[doc(hidden)]
#[allow(missing_docs, unreachable_pub, unsafe_code, clippy::todo, reason = "generated code")]
pub mod ui {
    slint::include_modules!();
}

pub use app::{Desktop, OpenError, Options};
pub use sound::{Cue, Speaker};
