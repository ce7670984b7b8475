//! A position whose shapes, threats and features follow each move. Cells and sides
//! are plain indexes here.

use super::{
    candidates::platform,
    cell_set::{CellSet, ROOM},
    network::{Features, Network},
    rays::{Rays, Spots},
    shape::Shape,
    vectors::Vectors,
};
use crate::{
    engine::memo::hash_keys,
    game::{Board, Position},
};

/// A slot is a place on a ray.
const SLOTS: usize = 32 * ROOM;

/// The empty cells on which one side would make each of three things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tactics {
    /// A line.
    pub wins: CellSet,
    /// Two threats at once, or a line.
    pub forks: CellSet,
    /// A threat, or more.
    pub threats: CellSet,
}

/// What a move changes and its undoing copies back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The features of all the empty cells.
    total: Features,
    pub tactics: [Tactics; 2],
    pub empty: CellSet,
    /// The cells near a mark, empty or not.
    pub near: CellSet,
    pub hash: u64,
    pub side: usize,
}

/// An empty cell's shapes on one ray, before a move and after it.
#[derive(Clone, Copy, Default)]
struct Change {
    cell: u16,
    slot: u16,
    old: [Shape; 2],
    new: [Shape; 2],
}

pub struct Grid {
    pub now: State,
    pub rays: Rays,
    pub spots: Vec<Spots>,
    /// By ray and place. An occupied cell keeps what it had, here and in the next two.
    shapes: Box<[[Shape; 2]; SLOTS]>,
    /// Each cell's features, before they are cut off at zero.
    sums: Box<[Features; ROOM]>,
    /// The force of each cell's shapes, by side.
    forces: [[u16; 2]; ROOM],
    /// Each move, with the state and the number of changes before it.
    played: Vec<(usize, State, usize)>,
    /// Room for those of a whole game, and how many there are so far.
    changes: Vec<Change>,
    changed: usize,
    platform: Vec<CellSet>,
    keys: Vec<[u64; 2]>,
    network: Box<Network>,
    pub vectors: Vectors,
    /// What a budget is charged for a move.
    pub work: u64,
}

impl State {
    /// The tactics of the side to move, and then the other's.
    #[inline(always)]
    pub fn sides(&self) -> [&Tactics; 2] {
        [&self.tactics[self.side % 2], &self.tactics[1 - self.side % 2]]
    }
}

impl Tactics {
    #[inline(always)]
    fn update(&mut self, cell: usize, old: u16, new: u16) {
        let crosses = |force: u16| (old >= force) != (new >= force);
        self.threats.toggle_if(cell, crosses(1));
        self.forks.toggle_if(cell, crosses(2));
        self.wins.toggle_if(cell, crosses(Shape::WINNING_FORCE));
    }
}

impl Grid {
    pub fn new(board: Board, network: Box<Network>) -> Grid {
        let (mut rays, spots) = Rays::new(board);
        let (mut shapes, mut sums) = (filled(Default::default()), filled(Features::ZERO));
        for (spots, sum) in spots.iter().zip(sums.iter_mut()) {
            for &spot in spots.list() {
                let read = rays.read(spot, spot.place.into()).shapes;
                shapes[slot(spot.ray, spot.place.into())] = read;
                *sum = network.with_shapes(sum, read);
            }
        }
        let total =
            sums.iter().fold(Features::ZERO, |all, it| all.plus(&it.rectified(), &Features::ZERO));
        Grid {
            now: State {
                total,
                tactics: Default::default(),
                empty: (0..board.cell_count()).collect(),
                near: CellSet::default(),
                hash: 0,
                side: 0,
            },
            forces: [[0; 2]; ROOM],
            played: Vec::with_capacity(board.cell_count()),
            changes: vec![
                Change::default();
                spots.iter().map(|it| it.list().len() * board.run()).sum::<usize>() + 1
            ],
            changed: 0,
            platform: platform(board),
            keys: hash_keys(board),
            vectors: Vectors::default(),
            work: work(board),
            rays,
            spots,
            shapes,
            sums,
            network,
        }
    }

    pub fn set(&mut self, position: &Position) {
        while !self.played.is_empty() {
            self.undo();
        }
        for cell in position.board().cells() {
            if let Some(mark) = position.mark(cell) {
                self.give_move_to(mark.index());
                self.play(cell.index());
            }
        }
        self.give_move_to(position.side().index());
    }

    pub fn give_move_to(&mut self, side: usize) {
        if self.now.side != side {
            (self.now.side, self.now.hash) = (side, !self.now.hash);
        }
    }

