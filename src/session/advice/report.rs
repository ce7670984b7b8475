//! Advice that is written out whole: a position's values, its best line, or a game's review.

use crate::{
    coach::{self, Remark, Review, Summary, Voice},
    engine::{Analysis, Value},
    game::{Board, Cell, Notation, Position},
};

/// The most better moves that a review lists.
const MOST_LISTED: usize = 6;

/// How a position stands.
pub struct Assessment {
    /// The best move and its value.
    pub headline: String,
    /// Why that move is best, in a sentence or two.
    pub reason: String,
    pub best_moves: String,
}

/// `None` once the game is over.
pub fn assessment(position: &Position, analysis: &Analysis, voice: Voice) -> Option<Assessment> {
    let best = analysis.of(analysis.best?)?;
    let side = position.side();
    let name = voice.cell(best.cell);
    let headline = match best.value {
        Value::Unknown => {
            format!("{side} to move. The outcome is unknown; the engine's opinion is {name}.")
        }
        value => {
            let result = coach::headline(value, analysis.exact, position.board());
            format!("{side} to move. Best is {name}, which {result}.")
        }
    };
    Some(Assessment {
        headline,
        reason: coach::explain(position, best, analysis.exact, voice).sentence,
        best_moves: coach::best_moves(analysis, voice),
    })
}

/// The moves of each result, for a listener. The largest group is only counted.
pub fn moves_by_result(analysis: &Analysis, voice: Voice) -> Vec<String> {
    let results =
        [("Winning", Some(1.0)), ("Drawing", Some(0.5)), ("Unproved", None), ("Losing", Some(0.0))];
    let groups = results.map(|(name, score)| {
        let verdicts = analysis.moves.iter().filter(|verdict| verdict.value.score() == score);
        (name, voice.notation.cells(verdicts.map(|verdict| verdict.cell)))
    });
    let largest = groups.iter().max_by_key(|(_, cells)| cells.len()).map(|&(name, _)| name);
    let line = |(name, cells): &(&str, Vec<String>)| match cells.len() {
        0 => None,
        count if Some(*name) == largest && count > MOST_LISTED => {
            Some(format!("{name}: the other {count} moves."))
        }
        _ => Some(format!("{name}: {}.", cells.join("; "))),
    };
    groups.iter().filter_map(line).collect()
}

/// How to read a board that has a value in each empty cell, and a full stop for an unknown one.
pub fn symbol_key(analysis: &Analysis, board: Board) -> String {
    let [win, loss] = [Value::Win(7), Value::Loss(4)].map(|example| {
        format!("{} {}", example.symbol(board), coach::headline(example, analysis.exact, board))
    });
    let unit = if board.is_scored() { "" } else { " moves" };
    let rest = if analysis.exact { "= draws" } else { "a full stop is unknown" };
    format!("{win}{unit}, {loss}, and {rest}.")
}

/// The best line of play, with a heading and then one line of text for each move.
pub fn best_line(position: &Position, analysis: &Analysis, voice: Voice) -> Vec<String> {
    let mut lines = vec![match analysis.value() {
        Value::Unknown => "Nothing is proved. In the engine's opinion:".to_owned(),
        value => {
            let result = coach::headline(value, analysis.exact, position.board());
            format!("With best play {} {result}:", position.side())
        }
    }];
    let play = analysis.candidates.first().map_or(&[][..], |best| &best.line);
    for (step, number) in coach::comment_on_play(position, play, voice).into_iter().zip(1..) {
        lines.push(format!("{number:>3}. {}", step.sentence));
    }
    lines
}

/// The summary of a review, and then what each move changed.
pub fn review(review: &Review, voice: Voice) -> Vec<String> {
    if review.moves.is_empty() {
        return vec!["There is no move to review.".to_owned()];
    }
    [summary(&review.summary(voice)), vec![String::new()], moves(review, voice)].concat()
}

pub fn summary(summary: &Summary) -> Vec<String> {
    let mut lines = [&summary.sides[..], &summary.moments].concat();
    if let Some((skill, lesson)) = &summary.advice {
        lines.push(format!("{skill} The lesson \"{}\" teaches that.", lesson.title));
    }
    lines
}

/// What each move of a game changed.
pub fn moves(review: &Review, voice: Voice) -> Vec<String> {
    let mut lines = Vec::new();
    for ply in 0..review.moves.len() {
        let Some(remark) = review.remark(ply, voice) else { continue };
        let Remark { by, cell, reason, better, .. } = &remark;
        let standing = standing_after(review, ply, &remark);
        let name = voice.cell(*cell);
        lines.push(format!("{:>3}. {by} {name} ({standing}): {}", ply + 1, reason.sentence));
        if better.len() > 1 {
            let better = better_moves(better, MOST_LISTED, " and others", voice.notation);
            lines.push(format!("     {better}"));
        }
    }
    lines
}

/// Names at most `most` of the `better` moves, and ends with `and_more` if there are others.
pub fn better_moves(
    better: &[(Cell, Value)],
    most: usize,
    and_more: &str,
    notation: Notation,
) -> String {
    let names = notation.cells(better.iter().take(most).map(|&(cell, _)| cell));
    let rest = if better.len() > most { and_more } else { "" };
    format!("Better: {}{rest}", names.join(" "))
}

/// How the move at `ply` left its player: `draw`, `win to draw` or `opinion 62%`.
fn standing_after(review: &Review, ply: usize, remark: &Remark) -> String {
    match review.positions[ply + 1].outlook() {
        Some(outlook) if !outlook.is_proved => {
            format!("opinion {:.0}%", 100.0 * outlook.of(remark.by))
        }
        _ if review.worsens_outcome(ply) => {
            format!("{} to {}", remark.before.outcome(), remark.after.outcome())
        }
        _ => remark.after.outcome().to_owned(),
    }
}
