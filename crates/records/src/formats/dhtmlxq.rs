//! DhtmlXQ.

use crate::ReadError;
use crate::collector::Collector;

/// The text is decoded, with LF line ends; full-width forms are not folded (see `crate::text::fold`).
pub(crate) fn read(_input: &str, out: &mut Collector) -> Result<(), ReadError> {
    out.game(Err(ReadError::new(crate::ErrorKind::Unsupported, "Not read yet.")))
}

/// Warns of what is lost (see `crate::loss`); the caller warns of further games.
pub(crate) fn write(_record: &crate::Record, _warnings: &mut Vec<crate::Warning>) -> Result<Vec<u8>, crate::WriteError> {
    Ok(Vec::new())
}
