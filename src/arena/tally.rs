//! The statistics of a match, from the side of its first seat.

use std::str::FromStr;

use super::elo::{Z, score_of};
use crate::text::pair;

/// The sequential test stops when the log-likelihood ratio is this far from 0:
/// ln(0.95 / 0.05), for a 5% risk of either error.
pub const LLR_BOUND: f64 = 2.944;

/// The two Elo differences between which a sequential probability ratio test (SPRT) decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SprtBounds(pub f64, pub f64);

/// Results in the order of play.
pub struct MatchTally {
    /// 1 for a win, a half for a draw and 0 for a loss.
    scores: Vec<f64>,
    /// Two games from one opening are not independent, so they count as one trial.
    games_a_trial: usize,
}

impl MatchTally {
    pub fn new(is_paired: bool) -> MatchTally {
        MatchTally { scores: Vec::new(), games_a_trial: if is_paired { 2 } else { 1 } }
    }

    pub fn add(&mut self, score: f64) {
        self.scores.push(score);
    }

    pub fn games(&self) -> usize {
        self.scores.len()
    }

    pub fn is_paired(&self) -> bool {
        self.games_a_trial == 2
    }

    /// The games that were played both ways round, if there are any.
    pub fn whole_pairs(&self) -> Option<MatchTally> {
        let scores = self.scores[..self.games() / 2 * 2].to_vec();
        (self.is_paired() && !scores.is_empty()).then_some(MatchTally { scores, games_a_trial: 2 })
    }

    pub fn count(&self, score: f64) -> usize {
        self.scores.iter().filter(|&&other| other == score).count()
    }

    pub fn score(&self) -> f64 {
        mean(&self.scores)
    }

    /// The score's 95% interval. It is Wilson's, on the number of independent games
    /// without draws that would give the same variance.
    pub fn interval(&self) -> [f64; 2] {
        let (score, variance) = self.estimate();
        wilson(self.score(), score * (1.0 - score) / variance)
    }

    /// The log-likelihood ratio for the second hypothesis, by the normal approximation.
    pub fn log_likelihood_ratio(&self, SprtBounds(low, high): SprtBounds) -> f64 {
        let (score, variance) = self.estimate();
        let [low, high] = [low, high].map(score_of);
        (high - low) * (2.0 * score - low - high) / (2.0 * variance)
    }

    /// Whether the sequential test has accepted one of its bounds, after a whole trial.
    pub fn is_decided(&self, bounds: SprtBounds) -> bool {
        self.games().is_multiple_of(self.games_a_trial)
            && self.log_likelihood_ratio(bounds).abs() >= LLR_BOUND
    }

    /// The mean score and its variance. A won and a lost trial are added, so that
    /// a few equal results do not pass for certainty.
    fn estimate(&self) -> (f64, f64) {
        let trials: Vec<f64> =
            self.scores.chunks(self.games_a_trial).map(mean).chain([0.0, 1.0]).collect();
        let score = mean(&trials);
        let squares: Vec<f64> = trials.iter().map(|trial| (trial - score).powi(2)).collect();
        (score, mean(&squares) / (trials.len() - 2) as f64)
    }
}

impl FromStr for SprtBounds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<SprtBounds, &'static str> {
        pair::<f64>(text)
            .filter(|&(low, high)| -1000.0 <= low && low < high && high <= 1000.0)
            .map(|(low, high)| SprtBounds(low, high))
            .ok_or("give two Elo differences within 1000, the lower first, such as 0,20")
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Wilson's 95% interval, which stays honest for shares near 0 and 1.
pub fn wilson(share: f64, trials: f64) -> [f64; 2] {
    let pull = Z * Z / trials;
    let spread = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    let bound = |offset: f64| (share + pull / 2.0 + offset) / (1.0 + pull);
    [if share > 0.0 { bound(-spread) } else { 0.0 }, if share < 1.0 { bound(spread) } else { 1.0 }]
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    fn tally(is_paired: bool, scores: &[f64], times: usize) -> MatchTally {
        let mut tally = MatchTally::new(is_paired);
        for score in scores.repeat(times) {
            tally.add(score);
        }
        tally
    }

    #[test]
    fn intervals_match_known_values() {
        let rounded = |bounds: [f64; 2]| bounds.map(|bound| (bound * 1000.0).round());
        assert_eq!(rounded(wilson(0.5, 100.0)), [404.0, 596.0]);
        assert_eq!(rounded(wilson(0.0, 10.0)), [0.0, 278.0]);
        assert_eq!(rounded(tally(false, &[1.0, 0.0], 50).interval()), [404.0, 596.0]);
    }

    #[test]
    fn openings_that_decide_both_their_games_leave_little_doubt_of_a_level_score() {
        let [low, high] = tally(true, &[1.0, 0.0], 50).interval();
        assert!(low > 0.47 && high < 0.53, "{low} to {high}");
    }

    #[test]
    fn the_sequential_test_errs_about_one_time_in_twenty() {
        let bounds = SprtBounds(0.0, 100.0);
        let mut rng = crate::engine::seeded_rng(1, 0);
        for (truth, wrong_sign) in [(0.0, 1.0), (100.0, -1.0)] {
            let errs = |_: &usize| {
                let mut tally = MatchTally::new(true);
                while !tally.is_decided(bounds) {
                    tally.add(f64::from(u8::from(rng.random_bool(score_of(truth)))));
                }
                tally.log_likelihood_ratio(bounds).signum() == wrong_sign
            };
            let errors = (0..1000).filter(errs).count();
            assert!((20..70).contains(&errors), "{errors} errors at {truth} Elo");
        }
    }
}
