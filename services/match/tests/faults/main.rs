//! The real binary under kills, freezes, bad links, a full disk and damage. `docs/faults.md` says what must hold.

#![cfg(unix)]

mod audit;
mod backup;
#[cfg(target_os = "linux")]
mod cluster;
mod damage;
mod freeze;
#[cfg(target_os = "linux")]
mod full_disk;
mod ledger;
mod player;
#[path = "../scratch/postgres.rs"]
mod postgres;
mod proxy;
#[cfg(target_os = "linux")]
mod reserve;
mod service;
mod single_server;
mod support;
mod table;
mod tournament;
