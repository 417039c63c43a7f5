//! The gomoku board. It needs no hand: a press is a move.

use std::collections::HashMap;

use xiangqi_rules::GameKind;
use xiangqi_rules::gomoku::{Game, Point, Position, Size};

use crate::{models, ui};

/// Points count row by row from the top left.
fn number(size: Size, point: Point) -> i32 {
    i32::from(point.row_from_top(size)) * i32::from(size.get()) + i32::from(point.column())
}

pub(super) fn point(size: Size, number: i32) -> Option<Point> {
    let lines = i32::from(size.get());
    Point::from_top((number % lines).try_into().ok()?, (number / lines).try_into().ok()?, size)
}

pub(crate) struct Scene {
    stones: Position,
    history: Vec<Point>,
    winning: Vec<Point>,
    may_move: bool,
}

impl Scene {
    pub(super) fn diagram(stones: Position) -> Scene {
        Scene { stones, history: Vec::new(), winning: Vec::new(), may_move: false }
    }

    pub(super) fn of(game: &Game, may_move: bool) -> Scene {
        let finding = game.finding();
        Scene {
            stones: game.position().clone(),
            history: game.history().to_vec(),
            winning: finding.winning.iter().filter_map(|stone| stone.as_gomoku()).collect(),
            may_move: may_move && finding.outcome.is_none(),
        }
    }

    /// A stone comes from nowhere, so both ends are its point.
    pub(super) fn path(&self, point: Point) -> (i32, i32) {
        let to = number(self.stones.size(), point);
        (to, to)
    }

    pub(super) fn show(&self, board: &ui::BoardModel) {
        let (size, kind) = (self.stones.size(), GameKind::Gomoku(self.stones.rules()));
        let (lines, last) = (i32::from(size.get()), self.history.last().copied());
        let move_numbers: HashMap<Point, i32> = self.history.iter().copied().zip(1..).collect();
        let stone = |seat| ui::Piece { colour: models::seat_colour(kind, seat), role: ui::Role::Stone };
        let points =
            (0..lines * lines).filter_map(|number| point(size, number)).map(|point| ui::BoardPoint {
                name: point.to_string().into(),
                piece: self.stones.stone_at(point).map(stone).unwrap_or_default(),
                last_move: last == Some(point),
                winning: self.winning.contains(&point),
                move_number: move_numbers.get(&point).copied().unwrap_or_default(),
                ..Default::default()
            });
        let stars = size.star_points().into_iter().map(|star| number(size, star));
        board.set_rules(models::rules(kind));
        board.set_points(models::updated(board.get_points(), points));
        board.set_stars(models::updated(board.get_stars(), stars));
        board.set_last_stone(last.map_or(-1, |last| number(size, last)));
        board.set_ghost(if self.may_move { stone(self.stones.turn()).colour } else { ui::Colour::None });
    }
}
