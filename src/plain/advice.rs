//! The coach's words, in line mode.

use std::io;

use super::{Console, Stop, board::picture_with};
use crate::{
    coach::{self, Hint, HintSteps},
    engine::{Analysis, Cancel, Engine, Limits, Value},
    game::{Board, Game, Position},
};

/// The engine behind the words `hint` and `coach`.
pub struct Adviser {
    engine: Engine,
    steps: HintSteps,
    /// The last analysis, so that every step of a hint comes from the same one.
    known: Option<(Position, Analysis)>,
}

impl Adviser {
    pub fn new(board: Board) -> Adviser {
        Adviser { engine: Engine::new(board), steps: HintSteps::default(), known: None }
    }

    pub fn hint(&mut self, console: &Console, position: &Position) -> Result<(), Stop> {
        if let Some(hint) = Hint::new(position, self.analysis(position)?) {
            let step = self.steps.ask(position);
            console.say(format!(
                "Hint {} of {}: {}",
                step + 1,
                Hint::STEPS,
                hint.steps[step].sentence
            ))?;
        }
        Ok(())
    }

    pub fn values(&mut self, console: &Console, position: &Position) -> Result<(), Stop> {
        Ok(show_values(console, position, self.analysis(position)?)?)
    }

    fn analysis(&mut self, position: &Position) -> Result<&Analysis, Stop> {
        let analysis = match self.known.take() {
            Some((known, analysis)) if known == *position => analysis,
            _ => self.engine.analyse(position, None, &Limits::usual(&Cancel::new()))?,
        };
        Ok(&self.known.insert((position.clone(), analysis)).1)
    }
}

/// The board with the value of each empty cell, and the best move.
pub fn show_values(console: &Console, position: &Position, analysis: &Analysis) -> io::Result<()> {
    let board = position.board();
    let values = picture_with(position, |cell| match analysis.of(cell) {
        Some(verdict) if verdict.value != Value::Unknown => verdict.value.symbol(),
        _ => ".".to_owned(),
    });
    if !console.is_spoken {
        console.say(values)?;
    }
    let Some(best) = analysis.best.and_then(|cell| analysis.of(cell)) else {
        return position.outcome().map_or(Ok(()), |outcome| console.say(outcome));
    };
    let limits = if analysis.exact { "" } else { ", at most; a full stop is unknown" };
    if !console.is_spoken {
        console.say(format!("= draws, W4 wins in 4 moves and L2 loses in 2{limits}."))?;
    }
    let (side, name) = (position.side(), board.cell_name(best.cell));
    console.say(match best.value {
        Value::Unknown => {
            format!("{side} to move. The outcome is unknown; the engine's opinion is {name}.")
        }
        value => format!("{side} to move. Best is {name}, which {value}."),
    })?;
    console.say(coach::explain(position, best, analysis.exact).sentence)
}

pub fn show_review(console: &Console, game: &Game) -> Result<(), Stop> {
    let board = game.board();
    for (ply, remark) in coach::remarks(game)?.into_iter().enumerate() {
        let outcomes = format!("{} to {}", remark.before.outcome(), remark.after.outcome());
        let outcome = if remark.is_turning_point() { &outcomes } else { remark.after.outcome() };
        let name = board.cell_name(remark.cell);
        console.say(format!(
            "{:>3}. {} {name} ({outcome}): {}",
            ply + 1,
            remark.by,
            remark.reason.sentence
        ))?;
        if !remark.better.is_empty() {
            let better = board.cell_names(remark.better.iter().map(|&(cell, _)| cell));
            console.say(format!("     Better: {}", better.join(" ")))?;
        }
    }
    Ok(())
}
