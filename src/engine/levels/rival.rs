//! The rival: one way of playing, in which every ability grows with a number called insight.
//!
//! The rival never blunders at random. It misses only what its insight does not reach: an
//! awkward line, a longer VCF or a deeper plan.

use std::cmp::Reverse;

use rand::RngExt;

use super::master_search::{best_move_or_trap, varied_root_moves};
use crate::{
    engine::{
        budget::{Budget, Halt},
        eval::Network,
        proof::ThreatSearch,
        rng::{SeededRng, seeded_rng},
        search::Searcher,
    },
    game::{Board, Cell, Line, Position, Rule},
};

// The insight of each step, from 0 to 100. The values are spaced so that the gaps in strength
// between the steps are about even.
const SMALL_FLAT_INSIGHT: [u32; 10] = [0, 4, 7, 11, 15, 20, 32, 58, 74, 100];
const LARGE_FLAT_INSIGHT: [u32; 10] = [4, 12, 18, 23, 40, 58, 66, 73, 80, 86];
/// With the pattern network, a search is stronger and is needed less often.
const PATTERN_INSIGHT: [u32; 10] = [4, 12, 18, 23, 40, 56, 63, 70, 76, 83];
const CUBE_INSIGHT: [u32; 10] = [4, 15, 22, 32, 44, 55, 66, 75, 84, 100];
/// A flat board with more cells than this counts as large.
const MAX_SMALL_CELLS: usize = 49;

/// From this insight, no threat is overlooked.
const SEES_EVERY_THREAT: u32 = 25;
/// Each gain of this much insight lets the rival see a VCF that is one move longer.
const INSIGHT_PER_VCF_MOVE: u32 = 25;
/// Above this insight, the rival uses the alpha-beta search for some of its moves.
const SOMETIMES_SEARCHES: u32 = 50;
/// From this insight, the rival uses the alpha-beta search for every move.
const ALWAYS_SEARCHES: u32 = 90;
/// The work of a search at [`SOMETIMES_SEARCHES`]. It doubles with each 10 of further insight.
const MIN_SEARCH_WORK: u64 = 400;
/// How many of the most promising cells are put in order with noise.
const NOISY_MOVE_COUNT: usize = 10;

/// Whether this way of choosing a move is legal and sensible under `rule`.
fn is_sound_for(rule: Rule) -> bool {
    match rule {
        // The rival assumes that the first line wins. The line counts know what is legal, and what blocks.
        Rule::Freestyle | Rule::Exact | Rule::Renju | Rule::Caro => true,
        // Threats force nothing, so `levels::most_lines` plays instead.
        Rule::MostLines => false,
    }
}

