//! A hint in three steps, each giving more away.

use super::{Reason, effects::Effects, explain, reason::headline};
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
    pub fn new(position: &Position, analysis: &Analysis) -> Option<Hint> {
        let best = analysis.of(analysis.best?)?;
        let (board, them) = (position.board(), !position.side());
        let effects = Effects::new(position, best.cell);
        let own_threat =
            effects.threats.iter().map(|&(_, line)| line).find(|line| line.contains(best.cell));
        let denied = effects.denied.first().map(|&(_, line)| line).filter(|_| effects.stops_fork());

        let (advice, line) = if effects.completes.is_some() {
            ("Complete a line.".to_owned(), effects.completes)
        } else if effects.blocks.is_some() {
            (format!("{them} threatens to win, so block."), effects.blocks)
        } else if effects.is_fork() {
            ("Make two threats at once.".to_owned(), own_threat)
        } else if own_threat.is_some() {
            (format!("Make a threat that {them} must answer."), own_threat)
        } else if denied.is_some() {
            (format!("Take away {them}'s fork."), denied)
        } else if let Some(&line) = effects.builds.first() {
            ("Build on an open line.".to_owned(), Some(line))
        } else if let Some(&line) = effects.spoils.first() {
            (format!("Spoil one of {them}'s lines."), Some(line))
        } else {
            ("A cell on no live line will do.".to_owned(), board.lines_through(best.cell).next())
        };
        let outlook = match best.value {
            Value::Win(_) => {
                format!("There is a move that {}.", headline(best.value, analysis.exact))
            }
            Value::Draw => "Best play draws.".to_owned(),
            Value::Loss(_) => format!("{them} can force a win, but has yet to find it."),
            Value::Unknown => "No result is proved, so this is an opinion.".to_owned(),
        };

        let idea = Reason { sentence: format!("{outlook} {advice}"), lines: Vec::new() };
        let place = line.map_or_else(
            || "the board's edge".to_owned(),
            |line| crate::game::Notation::numbers(board).phrase(line),
        );
        let line = Reason { sentence: format!("Look at {place}."), lines: Vec::from_iter(line) };
        let why = explain(position, best, analysis.exact);
        let verb = if best.value == Value::Unknown { "The engine would play" } else { "Play" };
        let cell = Reason {
            sentence: format!("{verb} {}. {}", board.cell_name(best.cell), why.sentence),
            ..why
        };
        Some(Hint { cell: best.cell, steps: [idea, line, cell] })
    }
}
