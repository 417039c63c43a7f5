//! Rooms in virtual time.

mod clocks;
mod computer;
mod downtime;
mod offers;
mod presence;
mod replay;
mod seating;
mod table;
