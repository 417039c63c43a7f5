//! The real service on a loopback port, through the generated stubs alone.

mod bad_input;
mod database;
mod games;
mod harness;
mod lobby;
mod restarts;
mod rulings;
mod streams;
