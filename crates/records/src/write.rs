//! Writing records in a chosen format.

use std::iter::once;

use xiangqi_rules::{GameKind, Notation};

use crate::formats::gomoku::{pos, psq, sgf};
use crate::formats::{dhtmlxq, endgame, fen, json, pgn, svg, xqf};
use crate::loss::{ANNOTATIONS, Part, losses};
use crate::{NodeId, Record, Start, Warning, WriteError};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The save format, which holds everything.
    Json,
    /// PGN, with moves in the given notation.
    Pgn(Notation),
    /// XQStudio's binary format.
    Xqf,
    /// The UBB code of dpxq.com and forums.
    DhtmlXq,
    /// One position of each game.
    Fen,
    /// One position, as `red` and `black` lists of points.
    Endgame,
    /// A picture of one position. It cannot be read back.
    Svg,
    /// Piskvork's gomoku record.
    Psq,
    /// The Smart Game Format, for gomoku.
    Sgf,
    /// Gomoku points as plain text: `h8 i9`.
    Pos,
}

impl Format {
    /// Every format, with PGN in Chinese notation.
    pub const ALL: &[Format] = &[
        Format::Json,
        Format::Pgn(Notation::Chinese),
        Format::Xqf,
        Format::DhtmlXq,
        Format::Fen,
        Format::Endgame,
        Format::Sgf,
        Format::Psq,
        Format::Pos,
        Format::Svg,
    ];

    /// The usual ending of a file's name, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Format::Json => "json",
            Format::Pgn(_) => "pgn",
            Format::Xqf => "xqf",
            Format::DhtmlXq => "ubb",
            Format::Fen => "fen",
            Format::Endgame => "txt",
            Format::Svg => "svg",
            Format::Psq => "psq",
            Format::Sgf => "sgf",
            Format::Pos => "pos",
        }
    }

    /// Whether one file holds several games.
    pub const fn holds_many(self) -> bool {
        matches!(self, Format::Json | Format::Pgn(_) | Format::Fen | Format::Sgf)
    }

    /// Whether it holds a game's moves, rather than one position.
    pub const fn holds_moves(self) -> bool {
        !matches!(self, Format::Fen | Format::Endgame | Format::Svg)
    }

    /// Whether it holds the alternatives to a game's moves too.
    pub const fn holds_variations(self) -> bool {
        self.holds_moves() && !matches!(self, Format::Psq | Format::Pos)
    }

    /// Whether a game of this kind can be written in it.
    pub const fn holds(self, kind: GameKind) -> bool {
        match self {
            Format::Json | Format::Svg => true,
            Format::Pgn(_) | Format::Xqf | Format::DhtmlXq | Format::Fen | Format::Endgame => {
                matches!(kind, GameKind::Xiangqi)
            }
            Format::Psq | Format::Sgf | Format::Pos => matches!(kind, GameKind::Gomoku(_)),
        }
    }

    /// The format in which other programs take games of this kind with their comments and variations.
    pub const fn annotated(kind: GameKind, notation: Notation) -> Format {
        match kind {
            GameKind::Xiangqi => Format::Pgn(notation),
            GameKind::Gomoku(_) => Format::Sgf,
        }
    }

    /// What a sentence calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Format::Json => "JSON",
            Format::Pgn(_) => "PGN",
            Format::Xqf => "XQF",
            Format::DhtmlXq => "DhtmlXQ",
            Format::Fen => "FEN",
            Format::Endgame => "Endgame",
            Format::Svg => "SVG",
            Format::Psq => "PSQ",
            Format::Sgf => "SGF",
            Format::Pos => "POS",
        }
    }

    pub(crate) fn names_for(kind: GameKind) -> String {
        let able = Format::ALL.iter().filter(|format| format.holds(kind));
        able.map(|format| format.name()).collect::<Vec<_>>().join(", ")
    }
}

