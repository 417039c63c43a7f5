//! CBR and CBL.

use crate::ReadError;
use crate::collector::Collector;

/// Build with `crate::cursor::Cursor`, and hand each game to `out.game`.
pub(crate) fn read(_input: &[u8], out: &mut Collector) -> Result<(), ReadError> {
    out.game(Err(ReadError::new(crate::ErrorKind::Unsupported, "Not read yet.")))
}

/// Call `out.progress` after each game.
pub(crate) fn read_library(_input: &[u8], out: &mut Collector) -> Result<(), ReadError> {
    out.game(Err(ReadError::new(crate::ErrorKind::Unsupported, "Not read yet.")))
}
