//! Writing the save format.

use xiangqi_rules::gomoku;
use xiangqi_rules::xiangqi::Setup;

use super::{File, Game, Line, OtherKeys, PLAIN_VERSION, SavedAnnotations, VERSION, Variation};
use crate::{NodeId, Record};

pub(crate) fn write(records: &[Record]) -> Vec<u8> {
    let is_plain = |record: &Record| record.ids().all(|id| record.annotations(id).is_empty());
    let version = if records.iter().all(is_plain) { PLAIN_VERSION } else { VERSION };
    let file = File { version, games: records.iter().map(game_of).collect() };
    let mut bytes =
        serde_json::to_vec(&file).expect("every key is a string, and a vector cannot fail to take bytes");
    bytes.push(b'\n');
    bytes
}

fn game_of(record: &Record) -> Game {
    // The nodes in the order in which they are counted, which grows as variations are found.
    let mut nodes: Vec<NodeId> = record.line_from(Record::ROOT).collect();
    let main_line = line_of(record, &nodes[1..]);
    let end = record.setup_at(nodes[nodes.len() - 1]);
    let (mut variations, mut after) = (Vec::new(), 0);
    while let Some(&node) = nodes.get(after) {
        for &first in record.children(node).iter().skip(1) {
            let counted = nodes.len();
            nodes.extend(record.line_from(first));
            variations.push(Variation { after, line: line_of(record, &nodes[counted..]) });
        }
        after += 1;
    }
    let stones = record.start().as_gomoku();
    let is_plain = stones.is_some_and(|start| *start == gomoku::Position::empty(start.rules()));
    Game {
        game: record.kind().name().to_owned(),
        size: stones.map(|start| start.size()),
        exact_five: stones.map(|start| start.rules().exact_five),
        start_fen: (!is_plain).then(|| record.start().to_string()),
        main_line,
        final_fen: end.as_xiangqi().map(Setup::to_string),
        result: record.result,
        reason: record.reason.map(|reason| reason.name().to_owned()),
        tags: record.tags.clone(),
        comment: record.comment(Record::ROOT).to_owned(),
        start_annotations: SavedAnnotations::of(record.annotations(Record::ROOT)),
        variations,
    }
}

fn line_of(record: &Record, nodes: &[NodeId]) -> Line {
    let times = nodes.iter().map(|&id| record.time(id)?.as_millis().try_into().ok());
    let comments = nodes.iter().map(|&id| record.comment(id));
    let annotations = nodes.iter().map(|&id| SavedAnnotations::of(record.annotations(id)));
    Line {
        moves: nodes.iter().filter_map(|&id| record.played(id)).map(|played| played.to_string()).collect(),
        move_times_ms: if times.clone().any(|time| time.is_some()) { times.collect() } else { Vec::new() },
        comments: if comments.clone().all(str::is_empty) {
            Vec::new()
        } else {
            comments.map(str::to_owned).collect()
        },
        annotations: if annotations.clone().any(|node| node.is_some()) {
            annotations.collect()
        } else {
            Vec::new()
        },
        unknown: OtherKeys::new(),
    }
}
