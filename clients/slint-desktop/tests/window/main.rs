//! The real window, without a display, against a real service.

mod accounts;
mod analysis;
#[path = "../../../../crates/client/tests/client/certificates.rs"]
mod certificates;
mod club;
mod computer;
mod engines;
mod gomoku;
mod local;
mod managing;
mod online;
mod records;
mod rulings;
mod seat;
mod service;
mod settings;
mod tls;
mod unsaved;