    pub fn play(&mut self, cell: usize) {
        self.vectors.run(
            #[inline(always)]
            || self.play_here(cell),
        );
    }

    pub fn undo(&mut self) {
        self.vectors.run(
            #[inline(always)]
            || self.undo_here(),
        );
    }

    /// The network's score for the side to move.
    pub fn score(&self) -> i32 {
        self.vectors.run(
            #[inline(always)]
            || self.network.score(&self.now.total, self.now.side),
        )
    }

    #[inline(always)]
    pub fn appeal(&self, cell: usize) -> i32 {
        self.network.appeal(&self.sums[cell % ROOM], self.now.side)
    }

    /// The hash of the position after `cell`.
    #[inline(always)]
    pub fn hash_after(&self, cell: usize) -> u64 {
        !self.now.hash ^ self.keys[cell][self.now.side % 2]
    }

    /// Any cell, if there is none.
    pub fn last_move(&self) -> usize {
        self.played.last().map_or(0, |&(cell, ..)| cell)
    }

    /// The shapes of an empty cell, each with the side to move first.
    pub fn shapes_at(&self, cell: usize) -> impl Iterator<Item = [Shape; 2]> {
        let shapes = |spot: &super::rays::Spot| self.shapes[slot(spot.ray, spot.place.into())];
        let side = self.now.side;
        self.spots[cell].list().iter().map(shapes).map(move |it| [it[side], it[1 - side]])
    }

    #[inline(always)]
    fn play_here(&mut self, cell: usize) {
        self.played.push((cell, self.now, self.changed));
        self.now.hash = self.hash_after(cell);
        let (now, spots) = (&mut self.now, &self.spots[cell]);
        for (tactics, &force) in now.tactics.iter_mut().zip(&self.forces[cell]) {
            tactics.update(cell, force, 0);
        }
        now.empty.toggle_if(cell, true);
        now.near = now.near.or(&self.platform[cell]);
        self.rays.toggle(spots, now.side);
        now.side ^= 1;

        // All the shapes are read first, so that their waits for memory overlap.
        let (changes, mut count) = (&mut self.changes[self.changed..], 0);
        for &spot in spots.list() {
            for place in self.rays.in_reach(spot) {
                let (slot, new) = (slot(spot.ray, place), self.rays.read(spot, place).shapes);
                let old = std::mem::replace(&mut self.shapes[slot], new);
                changes[count] =
                    Change { cell: spot.cell_at(place) as u16, slot: slot as u16, old, new };
                count += usize::from(old != new);
            }
        }
        self.changed += count;
        let mut total = now.total.plus(&Features::ZERO, &self.sums[cell].rectified());
        for &Change { cell, old, new, .. } in &changes[..count] {
            let cell = usize::from(cell) % ROOM;
            let sum = self.network.reshaped(&self.sums[cell], old, new);
            total = total.plus(&sum.rectified(), &self.sums[cell].rectified());
            self.sums[cell] = sum;
            if has_force(old, new) {
                for (side, force) in self.forces[cell].iter_mut().enumerate() {
                    let before = *force;
                    *force = before + new[side].force() - old[side].force();
                    now.tactics[side].update(cell, before, *force);
                }
            }
        }
        now.total = total;
    }

    #[inline(always)]
    fn undo_here(&mut self) {
        let Some(&(cell, ref before, changed)) = self.played.last() else { return };
        self.now = *before;
        self.rays.toggle(&self.spots[cell], self.now.side);
        for &Change { cell, slot, old, new } in &self.changes[changed..self.changed] {
            let cell = usize::from(cell) % ROOM;
            self.shapes[usize::from(slot) % SLOTS] = old;
            self.sums[cell] = self.network.reshaped(&self.sums[cell], new, old);
            for (side, force) in self.forces[cell].iter_mut().enumerate() {
                *force = *force + old[side].force() - new[side].force();
            }
        }
        self.changed = changed;
        self.played.truncate(self.played.len() - 1);
    }
}

#[inline(always)]
fn slot(ray: u16, place: usize) -> usize {
    (32 * usize::from(ray) + place) % SLOTS
}

#[inline(always)]
fn has_force(old: [Shape; 2], new: [Shape; 2]) -> bool {
    (old[0].force() != new[0].force()) | (old[1].force() != new[1].force())
}

/// It grows with the cells that a move changes. Long lines have too many shapes to cache.
fn work(board: Board) -> u64 {
    let run = board.run() as u64;
    if board.is_layered() { 5 } else { 4 + run.saturating_sub(5) * run / 2 }
}

/// A fixed length spares the search its bounds checks.
fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}
