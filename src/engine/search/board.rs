//! The board that the search plays on, with make and unmake. Cells and sides are plain indexes.

use super::tactics::Tactics;
use crate::{
    engine::{
        eval::{Evaluator, Network, Query, Weights},
        forbidden::ForbiddenPoints,
        shapes::{CELL_CAPACITY, CellSet, RayShape, ShapeChange, ShapeMap},
        simd::SimdLevel,
        zobrist::zobrist_keys,
    },
    game::{Board, Cell, Coords, Mark, Position},
};

/// A cell is near a mark up to this squared distance: two steps in any direction, or three
/// along a row or a column.
const NEAR_DISTANCE_SQUARED: i32 = 9;
/// A cell three steps along a diagonal, at this squared distance, is near a mark too.
const DIAGONAL_DISTANCE_SQUARED: i32 = 18;

/// The part of a board that is saved before each move, and copied back to undo the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardState {
    /// By side.
    pub tactics: [Tactics; 2],
    pub empty: CellSet,
    /// The cells near any mark, whether they are empty or not.
    pub near_marks: CellSet,
    /// The Zobrist hash. All its bits are flipped when the turn passes.
    pub hash: u64,
    /// The side to move.
    pub side: usize,
}

impl BoardState {
    /// The tactics of the side to move.
    #[inline(always)]
    pub fn ours(&self) -> &Tactics {
        &self.tactics[self.side % 2]
    }

    /// The tactics of the side that is not to move.
    #[inline(always)]
    pub fn theirs(&self) -> &Tactics {
        &self.tactics[1 - self.side % 2]
    }

    #[inline(always)]
    fn query(&self) -> Query {
        Query { side: self.side, hash: self.hash, live: self.near_marks.intersection(&self.empty) }
    }
}

/// A move, with what is needed to undo it.
struct UndoRecord {
    cell: usize,
    state: BoardState,
    shape_log_length: usize,
    threat_log_length: usize,
}

/// A position whose shapes, threats, hash and evaluator are updated incrementally.
pub struct SearchBoard {
    pub state: BoardState,
    pub shapes: ShapeMap,
    /// The shapes and the tactics take no account of these points.
    pub forbidden: Option<Box<ForbiddenPoints>>,
    /// Whether a line can be stopped from beyond its ends.
    pub can_shut_lines: bool,
    /// By cell and side, the sum of the threat counts of the cell's shapes. An occupied cell
    /// keeps the counts that it had when it was taken.
    threat_counts: [[u16; 2]; CELL_CAPACITY],
    /// Each cell whose threat counts a move has changed, with the counts that it had before.
    /// Most moves change none, so undoing from this log is faster than from the shape changes.
    threat_log: Vec<(usize, [u16; 2])>,
    /// A record for every mark on the board.
    history: Vec<UndoRecord>,
    /// By cell, the cells that are near a mark on that cell.
    neighbourhoods: Vec<CellSet>,
    zobrist_keys: Vec<[u64; 2]>,
    evaluator: Evaluator,
    pub simd: SimdLevel,
    /// The work that a budget is charged for one move.
    pub work_per_move: u64,
}

impl SearchBoard {
    pub fn new(position: &Position, weights: Weights) -> SearchBoard {
        let board = position.board();
        let mut search_board = SearchBoard {
            state: BoardState {
                tactics: Default::default(),
                empty: (0..board.cell_count()).collect(),
                near_marks: CellSet::default(),
                hash: 0,
                side: 0,
            },
            shapes: ShapeMap::new(board),
            forbidden: ForbiddenPoints::new(board),
            can_shut_lines: board.rule().voids_shut_lines(),
            threat_counts: [[0; 2]; CELL_CAPACITY],
            threat_log: Vec::with_capacity(8 * board.cell_count()),
            history: Vec::with_capacity(board.cell_count()),
            neighbourhoods: neighbourhoods(board),
            zobrist_keys: zobrist_keys(board),
            evaluator: Evaluator::new(board, weights),
            simd: SimdLevel::default(),
            work_per_move: work_per_move(board, weights.network),
        };
        search_board.set_position(position);
        search_board
    }

