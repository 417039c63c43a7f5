//! The built command, against the real service.

mod bots;
mod computer;
mod duels;
mod engine;
mod games;
mod gomoku;
mod mock;
mod offers;
mod offline;
mod piskvork;
mod plain;
mod records;
mod reviews;
mod rulings;
mod streams;
mod support;
