//! How readers grow a tree in linear time: by keeping the position at each place they will return to.

use xiangqi_rules::xiangqi::{Move, Position};

use crate::limits::MAX_GAME_MOVES;
use crate::{ErrorKind, NodeId, ReadError, Record};

/// A node with its position. Clone it before a move to add an alternative to that move later.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    pub(crate) node: NodeId,
    pub(crate) position: Position,
}

impl Cursor {
    /// The root of `record`. Ask only when there is a move to play: a bare diagram need not be playable.
    pub(crate) fn root(record: &Record) -> Result<Cursor, ReadError> {
        Ok(Cursor { node: Record::ROOT, position: Position::from_setup_lenient(record.start())? })
    }

    /// Adds a move to `record` and steps past it. On an error, which names the move, nothing changes.
    pub(crate) fn play(&mut self, record: &mut Record, played: Move) -> Result<(), ReadError> {
        if record.move_count() >= MAX_GAME_MOVES {
            return Err(ReadError::new(
                ErrorKind::TooLarge,
                format!("The game has more than {MAX_GAME_MOVES} moves."),
            ));
        }
        if let Err(refusal) = self.position.play(played) {
            return Err(ReadError::bad_move(&self.position, &played.to_string(), refusal));
        }
        self.node = record.attach(self.node, played);
        Ok(())
    }
}
