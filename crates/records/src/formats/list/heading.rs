//! Tags from the lines above a list of moves, or before a FEN.

use crate::Record;
use crate::formats::fen;
use crate::movetext::result_named;
use crate::text::is_blank;

/// Takes `红方：name` lines as tags, and the last other line as the title if none is named.
pub(super) fn apply(heading: &str, record: &mut Record) {
    let mut title = None;
    for line in
        heading.lines().map(|line| line.trim_matches(|symbol| is_blank(symbol) || "|｜,，".contains(symbol)))
    {
        let (label, value) = line.split_once([':', '：']).unwrap_or_default();
        match key_of(&label.trim().to_lowercase()) {
            Some("result") => record.result = result_named(value).or(record.result),
            Some(key) => record.set_tag(key, value),
            None if is_title(line) => title = Some(line),
            None => {}
        }
    }
    if let Some(title) = title.filter(|_| !record.tags.contains_key("title")) {
        record.set_tag("title", title);
    }
}

fn is_title(line: &str) -> bool {
    let introduces_fen = line.trim_end_matches([':', '：', ' ']).to_lowercase().ends_with("fen");
    line.contains(char::is_alphanumeric)
        && !introduces_fen
        && !line.ends_with([':', '：', '}'])
        && result_named(line).is_none()
        && fen::find(line).is_none()
}

fn key_of(label: &str) -> Option<&'static str> {
    Some(match label {
        "标题" | "標題" | "title" => "title",
        "赛事" | "賽事" | "event" => "event",
        "地点" | "地點" | "site" => "site",
        "日期" | "date" => "date",
        "轮次" | "輪次" | "round" => "round",
        "红方" | "紅方" | "red" => "red",
        "黑方" | "black" => "black",
        "红队" | "紅隊" => "red_team",
        "黑队" | "黑隊" => "black_team",
        "结果" | "結果" | "result" => "result",
        "ecco" => "ecco",
        _ => return None,
    })
}
