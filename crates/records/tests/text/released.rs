//! A file that release 0.1.0 saved. Every later release must read all of it, so it is never made again.

use xiangqi_records::{GameResult, NodeId, Record};
use xiangqi_rules::gomoku::{Rules, Size};
use xiangqi_rules::{GameKind, Reason};

use crate::support::reading;

/// Both games from their usual starts, and both from a diagram.
fn saved() -> [Record; 4] {
    let reading = reading(include_str!("format-1.json"));
    assert_eq!(reading.warnings, []);
    reading.records.try_into().unwrap()
}

/// The line that leads to a move, the move's time in milliseconds, and its comment.
type Node<'a> = (&'a str, Option<u128>, &'a str);

/// `expected` is every node, depth first, with each main line before its alternatives.
#[track_caller]
fn assert_tree(record: &Record, expected: &[Node<'_>]) {
    let text = |id: NodeId| record.played(id).unwrap().to_string();
    let (mut pending, mut expected) = (vec![Record::ROOT], expected.iter().copied());
    while let Some(id) = pending.pop() {
        let line = record.path(id).into_iter().map(text).collect::<Vec<_>>().join(" ");
        let time = record.time(id).map(|time| time.as_millis());
        assert_eq!(Some((line.as_str(), time, record.comment(id))), expected.next());
        pending.extend(record.children(id).iter().rev());
    }
    assert_eq!(expected.next(), None);
}

fn tags(record: &Record) -> Vec<(&str, &str)> {
    record.tags.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect()
}

fn gomoku(size: u8, exact_five: bool) -> GameKind {
    GameKind::Gomoku(Rules { size: Size::new(size).unwrap(), exact_five })
}

#[test]
fn an_annotated_game_of_xiangqi_opens_whole() {
    let [game, ..] = saved();
    assert_eq!(game.kind(), GameKind::Xiangqi);
    assert_eq!(
        game.start().to_string(),
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"
    );
    assert_eq!(
        tags(&game),
        [("black", "Lu \"the Rook\""), ("date", "2026.12.25"), ("event", "Club night"), ("red", "梅")]
    );
    assert_eq!((game.result, game.reason), (Some(GameResult::RedWins), Some(Reason::Surrender)));
    assert_tree(
        &game,
        &[
            ("", None, "A short game.\n第二行"),
            ("h2e2", Some(1520), "中炮"),
            ("h2e2 h9g7", Some(61_000), ""),
            ("h2e2 h9g7 h0g2", None, ""),
            ("h2e2 h9g7 h0g2 i9h9", Some(0), "Red to move."),
            ("h2e2 h7e7", Some(250), "顺炮"),
            ("h2e2 h7e7 h0g2", None, ""),
            ("h2e2 h7e7 e2e6", None, "Too soon."),
            ("c3c4", None, ""),
        ],
    );
}

#[test]
fn an_annotated_game_of_gomoku_opens_whole() {
    let [_, _, game, _] = saved();
    assert_eq!(game.kind(), gomoku(15, true));
    assert_eq!(game.start().to_string(), format!("{} b", ["15"; 15].join("/")));
    assert_eq!(tags(&game), [("black", "Ada"), ("white", "Bo")]);
    assert_eq!((game.result, game.reason), (Some(GameResult::BlackWins), Some(Reason::FiveInARow)));
    assert_tree(
        &game,
        &[
            ("", None, ""),
            ("h8", Some(900), "The centre."),
            ("h8 h9", Some(1100), ""),
            ("h8 h9 i8", None, ""),
            ("h8 h9 i8 i9", None, ""),
            ("h8 h9 i8 i9 j8", None, ""),
            ("h8 h9 i8 i9 j8 j9", None, ""),
            ("h8 h9 i8 i9 j8 j9 k8", None, ""),
            ("h8 h9 i8 i9 j8 j9 k8 k9", None, ""),
            ("h8 h9 i8 i9 j8 j9 k8 k9 l8", Some(40), ""),
            ("h8 h9 i8 i9 j8 k8", None, "Blocks."),
        ],
    );
}

#[test]
fn games_from_diagrams_open_whole() {
    let [_, ending, _, stones] = saved();
    assert_eq!(ending.kind(), GameKind::Xiangqi);
    assert_eq!(ending.start().to_string(), "4k4/R8/9/9/9/9/9/9/1R7/3K5 b - - 7 31");
    assert_eq!((tags(&ending), ending.result, ending.reason), (vec![], None, None));
    assert_tree(&ending, &[("", None, ""), ("e9f9", None, "")]);

    assert_eq!(stones.kind(), gomoku(9, false));
    assert_eq!(stones.start().to_string(), "9/9/9/9/4x4/9/9/9/9 w");
    assert_eq!(tags(&stones), []);
    assert_eq!((stones.result, stones.reason), (Some(GameResult::Draw), Some(Reason::Agreement)));
    assert_tree(&stones, &[("", None, ""), ("a1", None, "")]);
}
