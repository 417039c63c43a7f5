//! What the app keeps between runs.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xiangqi_client::{Folder, ProfileError, RoomId};
use xiangqi_rules::{GameKind, Notation, RuleSet};

use crate::computer::Computer;
use crate::forms::Forms;
use crate::language::Language;
use crate::models::{self, ClockParts};
use crate::players::Badge;
use crate::site::Venue;
use crate::ui;

const FILE: &str = "desktop.json";

/// A value and the file that it came from. A file that could not be read is never written over.
pub(crate) struct Saved<T> {
    pub(crate) value: T,
    on_disk: Option<(Folder, T)>,
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Saved<T> {
    pub(crate) fn load(folder: Folder) -> (Saved<T>, Option<ProfileError>) {
        match folder.read::<T>(FILE) {
            Ok(value) => (Saved { on_disk: Some((folder, value.clone())), value }, None),
            Err(error) => (Saved { value: T::default(), on_disk: None }, Some(error)),
        }
    }

    pub(crate) fn save(&mut self) -> Result<(), ProfileError> {
        if let Some((folder, stored)) = &mut self.on_disk
            && *stored != self.value
        {
            folder.write(FILE, &self.value)?;
            stored.clone_from(&self.value);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Theme {
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PieceSet {
    Characters,
    Pictures,
}

// In the order of the settings screen. `None` follows the system.
const LANGUAGES: [Option<Language>; 4] =
    [None, Some(Language::English), Some(Language::SimplifiedChinese), Some(Language::TraditionalChinese)];
const THEMES: [Option<Theme>; 3] = [None, Some(Theme::Light), Some(Theme::Dark)];
const PIECE_SETS: [PieceSet; 2] = [PieceSet::Characters, PieceSet::Pictures];
const NOTATIONS: [Notation; 3] = [Notation::Chinese, Notation::Wxf, Notation::Iccs];

/// Shared by all of a user's windows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) language: Option<Language>,
    theme: Option<Theme>,
    pieces: Option<PieceSet>,
    /// `None` follows the language.
    notation: Option<Notation>,
    pub(crate) muted: bool,
    move_numbers: bool,
    /// `None` for the built-in one.
    pub(crate) engine: Option<ExternalEngine>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ExternalEngine {
    /// As it was typed.
    pub(crate) command: String,
    /// What it called itself when it was checked.
    pub(crate) name: String,
    /// The one game that it answered to then, whatever the board. `None` if it plays both.
    pub(crate) only: Option<GameKind>,
}

impl Preferences {
    pub(crate) fn notation(&self, language: Language) -> Notation {
        self.notation.unwrap_or(if language == Language::English { Notation::Wxf } else { Notation::Chinese })
    }

    pub(crate) fn show(&self, shown: &ui::Preferences, language: Language) {
        fn index<T: PartialEq>(options: &[T], chosen: T) -> i32 {
            options.iter().position(|option| *option == chosen).map_or(0, models::int)
        }
        shown.set_language(index(&LANGUAGES, self.language));
        shown.set_theme(index(&THEMES, self.theme));
        shown.set_pieces(index(&PIECE_SETS, self.pieces.unwrap_or(PieceSet::Characters)));
        shown.set_notation(index(&NOTATIONS, self.notation(language)));
        shown.set_muted(self.muted);
        shown.set_move_numbers(self.move_numbers);
    }

    /// `language` is the one that was spoken when these were shown.
    pub(crate) fn take(&mut self, shown: &ui::Preferences, language: Language) {
        fn option<T: Copy>(options: &[T], index: i32) -> Option<T> {
            options.get(usize::try_from(index).ok()?).copied()
        }
        let notation = option(&NOTATIONS, shown.get_notation());
        *self = Preferences {
            language: option(&LANGUAGES, shown.get_language()).flatten(),
            theme: option(&THEMES, shown.get_theme()).flatten(),
            pieces: option(&PIECE_SETS, shown.get_pieces()),
            notation: notation.filter(|&chosen| chosen != self.notation(language)).or(self.notation),
            muted: shown.get_muted(),
            move_numbers: shown.get_move_numbers(),
            engine: self.engine.take(),
        };
    }
}

/// Belongs to one local profile, as its seats do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Memory {
    pub(crate) forms: Forms,
    /// Newest first.
    pub(crate) unfinished: Vec<Bookmark>,
    /// The FEN of the last diagram that was edited.
    pub(crate) diagram: Option<String>,
}

/// Enough to offer a game again without asking its service, which would set a hosted game's clock going.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub(crate) venue: Venue,
    pub(crate) room: RoomId,
    pub(crate) game: GameKind,
    pub(crate) rules: Option<RuleSet>,
    pub(crate) opponent: String,
    pub(crate) badge: Option<Badge>,
    pub(crate) computer: Option<Computer>,
    /// Such as `2026-01-31`, in UTC.
    pub(crate) started: String,
    pub(crate) clock: ClockParts,
}

#[cfg(test)]
mod tests {
    use serde_json::Value;
    use xiangqi_client::Home;

    use super::*;

    /// Whether `read` has all that `stored` has. A later release may add fields.
    fn keeps(read: &Value, stored: &Value) -> bool {
        match stored {
            Value::Object(fields) => fields.iter().all(|(name, field)| keeps(&read[name], field)),
            Value::Array(items) => items.iter().enumerate().all(|(index, item)| keeps(&read[index], item)),
            _ => read == stored,
        }
    }

    fn assert_opens_whole<T: Clone + Default + PartialEq + Serialize + DeserializeOwned>(text: &str) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("desktop.json"), text).unwrap();
        let (saved, error) = Saved::<T>::load(Home::at(folder.path()).settings());
        assert!(error.is_none(), "{error:?}");
        let read = serde_json::to_value(saved.value).unwrap();
        assert!(keeps(&read, &serde_json::from_str(text).unwrap()), "{read:#}");
    }

    #[test]
    fn the_files_of_the_first_release_open_whole() {
        assert_opens_whole::<Preferences>(include_str!("../tests/released/preferences.json"));
        assert_opens_whole::<Memory>(include_str!("../tests/released/memory.json"));
    }
}
