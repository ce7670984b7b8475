//! A hint in three steps, each giving more away.

use super::{Reason, Voice, headline, idea::Idea, reason::explain_by};
use crate::{
    engine::{Analysis, Value},
    game::{Cell, Position},
};

#[derive(Clone, Debug)]
pub struct Hint {
    pub cell: Cell,
    /// The idea, then the line, then the cell.
    pub steps: [Reason; Hint::STEPS],
}

/// How much of a hint has been asked for, in one position.
#[derive(Clone, Debug, Default)]
pub struct HintSteps(Option<(Position, usize)>);

impl HintSteps {
    /// Goes a step further, as far as the last. A new position starts again.
    pub fn ask(&mut self, position: &Position) -> usize {
        let step = self.step(position).map_or(0, |step| (step + 1).min(Hint::STEPS - 1));
        self.0 = Some((position.clone(), step));
        step
    }

    /// The step on show in `position`, counted from 0.
    pub fn step(&self, position: &Position) -> Option<usize> {
        self.0.as_ref().filter(|(asked, _)| asked == position).map(|&(_, step)| step)
    }

    /// Says whether a hint was on show.
    pub fn close(&mut self) -> bool {
        self.0.take().is_some()
    }
}

impl Hint {
    pub const STEPS: usize = 3;

    /// `None` once the game is over.
    pub fn new(position: &Position, analysis: &Analysis, voice: Voice) -> Option<Hint> {
        Hint::of(analysis.best?, position, analysis, voice)
    }

    /// A hint that leads to `cell`.
    pub fn of(cell: Cell, position: &Position, analysis: &Analysis, voice: Voice) -> Option<Hint> {
        let best = analysis.of(cell)?;
        let (idea, them) = (Idea::of(position, best.cell), !position.side());
        let outlook = match best.value {
            Value::Win(_) => {
                format!(
                    "There is a move that {}.",
                    headline(best.value, analysis.exact, position.board())
                )
            }
            Value::Draw => "Best play draws.".to_owned(),
            Value::Loss(_) => format!("{them} can force a win, but has yet to find it."),
            Value::Unknown => "No result is proved, so this is an opinion.".to_owned(),
        };

        let advice = Reason::plain(format!("{outlook} {}", idea.advice(position.side(), voice)));
        let line =
            idea.lines().first().copied().or(position.board().lines_through(best.cell).next());
        let place = line.map_or("the board's edge".to_owned(), |line| voice.notation.phrase(line));
        let line =
            Reason { lines: Vec::from_iter(line), ..Reason::plain(format!("Look at {place}.")) };
        let why = explain_by(Some(&idea), position, best, analysis.exact, voice);
        let verb = if best.value == Value::Unknown { "The engine would play" } else { "Play" };
        let cell = Reason {
            sentence: format!("{verb} {}. {}", voice.cell(best.cell), why.sentence),
            ..why
        };
        Some(Hint { cell: best.cell, steps: [advice, line, cell] })
    }
}
