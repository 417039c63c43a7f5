//! What makes a level play as it does, in any game: how far it looks, how whimsical it is, and how often it
//! fails to look.

use rand::RngExt;
use rand::rngs::StdRng;
use xiangqi_rules::Move;

use crate::meter::Meter;
use crate::value::Value;
use crate::{Level, Limits, Report, Stop};

/// Why a move is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Analysis,
    Play(Level),
    /// For the openings of matches and of self-play, which should seldom repeat.
    Wandering,
}

/// All that a game's player is given for one move, besides the game.
pub(crate) struct Request<'a> {
    pub(crate) purpose: Purpose,
    pub(crate) limits: &'a Limits,
    pub(crate) stop: &'a Stop,
    pub(crate) banned: Vec<Move>,
    pub(crate) random: &'a mut StdRng,
    pub(crate) progress: &'a mut dyn FnMut(&Report),
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    /// The scale of a random liking for each move, in centipawns. A move this much worse than another is
    /// played e times less often, so small errors are common and absurd ones are not.
    pub(crate) whim: Value,
    /// The chance of playing what looks best without asking what the reply would be.
    pub(crate) lapses: f64,
}

impl Style {
    pub(crate) const EXACT: Style = Style { depth: None, nodes: None, whim: 0, lapses: 0.0 };

    pub(crate) const fn to_depth(depth: u32, whim: Value, lapses: f64) -> Style {
        Style { depth: Some(depth), nodes: None, whim, lapses }
    }

    pub(crate) const fn to_nodes(nodes: u64, whim: Value) -> Style {
        Style { nodes: Some(nodes), whim, ..Style::EXACT }
    }

    /// Measures a search against the caller's limits and this style's own.
    pub(crate) fn meter<'a>(self, limits: &Limits, stop: &'a Stop) -> Meter<'a> {
        let depth = limits.depth.into_iter().chain(self.depth).min();
        let nodes = limits.nodes.into_iter().chain(self.nodes).min();
        Meter::new(&Limits { depth, nodes, ..*limits }, stop)
    }

    pub(crate) fn is_weakened(self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    /// Gumbel noise: the best of values so disturbed is a draw from their softmax.
    pub(crate) fn liking(self, random: &mut StdRng) -> Value {
        let uniform: f64 = random.random_range(1e-4..1.0 - 1e-4);
        (-(-uniform.ln()).ln() * f64::from(self.whim)) as Value
    }
}
