//! The real service on a loopback port, through the generated stubs alone.

#![allow(clippy::duplicate_mod, reason = "the scenarios are compiled once for each game")]

mod bad_input;
mod club;
mod database;
#[cfg(unix)]
mod external;
mod gomoku;
mod harness;
mod limits;
mod lobby;
#[cfg(target_os = "linux")]
mod operations;
mod process;
mod rulings;
mod xiangqi;
