//! Exact answers about short wins, on a board of any size. Unlike the VCF and VCT searches,
//! this search misses nothing, so it can set and judge puzzles.

use std::cmp::Reverse;

use super::{counts::WinningCells, search::ThreatSearch};
use crate::{
    engine::{
        budget::{Budget, Halt},
        cancel::Cancel,
        lines::marks_can_spoil,
    },
    game::{Cell, Position, Rule},
};

/// The longest win that can be asked about, in the winner's own moves.
pub const MAX_MOVES: u16 = 4;

/// The limits of a search for a long run of threats, which are far beyond what a person finds.
const LONGEST_RUN: u8 = 24;
const RUN_WORK: u64 = 200_000;
const TABLE_BYTES: usize = 64 << 10;

pub struct ShortWins {
    search: ThreatSearch,
    budget: Budget,
    /// Whether some move is always at least as good as a pass. If so, a defender who could
    /// afford to pass is safe, and no reply needs to be tried.
    has_no_zugzwang: bool,
}

impl ShortWins {
    /// `position` is a game in progress.
    pub fn new(position: &Position, cancel: &Cancel) -> ShortWins {
        // The search assumes that the first line wins, that every empty cell is legal, and that
        // both sides win alike.
        let has_no_zugzwang = match position.board().rule() {
            Rule::Freestyle => true,
            // A mark can spoil its own side's line, so having to move can hurt.
            Rule::Exact => !marks_can_spoil(position.board()),
            // No line wins, so answers about wins mean nothing. Only `promising_moves` applies.
            Rule::MostLines => true,
        };
        ShortWins {
            search: ThreatSearch::new(position, TABLE_BYTES),
            budget: Budget::unlimited(cancel),
            has_no_zugzwang,
        }
    }

    pub fn play(&mut self, cell: Cell) {
        self.search.counts.play(cell);
    }

    /// The `width` cells that do most for the lines of either side, the best first.
    pub fn promising_moves(&self, width: usize) -> Vec<Cell> {
        self.search.counts.promising_moves(width)
    }

    /// A cell on which the other side threatens to win.
    pub fn block(&self) -> Option<Cell> {
        self.search.counts.winning_cells(!self.search.counts.side()).first()
    }

    /// The fewest moves in which the side to move can force a line, if that is at most `most`.
    pub fn depth(&mut self, most: u16) -> Result<Option<u16>, Halt> {
        for moves in 1..=most.min(MAX_MOVES) {
            if self.wins(moves)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// The other side's [`depth`](ShortWins::depth) after `cell`, which completes no line.
    pub fn depth_after(&mut self, cell: Cell, most: u16) -> Result<Option<u16>, Halt> {
        self.after(cell, |next| next.depth(most))
    }

    /// Whether the side to move has a VCF within `moves`. The test is quick, but can miss a win.
    pub fn has_vcf(&mut self, moves: u16) -> Result<bool, Halt> {
        Ok(self.search.vcf(moves as u8, &mut self.budget)?.is_some())
    }

    /// The shortest VCF that a bounded search finds for the side to move, with the defender's blocks.
    pub fn run_of_threats(&mut self) -> Result<Option<Vec<Cell>>, Halt> {
        let search = &mut self.search;
        let run = self.budget.capped(RUN_WORK, |budget| search.shortest_vcf(LONGEST_RUN, budget));
        self.budget.spend(1)?;
        Ok(run.unwrap_or_default())
    }

    /// Asks `question` as if the side to move had passed.
    pub fn after_pass<T>(&mut self, question: impl FnOnce(&mut ShortWins) -> T) -> T {
        self.search.counts.pass();
        let answer = question(self);
        self.search.counts.pass();
        answer
    }

    /// Whether `cell` begins a win within `moves`.
    pub fn wins_by(&mut self, cell: Cell, moves: u16) -> Result<bool, Halt> {
        let counts = &self.search.counts;
        if counts.cells_needing(counts.side(), 1).any(|winning| winning == cell) {
            return Ok(true);
        }
        if moves <= 1 {
            return Ok(false);
        }
        self.after(cell, |next| next.loses(moves - 1))
    }

    /// The first moves of the wins within `moves`, in rising order, but no more than `most`.
    pub fn winning_moves(&mut self, moves: u16, most: usize) -> Result<Vec<Cell>, Halt> {
        let mut found = Vec::new();
        for cell in self.promising_moves(self.search.counts.empty_count()) {
            if found.len() < most && self.wins_by(cell, moves)? {
                found.push(cell);
            }
        }
        found.sort_unstable();
        Ok(found)
    }

    /// Whether the side to move can force a line within `moves` of its own.
    fn wins(&mut self, moves: u16) -> Result<bool, Halt> {
        self.budget.spend(1)?;
        let counts = &self.search.counts;
        if counts.winning_cells(counts.side()) != WinningCells::None {
            return Ok(true);
        }
        let cells = match (counts.winning_cells(!counts.side()), moves) {
            (WinningCells::Fork(..), _) | (_, ..=1) => return Ok(false),
            (WinningCells::One(block), _) => vec![block],
            (WinningCells::None, 2) => return self.has_vcf(2),
            // A win in three could begin off the lines that three marks can finish only if a win
            // in two followed, and that is a fork which could be played at once. A longer win
            // may need such a move, as a defence.
            (WinningCells::None, 3) => counts.attacking_moves(counts.empty_count()),
            (WinningCells::None, _) => counts.promising_moves(counts.empty_count()),
        };
        for cell in cells {
            if self.wins_by(cell, moves)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the side to move must lose within `moves` of the other side's.
    fn loses(&mut self, moves: u16) -> Result<bool, Halt> {
        let counts = &self.search.counts;
        if counts.winning_cells(counts.side()) != WinningCells::None || counts.empty_count() == 0 {
            return Ok(false);
        }
        let replies = match counts.winning_cells(!counts.side()) {
            WinningCells::Fork(..) => return Ok(true),
            WinningCells::One(block) => vec![block],
            WinningCells::None => {
                if self.has_no_zugzwang && !self.after_pass(|next| next.wins(moves))? {
                    return Ok(false);
                }
                let gains = self.search.counts.gains();
                let mut replies: Vec<Cell> = self.search.counts.empty_cells().collect();
                replies.sort_by_key(|cell| Reverse(gains[cell.index()]));
                replies
            }
        };
        for cell in replies {
            if !self.after(cell, |next| next.wins(moves))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Plays `cell`, asks `question`, and takes the move back.
    pub fn after<T>(&mut self, cell: Cell, question: impl FnOnce(&mut ShortWins) -> T) -> T {
        self.search.counts.play(cell);
        let answer = question(self);
        self.search.counts.undo(cell);
        answer
    }
}
