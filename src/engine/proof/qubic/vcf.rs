//! VCF search on Qubic's bitboards: wins in which every move is a threat. Unlike the VCF search
//! for other boards, this one misses none.

use super::board::QubicBoard;
use crate::engine::{
    bits::set_bits,
    budget::{Budget, Halt},
};

/// No VCF has more moves than half the cells.
const NO_MOVE_LIMIT: u8 = 32;
/// A short VCF is looked for first, since finding one is much cheaper.
const SHORT_VCF_MOVES: u8 = 4;

pub struct QubicVcf {
    /// A transposition table of positions without a VCF. An entry is a hash whose lowest byte
    /// is replaced by the most moves that were tried.
    failures: Vec<u64>,
    /// The last VCF that was found, with its last move first.
    reversed_win: Vec<usize>,
}

impl QubicVcf {
    /// A search whose table takes at most `bytes`.
    pub fn within(bytes: usize) -> QubicVcf {
        QubicVcf { failures: vec![0; 1 << (bytes / 8).max(1).ilog2()], reversed_win: Vec::new() }
    }

    /// Whether the side to move has a VCF.
    pub fn exists(&mut self, board: &QubicBoard, budget: &mut Budget) -> Result<bool, Halt> {
        Ok(self.exists_within(board, SHORT_VCF_MOVES, budget)?
            || self.exists_within(board, NO_MOVE_LIMIT, budget)?)
    }

    /// The moves of both sides in the shortest VCF of the side to move.
    pub fn shortest(
        &mut self,
        board: &QubicBoard,
        budget: &mut Budget,
    ) -> Result<Option<Vec<usize>>, Halt> {
        if !self.exists(board, budget)? {
            return Ok(None);
        }
        for moves in 2..=(self.reversed_win.len() / 2) as u8 {
            if self.exists_within(board, moves, budget)? {
                break;
            }
        }
        Ok(Some(self.reversed_win.iter().rev().copied().collect()))
    }

    /// Whether the side to move has a VCF of at most `moves`. One that is found is recorded.
    fn exists_within(
        &mut self,
        board: &QubicBoard,
        moves: u8,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        if let Some(cell) = set_bits(board.winning_cells()).next() {
            self.record_ending(&[cell]);
            return Ok(true);
        }
        self.search(board, moves, budget)
    }

    /// Like `exists_within`, for a side to move that has no line to complete.
    fn search(&mut self, board: &QubicBoard, moves: u8, budget: &mut Budget) -> Result<bool, Halt> {
        // A block can be a counter-threat. The VCF goes on only if our answer is itself a threat.
        let allowed = match board.after_pass().winning_cells() {
            0 => !0,
            answer if answer.is_power_of_two() => answer,
            _ => return Ok(false),
        };
        let mut threats = 0;
        let mut forks = 0;
        for pair in board.threat_pairs() {
            forks |= threats & pair;
            threats |= pair;
        }
        if let Some(fork) = set_bits(forks & allowed).next() {
            self.record_fork(board, fork);
            return Ok(true);
        }
        if moves < 3 || threats & allowed == 0 {
            return Ok(false);
        }
        let hash = hash(board.marks());
        let slot = (hash >> 32) as usize & (self.failures.len() - 1);
        let entry = self.failures[slot];
        if (entry ^ hash) >> 8 == 0 && entry as u8 >= moves {
            return Ok(false);
        }
        budget.spend(1)?;
        let moves_left = if moves == NO_MOVE_LIMIT { NO_MOVE_LIMIT } else { moves - 1 };
        for pair in board.threat_pairs() {
            for cell in set_bits(pair & allowed) {
                let block = (pair & !(1 << cell)).trailing_zeros() as usize;
                if self.search(&board.after(cell).after(block), moves_left, budget)? {
                    self.reversed_win.extend([block, cell]);
                    return Ok(true);
                }
            }
        }
        self.failures[slot] = hash >> 8 << 8 | u64::from(moves);
        Ok(false)
    }

    /// Records the end of a VCF: the `fork`, a futile block and the win.
    fn record_fork(&mut self, board: &QubicBoard, fork: usize) {
        let pairs = board.threat_pairs().filter(|pair| pair >> fork & 1 == 1);
        let mut targets = set_bits(pairs.fold(0, |all, pair| all | pair) & !(1 << fork));
        let blocked = targets.next().unwrap_or_default();
        let still_open = targets.next().unwrap_or_default();
        self.record_ending(&[still_open, blocked, fork]);
    }

    fn record_ending(&mut self, reversed_moves: &[usize]) {
        self.reversed_win.clear();
        self.reversed_win.extend(reversed_moves);
    }
}

/// The only moves that can stop `vcf`, which the other side would have if the side to move
/// passed. They are the VCF's own cells, and those that would give a counter-threat on the way.
pub fn defences(board: &QubicBoard, vcf: &[usize]) -> u64 {
    let mut cells = vcf.iter().fold(board.threatening_cells(), |all, cell| all | 1 << cell);
    let mut later = board.after_pass();
    // The last three moves are the fork, the futile block and the win.
    for threat_and_block in vcf[..vcf.len().saturating_sub(3)].chunks(2) {
        later = later.after(threat_and_block[0]).after(threat_and_block[1]);
        cells |= later.after_pass().threatening_cells();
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
