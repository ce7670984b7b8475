//! `random`, `easy` and `classic`: the levels that look no further than the next move.

use std::cmp::Reverse;

use rand::seq::IndexedRandom;

use crate::{
    engine::rng::SeededRng,
    game::{Cell, Line, Mark, Position, Rule},
};

/// Whether `easy` and `classic` play legal and sensible moves under `rule`.
fn is_sound_for(rule: Rule) -> bool {
    match rule {
        // Both levels assume that a side may play any cell that completes a line of its own.
        // `Position` leaves out the lines that a mark has spoilt, and knows which blocks are legal.
        Rule::Freestyle | Rule::Exact | Rule::Renju | Rule::Caro => true,
        // Completing or blocking a line does not decide the game, but it is still worth a point.
        Rule::MostLines => true,
    }
}

pub fn random(position: &Position, rng: &mut SeededRng) -> Option<Cell> {
    let moves: Vec<Cell> = position.legal_moves().collect();
    moves.choose(rng).copied()
}

/// A beginner, who takes a win and blocks a threat that is easy to see. Otherwise the beginner
/// plays next to a mark of either side.
pub fn easy(position: &Position, rng: &mut SeededRng) -> Option<Cell> {
    let board = position.board();
    assert!(is_sound_for(board.rule()));
    let us = position.side();
    let wins = position.winning_cells(us);
    let seen_threats = position.threats(!us).filter(|&(cell, line)| is_easy_to_see(cell, line));
    let blocks =
        seen_threats.map(|(cell, _)| cell).filter(|&cell| position.is_legal(cell)).collect();
    let touches_a_mark =
        |&cell: &Cell| board.neighbours(cell).any(|neighbour| position.mark(neighbour).is_some());
    let nearby = position.legal_moves().filter(touches_a_mark).collect();
    for cells in [wins, blocks, nearby] {
        if let Some(&cell) = cells.choose(rng) {
            return Some(cell);
        }
    }
    random(position, rng)
}

/// Whether the threat to complete `line` on `cell` is an unbroken run along a row or a column.
/// Diagonals, gaps and lines across layers escape a beginner.
fn is_easy_to_see(cell: Cell, line: Line) -> bool {
    let direction = line.direction();
    let is_row_or_column = direction.layer == 0 && (direction.row == 0 || direction.col == 0);
    is_row_or_column && line.ends().contains(&cell)
}

/// Wins if it can, and blocks if it must. Among the moves that are left, it plays a random one
/// on a flat board, and the most promising one on a cube.
pub fn classic(position: &Position, rng: &mut SeededRng) -> Option<Cell> {
    assert!(is_sound_for(position.board().rule()));
    let mut cells = position.winning_cells(position.side());
    if cells.is_empty() {
        cells = position.answers_to_threats();
    }
    if cells.is_empty() {
        cells = position.legal_moves().collect();
    }
    if position.board().is_layered() {
        // Of equal cells `min_by_key` takes the first, where `max_by_key` would take the last.
        cells.into_iter().min_by_key(|&cell| Reverse(promise(position, cell)))
    } else {
        cells.choose(rng).copied()
    }
}

/// What `cell` does for the side to move: the lines that it extends and the lines that it
/// blocks. A line counts three times more for each mark that it is closer to completion.
fn promise(position: &Position, cell: Cell) -> u32 {
    let worth = |mark: Mark| -> u32 {
        let needs =
            position.board().lines_through(cell).filter_map(|line| position.need(line, mark));
        needs.map(|need| 3u32.pow(5u32.saturating_sub(need as u32))).sum()
    };
    5 * worth(position.side()) + 4 * worth(!position.side())
}
