//! From a move to its text.

use super::description::{Action, CHINESE_NUMERALS, Description, Lineup, Place, Who, file_number};
use super::{Form, MoveText};
use crate::Notation;
use crate::xiangqi::{Move, Piece, Position, Role, Side, Square};

const FULL_WIDTH_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

/// Renames the piece on a point, given its name by file, if it stands in a stack.
type StackNaming = fn(&Lineup, Square, Who) -> Option<Who>;

impl Position {
    /// Writes a move that is about to be played, so that it [reads back](Self::read_move) as the same move.
    ///
    /// An illegal move that the notation cannot express is written as ICCS.
    pub fn write_move(&self, played: Move, notation: Notation) -> String {
        let text = match notation {
            Notation::Iccs => None,
            Notation::Chinese => self.describe(played, chinese_who).map(|what| chinese(self.turn(), what)),
            Notation::Wxf => self.describe(played, wxf_who).map(wxf),
        };
        text.unwrap_or_else(|| played.to_string())
    }

    fn describe(&self, played: Move, name_in_stack: StackNaming) -> Option<Description> {
        let Piece { side, role } = self.piece_at(played.from).filter(|piece| piece.side == self.turn())?;
        let by_file = Who { role, file: Some(file_number(side, played.from)), place: None };
        let plain = Description::of(played, side, by_file)?;
        // Of two advisors or elephants on a file only one can go each way, so custom keeps the file. Only a
        // diagram that puts them on impossible points needs more.
        if matches!(role, Role::Advisor | Role::Elephant)
            && MoveText(Form::Described(plain)).candidates(self).len() < 2
        {
            return Some(plain);
        }
        let who = name_in_stack(&Lineup::new(self, role), played.from, by_file).unwrap_or(by_file);
        Some(Description { who, ..plain })
    }
}

/// Chinese counts a stacked piece through all the stacks of its kind.
fn chinese_who(lineup: &Lineup, from: Square, by_file: Who) -> Option<Who> {
    let index = lineup.stacks().flatten().position(|&square| square == from)?;
    let place = match (index, lineup.stacks().flatten().count()) {
        (0, 2 | 3) => Place::Front,
        (1, 3) => Place::Middle,
        (_, 2 | 3) => Place::Rear,
        _ => Place::Nth(index as u8 + 1),
    };
    Some(Who { file: None, place: Some(place), ..by_file })
}

/// WXF says front or rear when there are just two, and otherwise counts within the file and names it.
fn wxf_who(lineup: &Lineup, from: Square, by_file: Who) -> Option<Who> {
    let index = lineup.stacks().find_map(|stack| stack.iter().position(|&square| square == from))?;
    Some(match (index, lineup.stacks().flatten().count()) {
        (0, 2) => Who { file: None, place: Some(Place::Front), ..by_file },
        (_, 2) => Who { file: None, place: Some(Place::Rear), ..by_file },
        _ => Who { place: Some(Place::Nth(index as u8 + 1)), ..by_file },
    })
}

fn chinese(side: Side, Description { who, action, number }: Description) -> String {
    let numerals = match side {
        Side::Red => CHINESE_NUMERALS,
        Side::Black => FULL_WIDTH_DIGITS,
    };
    let numeral = |number: u8| numerals[usize::from(number) - 1];
    let place = who.place.map(|place| match place {
        Place::Front => '前',
        Place::Middle => '中',
        Place::Rear => '后',
        Place::Nth(nth) => CHINESE_NUMERALS[usize::from(nth) - 1],
    });
    let action = match action {
        Action::Forward => '进',
        Action::Back => '退',
        Action::Sideways => '平',
    };
    let glyph = Piece { side, role: who.role }.glyph();
    [place, Some(glyph), who.file.map(numeral), Some(action), Some(numeral(number))]
        .into_iter()
        .flatten()
        .collect()
}

fn wxf(Description { who, action, number }: Description) -> String {
    let digit = |number: u8| char::from(b'0' + number);
    let letter = who.role.letter();
    let (first, mark) = match who.place {
        None => (letter, None),
        Some(Place::Front) => (letter, Some('+')),
        Some(Place::Middle) => (letter, Some('.')),
        Some(Place::Rear) => (letter, Some('-')),
        Some(Place::Nth(nth)) => (digit(nth), None),
    };
    let action = match action {
        Action::Forward => '+',
        Action::Back => '-',
        Action::Sideways => '=',
    };
    [Some(first), mark, who.file.map(digit), Some(action), Some(digit(number))]
        .into_iter()
        .flatten()
        .collect()
}
