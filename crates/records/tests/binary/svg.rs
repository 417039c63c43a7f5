//! The SVG diagram.

use std::slice;

use quick_xml::Reader;
use quick_xml::events::Event;
use xiangqi_records::{Format, Record, write};
use xiangqi_rules::xiangqi::Setup;

use crate::support::{comment, record, tag};

fn picture(record: &Record, ply: Option<usize>) -> String {
    String::from_utf8(write(slice::from_ref(record), Format::Svg, ply).unwrap().bytes).unwrap()
}

#[test]
fn any_ply_is_drawn_with_its_move() {
    let game = record(Setup::start(), &["h2e2 h9g7 e2e6"]);
    let (start, middle, end) = (picture(&game, Some(0)), picture(&game, Some(1)), picture(&game, None));
    assert_eq!([&start, &end].map(|svg| svg.matches("class=\"piece\"").count()), [32, 31]);
    assert!(!start.contains("last-move") && start.contains("Red to move"));
    assert!(middle.contains("Red's cannon on e2") && middle.contains("1. 炮二平五 · Black to move"));
    assert!(
        middle.contains(r#"<circle cx="420" cy="420""#) && middle.contains(r#"<circle cx="240" cy="420""#)
    );
}

#[test]
fn names_and_comments_stay_text() {
    let markup = "</text><script>&\u{1}\u{ffff}]]>".repeat(40);
    let mut diagram = Record::new(Setup::empty());
    tag(&mut diagram, "title", &markup);
    tag(&mut diagram, "red", &markup);
    comment(&mut diagram, "", &markup);
    let svg = picture(&diagram, None);
    assert!(!svg.contains("<script") && !svg.contains("]]>") && !svg.contains(['\u{1}', '\u{ffff}']));
    let mut reader = Reader::from_str(&svg);
    while reader.read_event().unwrap() != Event::Eof {}
}
