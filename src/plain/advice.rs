//! The coach's words, in line mode.

use std::io;

use super::{Console, Stop, board::picture_with};
use crate::{
    coach::{self, Hint, Remark},
    engine::{Analysis, Cancel, Value},
    game::{Board, Cell, Position},
};

/// The steps of a hint that have been given. It starts again in a new position.
#[derive(Default)]
pub struct Hints(Option<(Position, Hint, usize)>);

impl Hints {
    pub fn give(&mut self, console: &Console, position: &Position) -> Result<(), Stop> {
        let (hint, step) = match self.0.take() {
            Some((old, hint, step)) if old == *position => {
                (Some(hint), (step + 1).min(Hint::STEPS - 1))
            }
            _ => (Hint::new(position, &Analysis::new(position, &Cancel::new())?), 0),
        };
        if let Some(hint) = hint {
            console.say(format!(
                "Hint {} of {}: {}",
                step + 1,
                Hint::STEPS,
                hint.steps[step].sentence
            ))?;
            self.0 = Some((position.clone(), hint, step));
        }
        Ok(())
    }
}

/// The board with the value of each empty cell, and the best move.
pub fn show_values(console: &Console, position: &Position, analysis: &Analysis) -> io::Result<()> {
    let board = position.board();
    console.say(picture_with(position, |cell| match analysis.of(cell) {
        Some(verdict) if verdict.value != Value::Unknown => verdict.value.symbol(),
        _ => ".".to_owned(),
    }))?;
    let Some(best) = analysis.best.and_then(|cell| analysis.of(cell)) else {
        return position.outcome().map_or(Ok(()), |outcome| console.say(outcome));
    };
    let limits = if analysis.exact { "" } else { ", at most; a full stop is unknown" };
    console.say(format!("= draws, W4 wins in 4 moves and L2 loses in 2{limits}."))?;
    let (side, name) = (position.side(), board.cell_name(best.cell));
    console.say(match best.value {
        Value::Unknown => {
            format!("{side} to move. The outcome is unknown; the engine's opinion is {name}.")
        }
        value => format!("{side} to move. Best is {name}, which {value}."),
    })?;
    console.say(coach::explain(position, best, analysis.exact).sentence)
}

/// Judges each move of a game in turn, and hands the remark to `show`.
pub fn review(
    board: Board,
    moves: &[Cell],
    mut show: impl FnMut(usize, Remark) -> io::Result<()>,
) -> Result<(), Stop> {
    for (ply, &cell) in moves.iter().enumerate() {
        let position = Position::new(board).after(&moves[..ply]);
        show(ply, coach::remark(&position, cell, &Cancel::new())?)?;
    }
    Ok(())
}

pub fn show_review(console: &Console, board: Board, moves: &[Cell]) -> Result<(), Stop> {
    review(board, moves, |ply, remark| {
        let outcomes = format!("{} to {}", remark.before.outcome(), remark.after.outcome());
        let outcome = if remark.is_turning_point() { &outcomes } else { remark.after.outcome() };
        let name = board.cell_name(remark.cell);
        console.say(format!(
            "{:>3}. {} {name} ({outcome}): {}",
            ply + 1,
            remark.by,
            remark.reason.sentence
        ))?;
        if remark.better.is_empty() {
            return Ok(());
        }
        console.say(format!(
            "     Better: {}",
            board.cell_names(remark.better.iter().map(|&(cell, _)| cell)).join(" ")
        ))
    })
}
