//! How each level plays gomoku, and which moves it considers.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use xiangqi_rules::gomoku::{Point, Position};

use super::board::{Board, Cell};
use super::moves::Situation;
use super::shape::Threat;
use crate::Level;
use crate::style::{Purpose, Style};
use crate::value::{Candidate, Value};

/// The longest forced win that is ever hunted for, in plies.
pub(super) const FULL_FORESIGHT: usize = 41;
/// Even the top level varies its play a little while there are fewer stones than this.
const OPENING_STONES: usize = 6;
const OPENING_WHIM: Value = 8;

/// Each level's style, and the longest forced win that it hunts for.
const LEVELS: [(Style, usize); Level::ALL.len()] = [
    (Style::to_depth(1, 80, 0.7), 0),
    (Style::to_depth(1, 45, 0.25), 0),
    (Style::to_depth(1, 24, 0.0), 0),
    (Style::to_depth(2, 18, 0.0), 5),
    (Style::to_nodes(1_200, 10), 7),
    (Style::to_nodes(6_000, 5), 11),
    (Style::to_nodes(30_000, 2), 15),
    (Style::EXACT, FULL_FORESIGHT),
];

pub(super) fn style(purpose: Purpose, position: &Position) -> (Style, usize) {
    match purpose {
        Purpose::Analysis => (Style::EXACT, FULL_FORESIGHT),
        Purpose::Wandering => (Style::to_depth(1, 0, 0.0), 0),
        Purpose::Play(level) => {
            let (style, foresight) = LEVELS[level.index()];
            let is_opening = position.stones().count() < OPENING_STONES;
            (Style { whim: style.whim.max(if is_opening { OPENING_WHIM } else { 0 }), ..style }, foresight)
        }
    }
}

/// Any point near the other stones. Sensible openings favour Black too much to tell two engines apart.
pub(super) fn stray(position: &Position, allowed: &[Point], random: &mut StdRng) -> Option<Point> {
    let anchor = position.stones().next().map_or(position.size().centre(), |(point, _)| point);
    allowed.iter().copied().filter(|&point| distance(point, anchor) <= 3).choose(random)
}

/// Those of the `allowed` points to search, the most promising first.
pub(super) fn candidates(
    style: Style,
    position: &Position,
    board: &Board,
    allowed: &[Point],
    random: &mut StdRng,
) -> Vec<Candidate<Cell>> {
    let lapses = random.random_bool(style.lapses);
    let mut cells = match board.situation() {
        Situation::Wins(_, cell) | Situation::MustBlock(cell) => vec![cell],
        Situation::MustAnswer if !lapses => sound_answers(board),
        _ => board.lively_moves(),
    };
    cells.retain(|cell| cell.point().is_some_and(|point| allowed.contains(&point)));
    if cells.is_empty() {
        let nearest = allowed.iter().min_by_key(|&&point| {
            (-board.urgency(Cell::of(point)), distance(point, position.size().centre()))
        });
        cells.extend(nearest.copied().map(Cell::of));
    }
    let candidates = cells.into_iter().map(|played| Candidate { played, liking: style.liking(random) });
    if lapses {
        // It is taken up with its own rows, and sees nothing of the opponent's short of a four.
        let own =
            |it: &Candidate<Cell>| 4 * Value::from(board.prospect(it.played, board.turn()).worth) + it.liking;
        return candidates.max_by_key(own).into_iter().collect();
    }
    candidates.collect()
}

/// A player who is lost anyway still blocks, in the hope that the win goes unseen.
fn sound_answers(board: &Board) -> Vec<Cell> {
    let answers = board.answers();
    if answers.is_empty() {
        board.by_urgency(board.cells(&[(board.turn().other(), Threat::OpenFour)]))
    } else {
        answers
    }
}

fn distance(a: Point, b: Point) -> u8 {
    a.column().abs_diff(b.column()).max(a.row().abs_diff(b.row()))
}
