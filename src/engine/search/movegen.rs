//! Move generation: which moves the search considers.

use super::board::SearchBoard;
use crate::engine::shapes::CellSet;

/// The moves worth searching, which are normally the empty cells near a mark. If the other
/// side is about to fork, they are only the moves that stop every fork, and our own threats.
pub fn candidates(board: &mut SearchBoard) -> CellSet {
    let state = &board.state;
    if state.theirs().forks.is_empty() {
        let near = state.near_marks.intersection(&state.empty);
        return if near.is_empty() { state.empty } else { near };
    }
    let mut defences = state.empty;
    for fork in state.theirs().forks.cells() {
        defences = defences.intersection(&defences_against(board, fork));
    }
    defences.union(&board.state.ours().threats)
}

/// The cells that stop the other side from forking on `fork`: that cell itself, and either of
/// the cells that the fork would threaten, if there are only two.
fn defences_against(board: &mut SearchBoard, fork: usize) -> CellSet {
    let them = 1 - board.state.side;
    let mut threatened = CellSet::default();
    let mut threat_count = 0;
    for &spot in board.shapes.spots[fork].as_slice() {
        let reading = board.shapes.rays.read(spot);
        if reading.shapes[them].threat_count() > 0 {
            for cell in spot.gap_cells(reading.gaps[them]) {
                threatened.insert(cell);
            }
            threat_count += reading.gaps[them].count_ones();
        }
    }
    let mut defences = if threat_count == 2 { threatened } else { CellSet::default() };
    defences.insert(fork);
    defences
}
