//! Moves in running text, as PGN, WXF files and forum posts have them.
//!
//! The [`Lexer`] finds tokens, a [`Score`] arranges the moves in lines, and [`Score::replay`] settles what
//! each one means.

mod lexer;
mod look_ahead;
mod san;
mod score;
mod strict;
mod words;
mod written;

pub(crate) use lexer::{Dialect, Lexer, Token};
pub(crate) use score::Score;
pub(crate) use strict::read_moves;
pub(crate) use words::{is_remark, resembles_move, result_named, result_text};
pub(crate) use written::WrittenMove;
