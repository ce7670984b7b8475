//! A hint in three steps, each of which gives more away.

use super::{
    Reason, Voice,
    idea::Idea,
    reason::{explain_with_idea, result_in_words, when_lost},
};
use crate::{
    engine::{Analysis, MoveVerdict, Value},
    game::{Cell, Position},
};

#[derive(Clone, Debug)]
pub struct Hint {
    /// The move that the hint leads to.
    pub cell: Cell,
    /// The first step gives the move's idea, the second its line, and the third its cell.
    pub steps: [Reason; Hint::STEPS],
}

/// How much of a hint the player has asked for.
#[derive(Clone, Debug, Default)]
pub struct HintProgress {
    /// The position in which the player last asked, and the step that they were given.
    shown: Option<(Position, usize)>,
}

impl HintProgress {
    /// Moves on to the next step, or stays at the last, and returns the step to show. In a new
    /// position the hint starts again from its first step.
    pub fn ask(&mut self, position: &Position) -> usize {
        let step = self.step(position).map_or(0, |step| (step + 1).min(Hint::STEPS - 1));
        self.shown = Some((position.clone(), step));
        step
    }

    /// Whether a hint has been asked for, and not closed since.
    pub fn is_open(&self) -> bool {
        self.shown.is_some()
    }

    /// The step on show in `position`, counted from 0, or `None` if no hint was asked for there.
    pub fn step(&self, position: &Position) -> Option<usize> {
        let (asked_in, step) = self.shown.as_ref()?;
        if asked_in == position { Some(*step) } else { None }
    }

    /// Closes the hint. Returns true if one was on show.
    pub fn close(&mut self) -> bool {
        self.shown.take().is_some()
    }
}

impl Hint {
    pub const STEPS: usize = 3;

    /// A hint that leads to the best move of `analysis`, or `None` once the game is over.
    pub fn new(position: &Position, analysis: &Analysis, voice: Voice) -> Option<Hint> {
        let cell = analysis.best?;
        let verdict = analysis.of(cell)?;
        let idea = Idea::of(position, cell);
        let steps = [
            idea_step(&idea, position, verdict.value, analysis.exact, voice),
            line_step(&idea, position, cell, voice),
            cell_step(&idea, position, verdict, analysis.exact, voice),
        ];
        Some(Hint { cell, steps })
    }
}

/// The first step: what the move achieves, and what kind of move it is.
fn idea_step(idea: &Idea, position: &Position, value: Value, exact: bool, voice: Voice) -> Reason {
    let us = position.side();
    let prospect = match value {
        Value::Win(_) => {
            format!("There is a move that {}.", result_in_words(value, exact, position.board()))
        }
        Value::Draw => "Best play draws.".to_owned(),
        Value::Loss(_) => when_lost(position),
        Value::Unknown => "No result is proved, so this is an opinion.".to_owned(),
    };
    Reason::plain(format!("{prospect} {}", idea.advice(us, voice)))
}

/// The second step: a line that passes through the move.
pub(super) fn line_step(idea: &Idea, position: &Position, cell: Cell, voice: Voice) -> Reason {
    let live_lines = position.live_lines(cell, position.side());
    let mut lines =
        idea.lines().into_iter().chain(live_lines).chain(position.board().lines_through(cell));
    let Some(line) = lines.next() else {
        return Reason::plain("Look at the board's edge.");
    };
    let sentence = format!("Look at {}.", voice.notation.phrase(line));
    Reason { lines: vec![line], ..Reason::plain(sentence) }
}

/// The third step: the move itself, and why it is good.
fn cell_step(
    idea: &Idea,
    position: &Position,
    verdict: &MoveVerdict,
    exact: bool,
    voice: Voice,
) -> Reason {
    let why = explain_with_idea(idea, position, verdict, exact, voice);
    let verb = if verdict.value == Value::Unknown { "The engine would play" } else { "Play" };
    Reason { sentence: format!("{verb} {}. {}", voice.cell(verdict.cell), why.sentence), ..why }
}
