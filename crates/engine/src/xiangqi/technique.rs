//! The parts of the search that a match can switch off, to measure what each is worth.

use xiangqi_rules::xiangqi::Position;

/// With no more pieces than this, the table holds most of the positions that can arise.
const LAST_FEW: u32 = 4;

/// A way to search less, or more, than plain alpha-beta would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// Begin each round with a narrow window around the last value.
    Aspiration,
    /// Search a check one ply deeper.
    CheckExtension,
    /// Return near the leaves when the evaluation is far above beta.
    ReverseFutility,
    /// Return when even passing stays above beta.
    NullMove,
    /// Near the leaves, skip quiet moves that come late or cannot reach alpha.
    Futility,
    /// Search late quiet moves less deeply.
    LateMoveReduction,
    /// Never skip a check, and never search a check or an answer to one less deeply.
    EveryCheck,
    /// At the end of a line, look for a mate in one as well as for captures.
    MateAtHorizon,
}

impl Technique {
    /// Every technique.
    pub const ALL: [Technique; 8] = [
        Technique::Aspiration,
        Technique::CheckExtension,
        Technique::ReverseFutility,
        Technique::NullMove,
        Technique::Futility,
        Technique::LateMoveReduction,
        Technique::EveryCheck,
        Technique::MateAtHorizon,
    ];
}

#[derive(Clone, Copy)]
pub(crate) struct Techniques(u32);

impl Techniques {
    pub(crate) const ALL: Techniques = Techniques(u32::MAX);

    pub(crate) fn without(self, technique: Technique) -> Techniques {
        Techniques(self.0 & !(1 << technique as u32))
    }

    /// The last few pieces win by quiet manoeuvres and waiting moves, which are just what pruning hides.
    pub(super) fn suited_to(self, position: &Position) -> Techniques {
        use Technique::{Futility, LateMoveReduction, NullMove, ReverseFutility};
        if position.occupied().len() > LAST_FEW {
            return self;
        }
        [NullMove, LateMoveReduction, ReverseFutility, Futility].into_iter().fold(self, Techniques::without)
    }

    pub(super) fn has(self, technique: Technique) -> bool {
        self.0 & 1 << technique as u32 != 0
    }
}
