//! Why a starting position is refused.

/// A refused position. It displays as a sentence for people; programs use the [facts](Self::facts).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{sentence}")]
pub struct SetupError {
    defect: Defect,
    sentence: String,
    facts: Vec<(&'static str, String)>,
}

impl SetupError {
    pub(crate) fn new(defect: Defect, sentence: String) -> Self {
        SetupError { defect, sentence, facts: Vec::new() }.with("defect", defect.name())
    }

    pub(crate) fn with(mut self, key: &'static str, value: impl ToString) -> Self {
        self.facts.push((key, value.to_string()));
        self
    }

    /// What is wrong with the position.
    pub fn defect(&self) -> Defect {
        self.defect
    }

    /// The variable parts of the sentence under stable keys: always `defect`, and such as `side`, `piece`
    /// and `square` where they apply.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        self.facts.clone()
    }
}

/// Something that makes a position unreadable or impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Defect {
    /// The text is not a FEN.
    MalformedFen,
    /// A side has no king.
    MissingKing,
    /// A side has more of a piece, the king included, than it starts with.
    TooManyPieces,
    /// A king, advisor, elephant or pawn stands where it can never go.
    UnreachablePoint,
    /// Two pawns share a file short of the river.
    DoubledPawns,
    /// The kings share a file with nothing between them.
    KingsFacing,
    /// The side that is not to move is in check.
    OpponentInCheck,
    /// A gomoku position is of another size than the game's board.
    WrongSize,
}

impl Defect {
    /// The stable name that clients branch on, such as `MISSING_KING`.
    pub const fn name(self) -> &'static str {
        match self {
            Defect::MalformedFen => "MALFORMED_FEN",
            Defect::MissingKing => "MISSING_KING",
            Defect::TooManyPieces => "TOO_MANY_PIECES",
            Defect::UnreachablePoint => "UNREACHABLE_POINT",
            Defect::DoubledPawns => "DOUBLED_PAWNS",
            Defect::KingsFacing => "KINGS_FACING",
            Defect::OpponentInCheck => "OPPONENT_IN_CHECK",
            Defect::WrongSize => "WRONG_SIZE",
        }
    }
}
