//! The real window, without a display, against a real service.

mod analysis;
mod computer;
mod engines;
mod gomoku;
mod local;
mod online;
mod records;
mod rulings;
mod seat;
mod settings;
