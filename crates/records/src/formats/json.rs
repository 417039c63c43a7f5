//! The save format.
//!
//! Variations are a flat list, so that no tree is too deep for a JSON parser. A game's moves are counted from
//! 1 through the main line and on through each variation in turn, and a variation says which it comes `after`.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde::de::IgnoredAny;
use serde::de::value::{Error as ValueError, StrDeserializer};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xiangqi_rules::Reason;
use xiangqi_rules::xiangqi::Setup;

use crate::collector::Collector;
use crate::cursor::Cursor;
use crate::text::excerpt;
use crate::{ErrorKind, GameResult, NodeId, ReadError, Record};

const VERSION: u64 = 1;
const GAME: &str = "xiangqi";

/// The keys of an object that no field takes.
type OtherKeys = BTreeMap<String, IgnoredAny>;

#[derive(Deserialize)]
struct Header {
    version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct File<G> {
    version: u64,
    games: Vec<G>,
}

#[derive(Deserialize)]
struct Kind {
    game: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Game {
    #[serde(default)]
    game: String,
    start_fen: Option<String>,
    #[serde(flatten)]
    main_line: Line,
    final_fen: Option<String>,
    result: Option<GameResult>,
    reason: Option<String>,
    #[serde(default)]
    tags: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Variation>,
}

#[derive(Serialize, Deserialize)]
struct Variation {
    after: usize,
    #[serde(flatten)]
    line: Line,
}

/// The times and comments run beside the moves, and are empty if no move has one.
#[derive(Serialize, Deserialize)]
struct Line {
    moves: Vec<String>,
    #[serde(default)]
    move_times_ms: Vec<Option<u64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    /// Those of the game or variation that the line is part of.
    #[serde(flatten, skip_serializing)]
    unknown: OtherKeys,
}

/// The reason whose [name](Reason::name) this is.
pub(crate) fn reason_named(name: &str) -> Option<Reason> {
    Reason::deserialize(StrDeserializer::<ValueError>::new(name)).ok()
}

pub(super) fn read(text: &str, out: &mut Collector) -> Result<(), ReadError> {
    // The version is asked first, as a later one may lay out the rest in any way.
    match parse::<Header>(text)?.version {
        Some(VERSION) => {}
        Some(version) if version > VERSION => {
            let sentence = format!(
                "The file is in version {version} of the save format, and this program reads version {VERSION}. Use a newer release."
            );
            return Err(ReadError::new(ErrorKind::Unsupported, sentence));
        }
        _ => {
            return Err(ReadError::new(
                ErrorKind::UnknownFormat,
                "The file is JSON, but not a saved game: it lacks \"version\": 1.",
            ));
        }
    }
    let games = parse::<File<&RawValue>>(text)?.games;
    for key in parse::<OtherKeys>(text)?.keys().filter(|key| !matches!(key.as_str(), "version" | "games")) {
        warn_of_key(key, "the file", out);
    }
    for (index, text) in games.iter().enumerate() {
        let game = read_game(text.get(), out);
        out.game(game)?;
        out.progress(index + 1, games.len());
    }
    Ok(())
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ReadError> {
    serde_json::from_str(text).map_err(|error| {
        // The parser quotes values whole.
        let problem: String =
            error.to_string().chars().filter(|symbol| !symbol.is_control()).take(200).collect();
        ReadError::new(ErrorKind::Damaged, format!("The JSON cannot be read: {problem}."))
    })
}

fn read_game(text: &str, out: &mut Collector) -> Result<Record, ReadError> {
    if let Some(other) = parse::<Kind>(text)?.game.filter(|game| game != GAME) {
        let sentence = format!("The game is \"{}\", and only xiangqi is read.", excerpt(&other));
        return Err(ReadError::new(ErrorKind::Unsupported, sentence));
    }
    let game: Game = parse(text)?;
    warn_of_unread(&game.main_line, "the game", out);
    for (index, variation) in game.variations.iter().enumerate() {
        warn_of_unread(&variation.line, &format!("variation {}", index + 1), out);
    }
    let mut record = Record::new(game.start_fen.as_deref().map_or_else(|| Ok(Setup::start()), str::parse)?);
    read_tree(&game, &mut record, out)?;
    let end = record.setup_at(record.main_line().last().unwrap_or(Record::ROOT));
    if game
        .final_fen
        .is_some_and(|fen| !fen.parse().is_ok_and(|stated: Setup| stated.pieces().eq(end.pieces())))
    {
        out.warn("The moves do not lead to the position in \"final_fen\".");
    }
    record.reason = game.reason.as_deref().and_then(reason_named);
    if let (Some(name), None) = (&game.reason, record.reason) {
        out.warn(format_args!("The reason \"{}\" is not known, and is left out.", excerpt(name)));
    }
    record.set_comment(Record::ROOT, game.comment);
    (record.result, record.tags) = (game.result, game.tags);
    Ok(record)
}

fn warn_of_unread(line: &Line, place: &str, out: &mut Collector) {
    for key in line.unknown.keys() {
        warn_of_key(key, place, out);
    }
    let moves = line.moves.len();
    for (what, count) in [("comments", line.comments.len()), ("times", line.move_times_ms.len())] {
        if count > moves {
            out.warn(format_args!("There are more {what} ({count}) than moves ({moves}) in {place}. The extra ones are left out."));
        }
    }
}

fn warn_of_key(key: &str, place: &str, out: &mut Collector) {
    out.warn(format_args!("The key \"{}\" of {place} is not known, and is left out.", excerpt(key)));
}

/// The cursor after each move that a variation follows, once it has been played.
type Branches = HashMap<usize, Option<Cursor>>;

fn read_tree(game: &Game, record: &mut Record, out: &mut Collector) -> Result<(), ReadError> {
    if game.main_line.moves.is_empty() && game.variations.is_empty() {
        return Ok(());
    }
    let root = Cursor::root(record)?;
    let mut branches: Branches = game.variations.iter().map(|variation| (variation.after, None)).collect();
    branches.insert(0, Some(root.clone()));
    read_line(&game.main_line, root, 0, &mut branches, record)?;
    let mut counted = game.main_line.moves.len();
    for Variation { after, line } in &game.variations {
        match branches.get(after).cloned().flatten() {
            Some(cursor) => match read_line(line, cursor, counted, &mut branches, record) {
                Err(error) if error.kind() == ErrorKind::BadMove => out.skip_variation(error),
                outcome => outcome?,
            },
            None => out.warn(format_args!(
                "A variation is skipped: it comes after move {after}, which was not read."
            )),
        }
        counted += line.moves.len();
    }
    Ok(())
}

fn read_line(
    line: &Line,
    mut cursor: Cursor,
    counted: usize,
    branches: &mut Branches,
    record: &mut Record,
) -> Result<(), ReadError> {
    for (index, text) in line.moves.iter().enumerate() {
        let played = cursor
            .position
            .read_move(text)
            .map_err(|why| ReadError::bad_move(&cursor.position, text, why))?;
        cursor.play(record, played)?;
        if let Some(&Some(time)) = line.move_times_ms.get(index) {
            record.set_time(cursor.node, Duration::from_millis(time));
        }
        record.append_comment(cursor.node, line.comments.get(index).map_or("", String::as_str));
        if let Some(branch) = branches.get_mut(&(counted + index + 1)) {
            *branch = Some(cursor.clone());
        }
    }
    Ok(())
}

pub(crate) fn write(records: &[Record]) -> Vec<u8> {
    let file = File { version: VERSION, games: records.iter().map(game_of).collect() };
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
    Game {
        game: GAME.to_owned(),
        start_fen: Some(record.start().to_string()),
        main_line,
        final_fen: Some(end.to_string()),
        result: record.result,
        reason: record.reason.map(|reason| reason.name().to_owned()),
        tags: record.tags.clone(),
        comment: record.comment(Record::ROOT).to_owned(),
        variations,
    }
}

fn line_of(record: &Record, nodes: &[NodeId]) -> Line {
    let times = nodes.iter().map(|&id| record.time(id)?.as_millis().try_into().ok());
    let comments = nodes.iter().map(|&id| record.comment(id));
    Line {
        moves: nodes.iter().filter_map(|&id| record.played(id)).map(|played| played.to_string()).collect(),
        move_times_ms: if times.clone().any(|time| time.is_some()) { times.collect() } else { Vec::new() },
        comments: if comments.clone().all(str::is_empty) {
            Vec::new()
        } else {
            comments.map(str::to_owned).collect()
        },
        unknown: OtherKeys::new(),
    }
}
