//! The built command, against the real service.

mod bots;
mod computer;
mod games;
mod offers;
mod offline;
mod plain;
mod records;
mod rulings;
mod streams;
mod support;
