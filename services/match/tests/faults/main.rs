//! The real binary under kills, bad links, a full disk and damage. `docs/faults.md` says what must hold.

#![cfg(unix)]

mod audit;
mod backup;
#[cfg(target_os = "linux")]
mod cluster;
mod damage;
#[cfg(target_os = "linux")]
mod full_disk;
mod kills;
mod ledger;
mod player;
#[path = "../scratch/postgres.rs"]
mod postgres;
mod proxy;
mod service;
mod support;
mod table;
mod tournament;
