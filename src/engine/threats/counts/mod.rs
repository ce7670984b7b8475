//! A position on any board, with line counts that follow each move.

mod line_set;
mod ordering;
#[cfg(test)]
mod tests;

use self::line_set::LineSet;
use crate::{
    engine::memo::hash_keys,
    game::{Cell, Mark, Position},
};

/// Lines that need at most this many marks are kept in sets, to be found fast.
const NEAR: usize = 3;

#[derive(Clone, Debug)]
pub struct LineCounts {
    run: usize,
    /// The cells of every line, `run` at a time.
    line_cells: Vec<Cell>,
    lines_at: Vec<Vec<u16>>,
    /// The lines that a mark on each cell spoils for its own side. Empty if none does.
    spoilt_by: Vec<Vec<u16>>,
    keys: Vec<[u64; 2]>,
    empty: Vec<bool>,
    empty_count: usize,
    /// The cells from the centre outwards.
    outwards: Vec<Cell>,
    /// The marks of each side on each line.
    tallies: Vec<[u8; 2]>,
    /// The marks of each side that spoil each line. Empty if none can.
    spoilers: Vec<[u8; 2]>,
    /// For each side, its open lines that need 1, 2 and 3 marks.
    near: [[LineSet; NEAR]; 2],
    side: Mark,
    hash: u64,
}

/// The cells on which a side would complete a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threats {
    None,
    One(Cell),
    /// Two of them.
    Fork(Cell, Cell),
}

impl LineCounts {
    pub fn of(position: &Position) -> LineCounts {
        let (board, side) = (position.board(), position.side());
        let mut lines_at = vec![Vec::new(); board.cell_count()];
        let mut spoilt_by = if board.has_flanks() { lines_at.clone() } else { Vec::new() };
        let mut line_cells = Vec::new();
        for (line, number) in board.lines().zip(0..) {
            line.cells().for_each(|cell| lines_at[cell.index()].push(number));
            board.flanks(line).for_each(|cell| spoilt_by[cell.index()].push(number));
            line_cells.extend(line.cells());
        }
        let mut outwards: Vec<Cell> = board.cells().collect();
        outwards.sort_by_key(|&cell| board.distance_squared(cell, board.centre()));
        let line_count = line_cells.len() / board.run();
        let mut counts = LineCounts {
            run: board.run(),
            tallies: vec![[0; 2]; line_count],
            spoilers: vec![[0; 2]; if board.has_flanks() { line_count } else { 0 }],
            line_cells,
            lines_at,
            spoilt_by,
            keys: hash_keys(board),
            empty: vec![true; board.cell_count()],
            empty_count: board.cell_count(),
            outwards,
            near: Default::default(),
            side,
            hash: if side == Mark::X { 0 } else { !0 },
        };
        if counts.run <= NEAR {
            for line in 0..counts.tallies.len() {
                counts.near.iter_mut().for_each(|sets| sets[counts.run - 1].toggle(line));
            }
        }
        for cell in board.cells() {
            if let Some(mark) = position.mark(cell) {
                counts.toggle(cell, mark);
            }
        }
        counts
    }

    pub fn side(&self) -> Mark {
        self.side
    }

    /// Whether a mark can hurt its owner, so that a move may be worse than a pass.
    pub fn has_flanks(&self) -> bool {
        !self.spoilt_by.is_empty()
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// From the centre outwards.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.outwards.iter().copied().filter(|cell| self.empty[cell.index()])
    }

    pub fn empty_count(&self) -> usize {
        self.empty_count
    }

    pub fn play(&mut self, cell: Cell) {
        self.toggle(cell, self.side);
        self.pass();
    }

    pub fn undo(&mut self, cell: Cell) {
        self.pass();
        self.toggle(cell, self.side);
    }

    /// Gives the move to the other side. A second pass undoes the first.
    pub fn pass(&mut self) {
        self.side = !self.side;
        self.hash = !self.hash;
    }

