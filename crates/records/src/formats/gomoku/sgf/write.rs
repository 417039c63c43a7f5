//! Writing games as SGF.

use xiangqi_rules::Seat;
use xiangqi_rules::gomoku::Position;

use super::syntax::escape;
use super::{OTHER_TAG, REASON, TAGS, WINS_BY, letter, write_point};
use crate::formats::gomoku::main_line_points;
use crate::formats::gomoku::verdict::Verdict;
use crate::loss::{Part, losses};
use crate::{GameResult, NodeId, Record, Warning};

const MOVES_TO_A_LINE: usize = 10;

pub(crate) fn write(records: &[Record], warnings: &mut Vec<Warning>) -> Vec<u8> {
    let mut writer = Writer::default();
    for record in records {
        if let Some(start) = record.start().as_gomoku() {
            writer.text.push_str("(;FF[4]GM[4]CA[UTF-8]");
            writer.root(record, start);
            writer.moves(record, start, Record::ROOT, 0);
            writer.text.push_str(")\n");
        }
    }
    warnings.extend(losses("SGF", records, &[Part::Times]));
    if writer.met_control {
        warnings.push(Warning::new("SGF cannot hold control characters, so they are written as spaces."));
    }
    writer.text.into_bytes()
}

#[derive(Default)]
struct Writer {
    text: String,
    met_control: bool,
}

impl Writer {
    fn root(&mut self, record: &Record, start: &Position) {
        let size = start.size();
        self.property("SZ", [size.get().to_string()]);
        self.property("RU", [if start.rules().exact_five { "Standard" } else { "Freestyle" }]);
        self.result(record, start);
        for (key, value) in &record.tags {
            let is_plain = !value.is_empty() && value.trim() == value && !value.contains('\n');
            self.text.push('\n');
            match TAGS.iter().find(|(_, known)| known == key).filter(|_| is_plain) {
                Some((name, _)) => self.property(name, [value]),
                None => self.property(OTHER_TAG, [key, value]),
            }
        }
        for seat in Seat::BOTH {
            let own = start.stones().filter(|stone| stone.1 == seat);
            let points: Vec<_> = own.map(|(point, _)| write_point(point, size)).collect();
            if !points.is_empty() {
                self.property(&format!("\nA{}", letter(seat)), points);
            }
        }
        if *start != Position::empty(start.rules()) {
            self.property("PL", [letter(start.turn())]);
        }
        self.comment(record, Record::ROOT);
    }

    fn result(&mut self, record: &Record, start: &Position) {
        let points: Vec<_> = main_line_points(record).collect();
        let verdict = Verdict::of(start, &points, Some(start.rules().exact_five));
        let winner = record.result.and_then(|result| result.winner(record.kind()));
        let how = WINS_BY.iter().find(|win| winner.is_some() && Some(win.1) == record.reason);
        match winner {
            Some(seat) => {
                let how: String = how.map(|win| win.0).into_iter().collect();
                self.property("RE", [format!("{}+{how}", letter(seat))]);
            }
            None if record.result == Some(GameResult::Draw) => self.property("RE", ["0"]),
            None if verdict.result.is_some() => self.property("RE", ["?"]),
            None => {}
        }
        if how.is_none() && record.reason != verdict.reason.filter(|_| verdict.result == record.result) {
            self.property(REASON, [record.reason.map_or("", |reason| reason.name())]);
        }
    }

    /// Recursion is safe here: no line is longer than the board has points.
    fn moves(&mut self, record: &Record, start: &Position, parent: NodeId, ply: usize) {
        let children = record.children(parent);
        let (open, close) = match children.len() {
            2.. => ("\n(;", ")"),
            _ if ply.is_multiple_of(MOVES_TO_A_LINE) => ("\n;", ""),
            _ => (";", ""),
        };
        let seat = Seat::BOTH[(ply + usize::from(start.turn() == Seat::Second)) % 2];
        for &child in children {
            let point = record.played(child).and_then(|played| played.as_gomoku());
            self.text.push_str(open);
            self.property(letter(seat), point.map(|point| write_point(point, start.size())));
            self.comment(record, child);
            self.moves(record, start, child, ply + 1);
            self.text.push_str(close);
        }
    }

    fn comment(&mut self, record: &Record, node: NodeId) {
        if !record.comment(node).is_empty() {
            self.property("C", [record.comment(node)]);
        }
    }

    fn property(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        let is_control = |symbol: char| symbol.is_control() && !matches!(symbol, '\n' | '\t');
        self.text.push_str(name);
        for value in values {
            self.met_control |= value.as_ref().contains(is_control);
            self.text.extend(["[", &escape(&value.as_ref().replace(is_control, " ")), "]"]);
        }
    }
}
