//! A position on any board, with counts of the marks on each line that are updated incrementally.

use super::line_set::LineSet;
use crate::{
    engine::{
        lines::{LineTable, marks_can_spoil, spoiling_cells},
        zobrist::zobrist_keys,
    },
    game::{Board, Cell, Mark, Position},
};

/// Open lines that need at most this many marks are kept in sets, so that they are found fast.
pub const MAX_TRACKED_NEED: usize = 3;

#[derive(Clone, Debug)]
pub struct LineCounts {
    pub(super) lines: LineTable,
    /// By cell, the lines that a mark there spoils for its own side. The table is empty on a
    /// board where no mark can spoil a line.
    spoilt_by: Vec<Vec<u16>>,
    zobrist_keys: Vec<[u64; 2]>,
    pub(super) is_empty: Vec<bool>,
    empty_count: usize,
    /// All the cells, from the centre outwards.
    centre_first: Vec<Cell>,
    /// By line and side, the number of marks on the line.
    pub(super) marks: Vec<[u8; 2]>,
    /// By line and side, the number of marks that spoil the line. The table is empty on a board
    /// where no mark can spoil a line.
    pub(super) spoilers: Vec<[u8; 2]>,
    /// For each side, its open lines that need 1, 2 and 3 marks.
    lines_by_need: [[LineSet; MAX_TRACKED_NEED]; 2],
    side: Mark,
    hash: u64,
}

/// The cells on which a side would complete a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinningCells {
    None,
    One(Cell),
    /// The first two, of two or more.
    Fork(Cell, Cell),
}

impl WinningCells {
    pub fn first(self) -> Option<Cell> {
        match self {
            WinningCells::None => None,
            WinningCells::One(cell) | WinningCells::Fork(cell, _) => Some(cell),
        }
    }
}

impl LineCounts {
    pub fn of(position: &Position) -> LineCounts {
        let mut counts = LineCounts::empty_board(position.board());
        if position.side() == Mark::O {
            counts.pass();
        }
        for cell in position.board().cells() {
            if let Some(mark) = position.mark(cell) {
                counts.toggle(cell, mark);
            }
        }
        counts
    }

    fn empty_board(board: Board) -> LineCounts {
        let lines = LineTable::new(board);
        let mut spoilt_by = Vec::new();
        let mut spoilers = Vec::new();
        if marks_can_spoil(board) {
            spoilt_by.resize(board.cell_count(), Vec::new());
            spoilers.resize(lines.line_count(), [0; 2]);
            for (line, number) in board.lines().zip(0..) {
                for cell in spoiling_cells(board, line) {
                    spoilt_by[cell.index()].push(number);
                }
            }
        }
        let mut by_need = [LineSet::default(); MAX_TRACKED_NEED];
        if board.run() <= MAX_TRACKED_NEED {
            for line in 0..lines.line_count() {
                by_need[board.run() - 1].toggle(line);
            }
        }
        let mut centre_first: Vec<Cell> = board.cells().collect();
        centre_first.sort_by_key(|&cell| board.distance_squared(cell, board.centre()));
        LineCounts {
            marks: vec![[0; 2]; lines.line_count()],
            lines,
            spoilt_by,
            zobrist_keys: zobrist_keys(board),
            is_empty: vec![true; board.cell_count()],
            empty_count: board.cell_count(),
            centre_first,
            spoilers,
            lines_by_need: [by_need; 2],
            side: Mark::X,
            hash: 0,
        }
    }

    /// The side to move.
    pub fn side(&self) -> Mark {
        self.side
    }

    /// The Zobrist hash. All its bits are flipped when the turn passes.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The empty cells, from the centre outwards.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.centre_first.iter().copied().filter(|cell| self.is_empty[cell.index()])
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

    pub fn winning_cells(&self, mark: Mark) -> WinningCells {
        let mut cells = self.cells_needing(mark, 1);
        let Some(first) = cells.next() else { return WinningCells::None };
        match cells.find(|&cell| cell != first) {
            Some(second) => WinningCells::Fork(first, second),
            None => WinningCells::One(first),
        }
    }

