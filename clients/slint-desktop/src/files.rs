//! Reading and writing record files. Everything here blocks, and so runs on the worker.

use std::ops::Range;
use std::path::{Path, PathBuf};

use xiangqi_client::save_file;
use xiangqi_records::{Format, NodeId, Record, WriteError, Written, write};
use xiangqi_rules::{GameKind, Notation};

use crate::message::Message;
use crate::replay::Replay;

/// In the order of the save screen. PGN takes the move list's notation.
pub(crate) fn formats(kind: GameKind, notation: Notation) -> Vec<Format> {
    use Format::{DhtmlXq, Endgame, Fen, Json, Pgn, Pos, Psq, Sgf, Svg, Xqf};
    match kind {
        GameKind::Xiangqi => vec![Json, Pgn(notation), Xqf, DhtmlXq, Fen, Endgame, Svg],
        GameKind::Gomoku(_) => vec![Json, Sgf, Psq, Pos, Svg],
    }
}

/// The format that a typed name asks for, if that is another than the one chosen. Any of them may be a `.txt`.
pub(crate) fn format_for(path: &Path, chosen: Format, kind: GameKind) -> Format {
    let names = |format: &Format| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(format.extension()) && !it.eq_ignore_ascii_case("txt"))
    };
    [chosen].into_iter().chain(formats(kind, Notation::Chinese)).find(names).unwrap_or(chosen)
}

/// A path as people type or paste it: perhaps in quotes, perhaps from `~`.
pub(crate) fn typed_path(text: &str) -> Result<PathBuf, Message> {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        _ if path.as_os_str().is_empty() => Err(Message::NoFileChosen),
        (Ok(rest), Some(home)) => Ok(home.join(rest)),
        _ => Ok(path.to_owned()),
    }
}

/// What the save screen saves.
#[derive(Clone)]
pub(crate) struct Draft {
    /// The whole collection, so that saving over its file loses no game. It is never empty.
    all: Vec<Record>,
    /// The game and the position on show, which may be off the main line.
    game: usize,
    node: NodeId,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Table,
    /// There is no one game on show.
    Search,
    OpenRecord {
        file: Option<PathBuf>,
        is_whole: bool,
    },
}

/// What the player has agreed to, about a file that exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Consent {
    None,
    Replace,
    /// To replace the file that was opened with less than it holds.
    Lose,
}

pub(crate) enum Outcome {
    Saved {
        /// What the format could not hold.
        warnings: Vec<String>,
        /// The games of the open record whose every move is in the file.
        games: Range<usize>,
    },
    /// Nothing was written, as this would be lost.
    WouldLose(Vec<String>),
}

impl Draft {
    pub(crate) fn of_table(replay: &Replay) -> Draft {
        Draft {
            all: replay.records().to_vec(),
            game: replay.game(),
            node: replay.node(),
            origin: Origin::Table,
        }
    }

    pub(crate) fn of_open_record(replay: &Replay) -> Draft {
        let origin = Origin::OpenRecord { file: replay.source.clone(), is_whole: replay.is_whole };
        Draft { origin, ..Draft::of_table(replay) }
    }

    /// `None` if nothing was found.
    pub(crate) fn of_search(all: Vec<Record>) -> Option<Draft> {
        (!all.is_empty()).then_some(Draft { all, game: 0, node: Record::ROOT, origin: Origin::Search })
    }

    /// The games that a search found. There are none otherwise.
    pub(crate) fn found(&self) -> &[Record] {
        if matches!(self.origin, Origin::Search) { &self.all } else { &[] }
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.all[self.game].kind()
    }

    pub(crate) fn save(&self, path: &Path, format: Format, consent: Consent) -> Result<Outcome, Message> {
        let failed =
            |cause: &dyn std::fmt::Display| Message::CannotSave(format!("{}: {cause}", path.display()));
        let written = self.write(format).map_err(|error| failed(&error))?;
        let warnings: Vec<_> = written.warnings.iter().map(ToString::to_string).collect();
        let lost = self.lost_by_replacing(path, format, &warnings);
        if !lost.is_empty() && consent != Consent::Lose {
            return Ok(Outcome::WouldLose(lost));
        } else if path.is_file() && consent == Consent::None {
            return Err(Message::FileExists(path.display().to_string()));
        }
        save_file(path, &written.bytes).map_err(|error| failed(&error))?;
        let record = &self.all[self.game];
        let has_every_move = format.holds_variations()
            || (format.holds_moves() && record.main_line().count() == record.move_count());
        let is_open = matches!(self.origin, Origin::OpenRecord { .. });
        Ok(Outcome::Saved {
            warnings,
            games: if is_open && has_every_move { self.games_in(format) } else { 0..0 },
        })
    }

    fn games_in(&self, format: Format) -> Range<usize> {
        let takes_all =
            (format.holds_many() && format.holds_moves()) || matches!(self.origin, Origin::Search);
        if takes_all { 0..self.all.len() } else { self.game..self.game + 1 }
    }

    fn write(&self, format: Format) -> Result<Written, WriteError> {
        let record = &self.all[self.game];
        if format.holds_moves() || matches!(self.origin, Origin::Search) {
            write(&self.all[self.games_in(format)], format, None)
        } else if format == Format::Svg {
            write(&[record.cut_at(self.node)], format, None)
        } else {
            // Given the moves, these formats would only warn that they drop them.
            write(&[Record::new(record.setup_at(self.node))], format, None)
        }
    }

    /// Sentences on what the opened file has and would no longer have. There are none for any other `path`.
    fn lost_by_replacing(&self, path: &Path, format: Format, warnings: &[String]) -> Vec<String> {
        let Origin::OpenRecord { file: Some(file), is_whole } = &self.origin else { return Vec::new() };
        if !path.canonicalize().is_ok_and(|path| file.canonicalize().is_ok_and(|file| file == path)) {
            return Vec::new();
        }
        let lost = [
            (!is_whole, "The parts of the file that were not read."),
            (self.games_in(format).len() < self.all.len(), "The file's other games."),
            (!format.holds_moves(), "Everything but the position on show."),
        ];
        let lost = lost.into_iter().filter(|(is_lost, _)| *is_lost).map(|(_, sentence)| sentence.to_owned());
        lost.chain(warnings.iter().cloned()).collect()
    }
}
