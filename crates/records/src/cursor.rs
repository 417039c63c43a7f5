//! How readers grow a tree in linear time: by keeping the position at each place they will return to.

use xiangqi_rules::xiangqi::{self, Position};
use xiangqi_rules::{Move, MoveError, gomoku};

use crate::limits::MAX_GAME_MOVES;
use crate::{ErrorKind, NodeId, ReadError, Record};

/// What a reader needs of a game's position.
pub(crate) trait Board: Clone {
    type Move: Copy + ToString;

    fn read(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// Changes nothing on an error.
    fn advance(&mut self, played: Self::Move) -> Result<Move, MoveError>;

    /// The number that a score sheet gives the next move.
    fn next_number(&self) -> usize;
}

impl Board for Position {
    type Move = xiangqi::Move;

    fn read(&self, text: &str) -> Result<Self::Move, MoveError> {
        self.read_move(text)
    }

    fn advance(&mut self, played: Self::Move) -> Result<Move, MoveError> {
        self.play(played).map(|_| Move::Xiangqi(played))
    }

    fn next_number(&self) -> usize {
        self.move_number() as usize
    }
}

/// A gomoku position, with the number of stones played since the start.
#[derive(Clone, Debug)]
pub(crate) struct Stones {
    pub(crate) position: gomoku::Position,
    played: usize,
}

impl Stones {
    pub(crate) fn new(position: gomoku::Position) -> Stones {
        Stones { position, played: 0 }
    }
}

impl Board for Stones {
    type Move = gomoku::Point;

    fn read(&self, text: &str) -> Result<Self::Move, MoveError> {
        self.position.read_move(text)
    }

    fn advance(&mut self, played: Self::Move) -> Result<Move, MoveError> {
        self.position.play(played)?;
        self.played += 1;
        Ok(Move::Gomoku(played))
    }

    fn next_number(&self) -> usize {
        self.played + 1
    }
}

/// A node with its position. Clone it before a move to add an alternative to that move later.
#[derive(Clone, Debug)]
pub(crate) struct Cursor<B = Position> {
    pub(crate) node: NodeId,
    pub(crate) position: B,
}

impl Cursor {
    /// The root of a xiangqi record. Ask only when there is a move to play: a bare diagram need not be playable.
    pub(crate) fn root(record: &Record) -> Result<Cursor, ReadError> {
        let other_game = || ReadError::new(ErrorKind::BadPosition, "The game is not xiangqi.");
        Ok(Cursor::new(Position::from_setup_lenient(record.start().as_xiangqi().ok_or_else(other_game)?)?))
    }
}

impl<B: Board> Cursor<B> {
    /// The root of a record that starts from `position`.
    pub(crate) fn new(position: B) -> Self {
        Cursor { node: Record::ROOT, position }
    }

    /// Adds a move to `record` and steps past it. On an error, which names the move, nothing changes.
    pub(crate) fn play(&mut self, record: &mut Record, played: B::Move) -> Result<(), ReadError> {
        if record.move_count() >= MAX_GAME_MOVES {
            return Err(ReadError::new(
                ErrorKind::TooLarge,
                format!("The game has more than {MAX_GAME_MOVES} moves."),
            ));
        }
        let advanced = self.position.advance(played);
        let played = advanced.map_err(|why| ReadError::bad_move(&self.position, &played.to_string(), why))?;
        self.node = record.attach(self.node, played);
        Ok(())
    }

    /// As [`play`](Self::play), for a move in one of the game's own notations.
    pub(crate) fn play_text(&mut self, record: &mut Record, text: &str) -> Result<(), ReadError> {
        let played =
            self.position.read(text).map_err(|why| ReadError::bad_move(&self.position, text, why))?;
        self.play(record, played)
    }
}
