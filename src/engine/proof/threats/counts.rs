//! A position on any board, with counts of the marks on each line that are updated incrementally.

use super::line_set::LineSet;
use crate::{
    engine::{
        forbidden::ForbiddenPoints,
        lines::{LineTable, marks_can_spoil, spoiling_cells},
        zobrist::zobrist_keys,
    },
    game::{Board, Cell, Mark, Position, Rule},
};

/// Open lines that need at most this many marks are kept in sets, so that they are found fast.
pub const MAX_TRACKED_NEED: usize = 3;

#[derive(Clone, Debug)]
pub struct LineCounts {
    pub(super) lines: LineTable,
    pub(super) rule: Rule,
    /// By cell, the lines that end next to it. The table is empty on a board where no mark can
    /// spoil a line.
    spoilt_by: Vec<Vec<u16>>,
    /// By line, the cells just beyond its ends. The table is empty unless they can shut the line.
    pub(super) ends: Vec<[Option<Cell>; 2]>,
    pub(super) forbidden: Option<Box<ForbiddenPoints>>,
    zobrist_keys: Vec<[u64; 2]>,
    pub(super) is_empty: Vec<bool>,
    empty_count: usize,
    /// All the cells, from the centre outwards.
    centre_first: Vec<Cell>,
    /// By line and side, the number of marks on the line.
    pub(super) marks: Vec<[u8; 2]>,
    /// By line and side, the number of things that spoil the line: each of the side's own marks
    /// beyond an end, or else the other side's pair that shuts it. The table is empty on a board
    /// where no mark can spoil a line.
    pub(super) spoilers: Vec<[u8; 2]>,
    /// For each side, its open lines that need 1, 2 and 3 marks.
    lines_by_need: [[LineSet; MAX_TRACKED_NEED]; 2],
    side: Mark,
    hash: u64,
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
        let mut ends = Vec::new();
        if marks_can_spoil(board) && board.rule().voids_shut_lines() {
            ends.extend(board.lines().map(|line| board.beyond(line)));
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
            rule: board.rule(),
            spoilt_by,
            ends,
            forbidden: ForbiddenPoints::new(board),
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

    /// The legal moves, from the centre outwards.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        let empty_cells = self.centre_first.iter().filter(|cell| self.is_empty[cell.index()]);
        empty_cells.copied().filter(|&cell| self.allows(cell))
    }

    /// Whether the side to move may play on `cell`, which is empty.
    #[inline]
    pub fn allows(&self, cell: Cell) -> bool {
        self.forbidden_to(self.side).is_none_or(|points| !points.contains(cell))
    }

    /// The forbidden points, if the rule has any for `mark`.
    #[inline]
    pub(super) fn forbidden_to(&self, mark: Mark) -> Option<&ForbiddenPoints> {
        self.forbidden.as_deref().filter(|_| self.rule.restricts(mark))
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

    /// A cell on which `mark` would complete a line. To complete a line is never forbidden.
    #[inline]
    pub fn winning_cell(&self, mark: Mark) -> Option<Cell> {
        self.gaps_of(self.lines_needing(mark, 1).lines().next()?).next()
    }

    /// The empty cells of the open lines on which `mark` needs `need` more marks, from 1 to 3.
    /// A cell comes once for each such line.
    pub fn cells_needing(&self, mark: Mark, need: usize) -> impl Iterator<Item = Cell> {
        self.lines_needing(mark, need).lines().flat_map(|line| self.gaps_of(line))
    }

    /// The empty cells of `line`.
    #[inline]
    pub(super) fn gaps_of(&self, line: usize) -> impl Iterator<Item = Cell> {
        self.lines.cells_of(line).iter().copied().filter(|cell| self.is_empty[cell.index()])
    }

    /// Whether `mark` has a move that makes a threat.
    pub fn can_threaten(&self, mark: Mark) -> bool {
        !self.lines_needing(mark, 2).is_empty()
    }

    /// Each legal move that makes a threat, with the cell that it threatens. The pairs are sorted
    /// and distinct.
    pub fn threatening_moves(&self) -> Vec<[Cell; 2]> {
        let mut moves = Vec::with_capacity(16);
        for line in self.lines_needing(self.side, 2).lines() {
            let mut gaps = self.gaps_of(line);
            if let (Some(first), Some(second)) = (gaps.next(), gaps.next()) {
                moves.extend([[first, second], [second, first]]);
            }
        }
        moves.sort_unstable();
        moves.dedup();
        if let Some(points) = self.forbidden_to(self.side) {
            moves.retain(|&[cell, _]| !points.contains(cell));
        }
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

    /// Like [`cells_needing`](LineCounts::cells_needing) for the side to move, but only in the
    /// lines through `cell`.
    pub fn follow_ups(&self, cell: Cell, need: usize) -> impl Iterator<Item = Cell> {
        let lines = self.lines.lines_through(cell).iter().map(|&line| usize::from(line));
        let open = self.lines_needing(self.side, need);
        lines.filter(|&line| open.contains(line)).flat_map(|line| self.gaps_of(line))
    }

    pub(super) fn lines_needing(&self, mark: Mark, need: usize) -> &LineSet {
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
        if let Some(points) = &mut self.forbidden {
            points.toggle(cell, mark);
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
        if CAN_SPOIL && self.rule.voids_overlines(mark) {
            for &line in &self.spoilt_by[cell.index()] {
                let line = usize::from(line);
                let other_spoilers = recount(&mut self.spoilers[line][us]);
                if other_spoilers == 0 && self.marks[line][them] == 0 {
                    toggle_line(line, us, self.marks[line][us]);
                }
                // With our mark at its other end too, the line is shut for the other side.
                if other_spoilers == 1 && self.rule.voids_shut_lines() {
                    recount(&mut self.spoilers[line][them]);
                    if self.marks[line][us] == 0 {
                        toggle_line(line, them, self.marks[line][them]);
                    }
                }
            }
        }
    }
}
