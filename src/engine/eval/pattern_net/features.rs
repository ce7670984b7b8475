//! The first two layers, which give each cell its features: the table, and the mixing.

use std::array::from_fn;

use super::pattern::{PATTERN_COUNT, Pattern, REACH, distance};
use crate::{
    engine::shapes::{CELL_CAPACITY, CellSet, boxed_array},
    game::{Board, Coords},
};

/// A cell has this many plain features, and as many mixed ones. Of each kind, the first half is
/// from X's perspective and the second from O's.
const HALF: usize = 32;
pub const FEATURES: usize = 2 * HALF;
/// A feature of 1 is 32 in the table, and 128 from then on, so that the mixing rounds less.
const TABLE_SHIFT: u32 = 2;
/// The rows and columns of a step along each ray. Two are straight, and then two diagonal.
const STEPS: [(i8, i8); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
/// The width of the frame in which the board lies. It leaves a border round the widest board.
const FRAME: usize = 21;
/// A mark changes a pattern of at most this many cells.
const MAX_CHANGES: usize = 2 * REACH * STEPS.len();

/// Each pattern's share of a cell's features, as `i8`: on a straight ray, and then on a diagonal.
pub type Table = [[u8; FEATURES]; 2 * PATTERN_COUNT];
/// For straight neighbours and for diagonal ones, the weight of each plain feature in 65,536ths.
pub type Kernel = [[i16; HALF]; 2];

/// The plain features and the mixed ones: of a cell, or summed over cells.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Features(pub [i16; FEATURES]);

/// A number for each plain feature.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct HalfFeatures([i16; HALF]);

/// What a mark did to one pattern of another cell.
#[derive(Clone, Copy, Default)]
struct Change {
    cell: u16,
    ray: u16,
    old: Pattern,
    /// The row of the table before the mark, and after it.
    rows: [u16; 2],
}

#[derive(Clone, Default)]
struct Changes {
    list: [Change; MAX_CHANGES],
    count: usize,
}

pub struct FeatureMap {
    table: &'static Table,
    kernel: [HalfFeatures; 2],
    /// By ray and place, what takes a cell's index to that of the place, modulo the capacity.
    steps: [[u16; 2 * REACH]; 4],
    marks: Vec<(usize, usize)>,
    /// By the number of marks before it, what a mark changed.
    changes: Vec<Changes>,
    /// By cell and ray. A cell that is taken keeps the patterns that it had.
    patterns: [[Pattern; 4]; CELL_CAPACITY],
    /// By cell and ray, the pattern's row in the table.
    rows: [[u16; 4]; CELL_CAPACITY],
    /// By cell, the sum of its rows.
    accumulators: Box<[Features; CELL_CAPACITY]>,
    /// By cell, where in `framed` the three by three square round the cell begins.
    corners: [u16; CELL_CAPACITY],
    /// The plain features of the cells that are `live`, with zeros everywhere else.
    framed: Box<[HalfFeatures; CELL_CAPACITY + 3 * FRAME]>,
    live: CellSet,
}

impl Features {
    pub const ZERO: Features = Features([0; FEATURES]);

    /// Features are never negative, so even a sum that saturates does not depend on its order.
    #[inline(always)]
    pub fn add(&mut self, other: &Features) {
        for (sum, &feature) in self.0.iter_mut().zip(&other.0) {
            *sum = sum.saturating_add(feature);
        }
    }

    #[inline(always)]
    fn replace_row(&mut self, table: &Table, old: u16, new: u16) {
        self.add_difference(&table[usize::from(new)], &table[usize::from(old)]);
    }

    #[inline(always)]
    fn add_difference(&mut self, new: &[u8; FEATURES], old: &[u8; FEATURES]) {
        let mut sums = self.0;
        for index in 0..FEATURES {
            let change = i16::from(new[index].cast_signed()) - i16::from(old[index].cast_signed());
            sums[index] += change << TABLE_SHIFT;
        }
        self.0 = sums;
    }
}

impl FeatureMap {
    /// The features of the empty board.
    pub fn new(board: Board, table: &'static Table, kernel: Kernel) -> FeatureMap {
        assert!(board.rows().max(board.cols()) < FRAME);
        let mut map = FeatureMap {
            table,
            kernel: kernel.map(HalfFeatures),
            steps: STEPS.map(|(row, col)| {
                let stride = row as isize * board.cols() as isize + col as isize;
                from_fn(|place| (distance(place) * stride) as u16)
            }),
            marks: Vec::with_capacity(board.cell_count()),
            changes: vec![Changes::default(); board.cell_count()],
            rows: [[0; 4]; CELL_CAPACITY],
            patterns: [Default::default(); CELL_CAPACITY],
            accumulators: boxed_array(Features::ZERO),
            corners: [0; CELL_CAPACITY],
            framed: boxed_array(HalfFeatures([0; HALF])),
            live: CellSet::default(),
        };
        for cell in board.cells() {
            let (index, coords) = (cell.index(), board.coords(cell));
            map.corners[index] = (coords.row as usize * FRAME + coords.col as usize) as u16;
            for (ray, (row, col)) in STEPS.into_iter().enumerate() {
                let at = |steps| board.cell_at(coords.advance(Coords::new(0, row, col), steps));
                let pattern = Pattern::without_marks(|steps| at(steps as i8).is_some());
                map.patterns[index][ray] = pattern;
                map.rows[index][ray] = row_number(ray, pattern);
                let row = &table[usize::from(map.rows[index][ray])];
                map.accumulators[index].add_difference(row, &[0; FEATURES]);
            }
        }
        map
    }

    /// The cell and side of each mark, the oldest first.
    #[inline(always)]
    pub fn marks(&self) -> &[(usize, usize)] {
        &self.marks
    }

    #[inline(always)]
    pub fn add_mark(&mut self, cell: usize, side: usize) {
        let changes = &mut self.changes[self.marks.len()];
        self.marks.push((cell, side));
        let mut count = 0;
        for (ray, place) in Pattern::empty_places(self.patterns[cell % CELL_CAPACITY]) {
            let other = (cell + usize::from(self.steps[ray][place])) % CELL_CAPACITY;
            let old = self.patterns[other][ray];
            let new = old.with_mark_opposite(place, side);
            self.patterns[other][ray] = new;
            let rows = [self.rows[other][ray], row_number(ray, new)];
            self.rows[other][ray] = rows[1];
            changes.list[count % MAX_CHANGES] =
                Change { cell: other as u16, ray: ray as u16, old, rows };
            count += 1;
        }
        changes.count = count;
        // In a loop of their own, the reads of the table wait for memory at the same time.
        for &Change { cell, rows: [old, new], .. } in &changes.list[..count] {
            self.accumulators[usize::from(cell) % CELL_CAPACITY].replace_row(self.table, old, new);
        }
    }

    #[inline(always)]
    pub fn remove_last_mark(&mut self) {
        self.marks.pop();
        let changes = &self.changes[self.marks.len()];
        for change in &changes.list[..changes.count] {
            let (cell, ray) =
                (usize::from(change.cell) % CELL_CAPACITY, usize::from(change.ray) % 4);
            let [old, new] = change.rows;
            self.patterns[cell][ray] = change.old;
            self.rows[cell][ray] = old;
            self.accumulators[cell].replace_row(self.table, new, old);
        }
    }

    /// Gives features to the `live` cells, and to no others. This must follow any change of the marks.
    #[inline(always)]
    pub fn activate(&mut self, live: CellSet) {
        for cell in self.live.without(&live).cells() {
            self.framed[self.corner(cell) + FRAME + 1] = HalfFeatures([0; HALF]);
        }
        for cell in live.cells() {
            let mut plain = [0; HALF];
            for (feature, &sum) in plain.iter_mut().zip(&self.accumulators[cell % CELL_CAPACITY].0)
            {
                *feature = sum.max(0);
            }
            self.framed[self.corner(cell) + FRAME + 1] = HalfFeatures(plain);
        }
        self.live = live;
    }

    /// The features of a live `cell`. A mixed feature is the cell's own accumulator, plus a
    /// weighted sum of one plain feature over the cell's eight neighbours, after a ReLU.
    #[inline(always)]
    pub fn features(&self, cell: usize) -> Features {
        let square = &self.framed[self.corner(cell)..];
        let own = &self.accumulators[cell % CELL_CAPACITY].0[HALF..];
        let mut features = Features::ZERO;
        for (index, &own) in own.iter().enumerate() {
            let at = |row: usize, col: usize| square[row * FRAME + col].0[index];
            let straight = at(0, 1) + at(1, 0) + at(1, 2) + at(2, 1);
            let diagonal = at(0, 0) + at(0, 2) + at(2, 0) + at(2, 2);
            let spread = high_product(straight, self.kernel[0].0[index])
                + high_product(diagonal, self.kernel[1].0[index]);
            features.0[index] = at(1, 1);
            features.0[HALF + index] = (own + spread).max(0);
        }
        features
    }

    #[inline(always)]
    fn corner(&self, cell: usize) -> usize {
        usize::from(self.corners[cell % CELL_CAPACITY]) % CELL_CAPACITY
    }
}

#[inline(always)]
fn row_number(ray: usize, pattern: Pattern) -> u16 {
    (ray / 2 * PATTERN_COUNT + pattern.number()) as u16
}

/// The high half of a 16-bit product, which takes one instruction.
#[inline(always)]
fn high_product(first: i16, second: i16) -> i16 {
    ((i32::from(first) * i32::from(second)) >> 16) as i16
}
