//! The Elo difference that a score implies, and how far it can be trusted.

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;

/// The games played from one opening, which are not independent of each other.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    pub(super) points: f64,
    pub(super) games: f64,
}

/// A share of the points, and its 95% interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) score: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Estimate {
    /// Wilson's interval, which holds up at 0% and 100%. Its sample size is the number of pairs, raised by as
    /// much as they vary less than tosses of a coin would.
    pub(super) fn of(pairs: &[Pair]) -> Option<Estimate> {
        if pairs.is_empty() {
            return None;
        }
        let (count, games) = (pairs.len() as f64, pairs.iter().map(|pair| pair.games).sum::<f64>());
        let score = pairs.iter().map(|pair| pair.points).sum::<f64>() / games;
        let squares: f64 = pairs.iter().map(|pair| (pair.points - score * pair.games).powi(2)).sum();
        let (variance, coin_variance) = (squares * count / (games * games), score * (1.0 - score));
        let spread = if coin_variance > 0.0 { variance / coin_variance } else { 1.0 };
        // One imaginary toss keeps a run of even pairs from claiming certainty.
        let size = count / ((spread * count + 1.0) / (count + 1.0));

        let pull = Z * Z / size;
        let centre = (score + pull / 2.0) / (1.0 + pull);
        let reach = (pull * coin_variance + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let low = if score > 0.0 { centre - reach } else { 0.0 };
        let high = if score < 1.0 { centre + reach } else { 1.0 };
        Some(Estimate { score, low, high })
    }
}

/// `None` at 0% and 100%, where it has no bound.
pub(super) fn elo(score: f64) -> Option<i32> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite()).map(|elo| elo.round() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From how many pairs scored 0, ½, 1, 1½ and 2 points.
    fn interval(counts: [usize; 5]) -> [Option<i32>; 3] {
        let pairs = |(count, halves)| vec![Pair { points: f64::from(halves) / 2.0, games: 2.0 }; count];
        let Estimate { score, low, high } =
            Estimate::of(&counts.into_iter().zip(0..).flat_map(pairs).collect::<Vec<_>>()).unwrap();
        [low, score, high].map(elo)
    }

    #[test]
    fn pairs_that_are_won_or_lost_whole_give_wilsons_interval() {
        // 80 of 100 is 71.1% to 86.7%.
        assert_eq!(interval([20, 0, 0, 0, 80]), [Some(157), Some(241), Some(325)]);
    }

    #[test]
    fn a_long_match_agrees_with_the_normal_approximation() {
        // The pairs' deviation is 0.25, so the score is 50% ± 1.225%.
        assert_eq!(interval([100, 400, 600, 400, 100]), [Some(-9), Some(0), Some(9)]);
    }

    #[test]
    fn a_clean_sweep_has_one_bound() {
        // 10 of 10 is at least 72.2%.
        assert_eq!(interval([0, 0, 0, 0, 10]), [Some(166), None, None]);
        assert_eq!(interval([10, 0, 0, 0, 0]), [None, None, Some(-166)]);
    }

    #[test]
    fn even_pairs_leave_some_doubt() {
        assert_eq!(interval([0, 0, 10, 0, 0]), [Some(-65), Some(0), Some(65)]);
    }
}
