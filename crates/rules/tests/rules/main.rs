//! The rules, tested through the public API. One binary, so that they link once.

mod game;
mod generator;
mod gomoku;
mod hostile_text;
mod limits;
mod notation;
mod perft;
mod positions;
mod refusals;
mod repetition;
mod setup;