/// The move of the rival's `step`, from 1 to 10. `seed` is the seed of the whole game.
pub fn rival(
    step: u8,
    position: &Position,
    seed: u64,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Result<Option<Cell>, Halt> {
    assert!(is_sound_for(position.board().rule()));
    let insight = insight(position.board(), step);
    if rng.random_range(SOMETIMES_SEARCHES..ALWAYS_SEARCHES) < insight {
        return Ok(Some(move_by_search(position, insight, rng, budget)));
    }
    move_by_threats(position, insight, seed, rng, budget)
}

fn insight(board: Board, step: u8) -> u32 {
    let by_step = if board.is_layered() {
        CUBE_INSIGHT
    } else if Network::of(board) == Network::Patterns {
        PATTERN_INSIGHT
    } else if board.cell_count() > MAX_SMALL_CELLS {
        LARGE_FLAT_INSIGHT
    } else {
        SMALL_FLAT_INSIGHT
    };
    by_step[usize::from(step) - 1]
}

/// The best move of a short alpha-beta search.
fn move_by_search(
    position: &Position,
    insight: u32,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Cell {
    let surplus = u64::from(insight - SOMETIMES_SEARCHES);
    let work = (MIN_SEARCH_WORK << (surplus / 10)) * (10 + surplus % 10) / 10;
    let searcher = &mut Searcher::new(position.board(), work as usize);
    let moves = &mut varied_root_moves(searcher, position, rng);
    budget.capped(work, |budget| best_move_or_trap(searcher, position, moves, 1, budget))
}

/// A VCF if the rival sees one, or a block if it notices a threat. Otherwise the move is the
/// most promising one after which the rival sees no VCF for the other side.
fn move_by_threats(
    position: &Position,
    insight: u32,
    seed: u64,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Result<Option<Cell>, Halt> {
    let search = &mut ThreatSearch::new(position, 0);
    let noisy_insight = insight + rng.random_range(0..INSIGHT_PER_VCF_MOVE);
    let max_vcf_moves = 1 + (noisy_insight / INSIGHT_PER_VCF_MOVE).min(3) as u8;
    if let Some(vcf) = search.shortest_vcf(max_vcf_moves, budget)? {
        return Ok(Some(vcf[0]));
    }
    let mut overlooked = Vec::new();
    for (block, line) in position.threats(!position.side()) {
        if notices_threat(block, line, insight, seed) {
            // Of several threats that no one move stops, the rival blocks the one that it has seen.
            let is_hopeless = search.counts.blocks().is_some_and(|blocks| blocks.is_empty());
            if is_hopeless && search.counts.allows(block) {
                return Ok(Some(block));
            }
            return Ok(search.counts.answer_to_threat());
        }
        overlooked.push(block);
    }

    let moves = roughly_ordered_moves(search, &overlooked, insight, rng);
    // A look for the other side's VCFs would reveal a threat that the rival has overlooked.
    if overlooked.is_empty() {
        for vcf_moves in (2..=max_vcf_moves).rev() {
            for &cell in &moves {
                if search.after(cell, |next| next.vcf(vcf_moves, budget))?.is_none() {
                    return Ok(Some(cell));
                }
            }
        }
    }
    Ok(moves.first().copied())
}

/// The legal moves except the `overlooked` blocks, the most promising first. With little
/// insight, the rival thinks mostly of its own lines, and its judgement has much noise.
fn roughly_ordered_moves(
    search: &ThreatSearch,
    overlooked: &[Cell],
    insight: u32,
    rng: &mut SeededRng,
) -> Vec<Cell> {
    let defence_weight = (4 + insight as i32 / 2).min(16);
    let gains = search.counts.weighted_gains(20, defence_weight);
    let mut moves: Vec<Cell> =
        search.counts.legal_moves().filter(|cell| !overlooked.contains(cell)).collect();
    moves.sort_by_key(|cell| Reverse(gains[cell.index()]));

    let noise_percent = 12_000 / (10 + insight) as i32;
    let mut noisy: Vec<(i32, Cell)> = moves
        .iter()
        .take(NOISY_MOVE_COUNT)
        .map(|&cell| (gains[cell.index()] * rng.random_range(100..=100 + noise_percent), cell))
        .collect();
    noisy.sort_by_key(|&(score, _)| Reverse(score));
    for (slot, (_, cell)) in moves.iter_mut().zip(noisy) {
        *slot = cell;
    }
    moves
}

/// Whether the rival sees the threat to complete `line` on `cell`. An unbroken row or column is
/// always seen. A diagonal, a gap and a line across layers each make a threat easier to miss.
fn notices_threat(cell: Cell, line: Line, insight: u32, seed: u64) -> bool {
    let direction = line.direction();
    let is_diagonal = direction.row != 0 && direction.col != 0;
    let crosses_layers = direction.layer != 0;
    let has_gap = !line.ends().contains(&cell);
    let difficulty = u32::from(is_diagonal) + u32::from(crosses_layers) + u32::from(has_gap);
    let miss_percent = difficulty * SEES_EVERY_THREAT.saturating_sub(insight) * 3 / 2;
    // Each line has its own random stream, so a line that is missed stays missed all game.
    let [first, last] = line.ends().map(|end| end.index() as u64);
    seeded_rng(seed, 1 << 32 | first << 16 | last).random_range(0..100) >= miss_percent
}
