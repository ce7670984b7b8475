//! Prints what the advice session says.

use std::{
    io,
    time::{Duration, Instant},
};

use super::{Console, board::picture_with};
use crate::{
    coach::Voice,
    engine::{Analysis, Value},
    game::{Board, Position},
    session::{Adviser, Answer, Topic, report},
    store::Record,
};

/// How long the coach may think before a person is told how to stop it.
const QUIET_THOUGHT: Duration = Duration::from_millis(500);

/// The row of a prompt's table of words that asks about `topic`, and so means `command`.
pub const fn word_for<C>(topic: Topic, command: C) -> (&'static str, &'static str, C) {
    match topic {
        Topic::Hint => ("hint", "a nudge; ask again for more", command),
        Topic::Values => ("coach", "the value of every empty cell", command),
        Topic::BestLine => ("line", "the best line of play, move by move", command),
        Topic::Review => ("review", "what each move so far has changed", command),
    }
}

pub struct AdvicePrinter {
    adviser: Adviser,
    /// When to say that the coach is still thinking.
    notice_due: Option<Instant>,
}

impl AdvicePrinter {
    pub fn new(board: Board, console: &Console) -> AdvicePrinter {
        let adviser = Adviser::new(console.notation(board), &console.inbox.workers());
        AdvicePrinter { adviser, notice_due: None }
    }

    /// Sets the coach thinking. [`poll`](AdvicePrinter::poll) prints the answer.
    pub fn ask(&mut self, topic: Topic, console: &Console, record: &Record) {
        self.adviser.ask(topic, record);
        self.notice_due = console.is_live.then(|| Instant::now() + QUIET_THOUGHT);
    }

    /// Prints the answer, if it is ready.
    pub fn poll(&mut self, console: &Console) -> io::Result<()> {
        match self.adviser.poll_answer() {
            Some(Answer::Hint(step)) => console.say(step.numbered())?,
            Some(Answer::Values(position, analysis)) => show_values(console, &position, &analysis)?,
            Some(Answer::Text(lines)) => console.say(lines.join("\n"))?,
            None => {}
        }
        if self.deadline().is_some_and(|due| Instant::now() >= due) {
            self.notice_due = None;
            console.say("Thinking. Enter stops it.")?;
            console.listen();
        }
        Ok(())
    }

    pub fn is_thinking(&self) -> bool {
        self.adviser.is_answering()
    }

    /// When to poll again, if the answer has not come by then.
    pub fn deadline(&self) -> Option<Instant> {
        if self.is_thinking() { self.notice_due } else { None }
    }

    pub fn cancel(&mut self) {
        self.adviser.cancel();
    }
}

/// Prints the board with the value of each empty cell, and the best moves.
pub fn show_values(console: &Console, position: &Position, analysis: &Analysis) -> io::Result<()> {
    let board = position.board();
    let voice = Voice { notation: console.notation(board), you: Some(position.side()) };
    if !console.is_spoken {
        console.say(picture_with(position, voice.notation, |cell| match analysis.of(cell) {
            Some(verdict) if verdict.value != Value::Unknown => verdict.value.symbol(board),
            _ => ".".to_owned(),
        }))?;
    }
    if let Some(assessment) = report::assessment(position, analysis, voice) {
        if !console.is_spoken {
            console.say(report::symbol_key(analysis, board))?;
        }
        console.say(assessment.headline)?;
        console.say_paragraph(&assessment.reason)?;
        console.say(assessment.best_moves)?;
        if console.is_spoken {
            for line in report::moves_by_result(analysis, voice) {
                console.say(line)?;
            }
        }
    } else if let Some(outcome) = position.outcome() {
        console.say(outcome)?;
    }
    Ok(())
}
