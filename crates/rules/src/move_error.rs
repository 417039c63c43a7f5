//! Why a move is refused.

/// A refused move. It displays as a sentence for people; programs use the [rule](Self::rule) and the
/// [facts](Self::facts).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{sentence}")]
pub struct MoveError {
    rule: Rule,
    sentence: String,
    facts: Vec<(&'static str, String)>,
}

impl MoveError {
    pub(crate) fn new(rule: Rule, sentence: String) -> Self {
        MoveError { rule, sentence, facts: Vec::new() }
    }

    pub(crate) fn with(mut self, key: &'static str, value: impl ToString) -> Self {
        self.facts.push((key, value.to_string()));
        self
    }

    /// The rule that the move breaks.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The variable parts of the sentence under stable keys, such as `piece`, `from` and `to`, so that a
    /// client can say it in another language.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        self.facts.clone()
    }
}

/// A rule that a move can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The text is not a move in any notation.
    MoveUnreadable,
    /// The text fits more than one legal move.
    MoveAmbiguous,
    /// No piece stands where the move says.
    NoSuchPiece,
    /// The piece is the opponent's.
    NotYourPiece,
    /// The move would leave the board.
    OffBoard,
    /// One of the mover's own pieces stands on the target.
    OwnPieceOnTarget,
    /// That kind of piece never moves that way.
    WrongShape,
    /// A piece stands in the way of a rook, or of a cannon that is not capturing.
    PathBlocked,
    /// A piece stands beside the horse, in the direction of its first step.
    HorseLegBlocked,
    /// A piece stands midway along the elephant's diagonal.
    ElephantEyeBlocked,
    /// Elephants stay on their own half.
    ElephantCannotCrossRiver,
    /// Kings and advisors stay in their palace.
    LeavesPalace,
    /// A cannon captures over exactly one piece.
    CannonNeedsOneScreen,
    /// Pawns never move backwards.
    PawnCannotRetreat,
    /// Pawns move sideways only beyond the river.
    PawnCannotMoveSideways,
    /// The mover's king would be attacked.
    KingInCheck,
    /// The kings would share a file with nothing between them.
    KingsFacing,
    /// A stone is already on the point.
    PointTaken,
}

impl Rule {
    /// The stable name that clients branch on, such as `HORSE_LEG_BLOCKED`.
    pub const fn name(self) -> &'static str {
        match self {
            Rule::MoveUnreadable => "MOVE_UNREADABLE",
            Rule::MoveAmbiguous => "MOVE_AMBIGUOUS",
            Rule::NoSuchPiece => "NO_SUCH_PIECE",
            Rule::NotYourPiece => "NOT_YOUR_PIECE",
            Rule::OffBoard => "OFF_BOARD",
            Rule::OwnPieceOnTarget => "OWN_PIECE_ON_TARGET",
            Rule::WrongShape => "WRONG_SHAPE",
            Rule::PathBlocked => "PATH_BLOCKED",
            Rule::HorseLegBlocked => "HORSE_LEG_BLOCKED",
            Rule::ElephantEyeBlocked => "ELEPHANT_EYE_BLOCKED",
            Rule::ElephantCannotCrossRiver => "ELEPHANT_CANNOT_CROSS_RIVER",
            Rule::LeavesPalace => "LEAVES_PALACE",
            Rule::CannonNeedsOneScreen => "CANNON_NEEDS_ONE_SCREEN",
            Rule::PawnCannotRetreat => "PAWN_CANNOT_RETREAT",
            Rule::PawnCannotMoveSideways => "PAWN_CANNOT_MOVE_SIDEWAYS",
            Rule::KingInCheck => "KING_IN_CHECK",
            Rule::KingsFacing => "KINGS_FACING",
            Rule::PointTaken => "POINT_TAKEN",
        }
    }
}