    /// The empty cells of the open lines on which `mark` needs `need` more marks, from 1 to 3.
    /// A cell comes once for each such line.
    pub fn cells_needing(&self, mark: Mark, need: usize) -> impl Iterator<Item = Cell> {
        let lines = self.lines_needing(mark, need).lines();
        let cells = lines.flat_map(|line| self.lines.cells_of(line)).copied();
        cells.filter(|cell| self.is_empty[cell.index()])
    }

    /// Whether `mark` has a move that makes a threat.
    pub fn can_threaten(&self, mark: Mark) -> bool {
        !self.lines_needing(mark, 2).is_empty()
    }

    /// Each move by which `mark` makes a threat, with the cell that it threatens. The pairs are
    /// sorted and distinct.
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

    /// Whether the side to move, by playing `cell`, gets a line that lacks two marks and is
    /// still open after the reply `block`.
    pub fn prepares_threat(&self, cell: Cell, block: Cell) -> bool {
        let lines = self.lines.lines_through(cell).iter().map(|&line| usize::from(line));
        lines
            .filter(|&line| self.lines_needing(self.side, 3).contains(line))
            .any(|line| !self.lines.cells_of(line).contains(&block))
    }

    fn lines_needing(&self, mark: Mark, need: usize) -> &LineSet {
        &self.lines_by_need[mark.index()][need - 1]
    }

    /// Puts `mark` on an empty `cell`, or takes the mark off again.
    #[inline]
    fn toggle(&mut self, cell: Cell, mark: Mark) {
        if self.spoilt_by.is_empty() {
            self.toggle_with::<false>(cell, mark);
        } else {
            self.toggle_with::<true>(cell, mark);
        }
    }

    /// The threat search spends most of its time here, so boards on which no mark can spoil a
    /// line get a copy of this function without the spoilers.
    fn toggle_with<const CAN_SPOIL: bool>(&mut self, cell: Cell, mark: Mark) {
        let us = mark.index();
        let them = (!mark).index();
        let is_placing = self.is_empty[cell.index()];
        self.is_empty[cell.index()] = !is_placing;
        self.empty_count = self.empty_count.wrapping_add_signed(if is_placing { -1 } else { 1 });
        self.hash ^= self.zobrist_keys[cell.index()][us];

        let run = self.lines.run();
        // Moves a line on which `side` has `marks` into or out of its set, if its need is tracked.
        let mut toggle_line = |line: usize, side: usize, marks: u8| {
            let need = run - usize::from(marks);
            if let Some(set) = self.lines_by_need[side].get_mut(need.wrapping_sub(1)) {
                set.toggle(line);
            }
        };
        // Adds the mark to `count` or subtracts it, and returns the count without the mark.
        let recount = |count: &mut u8| {
            let without = *count - u8::from(!is_placing);
            *count = without + u8::from(is_placing);
            without
        };
        for &line in self.lines.lines_through(cell) {
            let line = usize::from(line);
            let marks = &mut self.marks[line];
            let theirs = marks[them];
            let ours = recount(&mut marks[us]);
            let spoilers = if CAN_SPOIL { self.spoilers[line] } else { [0; 2] };
            // A line that is open to us goes from one set to the next.
            if theirs == 0 && spoilers[us] == 0 {
                toggle_line(line, us, ours);
                toggle_line(line, us, ours + 1);
            }
            // Our only mark on a line closes the line to the other side.
            if ours == 0 && spoilers[them] == 0 {
                toggle_line(line, them, theirs);
            }
        }
        if CAN_SPOIL {
            for &line in &self.spoilt_by[cell.index()] {
                let line = usize::from(line);
                let other_spoilers = recount(&mut self.spoilers[line][us]);
                if other_spoilers == 0 && self.marks[line][them] == 0 {
                    toggle_line(line, us, self.marks[line][us]);
                }
            }
        }
    }
}
