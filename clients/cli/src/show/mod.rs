//! Turns rooms, events and boards into text and JSON.

pub(crate) mod board;
pub(crate) mod columns;
pub(crate) mod event;
pub(crate) mod json;
pub(crate) mod people;
pub(crate) mod room;
pub(crate) mod standing;
pub(crate) mod words;
