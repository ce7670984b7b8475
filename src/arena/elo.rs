//! Elo: the lead that a score stands for, and the ratings that best explain many results.

use std::f64::consts::LN_10;

/// This many standard errors either way make a 95% interval.
pub(super) const Z: f64 = 1.96;
/// The Elo points in one unit of log odds.
const SCALE: f64 = 400.0 / LN_10;
/// The fit needs about ten steps. This only makes sure that it ends.
const MOST_STEPS: usize = 200;

/// The lead in Elo that a score stands for. It is infinite for a score of 0 or 1.
pub fn lead_of(score: f64) -> f64 {
    SCALE * (score / (1.0 - score)).ln()
}

/// The score that a lead in Elo is expected to make.
pub(super) fn score_of(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead / SCALE).exp())
}

/// The result of all the games between two players, who go by their numbers from 0.
#[derive(Clone, Copy)]
pub struct Pairing {
    pub players: [usize; 2],
    /// The first player's points: 1 for a win, and a half for a draw.
    pub points: f64,
    pub games: f64,
}

impl Pairing {
    /// The pairing with `draws` games added that were not played, so that a clean sweep gives a
    /// finite lead.
    pub fn with_draws(self, draws: f64) -> Pairing {
        Pairing { points: self.points + draws / 2.0, games: self.games + draws, ..self }
    }
}

/// A player's lead over the average of all the players.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// The 95% interval is this far either way. Draws make it err on the wide side.
    pub margin: f64,
}

/// The ratings under which the results are most likely, found by Newton's method. The pairings
/// must link all the `players`, and none may be a clean sweep.
pub fn fit(players: usize, pairings: &[Pairing]) -> Vec<Rating> {
    let mut elos = vec![0.0; players];
    let mut covariance = Vec::new();
    for _ in 0..MOST_STEPS {
        // Each player's points over those that the ratings expect.
        let mut surplus = vec![0.0; players];
        // Results say nothing of the average. The same term in every cell holds it at 0.
        let mut information = vec![vec![1.0 / players as f64; players]; players];
        for &Pairing { players: [a, b], points, games } in pairings {
            let expected = score_of(elos[a] - elos[b]);
            surplus[a] += points - games * expected;
            surplus[b] -= points - games * expected;
            let variance = games * expected * (1.0 - expected);
            for (one, other) in [(a, b), (b, a)] {
                information[one][one] += variance;
                information[one][other] -= variance;
            }
        }
        covariance = inverse(information);
        let step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum::<f64>();
        let steps: Vec<f64> = covariance.iter().map(step).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (elo, step) in elos.iter_mut().zip(steps) {
            // A long step could overshoot.
            *elo += SCALE * step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    let rating = |(player, &elo): (usize, &f64)| {
        let variance: f64 = covariance[player][player] - 1.0 / players as f64;
        Rating { elo, margin: Z * SCALE * variance.sqrt() }
    };
    elos.iter().enumerate().map(rating).collect()
}

/// Inverts a positive definite matrix in place, by Gauss-Jordan elimination.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        let pivot_row: Vec<f64> = matrix[pivot].iter().map(|value| value / divisor).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, above)| *value -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::engine::seeded_rng;

    #[test]
    fn scores_and_leads_match_known_values() {
        assert_eq!([0.25, 0.5, 0.64].map(|score| lead_of(score).round()), [-191.0, 0.0, 100.0]);
        assert_eq!((100.0 * score_of(200.0)).round(), 76.0);
    }

    #[test]
    fn two_players_share_their_lead_and_its_margin() {
        let ratings = fit(2, &[Pairing { players: [0, 1], points: 64.0, games: 100.0 }]);
        let rounded: Vec<_> =
            ratings.iter().map(|it| [it.elo.round(), it.margin.round()]).collect();
        // The lead is 100, and its margin is 1.96 * 173.7 / sqrt(100 * 0.64 * 0.36) = 71.
        assert_eq!(rounded, [[50.0, 35.0], [-50.0, 35.0]]);
    }

    #[test]
    fn a_long_chain_of_sweeps_is_fitted_link_by_link() {
        let sweep = |a| Pairing { players: [a, a + 1], points: 200.0, games: 200.0 };
        let pairings: Vec<_> = (0..14).map(|a| sweep(a).with_draws(1.0)).collect();
        for pair in fit(15, &pairings).windows(2) {
            assert!((pair[0].elo - pair[1].elo - lead_of(200.5 / 201.0)).abs() < 0.01);
        }
    }

    #[test]
    fn the_interval_holds_the_true_rating_nineteen_times_in_twenty() {
        let truth = [-200.0, -50.0, 0.0, 100.0, 150.0];
        let mut rng = seeded_rng(1, 0);
        let mut held = 0;
        for _ in 0..400 {
            let pairs = (0..5).flat_map(|b| (0..b).map(move |a| [a, b]));
            let play = |[a, b]: [usize; 2]| {
                let wins = (0..20).filter(|_| rng.random_bool(score_of(truth[a] - truth[b])));
                Pairing { players: [a, b], points: wins.count() as f64, games: 20.0 }
                    .with_draws(0.25)
            };
            let ratings = fit(5, &pairs.map(play).collect::<Vec<_>>());
            held += ratings
                .iter()
                .zip(truth)
                .filter(|(it, elo)| (it.elo - elo).abs() <= it.margin)
                .count();
        }
        assert!((1860..=1940).contains(&held), "{held} of 2000");
    }
}