    pub fn threats(&self, mark: Mark) -> Threats {
        let mut cells = self.cells_needing(mark, 1);
        let Some(first) = cells.next() else { return Threats::None };
        cells
            .find(|&cell| cell != first)
            .map_or(Threats::One(first), |second| Threats::Fork(first, second))
    }

    /// The empty cells of the open lines on which `mark` needs `need` more,
    /// from 1 to 3. A cell comes once for each such line.
    pub fn cells_needing(&self, mark: Mark, need: usize) -> impl Iterator<Item = Cell> {
        let cells = self.near[mark.index()][need - 1].lines().flat_map(|line| self.cells_of(line));
        cells.copied().filter(|cell| self.empty[cell.index()])
    }

    pub fn can_threaten(&self, mark: Mark) -> bool {
        !self.near[mark.index()][1].is_empty()
    }

    /// Each move by which `mark` makes a threat, with the cell threatened, in order.
    pub fn threatening_moves(&self, mark: Mark) -> Vec<[Cell; 2]> {
        let mut moves = Vec::with_capacity(16);
        let mut cells = self.cells_needing(mark, 2);
        while let (Some(first), Some(second)) = (cells.next(), cells.next()) {
            moves.extend([[first, second], [second, first]]);
        }
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// Whether the side to move, by playing `cell`, brings a line within two
    /// marks that is still open after the reply `block`.
    pub fn prepares_threat(&self, cell: Cell, block: Cell) -> bool {
        let lines = self.lines_at[cell.index()].iter().map(|&line| usize::from(line));
        lines
            .filter(|&line| self.near[self.side.index()][2].contains(line))
            .any(|line| !self.cells_of(line).contains(&block))
    }

    fn cells_of(&self, line: usize) -> &[Cell] {
        &self.line_cells[line * self.run..][..self.run]
    }

    /// Puts `mark` on an empty `cell`, or takes it off again.
    #[inline]
    fn toggle(&mut self, cell: Cell, mark: Mark) {
        match self.has_flanks() {
            true => self.toggle_with::<true>(cell, mark),
            false => self.toggle_with::<false>(cell, mark),
        }
    }

    /// The threat search spends most of its time here, so the plain rule has a copy without spoilers.
    fn toggle_with<const FLANKS: bool>(&mut self, cell: Cell, mark: Mark) {
        let (us, them) = (mark.index(), (!mark).index());
        let placing = self.empty[cell.index()];
        self.empty[cell.index()] = !placing;
        self.empty_count = self.empty_count.wrapping_add_signed(if placing { -1 } else { 1 });
        self.hash ^= self.keys[cell.index()][us];
        let mut change = |line: usize, side: usize, marks: u8| {
            if let Some(set) =
                self.near[side].get_mut((self.run - usize::from(marks)).wrapping_sub(1))
            {
                set.toggle(line);
            }
        };
        // Counts this mark in or out, and returns the count without it.
        let recount = |count: &mut u8| {
            let without = *count - u8::from(!placing);
            *count = without + u8::from(placing);
            without
        };
        for &line in &self.lines_at[cell.index()] {
            let line = usize::from(line);
            let counts = &mut self.tallies[line];
            let (theirs, ours) = (counts[them], recount(&mut counts[us]));
            let spoilers = if FLANKS { self.spoilers[line] } else { [0; 2] };
            if theirs == 0 && spoilers[us] == 0 {
                change(line, us, ours);
                change(line, us, ours + 1);
            }
            if ours == 0 && spoilers[them] == 0 {
                change(line, them, theirs);
            }
        }
        if FLANKS {
            for line in self.spoilt_by[cell.index()].iter().map(|&line| usize::from(line)) {
                if recount(&mut self.spoilers[line][us]) == 0 && self.tallies[line][them] == 0 {
                    change(line, us, self.tallies[line][us]);
                }
            }
        }
    }
}

impl Threats {
    pub fn first(self) -> Option<Cell> {
        match self {
            Threats::None => None,
            Threats::One(cell) | Threats::Fork(cell, _) => Some(cell),
        }
    }
}
