//! The real window, without a display, against a real service.

mod accounts;
mod analysis;
#[path = "../../../../crates/client/tests/client/certificates.rs"]
mod certificates;
mod closed_club;
mod club;
mod computer;
mod correspondence;
mod countdowns;
mod engines;
mod gomoku;
mod keys;
mod local;
mod managing;
mod online;
mod records;
mod rulings;
mod seat;
mod service;
mod settings;
mod tls;
mod unknown_game;
mod unsaved;
