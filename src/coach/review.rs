//! What one move of a game changed.

use std::cmp::Reverse;

use super::{Reason, explain, reason::headline};
use crate::{
    engine::{Cancel, Engine, Halt, Limits, Value},
    game::{Cell, Game, Mark, Position},
};

/// Values are for the player who made the move.
#[derive(Clone, Debug)]
pub struct Remark {
    pub cell: Cell,
    pub by: Mark,
    pub before: Value,
    pub after: Value,
    /// If the move provably made the outcome worse, every move that would have
    /// kept it, the best first.
    pub better: Vec<(Cell, Value)>,
    pub reason: Reason,
}

impl Remark {
    /// Whether a proved win slipped or a proved loss began here. On a board too
    /// large to solve, that need not be a proved mistake.
    pub fn is_turning_point(&self) -> bool {
        self.after.merit().signum() < self.before.merit().signum()
    }

    /// Who can force a win after the move.
    pub fn leader(&self) -> Option<Mark> {
        match self.after {
            Value::Win(_) => Some(self.by),
            Value::Loss(_) => Some(!self.by),
            Value::Draw | Value::Unknown => None,
        }
    }
}

/// Judges each move up to the cursor, the last first, and hands over the remark
/// with the number of moves before it.
pub fn review(
    game: &Game,
    cancel: &Cancel,
    mut take: impl FnMut(usize, Remark),
) -> Result<(), Halt> {
    let (mut game, mut engine) = (game.clone(), Engine::new(game.board()));
    while let Some(cell) = game.last_move() {
        game.back();
        take(game.length(), remark(&mut engine, game.position(), cell, cancel)?);
    }
    Ok(())
}

/// The whole of a [`review`], in the order of play.
pub fn remarks(game: &Game) -> Result<Vec<Remark>, Halt> {
    let mut remarks = Vec::new();
    review(game, &Cancel::new(), |_, remark| remarks.insert(0, remark))?;
    Ok(remarks)
}

/// Judges `cell`, a legal move in `position`.
fn remark(
    engine: &mut Engine,
    position: &Position,
    cell: Cell,
    cancel: &Cancel,
) -> Result<Remark, Halt> {
    let board = position.board();
    let analysis = engine.analyse(position, Some(cell), &Limits::brief(cancel))?;
    let verdict = analysis.of(cell).expect("every legal move has a verdict");
    let (before, after) = (analysis.value(), verdict.value);
    let reason = explain(position, verdict, analysis.exact);
    let mut remark =
        Remark { cell, by: position.side(), before, after, better: Vec::new(), reason };
    if !remark.is_turning_point() {
        return Ok(remark);
    }

    if before != Value::Unknown && after != Value::Unknown {
        let keeping =
            analysis.moves.iter().filter(|other| other.value.outcome() == before.outcome());
        remark.better = keeping.map(|other| (other.cell, other.value)).collect();
        remark.better.sort_by_key(|&(_, value)| Reverse(value.merit()));
    }
    let best = analysis.best.map(|cell| board.cell_name(cell)).unwrap_or_default();
    let (said, best_does) = (&remark.reason.sentence, headline(before, analysis.exact));
    remark.reason.sentence = match (before, after) {
        (Value::Win(_), Value::Draw) => {
            format!("Misses the win and only draws: {best} {best_does}.")
        }
        (Value::Win(_), Value::Unknown) => format!("Passes over a proved win: {best} {best_does}."),
        (Value::Win(_), _) => format!("{said} But {best} {best_does}."),
        (Value::Unknown, _) => format!("{said} The engine's opinion was {best}."),
        _ => return Ok(remark),
    };
    if let (None, Some(best)) = (after.plies(), analysis.best.and_then(|cell| analysis.of(cell))) {
        remark.reason.lines = explain(position, best, analysis.exact).lines;
    }
    Ok(remark)
}
