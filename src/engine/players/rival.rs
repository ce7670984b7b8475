//! The rival: one way of playing, whose every faculty grows with its insight. It has
//! no rng for blunders. It misses only what lies beyond its sight: an awkward line,
//! a longer run of threats, a deeper plan.

use std::cmp::Reverse;

use rand::RngExt;

use super::strongest::{favourite, shortlist};
use crate::{
    engine::{
        SeededRng,
        budget::{Budget, Halt},
        lookahead::Lookahead,
        seeded_rng,
        threats::{LineCounts, ThreatSearch},
    },
    game::{Board, Cell, Line, Position},
};

/// The insight of each step, in tenths, spaced so that the steps are about even in
/// strength: on small flat boards, on cubes, and on large flat boards.
const INSIGHT: [[u32; 10]; 3] = [
    [0, 4, 7, 11, 15, 20, 32, 58, 74, 100],
    [4, 15, 22, 32, 44, 55, 66, 75, 84, 100],
    [4, 12, 18, 23, 40, 58, 66, 73, 80, 86],
];
/// From here on no line is overlooked, and each as much again sees one more move of a run.
const STRIDE: u32 = 25;
/// From the first of these it sometimes searches, and from the second always.
const SEARCHES: [u32; 2] = [50, 90];
/// The work of a search at first. It doubles with every ten tenths.
const LEAST_WORK: u64 = 400;
/// How many of the most promising cells it chooses among.
const WIDTH: usize = 10;

pub fn rival(
    step: u8,
    position: &Position,
    seed: u64,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Result<Option<Cell>, Halt> {
    let insight = insight(position.board(), step);
    if rng.random_range(SEARCHES[0]..SEARCHES[1]) < insight {
        let beyond = u64::from(insight - SEARCHES[0]);
        let work = (LEAST_WORK << (beyond / 10)) * (10 + beyond % 10) / 10;
        let lookahead = &mut Lookahead::new(position.board(), work as usize);
        let moves = &mut shortlist(lookahead, position, rng);
        return Ok(Some(
            budget.capped(work, |budget| favourite(lookahead, position, moves, 1, budget)),
        ));
    }
    let (us, searcher) = (position.side(), &mut ThreatSearch::new(LineCounts::of(position), 0));
    let sight = 1 + ((insight + rng.random_range(0..STRIDE)) / STRIDE).min(3) as u8;
    if let Some(play) = searcher.shortest_chain(sight, budget)? {
        return Ok(Some(play[0]));
    }
    let threats: Vec<(Cell, Line)> = position.threats(!us).collect();
    if let Some(&(block, _)) = threats.iter().find(|&&threat| notices(threat, insight, seed)) {
        return Ok(Some(block));
    }

    // A beginner thinks mostly of their own lines, and judges a cell only roughly.
    let gains = searcher.counts.weighted_gains(20, (4 + insight as i32 / 2).min(16));
    let roughness = 12_000 / (10 + insight) as i32;
    let is_seen = |cell: &Cell| threats.iter().all(|(unseen, _)| unseen != cell);
    let mut cells: Vec<Cell> = searcher.counts.empty_cells().filter(is_seen).collect();
    cells.sort_by_key(|cell| Reverse(gains[cell.index()]));
    let near = WIDTH.min(cells.len());
    let mut appeals = Vec::from_iter(
        cells[..near]
            .iter()
            .map(|&cell| (gains[cell.index()] * rng.random_range(100..=100 + roughness), cell)),
    );
    appeals.sort_by_key(|&(appeal, _)| Reverse(appeal));
    cells.splice(..near, appeals.into_iter().map(|(_, cell)| cell));
    for horizon in (2..=sight).rev().filter(|_| threats.is_empty()) {
        for &cell in &cells {
            if searcher.after(cell, |next| next.chain(horizon, budget))?.is_none() {
                return Ok(Some(cell));
            }
        }
    }
    Ok(cells.first().copied())
}

fn insight(board: Board, step: u8) -> u32 {
    let kind = if board.is_layered() { 1 } else { 2 * usize::from(board.cell_count() > 49) };
    INSIGHT[kind][usize::from(step) - 1]
}

/// A plain row or column is always seen. A slant, a gap and a line across layers
/// each make a line easier to miss, and one that is missed stays missed all game.
fn notices((cell, line): (Cell, Line), insight: u32, seed: u64) -> bool {
    let way = line.direction();
    let snags = [way.row != 0 && way.col != 0, way.layer != 0, !line.ends().contains(&cell)];
    let snags = snags.into_iter().filter(|&snag| snag).count() as u32;
    let percent = snags * STRIDE.saturating_sub(insight) * 3 / 2;
    let [first, last] = line.ends().map(|end| end.index() as u64);
    seeded_rng(seed, 1 << 32 | first << 16 | last).random_range(0..100) >= percent
}
