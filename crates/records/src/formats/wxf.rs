//! WXF files: `KEY value` lines, then moves between `START{` and `}END`.

use xiangqi_rules::xiangqi::Setup;

use super::fen;
use crate::collector::Collector;
use crate::movetext::{Dialect, Lexer, read_moves, result_named};
use crate::text::is_blank;
use crate::{ErrorKind, ReadError, Record};

pub(super) const START: &str = "START{";
const END: &str = "}END";

pub(super) fn read(text: &str, out: &mut Collector) -> Result<(), ReadError> {
    let mut rest = text;
    while let Some((header, after)) = rest.split_once(START) {
        let next_game = after.find(START).unwrap_or(after.len());
        let game = if let Some(end) = after[..next_game].find(END) {
            rest = &after[end + END.len()..];
            game(header, &after[..end], out)
        } else {
            rest = after;
            Err(ReadError::new(
                ErrorKind::Damaged,
                format!("The moves are cut short: no \"{END}\" follows them."),
            ))
        };
        out.game(game)?;
        out.progress(text.len() - rest.len(), text.len());
    }
    Ok(())
}

fn game(header: &str, moves: &str, out: &mut Collector) -> Result<Record, ReadError> {
    let (lines, comments) = split_comments(header);
    let fields = || {
        let pairs = lines.lines().filter_map(|line| line.trim_matches(is_blank).split_once(is_blank));
        pairs.map(|(key, value)| (key.to_lowercase(), value))
    };
    let start = fields()
        .rfind(|(key, _)| key == "fen")
        .map_or_else(|| Ok(Setup::start()), |(_, text)| fen::parse(text))?;
    let mut record = read_moves(&mut Lexer::new(moves, Dialect::Pgn)).replay(&start, 0)?.accept(out);
    for (key, value) in fields() {
        match key.as_str() {
            "red" | "black" => record.set_tag(&key, value.split(';').next().unwrap_or(value)),
            "event" | "date" | "site" | "round" => record.set_tag(&key, value),
            "game" => record.set_tag("title", value),
            "result" => record.result = result_named(value).or(record.result),
            _ => {}
        }
    }
    for comment in comments {
        record.append_comment(Record::ROOT, comment.trim());
    }
    Ok(record)
}

/// The header without its `/* */` comments, and those.
fn split_comments(header: &str) -> (String, Vec<&str>) {
    let (mut lines, mut comments, mut rest) = (String::new(), Vec::new(), header);
    while let Some((before, inside)) = rest.split_once("/*")
        && let Some((comment, after)) = inside.split_once("*/")
    {
        lines.push_str(before);
        comments.push(comment);
        rest = after;
    }
    (lines + rest, comments)
}
