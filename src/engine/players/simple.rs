//! The levels that look no further than the next move.

use std::cmp::Reverse;

use rand::seq::IndexedRandom;

use crate::{
    engine::SeededRng,
    game::{Cell, Line, Mark, Position},
};

pub fn random(position: &Position, rng: &mut SeededRng) -> Option<Cell> {
    position.legal_moves().collect::<Vec<_>>().choose(rng).copied()
}

/// A beginner takes a win, and blocks a threat that is easy to see: an unbroken
/// run along a row or a column. Diagonals, gaps and lines across layers escape
/// them. Otherwise they play next to a mark, anyone's.
pub fn easy(position: &Position, rng: &mut SeededRng) -> Option<Cell> {
    let (board, me) = (position.board(), position.side());
    let is_plain = |&(cell, line): &(Cell, Line)| {
        let way = line.direction();
        way.layer == 0 && (way.row == 0 || way.col == 0) && line.ends().contains(&cell)
    };
    let blocks = position.threats(!me).filter(is_plain).map(|(cell, _)| cell).collect();
    let touches = |&cell: &Cell| board.neighbours(cell).any(|next| position.mark(next).is_some());
    let nearby = position.legal_moves().filter(touches).collect();
    let ideas = [position.winning_cells(me), blocks, nearby];
    ideas.iter().find_map(|cells| cells.choose(rng).copied()).or_else(|| random(position, rng))
}

pub fn classic(position: &Position, rng: &mut SeededRng) -> Option<Cell> {
    let me = position.side();
    let urgent = [me, !me].map(|mark| position.winning_cells(mark));
    let cells = urgent.into_iter().find(|cells| !cells.is_empty());
    let cells = cells.unwrap_or_else(|| position.legal_moves().collect());
    if position.board().is_layered() {
        cells.into_iter().min_by_key(|&cell| Reverse(promise(position, cell)))
    } else {
        cells.choose(rng).copied()
    }
}

/// What `cell` does for the side to move: the lines it extends and the lines it
/// blocks, each counting three times more for every mark it is closer to done.
fn promise(position: &Position, cell: Cell) -> u32 {
    let worth = |mark: Mark| -> u32 {
        let needs =
            position.board().lines_through(cell).filter_map(|line| position.need(line, mark));
        needs.map(|need| 3u32.pow(5u32.saturating_sub(need as u32))).sum()
    };
    5 * worth(position.side()) + 4 * worth(!position.side())
}
