//! `xiangqi convert`

use std::num::NonZeroUsize;
use std::path::Path;

use xiangqi_records::{Format, Record, Written, write};

use crate::args::{Ply, Target};
use crate::failure::{Failure, Result};
use crate::records::{self, Sink};

pub(super) fn run(file: &Path, game: Option<NonZeroUsize>, target: &Target) -> Result {
    let format = target.format()?;
    let sink = Sink::for_input(file, target.file(), format)?;
    let records = records::load(file, game, target.file())?;
    write_to(sink, &records, format, target.ply)
}

/// There is at least one record.
pub(super) fn write_to(sink: Sink, records: &[Record], format: Format, ply: Option<Ply>) -> Result {
    let ply = match ply {
        None => None,
        Some(Ply::After(ply)) => Some(ply),
        Some(Ply::End) if format.holds_many() && records.len() > 1 => {
            let games = records.len();
            return Err(Failure::Refused(format!(
                "--ply end is for one game of the {games}. Add --game-number."
            )));
        }
        Some(Ply::End) => Some(records[0].main_line().count()),
    };
    let Written { bytes, warnings, .. } = write(records, format, ply)?;
    sink.deliver(bytes, &warnings)
}
