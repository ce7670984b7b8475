//! The `MESSAGE` lines in which the brain thinks aloud. Managers show them in their logs.

use std::time::Duration;

use crate::{
    engine::Thought,
    game::{Board, Cell},
    protocol::coordinates::format_cell,
};

/// The line for a `thought` that came after so much `time`.
pub fn message(thought: &Thought, board: Board, time: Duration) -> String {
    let millis = time.as_millis();
    match thought {
        Thought::Proof(line) => {
            format!(
                "MESSAGE win in {} time {millis} pv {}",
                line.len().div_ceil(2),
                moves(board, line)
            )
        }
        Thought::Iteration { depth, nodes, best } => {
            let speed = *nodes as f64 / time.as_secs_f64().max(0.001);
            let (chances, line) = best.first().map_or((0.5, &[][..]), |it| (it.chances, &it.line));
            format!(
                "MESSAGE depth {depth} chances {:.0}% nodes {nodes} nps {speed:.0} time {millis} pv {}",
                100.0 * chances,
                moves(board, line)
            )
        }
    }
}

pub fn moves(board: Board, line: &[Cell]) -> String {
    line.iter().map(|&cell| format_cell(board, cell)).collect::<Vec<_>>().join(" ")
}
