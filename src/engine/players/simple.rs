//! The levels that look no further than the next move.

use std::cmp::Reverse;

use rand::seq::IndexedRandom;

use crate::{
    engine::Dice,
    game::{Cell, Mark, Position},
};

pub fn random(position: &Position, dice: &mut Dice) -> Option<Cell> {
    position.legal_moves().collect::<Vec<_>>().choose(dice).copied()
}

pub fn classic(position: &Position, dice: &mut Dice) -> Option<Cell> {
    let me = position.side();
    let urgent = [me, !me].map(|mark| position.winning_cells(mark));
    let cells = urgent.into_iter().find(|cells| !cells.is_empty());
    let cells = cells.unwrap_or_else(|| position.legal_moves().collect());
    if position.board().is_layered() {
        cells.into_iter().min_by_key(|&cell| Reverse(promise(position, cell)))
    } else {
        cells.choose(dice).copied()
    }
}

/// What `cell` does for the side to move: the lines it extends and the lines it
/// blocks, each counting three times more for every mark it is closer to done.
pub fn promise(position: &Position, cell: Cell) -> u32 {
    let worth = |mark: Mark| -> u32 {
        let needs =
            position.board().lines_through(cell).filter_map(|line| position.need(line, mark));
        needs.map(|need| 3u32.pow(5u32.saturating_sub(need as u32))).sum()
    };
    5 * worth(position.side()) + 4 * worth(!position.side())
}
