//! Writing records in a chosen format.

use std::iter::once;

use xiangqi_rules::Notation;

use crate::formats::{dhtmlxq, endgame, fen, json, pgn, svg, xqf};
use crate::loss::{Part, losses};
use crate::{NodeId, Record, Warning, WriteError};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}

impl Format {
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
        }
    }

    /// Whether one file holds several games.
    pub const fn holds_many(self) -> bool {
        matches!(self, Format::Json | Format::Pgn(_) | Format::Fen)
    }
}

/// The content of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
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
/// If there is no record or no such ply.
pub fn write(records: &[Record], format: Format, ply: Option<usize>) -> Result<Written, WriteError> {
    let first = records.first().ok_or(WriteError::NoGames)?;
    let mut warnings = Vec::new();
    if !format.holds_many() && records.len() > 1 {
        let sentence =
            format!("The format holds one game: only the first of {} games is written.", records.len());
        warnings.push(Warning::new(sentence));
    }
    let bytes = match format {
        Format::Json => json::write(records),
        Format::Pgn(notation) => pgn::write(records, notation, &mut warnings),
        Format::Fen => {
            warnings.extend(losses("FEN", records, &ALL_BUT_THE_POSITION));
            let setups = records.iter().map(|record| Ok(record.setup_at(node_at(record, ply.unwrap_or(0))?)));
            fen::write(&setups.collect::<Result<Vec<_>, WriteError>>()?)
        }
        Format::Xqf => xqf::write(first, &mut warnings),
        Format::DhtmlXq => dhtmlxq::write(first, &mut warnings),
        Format::Endgame => {
            warnings.extend(losses("An endgame file", &records[..1], &ALL_BUT_THE_POSITION));
            warnings.extend(losses("An endgame file", &records[..1], &[Part::Counters]));
            endgame::write(&first.setup_at(node_at(first, ply.unwrap_or(0))?))
        }
        Format::Svg => svg::write(first, node_at(first, ply.unwrap_or_else(|| first.main_line().count()))?),
    };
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
