//! A position on any board, with line counts that follow each move.

use rand::Rng;

use crate::{
    engine::{bits::members, dice},
    game::{Cell, Mark, Position},
};

/// Lines that need at most this many marks are kept in sets, to be found fast.
const NEAR: usize = 3;

/// What an open line is worth, by the marks that it still needs.
const WORTH: [i32; 6] = [0, 120, 48, 12, 2, 0];
/// What a mark on an open line is worth, by the marks that the line needs before it.
const HEAT: [i32; 6] = [0, 4000, 110, 36, 8, 1];

#[derive(Clone, Debug)]
pub struct Field {
    run: usize,
    /// The cells of every line, `run` at a time.
    line_cells: Vec<Cell>,
    lines_at: Vec<Vec<u16>>,
    /// A random number for each mark on each cell. The hash is their XOR.
    keys: Vec<[u64; 2]>,
    empty: Vec<bool>,
    /// The marks of each side on each line.
    counts: Vec<[u8; 2]>,
    /// For each side, its open lines that need 1, 2 and 3 marks.
    near: [[LineSet; NEAR]; 2],
    worth: [i32; 2],
    side: Mark,
    hash: u64,
}

/// Room for the 1,368 lines of `20x20:3`. `used` says which words are not zero.
#[derive(Clone, Copy, Debug, Default)]
struct LineSet {
    words: [u64; 32],
    used: u32,
}

/// The cells on which a side would complete a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threats {
    None,
    One(Cell),
    /// Two of them.
    Fork(Cell, Cell),
}

impl Field {
    pub fn new(position: &Position) -> Field {
        let board = position.board();
        let mut lines_at = vec![Vec::new(); board.cell_count()];
        let mut line_cells = Vec::new();
        for (line, number) in board.lines().zip(0..) {
            line.cells().for_each(|cell| lines_at[cell.index()].push(number));
            line_cells.extend(line.cells());
        }
        let mut dice = dice(0, 0);
        let mut field = Field {
            run: board.run(),
            counts: vec![[0; 2]; line_cells.len() / board.run()],
            line_cells,
            lines_at,
            keys: board.cells().map(|_| [dice.next_u64(), dice.next_u64()]).collect(),
            empty: vec![true; board.cell_count()],
            near: Default::default(),
            worth: [0; 2],
            side: position.side(),
            hash: 0,
        };
        if field.run <= NEAR {
            for line in 0..field.counts.len() {
                field.near.iter_mut().for_each(|sets| sets[field.run - 1].toggle(line));
            }
        }
        for cell in board.cells() {
            if let Some(mark) = position.mark(cell) {
                field.toggle(cell, mark);
            }
        }
        field
    }

    pub fn side(&self) -> Mark {
        self.side
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.empty.len()).filter(|&index| self.empty[index]).map(Cell::new)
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

    /// The worth of the open lines of `mark`.
    pub fn worth(&self, mark: Mark) -> i32 {
        self.worth[mark.index()]
    }

    /// How much each cell does for the side to move: what it adds to that side's
    /// lines times `attack`, and what it takes from the other's times `defence`.
    pub fn heat(&self, attack: i32, defence: i32) -> Vec<i32> {
        let (us, them) = (self.side.index(), (!self.side).index());
        let on = |own: u8, other: u8| if other == 0 { HEAT[class(self.run, own)] } else { 0 };
        let mut heat = vec![0; self.empty.len()];
        for (line, counts) in
            self.counts.iter().enumerate().filter(|&(_, &counts)| counts != [0, 0] || self.run < 5)
        {
            let gain =
                attack * on(counts[us], counts[them]) + defence * on(counts[them], counts[us]);
            self.cells_of(line).iter().for_each(|cell| heat[cell.index()] += gain);
        }
        // Of cells that are otherwise equal, the one on more lines is the better.
        heat.iter_mut().zip(&self.lines_at).for_each(|(heat, lines)| *heat += lines.len() as i32);
        heat
    }

    fn cells_of(&self, line: usize) -> &[Cell] {
        &self.line_cells[line * self.run..][..self.run]
    }

    /// Puts `mark` on an empty `cell`, or takes it off again.
    fn toggle(&mut self, cell: Cell, mark: Mark) {
        let (us, them) = (mark.index(), (!mark).index());
        let placing = self.empty[cell.index()];
        let sign = if placing { 1 } else { -1 };
        self.empty[cell.index()] = !placing;
        self.hash ^= self.keys[cell.index()][us];
        for &line in &self.lines_at[cell.index()] {
            let line = usize::from(line);
            let counts = &mut self.counts[line];
            // The counts without this mark.
            let (ours, theirs) = (counts[us] - u8::from(!placing), counts[them]);
            counts[us] = ours + u8::from(placing);
            let mut change = |side: usize, marks: u8, sign: i32| {
                self.worth[side] += sign * WORTH[class(self.run, marks)];
                if let Some(set) =
                    self.near[side].get_mut((self.run - usize::from(marks)).wrapping_sub(1))
                {
                    set.toggle(line);
                }
            };
            if theirs == 0 {
                change(us, ours, -sign);
                change(us, ours + 1, sign);
            }
            if ours == 0 {
                change(them, theirs, -sign);
            }
        }
    }
}

/// The place in [`WORTH`] and [`HEAT`] of an open line with `marks` on it.
fn class(run: usize, marks: u8) -> usize {
    (run - usize::from(marks)).min(if marks == 0 { 5 } else { 4 })
}

impl LineSet {
    fn toggle(&mut self, line: usize) {
        let word = line / 64 % 32;
        self.words[word] ^= 1 << (line % 64);
        self.used = self.used & !(1 << word) | u32::from(self.words[word] != 0) << word;
    }

    fn lines(&self) -> impl Iterator<Item = usize> {
        members(self.used)
            .flat_map(|word| members(self.words[word]).map(move |bit| 64 * word + bit))
    }
}
