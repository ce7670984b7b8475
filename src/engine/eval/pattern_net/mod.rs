//! The pattern network, which judges five in a row on a flat board.
//!
//! 1. Each empty cell looks up its four patterns in a table, and adds up the rows. A move
//!    changes one pattern each of at most 32 cells, so these sums are updated incrementally.
//! 2. Each cell near a mark is mixed with its eight neighbours. A move and the move
//!    that it replaces disturb most of these cells, so the mixing is done afresh each time.
//! 3. The features are pooled by region, and the head turns them into the chances of a win,
//!    a draw and a loss, and into the weights by which each cell's features give its policy.
//!
//! All the arithmetic is in integers. `trainer/pattern_net.py` is the same network in floating point.

mod features;
mod head;
mod pattern;

use std::array::from_fn;

use self::{
    features::{FEATURES, FeatureMap, Features, Kernel, Table},
    head::{HIDDEN, Head, Summary},
    pattern::{PATTERN_COUNT, REACH},
};
use super::{
    format::{FileFormat, HEADER_BYTES, Numbers},
    query::{LOGIT, Query},
};
use crate::{
    engine::{
        shapes::{CELL_CAPACITY, CellSet, boxed_array},
        simd::SimdLevel,
    },
    game::{Board, Position, Rule},
};

/// The length of the lines that this network knows.
pub const RUN: usize = REACH + 1;
pub const FORMAT: FileFormat = FileFormat {
    magic: b"INAROWPN",
    version: 1,
    sizes: [PATTERN_COUNT as u16, FEATURES as u16, HIDDEN as u16],
    body_bytes: PADDING + RULES.len() * (size_of::<Table>() + LAYER_BYTES) + TRAINER_BYTES,
};

/// The rules that have weights of their own, in the order of a file.
const RULES: [Rule; 4] = [Rule::Freestyle, Rule::Exact, Rule::Renju, Rule::Caro];
/// The bytes after the header that bring the tables to the start of a cache line.
const PADDING: usize = 64 - HEADER_BYTES;
/// The bytes of one rule's kernel, and of its head for each side to move.
const LAYER_BYTES: usize = size_of::<Kernel>() + 2 * Head::BYTES;
/// A file ends with the weights that the trainer goes on from, which the engine does not read.
const TRAINER_BYTES: usize = 4 * 20_499;

/// The policy of a cell that is far from every mark. No other cell's policy is lower.
const FAR_POLICY: i32 = -64 * LOGIT;
/// The number of values that are remembered. Iterative deepening asks for many of them again.
const REMEMBERED_VALUES: usize = 1 << 15;

pub struct PatternNet {
    map: FeatureMap,
    /// By the side to move.
    heads: [Head; 2],
    /// By cell, the region in which it lies.
    regions: [u8; CELL_CAPACITY],
    /// The cell and side of each mark on the board, the oldest first.
    marks: Vec<(usize, usize)>,
    /// How many of the first `marks` are known to be the first of the map's too. The map catches up
    /// only when there is a query, since many moves are taken back without one.
    shared: usize,
    /// The hash of the position that `map` has, and its summary.
    latest: Option<(u64, Summary)>,
    /// By cell, the features of that position's live cells.
    features: Box<[Features; CELL_CAPACITY]>,
    /// Each entry is a hash, with a value in place of its lowest 16 bits.
    values: Vec<u64>,
}

