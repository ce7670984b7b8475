//! Move generation: which moves the search considers.

use super::board::SearchBoard;
use crate::engine::shapes::{CellSet, RayShape, Rays};

/// The moves worth searching, which are normally the empty cells near a mark. If the other
/// side is about to fork, they are only the moves that stop every fork, and our own threats.
/// Forbidden points are among them, since most moves are never tried.
pub fn candidates(board: &mut SearchBoard) -> CellSet {
    let state = &board.state;
    let them = 1 - state.side;
    if !board.can_fork(them) {
        let near = state.near_marks.intersection(&state.empty);
        return if near.is_empty() { state.empty } else { near };
    }
    let mut defences = state.empty;
    for fork in board.allowed(state.theirs().forks, them).cells() {
        let against = if board.can_shut_lines { defences_by_trial } else { defences_against };
        defences = defences.intersection(&against(board, fork));
    }
    defences.union(&board.state.ours().threats)
}

/// The legal moves that need no search: the wins, or else the answers to a threat, or else the
/// threats that cannot be blocked.
pub fn urgent_moves(board: &mut SearchBoard) -> CellSet {
    let (ours, theirs) = (*board.state.ours(), *board.state.theirs());
    let cells = if !ours.wins.is_empty() {
        ours.wins
    } else if !theirs.wins.is_empty() {
        match blocks(board) {
            [None, _] => theirs.wins,
            blocks => blocks.into_iter().flatten().collect(),
        }
    } else if board.forbidden.is_some() {
        let is_unstoppable = |&cell: &usize| {
            board.play(cell);
            let [block, _] = blocks(board);
            board.undo();
            block.is_none()
        };
        ours.threats.cells().filter(is_unstoppable).collect()
    } else {
        ours.forks
    };
    board.allowed(cells, board.state.side)
}

/// The legal moves that stop every threat of the other side, which has at least one. There are two
/// only where a line can be shut from beyond its end.
#[inline(always)]
pub fn blocks(board: &mut SearchBoard) -> [Option<usize>; 2] {
    let mut threatened = board.state.theirs().wins.cells();
    let (first, second) = (threatened.next(), threatened.next());
    if board.can_shut_lines {
        let mut blocks = blocks_of_lines_that_shut(board).cells();
        return [blocks.next(), blocks.next()];
    }
    [first.filter(|&block| second.is_none() && board.allows(block, board.state.side)), None]
}

fn blocks_of_lines_that_shut(board: &mut SearchBoard) -> CellSet {
    let them = 1 - board.state.side;
    let mut blocks = board.state.empty;
    for cell in board.state.theirs().wins.cells() {
        for &spot in board.shapes.spots[cell].as_slice() {
            let reading = board.shapes.rays.read(spot);
            if reading.shapes[them].threat_count() == RayShape::WIN_THREAT_COUNT {
                let stops = spot.gap_cells(reading.gaps[them]).chain([cell]);
                blocks = blocks.intersection(&stops.collect());
            }
        }
    }
    blocks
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

/// Like [`defences_against`], where lines can be shut: a mark is tried on each cell in reach.
fn defences_by_trial(board: &mut SearchBoard, fork: usize) -> CellSet {
    let (us, them) = (board.state.side, 1 - board.state.side);
    let (rays, spots) = (&mut board.shapes.rays, &board.shapes.spots);
    let fork_spots = spots[fork].as_slice();
    let threat_count = |rays: &mut Rays, spot| rays.read(spot).shapes[them].threat_count();
    let total: u16 = fork_spots.iter().map(|&spot| threat_count(rays, spot)).sum();
    let mut defences = CellSet::default();
    defences.insert(fork);
    for &spot in fork_spots {
        let elsewhere = total - threat_count(rays, spot);
        if elsewhere >= 2 {
            continue;
        }
        for cell in rays.places_in_reach(spot).map(|place| spot.cell_at(place)) {
            rays.toggle(&spots[cell], us);
            defences.toggle_if(cell, elsewhere + threat_count(rays, spot) < 2);
            rays.toggle(&spots[cell], us);
        }
    }
    defences
}
