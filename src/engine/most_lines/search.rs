//! Fail-soft alpha-beta on the final margin, with principal variation search (PVS).
//!
//! A search as deep as the number of empty cells is exact. A window is `[alpha, beta]`: a score
//! at or under `alpha` is an upper bound, and a score at or over `beta` is a lower bound.

use super::board::{LINE_WORTH, MarginBoard};
use crate::{
    engine::{
        budget::{Budget, Halt},
        position_table::PositionTable,
    },
    game::{Cell, Position, Rule},
};

/// A score beyond every margin, since no board has this many lines.
pub const INFINITY: i32 = 1500 * LINE_WORTH;
pub const FULL_WINDOW: [i32; 2] = [-INFINITY, INFINITY];
/// How many moves an inexact search tries in each position.
const MAX_MOVES_TRIED: usize = 8;

/// An entry of the transposition table. The score is within `lower..=upper`.
#[derive(Clone, Copy)]
struct MarginEntry {
    depth: u16,
    best_move: Cell,
    lower: i32,
    upper: i32,
}

pub struct MarginSearch {
    pub board: MarginBoard,
    table: PositionTable<MarginEntry>,
}

/// Whether the margins of this search decide the game under `rule`.
fn is_sound_for(rule: Rule) -> bool {
    match rule {
        // The search assumes that the board is filled, that every empty cell is legal, that a
        // line scores one point for either side, and that no mark can spoil its own side's line.
        Rule::MostLines => true,
        // The first line ends the game, and the search would play on past it.
        Rule::Freestyle | Rule::Exact | Rule::Renju | Rule::Caro => false,
    }
}

impl MarginSearch {
    /// A search whose table takes at most `bytes`.
    pub fn new(position: &Position, bytes: usize) -> MarginSearch {
        assert!(is_sound_for(position.board().rule()));
        MarginSearch { board: MarginBoard::of(position), table: PositionTable::within(bytes) }
    }

    /// The mover's margin after `cell` and `depth` further moves.
    pub fn search_move(
        &mut self,
        cell: Cell,
        depth: usize,
        [alpha, beta]: [i32; 2],
        budget: &mut Budget,
    ) -> Result<i32, Halt> {
        self.board.play(cell);
        let score = self.search(depth, [-beta, -alpha], budget);
        self.board.undo(cell);
        score.map(|score| -score)
    }

    /// PVS of a move that is expected to be no better than `alpha`. A null window tests that
    /// first, and only a move that beats `alpha` is searched again.
    pub fn search_later_move(
        &mut self,
        cell: Cell,
        depth: usize,
        [alpha, beta]: [i32; 2],
        budget: &mut Budget,
    ) -> Result<i32, Halt> {
        let score = self.search_move(cell, depth, [alpha, alpha + 1], budget)?;
        if alpha < score && score < beta {
            return self.search_move(cell, depth, [score - 1, beta], budget);
        }
        Ok(score)
    }

    /// The principal variation that begins with `first`, as far as the table remembers it.
    pub fn principal_variation(&mut self, first: Cell) -> Vec<Cell> {
        let mut variation = vec![first];
        self.board.play(first);
        if let Some(&MarginEntry { best_move, .. }) = self.table.get(self.board.hash)
            && self.board.empty.contains(&best_move)
        {
            variation.extend(self.principal_variation(best_move));
        }
        self.board.undo(first);
        variation
    }

    /// The margin of the side to move, after `depth` more moves.
    fn search(
        &mut self,
        depth: usize,
        [alpha, beta]: [i32; 2],
        budget: &mut Budget,
    ) -> Result<i32, Halt> {
        // Step 1. The end of the game, and the horizon.
        let board = &self.board;
        let empty_count = board.empty.len();
        budget.spend(2 + empty_count as u64 / 8)?;
        let best_gain = board.empty.iter().map(|&cell| board.gain(cell)).max().unwrap_or(0);
        if best_gain == 0 || empty_count == 1 {
            return Ok(board.lead + best_gain);
        }
        if depth == 0 {
            // The tempo is worth half of the best gain, since the other side has a move to come.
            return Ok(board.lead + best_gain / 2);
        }

        // Step 2. Transposition table lookup.
        let depth = depth.min(empty_count);
        let hash = board.hash;
        let tt_entry = self.table.get(hash).copied();
        let [mut lower, mut upper] = FULL_WINDOW;
        if let Some(entry) = tt_entry
            && usize::from(entry.depth) >= depth
        {
            if entry.lower >= beta || entry.lower == entry.upper {
                return Ok(entry.lower);
            }
            if entry.upper <= alpha {
                return Ok(entry.upper);
            }
            if usize::from(entry.depth) == depth {
                lower = entry.lower;
                upper = entry.upper;
            }
        }

        // Step 3. Move ordering.
        let moves = self.ordered_moves(depth, tt_entry.map(|entry| entry.best_move));
        budget.spend(empty_count as u64 / 4)?;

        // Step 4. The move loop, with PVS.
        let mut best_move = moves[0];
        let mut best_score = self.search_move(best_move, depth - 1, [alpha, beta], budget)?;
        for &cell in &moves[1..] {
            if best_score >= beta {
                break;
            }
            let window = [alpha.max(best_score), beta];
            let score = self.search_later_move(cell, depth - 1, window, budget)?;
            if score > best_score {
                best_score = score;
                best_move = cell;
            }
        }

        // Step 5. Transposition table store.
        if best_score > alpha {
            lower = best_score;
        }
        if best_score < beta {
            upper = best_score;
        }
        self.table.put(hash, MarginEntry { depth: depth as u16, best_move, lower, upper });
        Ok(best_score)
    }

    /// The moves to try: the table's move first, and then the others by gain.
    fn ordered_moves(&self, depth: usize, tt_move: Option<Cell>) -> Vec<Cell> {
        let mut moves = self.board.moves_by_gain();
        // A cell without a gain is a pass, which is never best since no mark hurts its owner.
        moves.retain(|&cell| self.board.gain(cell) > 0);
        let is_exact = depth == self.board.empty.len();
        if !is_exact {
            moves.truncate(MAX_MOVES_TRIED);
        }
        if let Some(place) = moves.iter().position(|&cell| Some(cell) == tt_move) {
            moves[..=place].rotate_right(1);
        }
        moves
    }
}
