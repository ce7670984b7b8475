//! Chains on bitboards. Unlike the general search, this one misses none.

use super::cube::Cube;
use crate::engine::{
    bits::members,
    budget::{Budget, Halt},
};

/// No chain has more moves than half the cells.
const ANY: u8 = 32;

pub struct Chains {
    /// Positions without a chain: a hash, with the most moves tried in its lowest byte.
    failures: Vec<u64>,
    /// The last chain found, backwards.
    found: Vec<usize>,
}

impl Chains {
    pub fn within(bytes: usize) -> Chains {
        Chains { failures: vec![0; 1 << (bytes / 8).max(1).ilog2()], found: Vec::new() }
    }

    pub fn exists(&mut self, cube: &Cube, budget: &mut Budget) -> Result<bool, Halt> {
        for moves in [4, ANY] {
            if self.within_moves(cube, moves, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The moves of both sides in the shortest chain of the side to move.
    pub fn shortest(
        &mut self,
        cube: &Cube,
        budget: &mut Budget,
    ) -> Result<Option<Vec<usize>>, Halt> {
        if !self.exists(cube, budget)? {
            return Ok(None);
        }
        for moves in 2..=(self.found.len() / 2) as u8 {
            if self.within_moves(cube, moves, budget)? {
                break;
            }
        }
        Ok(Some(self.found.iter().rev().copied().collect()))
    }

    fn within_moves(&mut self, cube: &Cube, moves: u8, budget: &mut Budget) -> Result<bool, Halt> {
        match members(cube.wins()).next() {
            Some(cell) => Ok(self.end_with(&[cell])),
            None => self.search(cube, moves, budget),
        }
    }

    /// The side to move has no line to complete.
    fn search(&mut self, cube: &Cube, moves: u8, budget: &mut Budget) -> Result<bool, Halt> {
        // A block can be a counter-threat. The chain goes on only if our answer is itself a threat.
        let allowed = match cube.passed().wins() {
            0 => !0,
            block if block.is_power_of_two() => block,
            _ => return Ok(false),
        };
        let (threats, forks) =
            cube.pairs().fold((0, 0), |(once, twice), pair| (once | pair, twice | once & pair));
        if let Some(fork) = members(forks & allowed).next() {
            let through = cube.pairs().filter(|pair| pair >> fork & 1 == 1);
            let mut targets = members(through.fold(0, |all, pair| all | pair) & !(1 << fork));
            let [blocked, open] = [(); 2].map(|()| targets.next().unwrap_or_default());
            return Ok(self.end_with(&[open, blocked, fork]));
        }
        if moves < 3 || threats & allowed == 0 {
            return Ok(false);
        }
        let hash = hash(cube.marks());
        let slot = (hash >> 32) as usize & (self.failures.len() - 1);
        if (self.failures[slot] ^ hash) >> 8 == 0 && self.failures[slot] as u8 >= moves {
            return Ok(false);
        }
        budget.spend(1)?;
        for pair in cube.pairs() {
            for cell in members(pair & allowed) {
                let block = (pair & !(1 << cell)).trailing_zeros() as usize;
                let left = if moves == ANY { ANY } else { moves - 1 };
                if self.search(&cube.after(cell).after(block), left, budget)? {
                    self.found.extend([block, cell]);
                    return Ok(true);
                }
            }
        }
        self.failures[slot] = hash >> 8 << 8 | u64::from(moves);
        Ok(false)
    }

    fn end_with(&mut self, backwards: &[usize]) -> bool {
        self.found.clear();
        self.found.extend(backwards);
        true
    }
}

/// The only moves that can stop `chain`, which the other side would have if the side to
/// move passed: its cells, and those that would give a counter-threat on the way.
pub fn defences(cube: &Cube, chain: &[usize]) -> u64 {
    let mut cells = chain.iter().fold(cube.threats(), |all, cell| all | 1 << cell);
    let mut later = cube.passed();
    // The last three moves are the fork, the futile block and the win.
    for turn in chain[..chain.len().saturating_sub(3)].chunks(2) {
        later = later.after(turn[0]).after(turn[1]);
        cells |= later.passed().threats();
    }
    cells
}

fn hash([ours, theirs]: [u64; 2]) -> u64 {
    let mix = |bits: u64| {
        let product = u128::from(bits) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    mix(mix(mix(ours)) ^ theirs).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
