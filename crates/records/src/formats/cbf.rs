//! CBF.

use crate::ReadError;
use crate::collector::Collector;

/// The text is decoded, with LF line ends; full-width forms are not folded (see `crate::text::fold`).
pub(crate) fn read(_input: &str, out: &mut Collector) -> Result<(), ReadError> {
    out.game(Err(ReadError::new(crate::ErrorKind::Unsupported, "Not read yet.")))
}
