//! What an SGF game says before its moves: the board, the players, the rule and the result.

use xiangqi_rules::gomoku::{Point, Position, Size};
use xiangqi_rules::{Reason, Seat};

use super::syntax::Property;
use super::{OTHER_TAG, REASON, TAGS, WINS_BY, read_point, seat_lettered};
use crate::collector::Collector;
use crate::formats::gomoku::verdict::Verdict;
use crate::formats::gomoku::{customary_size, empty_board, stated_size};
use crate::formats::json::reason_named;
use crate::limits::MAX_SET_UP_POINTS;
use crate::text::excerpt;
use crate::{ErrorKind, GameResult, ReadError, Record};

pub(super) const SET_UP: [(&str, Option<Seat>); 3] =
    [("AB", Some(Seat::First)), ("AW", Some(Seat::Second)), ("AE", None)];

pub(super) struct Root<'a>(pub(super) Vec<Property<'a>>);

impl Root<'_> {
    fn get(&self, name: &str) -> Option<String> {
        let property = self.0.iter().find(|property| property.name == name)?;
        Some(property.value().trim().to_owned())
    }

    /// The side that makes the first move overrules `PL`.
    pub(super) fn start(&self, first_mover: Option<Seat>) -> Result<Position, ReadError> {
        let size = self.get("SZ").map_or(Ok(customary_size()), |text| {
            let (width, height) = text.split_once(':').unwrap_or((&text, &text));
            stated_size(width, height)
        })?;
        let (mut start, mut count) = (empty_board(size), 0);
        for property in &self.0 {
            let Some(&(_, stone)) = SET_UP.iter().find(|(name, _)| *name == property.name) else { continue };
            for value in property.values().filter(|value| !value.is_empty()) {
                let points = rectangle(&value, size).ok_or_else(|| {
                    let sentence = format!("The set-up stone \"{}\" is not on the board.", excerpt(&value));
                    ReadError::new(ErrorKind::BadPosition, sentence)
                })?;
                count += points.len();
                if count > MAX_SET_UP_POINTS {
                    let sentence = format!("The game sets up more than {MAX_SET_UP_POINTS} stones.");
                    return Err(ReadError::new(ErrorKind::TooLarge, sentence));
                }
                points.into_iter().for_each(|point| start.set_stone(point, stone));
            }
        }
        let by_count = Seat::BOTH[start.stones().count() % 2];
        start.set_turn(first_mover.or_else(|| seat_lettered(&self.get("PL")?)).unwrap_or(by_count));
        Ok(start)
    }

    /// Gives `record`, which has its moves, everything else.
    pub(super) fn describe(&self, record: &mut Record, out: &mut Collector) {
        for (name, key) in TAGS {
            record.set_tag(key, &self.get(name).unwrap_or_default().replace('\n', " "));
        }
        for property in self.0.iter().filter(|property| property.name == OTHER_TAG) {
            let mut values = property.values();
            record.tags.extend(values.next().zip(values.next()));
        }
        let rule = self.get("RU").unwrap_or_default();
        let exact_five = match rule.to_lowercase().replace(['-', ' '], "").as_str() {
            "freestyle" | "0" => Some(false),
            "standard" | "1" => Some(true),
            _ => {
                record.set_tag("rule", &rule);
                None
            }
        };
        Verdict::conclude(record, exact_five, out);
        if let Some(text) = self.get("RE").filter(|text| !text.is_empty()) {
            read_result(&text, record, out);
        }
        if let Some(name) = self.get(REASON) {
            record.reason = reason_named(&name);
        }
    }
}

/// One point, or all between two corners, as in `aa:cc`.
fn rectangle(text: &str, size: Size) -> Option<Vec<Point>> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (read_point(first, size)?, read_point(last, size)?);
    let between = |a: u8, b: u8| a.min(b)..=a.max(b);
    let row = |row| between(first.column(), last.column()).map(move |column| Point::new(column, row));
    between(first.row(), last.row()).flat_map(row).collect()
}

/// The stated result replaces the one that the stones give.
fn read_result(text: &str, record: &mut Record, out: &mut Collector) {
    let upper = text.to_uppercase();
    let (side, how) = upper.split_once('+').unwrap_or((&upper, ""));
    let result = match side.trim() {
        "B" | "黑胜" | "1-0" => Some(GameResult::BlackWins),
        "W" | "白胜" | "0-1" => Some(GameResult::WhiteWins),
        "0" | "DRAW" | "和棋" | "1/2-1/2" => Some(GameResult::Draw),
        "?" | "VOID" => None,
        _ => {
            return out.warn(format_args!("The result \"{}\" is not known, and is left out.", excerpt(text)));
        }
    };
    let stated: Option<Reason> = WINS_BY.iter().find(|(letter, _)| how.starts_with(*letter)).map(|win| win.1);
    record.reason = stated.or(record.reason.filter(|_| record.result == result));
    record.result = result;
}
