//! The Smart Game Format.

mod read;
mod root;
mod syntax;
mod write;

use xiangqi_rules::gomoku::{Point, Size};
use xiangqi_rules::{Reason, Seat};

pub(crate) use self::read::read;
pub(crate) use self::syntax::first_game;
pub(crate) use self::write::write;

/// The standard properties that are kept as tags.
const TAGS: [(&str, &str); 17] = [
    ("GN", "title"),
    ("EV", "event"),
    ("PC", "site"),
    ("DT", "date"),
    ("RO", "round"),
    ("PB", "black"),
    ("BR", "black_rank"),
    ("BT", "black_team"),
    ("PW", "white"),
    ("WR", "white_rank"),
    ("WT", "white_team"),
    ("ON", "opening"),
    ("AN", "annotator"),
    ("SO", "source"),
    ("US", "author"),
    ("CP", "copyright"),
    ("GC", "description"),
];

/// A private property, for any other tag: its key and its value.
const OTHER_TAG: &str = "XT";
/// A private property, for a reason that neither the result nor the stones tell.
const REASON: &str = "XR";

/// What follows the `+` of a result.
const WINS_BY: [(char, Reason); 2] = [('R', Reason::Surrender), ('T', Reason::Timeout)];

fn letter(seat: Seat) -> &'static str {
    match seat {
        Seat::First => "B",
        Seat::Second => "W",
    }
}

fn seat_lettered(text: &str) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|&seat| text.eq_ignore_ascii_case(letter(seat)))
}

fn read_point(text: &str, size: Size) -> Option<Point> {
    let index = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a');
    let &[column, row] = text.trim().as_bytes() else { return None };
    super::point_from_top(index(column)?, index(row)?, size)
}

fn write_point(point: Point, size: Size) -> String {
    [point.column(), point.row_from_top(size)].iter().map(|index| char::from(b'a' + index)).collect()
}
