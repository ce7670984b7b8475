//! Move ordering: by the NNUE's policy, and by the history, killer and countermove heuristics.

use super::{board::SearchBoard, movegen::candidates, tuning::Tuning};
use crate::engine::shapes::CELL_CAPACITY;

/// History values stay within this distance of zero.
const HISTORY_LIMIT: i32 = 4096;
/// The killer or countermove of a slot that has none yet.
const NO_MOVE: u16 = u16::MAX;

pub struct ScoredMove {
    pub cell: usize,
    /// Moves with a higher ordering score are tried earlier.
    pub score: i32,
}

impl ScoredMove {
    /// The move as one integer that sorts by score, so that SIMD can find the best of a list.
    #[inline(always)]
    fn pack(self) -> i32 {
        self.score * CELL_CAPACITY as i32 + self.cell as i32
    }

    fn unpack(packed: i32) -> ScoredMove {
        ScoredMove {
            cell: packed.rem_euclid(CELL_CAPACITY as i32) as usize,
            score: packed.div_euclid(CELL_CAPACITY as i32),
        }
    }
}

/// One thread's move lists and ordering heuristics.
pub struct MoveOrder {
    /// The packed moves that are still to be tried, for every node from the root down.
    pub stack: Vec<i32>,
    /// The history heuristic: by side and cell, how often the move has caused a cutoff lately.
    history: [[i16; CELL_CAPACITY]; 2],
    /// The killer heuristic: by ply, the last move that caused a cutoff.
    killers: [u16; CELL_CAPACITY],
    /// The countermove heuristic: by side and previous move, the last move that caused a cutoff.
    countermoves: [[u16; CELL_CAPACITY]; 2],
}

impl MoveOrder {
    pub fn new() -> MoveOrder {
        MoveOrder {
            stack: Vec::with_capacity(32 * CELL_CAPACITY),
            history: [[0; CELL_CAPACITY]; 2],
            killers: [NO_MOVE; CELL_CAPACITY],
            countermoves: [[NO_MOVE; CELL_CAPACITY]; 2],
        }
    }

    /// Scores the board's candidate moves, pushes them, and returns the highest score.
    pub fn push_candidates(&mut self, board: &mut SearchBoard, ply: i32, tuning: &Tuning) -> i32 {
        let cells = candidates(board);
        let side = board.state.side % 2;
        let killer = usize::from(self.killers[ply as usize % CELL_CAPACITY]);
        let countermove = usize::from(self.countermoves[side][board.last_move() % CELL_CAPACITY]);
        let Tuning { history_bonus, killer_bonus, countermove_bonus, .. } = *tuning;
        let mut highest = i32::MIN;
        board.policy(
            cells,
            #[inline(always)]
            |cell, logit| {
                let history = i32::from(self.history[side][cell % CELL_CAPACITY]);
                let score = logit
                    + history_bonus * history / HISTORY_LIMIT
                    + if cell == killer { killer_bonus } else { 0 }
                    + if cell == countermove { countermove_bonus } else { 0 };
                highest = highest.max(score);
                self.stack.push(ScoredMove { cell, score }.pack());
            },
        );
        highest
    }

    /// Pushes every empty cell, scored by how obvious it is to a careless player, and returns
    /// the highest score.
    pub fn push_by_obviousness(&mut self, board: &SearchBoard) -> i32 {
        let mut highest = i32::MIN;
        for cell in board.state.empty.cells() {
            let shapes = board.shapes_at(cell);
            let score = shapes
                .map(|[ours, theirs]| 5 * ours.obviousness() + 4 * theirs.obviousness())
                .sum();
            highest = highest.max(score);
            self.stack.push(ScoredMove { cell, score }.pack());
        }
        highest
    }

    /// Removes and returns the best of the moves from `start` to the top of the stack.
    pub fn pick_best(&mut self, board: &SearchBoard, start: usize) -> Option<ScoredMove> {
        let moves = &self.stack[start..];
        // Finding the maximum and then its place vectorises, and one pass for both would not.
        let place = board.simd.run(
            #[inline(always)]
            || {
                let best = moves.iter().copied().fold(i32::MIN, i32::max);
                moves.iter().position(|&packed| packed == best)
            },
        )?;
        Some(ScoredMove::unpack(self.stack.swap_remove(start + place)))
    }

    /// Updates all three heuristics after `cell` caused a beta cutoff and the moves in
    /// `failed` did not.
    pub fn record_cutoff(
        &mut self,
        board: &SearchBoard,
        cell: usize,
        failed: &[u16],
        depth: i32,
        ply: i32,
    ) {
        let side = board.state.side % 2;
        let bonus = (4 * depth + 32).clamp(0, HISTORY_LIMIT / 4);
        for &failed_cell in failed {
            self.update_history(side, failed_cell.into(), -bonus);
        }
        self.update_history(side, cell, bonus);
        self.killers[ply as usize % CELL_CAPACITY] = cell as u16;
        self.countermoves[side][board.last_move() % CELL_CAPACITY] = cell as u16;
    }

    /// History gravity: each update also pulls the value towards zero, which keeps it in bounds.
    fn update_history(&mut self, side: usize, cell: usize, bonus: i32) {
        let history = &mut self.history[side][cell % CELL_CAPACITY];
        *history += (bonus - i32::from(*history) * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}
