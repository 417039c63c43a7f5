//! The gomoku board, which is the same way up for both players.
//!
//! Each point takes one column, and the column between two points holds their line or a bracket: `(X)` is the
//! last move, `[X]` a stone of the winning line and `{.}` a hint.

use xiangqi_rules::gomoku::{Game, Point, Size};
use xiangqi_rules::{Colour, GameKind, Move};

use super::{Ink, Look, Row};

pub(super) fn rows(game: &Game, look: Look) -> Vec<Row> {
    let size = game.position().size();
    let painter = Painter { game, look, winning: game.finding().winning, stars: size.star_points() };
    let rows = (0..size.get()).rev().map(|row| painter.row(row));
    [column_letters(size)].into_iter().chain(rows).chain([column_letters(size)]).collect()
}

fn column_letters(size: Size) -> Row {
    let letters: String = ('a'..).take(size.get().into()).flat_map(|letter| [letter, ' ']).collect();
    vec![(format!("    {letters}"), Ink::Coordinate)]
}

struct Painter<'a> {
    game: &'a Game,
    look: Look,
    winning: Vec<Move>,
    stars: Vec<Point>,
}

impl Painter<'_> {
    fn row(&self, row: u8) -> Row {
        let columns = 0..self.game.position().size().get();
        let mut cells = vec![(format!("{:>3}", row + 1), Ink::Coordinate)];
        let mut left = None;
        for point in columns.filter_map(|column| Point::new(column, row)) {
            let ink = self.ink(point);
            cells.extend([self.gap(left, Some(ink)), (self.face(point, ink), ink)]);
            left = Some(ink);
        }
        cells.push(self.gap(left, None));
        cells
    }

    fn colour_at(&self, point: Point) -> Option<Colour> {
        let position = self.game.position();
        position.stone_at(point).map(|seat| GameKind::Gomoku(position.rules()).colour(seat))
    }

    fn ink(&self, point: Point) -> Ink {
        match self.colour_at(point) {
            Some(colour) if self.winning.contains(&Move::Gomoku(point)) => Ink::Winning(colour),
            Some(colour) if self.game.history().last() == Some(&point) => Ink::Placed(colour),
            Some(colour) => Ink::Stone(colour),
            None if self.look.hint == Some(Move::Gomoku(point)) => Ink::Hinted(None),
            None => Ink::Line,
        }
    }

    /// Without colour, a filled disc would look white on a dark terminal, so stones are letters.
    fn face(&self, point: Point, ink: Ink) -> String {
        let is_star = ink == Ink::Line && self.stars.contains(&point);
        let face = match (self.colour_at(point), self.look.colour) {
            (Some(_), true) if !self.look.letters => '●',
            (Some(Colour::Black), _) => 'X',
            (Some(_), _) => 'O',
            (None, true) if is_star => '╋',
            (None, true) => self.crossing(point),
            (None, false) if is_star => '+',
            (None, false) => '.',
        };
        face.to_string()
    }

    fn crossing(&self, point: Point) -> char {
        const CROSSINGS: [[char; 3]; 3] = [['└', '┴', '┘'], ['├', '┼', '┤'], ['┌', '┬', '┐']];
        let last = self.game.position().size().get() - 1;
        let band = |line| usize::from(line > 0) + usize::from(line == last);
        CROSSINGS[band(point.row())][band(point.column())]
    }

    /// What stands between two points. `None` is beyond the edge.
    fn gap(&self, left: Option<Ink>, right: Option<Ink>) -> (String, Ink) {
        let (text, ink) = match (left, right) {
            (Some(Ink::Winning(_)), Some(ink @ Ink::Winning(_))) => ('=', ink),
            (Some(ink @ Ink::Winning(_)), _) => (']', ink),
            (_, Some(ink @ Ink::Winning(_))) => ('[', ink),
            (Some(ink @ Ink::Hinted(_)), _) => ('}', ink),
            (_, Some(ink @ Ink::Hinted(_))) => ('{', ink),
            (Some(ink @ Ink::Placed(_)), _) => (')', ink),
            (_, Some(ink @ Ink::Placed(_))) => ('(', ink),
            (Some(_), Some(_)) if self.look.colour => ('─', Ink::Line),
            _ => (' ', Ink::Line),
        };
        (text.to_string(), ink)
    }
}

#[cfg(test)]
mod tests {
    use xiangqi_rules::gomoku::{Rules, Size};
    use xiangqi_rules::{Game, GameKind, Seat};

    use crate::show::board::{Look, text};

    fn drawn(moves: &str, hint: &str) -> Vec<String> {
        let rules = Rules { size: Size::SMALLEST, exact_five: false };
        let mut game = Game::new(GameKind::Gomoku(rules), None).unwrap();
        for played in moves.split(' ') {
            game.play(played).unwrap();
        }
        text(&game, Look { bottom: Seat::Second, letters: false, colour: false, hint: hint.parse().ok() })
    }

    #[test]
    fn the_last_move_a_hint_and_the_star_points_are_marked_and_row_1_stays_at_the_bottom() {
        let rows = drawn("a1 i1", "c1");
        assert_eq!(rows[9..], ["  1 X .{.}. . . . .(O)", "    a b c d e f g h i"]);
        assert_eq!(rows[5], "  5 . . . . + . . . .");
    }

    #[test]
    fn the_winning_line_is_bracketed() {
        let rows = drawn("a1 a2 b1 b2 c1 c2 e1 e2 d1", "");
        assert_eq!(rows[8..10], ["  2 O O O . O . . . .", "  1[X=X=X=X=X]. . . ."]);
    }
}