impl PatternNet {
    /// `body` is what follows the header of a weights file.
    pub fn new(board: Board, body: &'static [u8]) -> Box<PatternNet> {
        let rule = RULES.iter().position(|&rule| rule == board.rule()).unwrap_or(0);
        let (tables, layers) = body[PADDING..].split_at(RULES.len() * size_of::<Table>());
        let table = &tables.as_chunks().0.as_chunks().0[rule];
        let numbers = &mut Numbers(&layers[rule * LAYER_BYTES..]);
        let kernel = from_fn(|_| from_fn(|_| i16::from_le_bytes(numbers.next())));
        let region = |cell| {
            3 * third(cell / board.cols(), board.rows()) + third(cell % board.cols(), board.cols())
        };
        Box::new(PatternNet {
            map: FeatureMap::new(board, table, kernel),
            heads: from_fn(|_| Head::read(numbers)),
            regions: from_fn(region),
            marks: Vec::with_capacity(board.cell_count()),
            shared: 0,
            latest: None,
            features: boxed_array(Features::ZERO),
            values: vec![0; REMEMBERED_VALUES],
        })
    }

    pub fn set_position(&mut self, position: &Position) {
        let mark_on = |cell| position.mark(cell).map(|mark| (cell.index(), mark.index()));
        self.marks.clear();
        self.marks.extend(position.board().cells().filter_map(mark_on));
        self.shared = 0;
        self.latest = None;
    }

    #[inline(always)]
    pub fn on_move(&mut self, cell: usize, side: usize) {
        if self.shared == self.marks.len()
            && self.map.marks().get(self.shared) == Some(&(cell, side))
        {
            self.shared += 1;
        }
        self.marks.push((cell, side));
    }

    #[inline(always)]
    pub fn on_undo(&mut self) {
        self.marks.pop();
        self.shared = self.shared.min(self.marks.len());
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64, simd: SimdLevel) {
        simd.prefetch(&self.values[slot_of(hash)]);
    }

    #[inline(always)]
    pub fn value(&mut self, query: &Query) -> i32 {
        let slot = slot_of(query.hash);
        // The empty board has the hash 0, which must not match an entry that is blank.
        let key = query.hash >> 16 | 1;
        if self.values[slot] >> 16 != key {
            let summary = self.summary(query);
            let value = self.heads[query.side % 2].value(&summary);
            let value = value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            self.values[slot] = key << 16 | u64::from(value.cast_unsigned());
        }
        (self.values[slot] as i16).into()
    }

    #[inline(always)]
    pub fn policy(&mut self, query: &Query, cells: CellSet, mut take: impl FnMut(usize, i32)) {
        let summary = self.summary(query);
        let head = &self.heads[query.side % 2];
        let weights = head.policy_weights(&summary);
        for cell in cells.intersection(&query.live).cells() {
            take(cell, head.policy(&self.features[cell % CELL_CAPACITY], &weights).max(FAR_POLICY));
        }
        for cell in cells.without(&query.live).cells() {
            take(cell, FAR_POLICY);
        }
    }

    /// Brings the map up to date, and runs the network as far as the summary.
    #[inline(always)]
    fn summary(&mut self, query: &Query) -> Summary {
        if let Some((hash, summary)) = self.latest
            && hash == query.hash
        {
            return summary;
        }
        while self.map.marks().len() > self.shared {
            self.map.remove_last_mark();
        }
        for &(cell, side) in &self.marks[self.shared..] {
            self.map.add_mark(cell, side);
        }
        self.shared = self.marks.len();

        self.map.activate(query.live);
        let mut regions = [Features::ZERO; 9];
        for cell in query.live.cells() {
            let features = self.map.features(cell);
            regions[usize::from(self.regions[cell % CELL_CAPACITY])].add(&features);
            self.features[cell % CELL_CAPACITY] = features;
        }
        let summary = self.heads[query.side % 2].summarise(&regions);
        self.latest = Some((query.hash, summary));
        summary
    }
}

/// Where the value of the position with this `hash` is remembered.
#[inline(always)]
fn slot_of(hash: u64) -> usize {
    hash as usize % REMEMBERED_VALUES
}

/// The third of `length` in which `index` lies. The two outer thirds are the same size.
fn third(index: usize, length: usize) -> u8 {
    let outer = (length + 1) / 3;
    u8::from(index >= outer) + u8::from(index >= length - outer)
}
