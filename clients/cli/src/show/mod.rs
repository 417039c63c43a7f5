//! Turns rooms, events and boards into text and JSON.

pub(crate) mod board;
pub(crate) mod event;
pub(crate) mod json;
pub(crate) mod room;
pub(crate) mod words;
