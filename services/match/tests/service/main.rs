//! The real service on a loopback port, through the generated stubs alone.

mod bad_input;
mod computer;
mod database;
#[cfg(unix)]
mod external;
mod games;
mod harness;
mod lobby;
mod restarts;
mod rulings;
mod streams;
