//! Quoting untrusted input in an error.

/// Longer than any move or FEN counter, and too short to smuggle a message into ours.
const MAX_CHARS: usize = 8;

/// The start of `text`, with control and invisible characters escaped.
pub(crate) fn excerpt(text: &str) -> String {
    let mut chars = text.chars();
    let mut shown: String = chars.by_ref().take(MAX_CHARS).flat_map(char::escape_debug).collect();
    if chars.next().is_some() {
        shown.push('…');
    }
    shown
}
