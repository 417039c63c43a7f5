//! From bytes to text, and small tools for reading it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Decodes a text file, whatever its encoding. A BOM overrides the guess.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// Ends every line with LF alone.
pub(crate) fn unify_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// The ASCII form of a full-width character; any other is unchanged.
pub(crate) fn fold(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from(b'!' + (u32::from(symbol) - u32::from('！')) as u8),
        '\u{3000}' => ' ',
        _ => symbol,
    }
}

/// Enough of a file's text to quote in a message, with nothing that a terminal would obey.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut symbols = text.chars().map(|symbol| if symbol.is_control() { ' ' } else { symbol });
    let mut shown: String = symbols.by_ref().take(LONGEST).collect();
    shown.extend(symbols.next().map(|_| '…'));
    shown
}
