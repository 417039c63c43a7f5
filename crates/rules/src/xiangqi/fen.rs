//! Reading and writing FEN.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Piece, Position, Setup, Side, Square};
use crate::text::excerpt;
use crate::{Defect, SetupError};

impl FromStr for Setup {
    type Err = SetupError;

    /// Reads a FEN. Every field after the placement is optional.
    fn from_str(fen: &str) -> Result<Setup, SetupError> {
        let mut setup = Setup::empty();
        let mut fields = fen.split_whitespace();
        read_placement(fields.next().ok_or_else(|| malformed("it is empty"))?, &mut setup)?;
        if let Some(turn) = fields.next() {
            setup.turn = read_turn(turn)?;
        }
        // Chess keeps castling and en passant in the dashed fields, and some programs leave them out.
        let mut counters = fields.skip_while(|&field| field == "-");
        if let Some(field) = counters.next() {
            setup.quiet_plies = read_counter(field)?;
        }
        if let Some(field) = counters.next() {
            setup.move_number = read_counter(field)?.max(1);
        }
        match counters.next() {
            Some(extra) => Err(malformed(format!("\"{}\" follows its last field", excerpt(extra)))),
            None => Ok(setup),
        }
    }
}

impl FromStr for Position {
    type Err = SetupError;

    /// Reads a FEN and checks it as [`Position::from_setup`] does.
    fn from_str(fen: &str) -> Result<Position, SetupError> {
        Position::from_setup(&fen.parse()?)
    }
}

impl fmt::Display for Setup {
    /// Writes a FEN of six fields.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..Square::RANKS).rev() {
            let mut gap = 0;
            for square in (0..Square::FILES).filter_map(|file| Square::new(file, rank)) {
                match self[square] {
                    Some(piece) => {
                        write_gap(f, std::mem::take(&mut gap))?;
                        f.write_char(piece.fen_letter())?;
                    }
                    None => gap += 1,
                }
            }
            write_gap(f, gap)?;
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        let turn = match self.turn {
            Side::Red => 'w',
            Side::Black => 'b',
        };
        write!(f, "{turn} - - {} {}", self.quiet_plies, self.move_number)
    }
}

fn write_gap(f: &mut fmt::Formatter<'_>, points: u8) -> fmt::Result {
    if points == 0 { Ok(()) } else { f.write_char(char::from(b'0' + points)) }
}

fn read_placement(placement: &str, setup: &mut Setup) -> Result<(), SetupError> {
    let ranks = placement.split('/').count();
    if ranks != usize::from(Square::RANKS) {
        return Err(malformed(format!("it needs 10 ranks joined by \"/\", and has {ranks}")));
    }
    placement.rsplit('/').zip(0..).try_for_each(|(text, rank)| read_rank(text, rank, setup))
}

fn read_rank(text: &str, rank: u8, setup: &mut Setup) -> Result<(), SetupError> {
    let wrong_width = || malformed(format!("rank {rank} does not have 9 points")).with("rank", rank);
    let mut file = 0;
    for symbol in text.chars() {
        let square = Square::new(file, rank).ok_or_else(wrong_width)?;
        if let Some(gap @ 1..) = symbol.to_digit(10) {
            file += gap as u8;
        } else if let Some(piece) = Piece::from_fen_letter(symbol) {
            setup[square] = Some(piece);
            file += 1;
        } else {
            let problem = format!("\"{}\" on {square} is not a piece", symbol.escape_debug());
            return Err(malformed(problem).with("square", square));
        }
    }
    if file == Square::FILES { Ok(()) } else { Err(wrong_width()) }
}

fn read_turn(field: &str) -> Result<Side, SetupError> {
    match field {
        "w" | "W" | "r" | "R" => Ok(Side::Red),
        "b" | "B" => Ok(Side::Black),
        _ => Err(malformed(format!("the side to move is \"w\" or \"b\", not \"{}\"", excerpt(field)))),
    }
}

fn read_counter(field: &str) -> Result<u32, SetupError> {
    field.parse().map_err(|_| malformed(format!("\"{}\" is not a move counter", excerpt(field))))
}

fn malformed(problem: impl fmt::Display) -> SetupError {
    SetupError::new(Defect::MalformedFen, format!("The FEN cannot be read: {problem}."))
}
