//! The evaluation's weights, and their text form.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use xiangqi_rules::xiangqi::Role;

use super::terms::{self, FEATURES, Feature};
use crate::xiangqi::exchange;

/// A power of two, so that a mask can stand in for a bounds check.
const SLOTS: usize = FEATURES.next_power_of_two();

/// For each feature, its worth in centipawns on a full board and on an empty one.
///
/// As text, each row of a term is a line: the term's name, the row's number, and a pair for each column. A row
/// that is left out is all zeros.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights([[i16; 2]; SLOTS]);

/// A line of a weights file that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("line {0} is not a term's name, a row's number and a pair such as 12,-3 for each of its columns")]
pub struct WeightsError(usize);

impl Weights {
    /// The weights that the tuner found.
    pub(crate) fn tuned() -> Arc<Weights> {
        static TUNED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            Arc::new(include_str!("weights.txt").parse().expect("every search test reads them"))
        });
        TUNED.clone()
    }

    /// Round values for the pieces, and nothing else. Tuning starts from these.
    pub fn material() -> Weights {
        let mut weights = Weights([[0; 2]; SLOTS]);
        for role in Role::ALL.into_iter().filter(|&role| role != Role::King) {
            weights[terms::MATERIAL.at(0, role as usize)] = [exchange::worth(role) as i16; 2];
        }
        weights[terms::UNOPPOSED.at(0, 0)] = [exchange::worth(Role::Advisor) as i16; 2];
        weights
    }

    fn read_row(&mut self, line: &str) -> Option<()> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [name, row, pairs @ ..] = words.as_slice() else { return words.is_empty().then_some(()) };
        let term = terms::ALL.iter().find(|term| term.name == *name && term.columns == pairs.len())?;
        let row = row.parse().ok().filter(|&row| row < term.rows)?;
        for (column, pair) in pairs.iter().enumerate() {
            let (early, late) = pair.split_once(',')?;
            self[term.at(row, column)] = [early.parse().ok()?, late.parse().ok()?];
        }
        Some(())
    }
}

impl Index<Feature> for Weights {
    type Output = [i16; 2];

    #[inline(always)]
    fn index(&self, feature: Feature) -> &[i16; 2] {
        &self.0[usize::from(feature.0) % SLOTS]
    }
}

impl IndexMut<Feature> for Weights {
    fn index_mut(&mut self, feature: Feature) -> &mut [i16; 2] {
        &mut self.0[usize::from(feature.0) % SLOTS]
    }
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Weights, WeightsError> {
        let mut weights = Weights([[0; 2]; SLOTS]);
        for (line, number) in text.lines().zip(1..) {
            weights.read_row(line).ok_or(WeightsError(number))?;
        }
        Ok(weights)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for term in terms::ALL {
            for row in 0..term.rows {
                let pairs = (0..term.columns).map(|column| self[term.at(row, column)]);
                if pairs.clone().any(|pair| pair != [0, 0]) {
                    let pairs: Vec<String> = pairs.map(|[early, late]| format!("{early},{late}")).collect();
                    writeln!(f, "{} {row} {}", term.name, pairs.join(" "))?;
                }
            }
        }
        Ok(())
    }
}