    /// Makes `position` the root. [`undo`](SearchBoard::undo) must not go back past the root.
    pub fn set_position(&mut self, position: &Position) {
        while !self.history.is_empty() {
            self.unmake::<false>();
        }
        for cell in position.board().cells() {
            if let Some(mark) = position.mark(cell) {
                self.set_side_to_move(mark.index());
                self.make::<false>(cell.index());
            }
        }
        self.set_side_to_move(position.side().index());
        self.evaluator.set_position(position, &self.shapes);
    }

    /// Gives the turn to `side`. This makes a null move, or takes one back.
    pub fn set_side_to_move(&mut self, side: usize) {
        if self.state.side != side {
            self.state.side = side;
            self.state.hash = !self.state.hash;
        }
    }

    pub fn play(&mut self, cell: usize) {
        self.simd.run(
            #[inline(always)]
            || self.make::<true>(cell),
        );
    }

    pub fn undo(&mut self) {
        self.simd.run(
            #[inline(always)]
            || self.unmake::<true>(),
        );
    }

    /// Whether the side to move may play on `cell`.
    #[inline(always)]
    pub fn is_legal(&self, cell: usize) -> bool {
        self.state.empty.contains(cell) && self.allows(cell, self.state.side)
    }

    /// Whether `side` may play on the empty `cell`.
    #[inline(always)]
    pub fn allows(&self, cell: usize, side: usize) -> bool {
        self.forbidden.as_ref().is_none_or(|points| !points.bar(cell, side))
    }

    /// Those of the empty `cells` on which `side` may play.
    #[inline(always)]
    pub fn allowed(&self, cells: CellSet, side: usize) -> CellSet {
        if self.forbidden.is_none() {
            return cells;
        }
        cells.cells().filter(|&cell| self.allows(cell, side)).collect()
    }

    /// Whether `side` has a legal move that forks or wins.
    #[inline(always)]
    pub fn can_fork(&self, side: usize) -> bool {
        let forks = &self.state.tactics[side % 2].forks;
        !forks.is_empty() && !self.allowed(*forks, side).is_empty()
    }

    /// The evaluator's score for the side to move.
    pub fn evaluate(&mut self) -> i32 {
        self.simd.run(
            #[inline(always)]
            || self.evaluator.value(&self.state.query()),
        )
    }

    /// Gives `take` each of the empty `cells`, with the evaluator's policy logit for playing it.
    #[inline(always)]
    pub fn policy(&mut self, cells: CellSet, mut take: impl FnMut(usize, i32)) {
        self.simd.run(
            #[inline(always)]
            || self.evaluator.policy(&self.state.query(), cells, &mut take),
        );
    }

    /// By cell, the policy logit of each empty cell.
    pub fn whole_policy(&mut self) -> [i32; CELL_CAPACITY] {
        let mut logits = [0; CELL_CAPACITY];
        self.policy(self.state.empty, |cell, logit| logits[cell] = logit);
        logits
    }

    /// The Zobrist hash of the position after the side to move plays `cell`.
    #[inline(always)]
    pub fn hash_after(&self, cell: usize) -> u64 {
        !self.state.hash ^ self.zobrist_keys[cell][self.state.side % 2]
    }

    /// The cell of the mark that was placed last, or 0 on an empty board.
    pub fn last_move(&self) -> usize {
        self.history.last().map_or(0, |record| record.cell)
    }

    /// The shapes of an empty cell: for each of its rays, the mover's shape and the other side's.
    pub fn shapes_at(&self, cell: usize) -> impl Iterator<Item = [RayShape; 2]> {
        let side = self.state.side;
        self.shapes.shapes_at(cell).map(move |pair| [pair[side], pair[1 - side]])
    }

