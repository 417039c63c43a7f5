//! The load generator behind `xiangqi bench`: it plays seeded legal games over real `Play` streams, a
//! connection for each player, and times and checks every move.
//!
//! It often shares its cores with the service, so it uses the bare stubs and never retries.

mod audience;
mod check;
mod fault;
mod guest;
mod latency;
mod plan;
mod report;
mod routes;
mod run;
mod schedule;
mod script;
mod sitting;
mod table;

pub use fault::Fault;
pub use latency::Latencies;
pub use plan::Plan;
pub use report::{AudienceReport, Counts, Occurrences, Progress, Report};
pub use run::{CONNECTING_AT_ONCE, allow_open_files, run};
pub use schedule::Schedule;
