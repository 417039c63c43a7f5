//! Names and comments as DhtmlXQ values.
//!
//! A value is pasted into forums and web pages, where `<` and `[` open markup, and `||` is a line break.
//! HTML character references keep all of those as text.

use quick_xml::escape::resolve_xml_entity;

pub(super) fn escape(text: &str) -> String {
    let mut value = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' => value.push_str("||"),
            '&' => value.push_str("&amp;"),
            '<' => value.push_str("&lt;"),
            '>' => value.push_str("&gt;"),
            '[' | '|' | '\0'..='\x1f' => value.push_str(&format!("&#{};", u32::from(character))),
            _ => value.push(character),
        }
    }
    value
}

pub(super) fn unescape(value: &str) -> String {
    let value = value.replace("||", "\n");
    let mut parts = value.split('&');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (character, rest) = reference(part).unwrap_or(('&', part));
        text.push(character);
        text.push_str(rest);
    }
    text.trim().to_owned()
}

/// Reads the reference that follows an `&`, and returns its character and the text after it.
fn reference(text: &str) -> Option<(char, &str)> {
    let (name, rest) = text.split_once(';')?;
    let character = match name.strip_prefix('#') {
        Some(number) => char::from_u32(match number.strip_prefix(['x', 'X']) {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => number.parse().ok()?,
        })?,
        None if name == "nbsp" => ' ',
        None => resolve_xml_entity(name)?.chars().next()?,
    };
    Some((character, rest))
}