/// The content of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// UTF-8 text, except for [`Format::Xqf`].
    pub bytes: Vec<u8>,
    /// What the format could not hold. Without any, the bytes read back as the same records.
    pub warnings: Vec<Warning>,
}

/// Writes `records`, or the first if the format holds one game.
///
/// `ply` picks the main-line position for [`Format::Fen`] and [`Format::Endgame`], which default to the start,
/// and for [`Format::Svg`], which defaults to the end. The other formats ignore it.
///
/// # Errors
///
/// If there is no record or no such ply, or the format cannot hold the game.
pub fn write(records: &[Record], format: Format, ply: Option<usize>) -> Result<Written, WriteError> {
    let first = records.first().ok_or(WriteError::NoGames)?;
    let mut warnings = Vec::new();
    if !format.holds_many() && records.len() > 1 {
        let sentence =
            format!("The format holds one game: only the first of {} games is written.", records.len());
        warnings.push(Warning::new(sentence));
    }
    let records = if format.holds_many() { records } else { &records[..1] };
    let wrong_game = |record: &Record| WriteError::WrongGame { format, game: record.kind() };
    if let Some(record) = records.iter().find(|record| !format.holds(record.kind())) {
        return Err(wrong_game(record));
    }
    let diagram = |record: &Record| match record.setup_at(node_at(record, ply.unwrap_or(0))?) {
        Start::Xiangqi(setup) => Ok(setup),
        Start::Gomoku(_) => Err(wrong_game(record)),
    };
    let bytes = match (format, first.start()) {
        (Format::Json, _) => json::write(records),
        (Format::Svg, _) => {
            svg::write(first, node_at(first, ply.unwrap_or_else(|| first.main_line().count()))?)
        }
        (Format::Pgn(notation), _) => pgn::write(records, notation, &mut warnings),
        (Format::Fen, _) => {
            warnings.extend(losses("FEN", records, &ALL_BUT_THE_POSITION));
            fen::write(&records.iter().map(diagram).collect::<Result<Vec<_>, _>>()?)
        }
        (Format::Endgame, _) => {
            warnings.extend(losses("An endgame file", records, &ALL_BUT_THE_POSITION));
            warnings.extend(losses("An endgame file", records, &[Part::Counters]));
            endgame::write(&diagram(first)?)
        }
        (Format::Xqf, Start::Xiangqi(start)) => xqf::write(first, start, &mut warnings),
        (Format::DhtmlXq, Start::Xiangqi(start)) => dhtmlxq::write(first, start, &mut warnings),
        (Format::Sgf, _) => sgf::write(records, &mut warnings),
        (Format::Psq, Start::Gomoku(start)) => psq::write(first, start, &mut warnings)?,
        (Format::Pos, Start::Gomoku(start)) => pos::write(first, start, &mut warnings)?,
        (Format::Xqf | Format::DhtmlXq | Format::Psq | Format::Pos, _) => return Err(wrong_game(first)),
    };
    let lost_annotations: &[Part] = match format {
        // A picture stands for no record, and SGF's writer names each NAG that it lacks.
        Format::Json | Format::Svg | Format::Sgf => &[],
        Format::Pgn(_) => &[Part::BoardMarks, Part::NodeNames, Part::SgfProperties],
        _ => &ANNOTATIONS,
    };
    warnings.extend(losses(format.name(), records, lost_annotations));
    Ok(Written { bytes, warnings })
}

const ALL_BUT_THE_POSITION: [Part; 7] = [
    Part::Moves,
    Part::Variations,
    Part::Comments,
    Part::Times,
    Part::Result,
    Part::Reason,
    Part::TagsExcept(&[]),
];

fn node_at(record: &Record, ply: usize) -> Result<NodeId, WriteError> {
    let node = once(Record::ROOT).chain(record.main_line()).nth(ply);
    node.ok_or_else(|| WriteError::NoSuchPly { ply, plies: record.main_line().count() })
}
