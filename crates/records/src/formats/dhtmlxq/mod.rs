//! DhtmlXQ, the UBB code of dpxq.com and of forums.
//!
//! A game is a list of `[DhtmlXQ_key]value[/DhtmlXQ_key]`. A square is two digits, its column and its row from
//! the top left, and plies count from 1.
//!
//! | Key | Value |
//! |---|---|
//! | `binit` | the squares of the 32 slots of XQF, `99` for an absent piece; empty for the standard start |
//! | `movelist` | the main line, which is line 0, as four digits a move |
//! | `move_P_S_N` | line N, which replaces line P from ply S on |
//! | `commentS`, `commentN_S` | the comment on ply S of the main line (0 for the game), or of line N |
//! | `result`, and those of [`TAGS`] | text |

mod fields;
mod read;
mod text;
mod write;

pub(crate) use read::read;
pub(super) use read::read_move;
pub(crate) use write::write;

/// Each key that holds a tag, with the tag.
const TAGS: [(&str, &str); 24] = [
    ("title", "title"),
    ("event", "event"),
    ("date", "date"),
    ("place", "site"),
    ("round", "round"),
    ("group", "group"),
    ("table", "table"),
    ("red", "red"),
    ("redteam", "red_team"),
    ("redrating", "red_rating"),
    ("redtime", "red_time"),
    ("black", "black"),
    ("blackteam", "black_team"),
    ("blackrating", "black_rating"),
    ("blacktime", "black_time"),
    ("timerule", "time_control"),
    ("open", "opening"),
    ("ecco", "ecco"),
    ("judge", "referee"),
    ("record", "recorder"),
    ("remark", "annotator"),
    ("author", "author"),
    ("owner", "owner"),
    ("type", "type"),
];
