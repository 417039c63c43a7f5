//! Reading and writing record files. Everything here blocks, and so runs on the worker.

use std::path::{Path, PathBuf};

use xiangqi_client::save_file;
use xiangqi_records::{Format, Record};
use xiangqi_rules::{GameKind, Move, Notation};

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
    /// The whole collection, so that saving over its file loses no game.
    all: Vec<Record>,
    game: Record,
    /// The moves that lead to the position on show, which may be off the main line.
    shown: Vec<Move>,
    /// It is what a search found, with no one game on show.
    is_search: bool,
}

impl Draft {
    pub(crate) fn of(replay: &Replay) -> Draft {
        Draft {
            all: replay.records().to_vec(),
            game: replay.record().clone(),
            shown: replay.moves_so_far().collect(),
            is_search: false,
        }
    }

    /// `None` if nothing was found.
    pub(crate) fn of_search(all: Vec<Record>) -> Option<Draft> {
        Some(Draft { game: all.first()?.clone(), all, shown: Vec::new(), is_search: true })
    }

    /// The games that a search found. There are none otherwise.
    pub(crate) fn found(&self) -> &[Record] {
        if self.is_search { &self.all } else { &[] }
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.game.kind()
    }

    /// Returns what the format could not hold.
    pub(crate) fn save(self, path: &Path, format: Format, replace: bool) -> Result<Vec<String>, Message> {
        let failed =
            |cause: &dyn std::fmt::Display| Message::CannotSave(format!("{}: {cause}", path.display()));
        if path.is_file() && !replace {
            return Err(Message::FileExists(path.display().to_string()));
        }
        let written = if format.holds_moves() || self.is_search {
            xiangqi_records::write(
                if format.holds_many() || self.is_search {
                    &self.all
                } else {
                    std::slice::from_ref(&self.game)
                },
                format,
                None,
            )
        } else {
            // A diagram marks the last move. The other formats would only warn of the moves that they drop.
            let kept = self.shown.len().saturating_sub(usize::from(format == Format::Svg));
            xiangqi_records::write(
                &[self.position_after(kept).map_err(|error| failed(&error))?],
                format,
                None,
            )
        };
        let written = written.map_err(|error| failed(&error))?;
        save_file(path, &written.bytes).map_err(|error| failed(&error))?;
        Ok(written.warnings.iter().map(ToString::to_string).collect())
    }

    /// A record that starts after `plies` of the shown moves and holds the rest of them.
    fn position_after(mut self, plies: usize) -> Result<Record, impl std::error::Error> {
        let (before, rest) = self.shown.split_at(plies);
        let node = before.iter().try_fold(Record::ROOT, |node, &played| self.game.add_move(node, played))?;
        let mut record = Record::new(self.game.setup_at(node));
        rest.iter().try_fold(Record::ROOT, |node, &played| record.add_move(node, played)).map(|_| record)
    }
}
