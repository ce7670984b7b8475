//! What a match prints at its end.

use super::{
    Args,
    tally::{DECISIVE, Hypotheses, Tally, elo, wilson},
};
use crate::game::{Mark, Outcome};

/// What the sequential test is shown for, if none was asked for.
const USUAL_TEST: Hypotheses = Hypotheses(0.0, 20.0);

/// The lines under the heading. `forfeits` go by seat.
pub fn summary(args: &Args, tally: &Tally, forfeits: [usize; 2]) -> Vec<String> {
    let games = tally.games() as f64;
    let mut lines =
        vec![format!("{:8}{:>8}{:>9}   95% confidence interval", "Result", "Games", "Share")];
    for (outcome, score) in
        [(Outcome::Win(Mark::X), 1.0), (Outcome::Draw, 0.5), (Outcome::Win(Mark::O), 0.0)]
    {
        let count = tally.count(score);
        let share = count as f64 / games;
        let [low, high] = wilson(share, games).map(|bound| 100.0 * bound);
        let (outcome, share) = (outcome.to_string(), 100.0 * share);
        lines.push(format!("{outcome:8}{count:>8}{share:>8.1}%   {low:5.1}% to {high:5.1}%"));
    }
    lines.push(String::new());
    if args.opening.swap2().is_some() || args.openings.is_some() {
        lines.push(
            "X and O are the seats before the opening, whichever side each then played.".into(),
        );
    }
    let [low, high] = tally.interval();
    let [score, low_elo, high_elo] = [tally.score(), low, high].map(|score| match elo(score) {
        elo if elo.is_finite() => format!("{:+}", elo.round() as i64),
        elo => format!("{elo:+}"),
    });
    lines.push(format!(
        "X scores {:.1}% ({:.1}% to {:.1}%): {score} Elo ({low_elo} to {high_elo}).",
        100.0 * tally.score(),
        100.0 * low,
        100.0 * high
    ));
    let test @ Hypotheses(low, high) = args.sprt.unwrap_or(USUAL_TEST);
    let evidence = tally.evidence(test);
    let verdict = match evidence {
        DECISIVE.. => format!("{high:+} is accepted"),
        _ if evidence <= -DECISIVE => format!("{low:+} is accepted"),
        _ => "undecided".to_owned(),
    };
    lines.push(format!(
        "Sequential test of {low:+} against {high:+} Elo: {verdict} (LLR {evidence:.2}, bound {DECISIVE:.2})."
    ));
    let forfeited = Mark::BOTH.into_iter().zip(forfeits).filter(|&(_, count)| count > 0);
    lines.extend(forfeited.map(|(seat, count)| format!("{seat} lost {count} by forfeit.")));
    lines
}
