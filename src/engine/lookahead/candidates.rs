//! Which moves the search looks at.

use super::{
    cell_set::CellSet,
    grid::{Grid, State},
};
use crate::game::{Board, Coords};

/// The square of the distance from a mark within which any cell is a candidate:
/// two steps any way, or three in a row or column.
const NEAR: i32 = 9;
/// The same for three steps along a diagonal.
const DIAGONAL: i32 = 18;

impl Grid {
    /// The moves worth a look. If the other side is about to fork, they are only
    /// those that stop every fork, and threats.
    pub fn candidates(&mut self) -> CellSet {
        let State { tactics, empty, near, side, .. } = &self.now;
        let (ours, theirs) = (&tactics[*side], &tactics[1 - side]);
        if theirs.forks.is_empty() {
            return Some(near.and(empty)).filter(|it| !it.is_empty()).unwrap_or(*empty);
        }
        let mut defences = *empty;
        for fork in theirs.forks.cells() {
            let (mut threatened, mut count) = (CellSet::default(), 0);
            for &spot in self.spots[fork].list() {
                let reading = self.rays.read(spot, spot.place.into());
                if reading.shapes[1 - side].force() > 0 {
                    spot.cells(reading.gaps[1 - side]).for_each(|cell| threatened.insert(cell));
                    count += reading.gaps[1 - side].count_ones();
                }
            }
            let mut stops = if count == 2 { threatened } else { CellSet::default() };
            stops.insert(fork);
            defences = defences.and(&stops);
        }
        defences.or(&ours.threats)
    }
}

/// For each cell, the cells that a mark on it makes candidates. On a cube that is all of them.
pub fn platform(board: Board) -> Vec<CellSet> {
    let steps = (-3..=3i8).flat_map(|row| (-3..=3i8).map(move |col| Coords::new(0, row, col)));
    let is_near = |step: &Coords| {
        let distance = i32::from(step.row.pow(2) + step.col.pow(2));
        distance <= NEAR || distance == DIAGONAL
    };
    let steps = Vec::from_iter(steps.filter(is_near));
    let around = |cell| match board.is_layered() {
        true => (0..board.cell_count()).collect(),
        false => {
            let at = board.coords(cell);
            steps
                .iter()
                .filter_map(|&step| Some(board.cell_at(at.advance(step, 1))?.index()))
                .collect()
        }
    };
    board.cells().map(around).collect()
}
