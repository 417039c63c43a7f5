//! An annotator's shapes, labels, lines and arrows on the gomoku board.

use std::fmt::{self, Formatter};

use xiangqi_rules::Seat;
use xiangqi_rules::gomoku::{Point, Position};

use super::caption::escape;
use crate::{Annotations, Shape};

const ON_WOOD: &str = "#0d47c9";
const ON_BLACK: &str = "#ffffff";

/// `at` gives the centre of a point.
pub(super) fn draw(
    f: &mut Formatter<'_>,
    annotations: &Annotations,
    position: &Position,
    at: impl Fn(Point) -> (i32, i32),
) -> fmt::Result {
    let ink = |point| if position.stone_at(point) == Some(Seat::First) { ON_BLACK } else { ON_WOOD };
    for (class, all) in [("line", &annotations.lines), ("arrow", &annotations.arrows)] {
        for &(from, to) in all {
            let ((x1, y1), (x2, y2)) = (at(from), at(to));
            let (length, angle) =
                (f64::from(x2 - x1).hypot((y2 - y1).into()), f64::from(y2 - y1).atan2((x2 - x1).into()));
            let head = if class == "arrow" { "m-13 -8l13 8l-13 8" } else { "" };
            write!(
                f,
                r#"<path class="{class}" transform="translate({x1} {y1}) rotate({:.1})" "#,
                angle.to_degrees()
            )?;
            writeln!(f, r#"d="M0 0H{length:.1}{head}" fill="none" stroke="{ON_WOOD}" stroke-width="3.5"/>"#)?;
        }
    }
    for (&point, shape) in &annotations.shapes {
        let outline = match shape {
            Shape::Circle => "M-10 0a10 10 0 0 0 20 0a10 10 0 0 0 -20 0",
            Shape::Cross => "M-9 -9L9 9M9 -9L-9 9",
            Shape::Square => "M-9 -9h18v18h-18z",
            Shape::Triangle => "M0 -12L10.5 7h-21z",
            Shape::Selected => "M0 -12L12 0L0 12L-12 0z",
        };
        let ((x, y), ink) = (at(point), ink(point));
        write!(f, r#"<path class="shape" transform="translate({x} {y})" d="{outline}" "#)?;
        writeln!(f, r#"fill="none" stroke="{ink}" stroke-width="3"/>"#)?;
    }
    for (&point, text) in &annotations.labels {
        let ((x, y), ink) = (at(point), ink(point));
        if position.stone_at(point).is_none() {
            writeln!(f, r##"<circle cx="{x}" cy="{y}" r="14" fill="#fbf7ee"/>"##)?;
        }
        let size = if text.chars().count() > 2 { 14 } else { 21 };
        write!(f, r#"<text class="label" x="{x}" y="{}" font-size="{size}" "#, y + size / 3)?;
        writeln!(f, r#"font-weight="bold" fill="{ink}">{}</text>"#, escape(text))?;
    }
    Ok(())
}
