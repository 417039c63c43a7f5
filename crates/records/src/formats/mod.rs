//! The formats, one to a module.

pub(crate) mod cbf;
pub(crate) mod cbr;
pub(crate) mod dhtmlxq;
pub(crate) mod endgame;
pub(crate) mod svg;
pub(crate) mod xqf;

use crate::collector::Collector;
use crate::{ReadError, text};

/// Hands the file to the reader of its format.
pub(crate) fn read(bytes: &[u8], out: &mut Collector) -> Result<(), ReadError> {
    if bytes.starts_with(b"XQ") {
        return xqf::read(bytes, out);
    } else if bytes.starts_with(b"CCBridge Record\0") {
        return cbr::read(bytes, out);
    } else if bytes.starts_with(b"CCBridgeLibrary\0") {
        return cbr::read_library(bytes, out);
    }
    let text = text::decode(bytes);
    let text = text::unify_line_ends(&text);
    if text.contains("<ChineseChessRecord") {
        cbf::read(&text, out)
    } else if text.contains("[DhtmlXQ") {
        dhtmlxq::read(&text, out)
    } else {
        endgame::read(&text, out)
    }
}
