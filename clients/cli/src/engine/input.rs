//! The lines that the engine is sent.

use std::io::{self, BufRead, Read};

/// Room for a game of 200,000 plies.
const LONGEST_LINE: u64 = 1 << 20;
pub(super) const TOO_LONG: &str = "The line is longer than a megabyte.";

pub(super) enum Line {
    /// Trimmed, and never empty.
    Text(String),
    TooLong,
}

pub(super) fn lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<Line>> {
    std::iter::from_fn(move || next(&mut input).transpose())
}

fn next(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut line = Vec::new();
    while input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            return Ok(Some(Line::TooLong));
        }
        match String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim() {
            "" => {}
            text => return Ok(Some(Line::Text(text.to_owned()))),
        }
        line.clear();
    }
    Ok(None)
}
