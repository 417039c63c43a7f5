//! XQF.

use crate::ReadError;
use crate::collector::Collector;

/// Build with `crate::cursor::Cursor`, and hand each game to `out.game`.
pub(crate) fn read(_input: &[u8], out: &mut Collector) -> Result<(), ReadError> {
    out.game(Err(ReadError::new(crate::ErrorKind::Unsupported, "Not read yet.")))
}

/// Warns of what is lost (see `crate::loss`); the caller warns of further games.
pub(crate) fn write(_record: &crate::Record, _warnings: &mut Vec<crate::Warning>) -> Result<Vec<u8>, crate::WriteError> {
    Ok(Vec::new())
}
