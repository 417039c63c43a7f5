//! Naming what a format cannot hold.

use crate::text::excerpt;
use crate::{Record, Warning};

/// A part of a record that some formats have no place for.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// The main line.
    Moves,
    Variations,
    Comments,
    Times,
    Result,
    Reason,
    /// The move number and the count of plies without a capture, in the starting position.
    Counters,
    /// Every tag but those listed.
    TagsExcept(&'static [&'static str]),
}

/// One warning for each of `parts` that any of `records` has, and that `format` therefore leaves out.
pub(crate) fn losses(format: &str, records: &[Record], parts: &[Part]) -> Vec<Warning> {
    let names = parts.iter().filter_map(|&part| name_if_present(part, records));
    names.map(|name| Warning::new(format!("{format} cannot hold {name}."))).collect()
}

fn name_if_present(part: Part, records: &[Record]) -> Option<String> {
    let (name, has): (&str, fn(&Record) -> bool) = match part {
        Part::Moves => ("the moves", |record| record.move_count() > 0),
        Part::Variations => ("the variations", |record| record.ids().any(|id| record.children(id).len() > 1)),
        Part::Comments => ("the comments", |record| record.ids().any(|id| !record.comment(id).is_empty())),
        Part::Times => ("the move times", |record| record.ids().any(|id| record.time(id).is_some())),
        Part::Result => ("the result", |record| record.result.is_some()),
        Part::Reason => ("the reason for the result", |record| record.reason.is_some()),
        Part::Counters => ("the move counters of the starting position", |record| {
            record.start().as_xiangqi().is_some_and(|start| (start.quiet_plies, start.move_number) != (0, 1))
        }),
        Part::TagsExcept(held) => {
            let keys = records.iter().flat_map(|record| record.tags.keys());
            let mut lost: Vec<_> =
                keys.filter(|key| !held.contains(&key.as_str())).map(|key| excerpt(key)).collect();
            lost.sort();
            lost.dedup();
            return (!lost.is_empty()).then(|| format!("these tags: {}", lost.join(", ")));
        }
    };
    records.iter().any(has).then(|| name.to_owned())
}
