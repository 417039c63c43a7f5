//! Tag pairs, and how their names map to a record's keys.

use crate::text::{fold, is_blank, lines_with_offsets, split_while, strip_folded};

/// Keys that say how to read the game, or that the record keeps elsewhere than in its tags.
pub(super) const RESERVED: [&str; 8] =
    ["game", "variant", "format", "fen", "set_up", "result", "ply_count", "white"];

pub(super) struct Tag<'a> {
    pub(super) name: &'a str,
    /// With its escapes.
    pub(super) value: &'a str,
    /// The text after the tag.
    pub(super) rest: &'a str,
}

/// Whether the first line of `text` opens like a tag.
pub(crate) fn starts_with_tag(text: &str) -> bool {
    opening(text).is_some()
}

/// The offset of the first line that opens like a tag.
pub(crate) fn first_tag_line(text: &str) -> Option<usize> {
    lines_with_offsets(text).find(|(_, line)| starts_with_tag(line)).map(|(at, _)| at)
}

/// The text before a tag that the end of the file cuts off, and as much of the tag's name as there is.
pub(super) fn split_half_tag(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_end_matches(is_blank);
    let at = text.rfind(|symbol| matches!(fold(symbol), '[' | ']' | '}' | '\n'))?;
    let (before, half) = text.split_at(at);
    let previous = before.chars().rfind(|&symbol| symbol == '\n' || !is_blank(symbol));
    let (name, after) = split_while(skip_spaces(strip_folded(half, "[")?), is_name_symbol);
    let is_tag = starts_with_tag(half) || (after.is_empty() && name.is_ascii());
    (is_tag && matches!(previous.map(fold), None | Some('\n' | ']'))).then_some((before, name))
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|symbol| symbol != '\n' && is_blank(symbol))
}

/// The name, the quotation mark, and what follows it.
fn opening(text: &str) -> Option<(&str, char, &str)> {
    let inside = skip_spaces(strip_folded(skip_spaces(text), "[")?);
    let (name, after) = split_while(inside, is_name_symbol);
    let mut symbols = skip_spaces(after).chars();
    let quote = symbols.next().filter(|&quote| matches!(quote, '"' | '＂' | '“'))?;
    (!name.is_empty()).then_some((name, if quote == '“' { '”' } else { quote }, symbols.as_str()))
}

fn is_name_symbol(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '_' | '-')
}

/// The tag at the start of `text`. Few programs escape quotation marks, so the value runs to the last one on
/// the line, unless another tag follows an earlier one.
pub(super) fn tag(text: &str) -> Option<Tag<'_>> {
    let (name, quote, body) = opening(text)?;
    let (mut closed, mut escaped, mut line_end) = (None, false, body.len());
    for (at, symbol) in body.char_indices() {
        if symbol == '\n' {
            line_end = at;
            break;
        }
        if symbol == quote
            && let Some(rest) = strip_folded(skip_spaces(&body[at + symbol.len_utf8()..]), "]")
        {
            closed = Some(Tag { name, value: &body[..at], rest });
            if !escaped && starts_with_tag(rest) {
                break;
            }
        }
        escaped = symbol == '\\' && !escaped;
    }
    let (line, rest) = body.split_at(line_end);
    closed.or_else(|| Some(Tag { name, value: line.trim_end().trim_end_matches([quote, ']']), rest }))
}

pub(super) fn unescape(value: &str) -> String {
    let mut symbols = value.chars().peekable();
    let next = || {
        let symbol = symbols.next()?;
        Some(symbols.next_if(|next| symbol == '\\' && matches!(next, '"' | '\\')).unwrap_or(symbol))
    };
    std::iter::from_fn(next).collect()
}

pub(super) fn escape(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"")
}

/// `RedTeam` gives `red_team`, and `ECCO` gives `ecco`.
pub(crate) fn key_of(name: &str) -> String {
    let mut key = String::new();
    let mut after_lower = false;
    for symbol in name.chars().map(fold) {
        if after_lower && symbol.is_ascii_uppercase() {
            key.push('_');
        }
        after_lower = symbol.is_ascii_lowercase();
        key.push(symbol.to_ascii_lowercase());
    }
    key
}

/// The name that reads back as `key`, if there is one.
pub(super) fn name_of(key: &str) -> Option<String> {
    if key.is_empty() || !key.chars().all(is_name_symbol) || RESERVED.contains(&key) {
        return None;
    }
    let capitalise = |word: &str| {
        let mut symbols = word.chars();
        symbols.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(symbols).collect::<String>()
    };
    let usual = if key == "ecco" { key.to_uppercase() } else { key.split('_').map(capitalise).collect() };
    [usual, key.to_owned()].into_iter().find(|name| key_of(name) == key)
}
