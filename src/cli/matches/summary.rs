//! What a match prints at its end.

use crate::{
    arena::{
        elo::lead_of,
        tally::{LLR_BOUND, MatchTally, SprtBounds, wilson},
    },
    game::{Mark, Outcome},
    setup::Opening,
};

/// The sequential test that is shown, if none was asked for.
const USUAL_TEST: SprtBounds = SprtBounds(0.0, 20.0);

/// The lines under the heading. `forfeits` and `fouls` go by seat.
pub fn summary(
    tally: &MatchTally,
    forfeits: [usize; 2],
    fouls: [usize; 2],
    opening: Opening,
    sprt: Option<SprtBounds>,
) -> Vec<String> {
    let games = tally.games() as f64;
    let mut lines =
        vec![format!("{:8}{:>8}{:>9}   95% confidence interval", "Result", "Games", "Share")];
    for (outcome, score) in
        [(Outcome::Win(Mark::X), 1.0), (Outcome::Draw, 0.5), (Outcome::Win(Mark::O), 0.0)]
    {
        let count = tally.count(score);
        let share = count as f64 / games;
        let [low, high] = wilson(share, games).map(|bound| 100.0 * bound);
        let outcome = outcome.to_string();
        let share = 100.0 * share;
        lines.push(format!("{outcome:8}{count:>8}{share:>8.1}%   {low:5.1}% to {high:5.1}%"));
    }
    lines.push(String::new());
    if opening.may_swap_seats() || tally.is_paired() {
        lines.push("X and O are the --x and --o seats, whichever side each then played.".into());
    }
    match tally.whole_pairs() {
        Some(pairs) => {
            if pairs.games() < tally.games() {
                lines.push("The last game has no pair, and is left out below.".into());
            }
            lines.push(format!("{}: {}.", score(&pairs), lead(&pairs)));
            lines.push(sequential_test(&pairs, sprt.unwrap_or(USUAL_TEST)));
        }
        None => {
            lines.push(format!("{}.", score(tally)));
            lines.push(
                "Elo needs games in which each seat starts: use --sprt or --openings.".into(),
            );
        }
    }
    for (counts, cause) in [(forfeits, "forfeit"), (fouls, "a forbidden move")] {
        let losers = Mark::BOTH.into_iter().zip(counts).filter(|&(_, count)| count > 0);
        lines.extend(losers.map(|(seat, count)| format!("{seat} lost {count} by {cause}.")));
    }
    lines
}

fn score(tally: &MatchTally) -> String {
    let [low, high] = tally.interval().map(|bound| 100.0 * bound);
    format!("X scores {:.1}% ({low:.1}% to {high:.1}%)", 100.0 * tally.score())
}

/// The first seat's lead, and its 95% interval. A clean sweep sets only a bound.
fn lead(tally: &MatchTally) -> String {
    let [low, high] = tally.interval();
    let signed = |score: f64| format!("{:+}", lead_of(score).round() as i64);
    match tally.score() {
        0.0 => format!("at most {} Elo", signed(high)),
        1.0 => format!("at least {} Elo", signed(low)),
        score => format!("{} Elo ({} to {})", signed(score), signed(low), signed(high)),
    }
}

fn sequential_test(tally: &MatchTally, test @ SprtBounds(low, high): SprtBounds) -> String {
    let llr = tally.log_likelihood_ratio(test);
    let verdict = if llr >= LLR_BOUND {
        format!("{high:+} is accepted")
    } else if llr <= -LLR_BOUND {
        format!("{low:+} is accepted")
    } else {
        "undecided, and needs more --games".to_owned()
    };
    format!(
        "Sequential test of {low:+} against {high:+} Elo: {verdict} (LLR {llr:.2}, bounds +/-{LLR_BOUND:.2})."
    )
}
