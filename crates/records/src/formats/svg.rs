//! SVG.

/// Draws the position at `node`.
pub(crate) fn write(_record: &crate::Record, _node: crate::NodeId) -> Vec<u8> {
    Vec::new()
}