    /// Plays `cell`. The evaluator's hook is called only if `CALL_HOOK` is true.
    #[inline(always)]
    fn make<const CALL_HOOK: bool>(&mut self, cell: usize) {
        self.history.push(UndoRecord {
            cell,
            state: self.state,
            shape_log_length: self.shapes.log_length(),
            threat_log_length: self.threat_log.len(),
        });
        self.state.hash = self.hash_after(cell);
        self.evaluator.prefetch(self.state.hash, self.simd);
        let state = &mut self.state;
        let side = state.side;
        state.side ^= 1;
        state.empty.toggle_if(cell, true);
        state.near_marks = state.near_marks.union(&self.neighbourhoods[cell]);
        for (tactics, &count) in state.tactics.iter_mut().zip(&self.threat_counts[cell]) {
            tactics.update(cell, count, 0);
        }

        if let Some(points) = &mut self.forbidden {
            points.toggle(Cell::new(cell), Mark::BOTH[side % 2]);
        }
        let changes = self.shapes.place_mark(cell, side);
        if CALL_HOOK {
            self.evaluator.on_move(cell, side, changes);
        }
        for change in changes {
            if changes_threats(change) {
                let counts = &mut self.threat_counts[change.cell()];
                self.threat_log.push((change.cell(), *counts));
                for (side, count) in counts.iter_mut().enumerate() {
                    let old = *count;
                    *count =
                        old + change.new[side].threat_count() - change.old[side].threat_count();
                    state.tactics[side].update(change.cell(), old, *count);
                }
            }
        }
    }

    /// Takes back the last mark. The evaluator's hook is called only if `CALL_HOOK` is true.
    #[inline(always)]
    fn unmake<const CALL_HOOK: bool>(&mut self) {
        // The record is read in place, because `pop` would copy the state twice.
        let Some(record) = self.history.last() else { return };
        self.state = record.state;
        let side = self.state.side;
        if let Some(points) = &mut self.forbidden {
            points.toggle(Cell::new(record.cell), Mark::BOTH[side % 2]);
        }
        let changes = self.shapes.remove_mark(record.cell, side, record.shape_log_length);
        if CALL_HOOK {
            self.evaluator.on_undo(changes);
        }
        for &(cell, counts) in self.threat_log[record.threat_log_length..].iter().rev() {
            self.threat_counts[cell % CELL_CAPACITY] = counts;
        }
        self.threat_log.truncate(record.threat_log_length);
        self.history.truncate(self.history.len() - 1);
    }
}

/// Whether `change` alters either side's threat count. The `|` makes one branch of two.
#[inline(always)]
fn changes_threats(&ShapeChange { old, new, .. }: &ShapeChange) -> bool {
    (old[0].threat_count() != new[0].threat_count())
        | (old[1].threat_count() != new[1].threat_count())
}

/// The work of a move is set so that work takes about the same time on every board. With the shape
/// network it grows with the number of cells whose shapes the move changes, and
/// faster for long lines, which have too many shapes for the cache.
fn work_per_move(board: Board, network: Network) -> u64 {
    let run = board.run() as u64;
    match network {
        Network::Patterns => 8,
        Network::Shapes if board.is_layered() => 5,
        Network::Shapes => 4 + run.saturating_sub(5) * run / 2,
    }
}

/// For each cell, the cells that are near a mark on it. On a cube every cell is near.
fn neighbourhoods(board: Board) -> Vec<CellSet> {
    if board.is_layered() {
        return vec![(0..board.cell_count()).collect(); board.cell_count()];
    }
    let mut steps = Vec::new();
    for row in -3..=3i8 {
        for col in -3..=3i8 {
            let distance = i32::from(row.pow(2) + col.pow(2));
            if distance <= NEAR_DISTANCE_SQUARED || distance == DIAGONAL_DISTANCE_SQUARED {
                steps.push(Coords::new(0, row, col));
            }
        }
    }
    let neighbourhood = |cell| {
        let centre = board.coords(cell);
        let cells = steps.iter().filter_map(|&step| board.cell_at(centre.advance(step, 1)));
        cells.map(Cell::index).collect()
    };
    board.cells().map(neighbourhood).collect()
}
