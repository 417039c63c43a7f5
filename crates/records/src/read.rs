//! Reading a file of any format.

use crate::collector::Collector;
use crate::{ErrorKind, MAX_FILE_BYTES, ReadError, Record, Warning, formats};

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The games, in the order of the file. There is at least one.
    pub records: Vec<Record>,
    /// Each game's number in the file, from 1. A game that was skipped leaves a gap.
    pub numbers: Vec<usize>,
    /// The games, variations and text that were skipped.
    pub warnings: Vec<Warning>,
    /// The file has more than its games, which needs no warning: a web page around them, a program's advert, or
    /// CCBridge's own fields.
    pub has_other_content: bool,
}

impl Reading {
    /// Whether the records hold all that the file says, so that writing them over it need lose nothing.
    pub fn is_whole(&self) -> bool {
        self.warnings.is_empty() && !self.has_other_content
    }
}

/// How far a reading has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The games read so far.
    pub games: usize,
    /// The part of the file that is behind, from 0 to 1.
    pub fraction: f32,
}

/// Reads a file, telling its format and encoding from the content.
///
/// # Errors
///
/// If the format is unknown or unsupported, a limit is passed, or no game in it can be read.
pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    read_with_progress(bytes, |_| {})
}

/// As [`read`], calling `report` after each game of a collection and at the end.
///
/// # Errors
///
/// As [`read`].
pub fn read_with_progress(bytes: &[u8], mut report: impl FnMut(Progress)) -> Result<Reading, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        let sentence = format!("The file is larger than {} MiB. Split it.", MAX_FILE_BYTES >> 20);
        return Err(ReadError::new(ErrorKind::TooLarge, sentence));
    }
    let mut collector = Collector::new(&mut report);
    formats::read(bytes, &mut collector)?;
    collector.finish()
}
