//! Settling a line whose moves may fit two pieces, by following every reading until one is left.

use xiangqi_rules::xiangqi::{Move, Position};

use super::WrittenMove;
use crate::limits::{MAX_LOOK_AHEAD, MAX_READINGS};
use crate::{ErrorKind, ReadError};

/// The meaning of a line, as far as it is certain.
pub(super) struct Settled {
    pub(super) moves: Vec<Move>,
    /// Why `moves` is not the whole line.
    pub(super) error: Option<ReadError>,
}

/// One way to read the moves since the last certain one.
#[derive(Clone)]
struct Reading {
    position: Position,
    /// The latest of those moves in the trail that all readings share.
    latest: Option<usize>,
}

pub(super) fn settle(start: &Position, line: &[WrittenMove], first_rank: u8) -> Settled {
    let mut moves = Vec::with_capacity(line.len());
    let mut position = start.clone();
    while let Some(written) = line.get(moves.len()) {
        let certain = moves.len();
        match *written.candidates(&position, first_rank) {
            [played] => moves.push(played),
            _ => match look_ahead(&position, &line[certain..], first_rank) {
                Ok(run) => moves.extend(run),
                Err(error) => return Settled { moves, error: Some(error) },
            },
        }
        for &played in &moves[certain..] {
            position.play_unchecked(played);
        }
    }
    Settled { moves, error: None }
}

/// The moves from the first of `line` to the one that leaves a single reading.
fn look_ahead(start: &Position, line: &[WrittenMove], first_rank: u8) -> Result<Vec<Move>, ReadError> {
    let mut trail: Vec<(Move, Option<usize>)> = Vec::new();
    let mut readings = vec![Reading { position: start.clone(), latest: None }];
    for (ply, written) in line.iter().enumerate() {
        let mut next = Vec::new();
        for reading in &readings {
            for played in written.candidates(&reading.position, first_rank) {
                let mut position = reading.position.clone();
                position.play_unchecked(played);
                next.push(Reading { position, latest: Some(trail.len()) });
                trail.push((played, reading.latest));
            }
        }
        match next.as_slice() {
            [] => return Err(written.refusal(&readings[0].position, first_rank)),
            [only] => {
                let steps = std::iter::successors(only.latest, |&step| trail[step].1);
                let mut run: Vec<Move> = steps.map(|step| trail[step].0).collect();
                run.reverse();
                return Ok(run);
            }
            _ if next.len() > MAX_READINGS || ply >= MAX_LOOK_AHEAD => {
                let sentence = format!(
                    "The move is ambiguous, and {MAX_READINGS} readings or {MAX_LOOK_AHEAD} plies do not settle it."
                );
                return Err(ReadError::new(ErrorKind::TooLarge, sentence).at_move(start, line[0].text));
            }
            _ => readings = next,
        }
    }
    Err(line[0].refusal(start, first_rank))
}
