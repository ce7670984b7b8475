//! Exact answers about short wins, on a board of any size. Unlike the VCF and VCT searches,
//! this search misses nothing, so it can set and judge puzzles.

use std::cmp::Reverse;

use super::search::ThreatSearch;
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
    /// The reply that last held against a win, which often holds against the next try too.
    killer: Option<Cell>,
}

impl ShortWins {
    /// `position` is a game in progress.
    pub fn new(position: &Position, cancel: &Cancel) -> ShortWins {
        let has_no_zugzwang = match position.board().rule() {
            Rule::Freestyle => true,
            // A mark can spoil its own side's line, so having to move can hurt.
            Rule::Exact | Rule::Caro => !marks_can_spoil(position.board()),
            // A mark of X's can make a point forbidden, however small the board.
            Rule::Renju => false,
            // No line wins, so answers about wins mean nothing. Only `promising_moves` applies.
            Rule::MostLines => true,
        };
        ShortWins {
            search: ThreatSearch::new(position, TABLE_BYTES),
            budget: Budget::unlimited(cancel),
            has_no_zugzwang,
            killer: None,
        }
    }

    pub fn play(&mut self, cell: Cell) {
        self.search.counts.play(cell);
    }

    /// The `width` moves that do most for the lines of either side, the best first.
    pub fn promising_moves(&self, width: usize) -> Vec<Cell> {
        self.search.counts.promising_moves(width)
    }

    /// Whether the other side threatens to complete a line.
    pub fn is_threatened(&self) -> bool {
        self.search.counts.blocks().is_some()
    }

    /// The best that the side to move can do about a threat, if there is one.
    pub fn answer_to_threat(&self) -> Option<Cell> {
        self.search.counts.answer_to_threat()
    }

    /// Whether `cell` completes a line, or is a threat that a run of threats follows, whatever
    /// the block.
    pub fn begins_run(&mut self, cell: Cell) -> Result<bool, Halt> {
        if self.completes_line(cell) {
            return Ok(true);
        }
        self.after(cell, |next| {
            let counts = &mut next.search.counts;
            match counts.blocks() {
                _ if counts.winning_cell(counts.side()).is_some() => Ok(false),
                None => Ok(false),
                Some(blocks) if blocks.is_empty() => Ok(counts.futile_defence().is_some()),
                Some(blocks) => {
                    for block in blocks {
                        if next.after(block, ShortWins::run_of_threats)?.is_none() {
                            return Ok(false);
                        }
                    }
                    Ok(true)
                }
            }
        })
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
        if self.completes_line(cell) {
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

    fn completes_line(&self, cell: Cell) -> bool {
        let counts = &self.search.counts;
        counts.cells_needing(counts.side(), 1).any(|winning| winning == cell)
    }

    /// Whether the side to move can force a line within `moves` of its own.
    fn wins(&mut self, moves: u16) -> Result<bool, Halt> {
        self.budget.spend(1)?;
        let counts = &self.search.counts;
        if counts.winning_cell(counts.side()).is_some() {
            return Ok(true);
        }
        let may_hinge_on_a_foul = counts.forbidden.is_some() && counts.can_threaten(counts.side());
        let cells = match (counts.blocks(), moves) {
            (_, ..=1) => return Ok(false),
            (Some(blocks), _) => blocks.into_vec(),
            (None, 2) => return self.has_vcf(2),
            // A win in three could begin off the lines that three marks can finish only if a win
            // in two followed. That could be played at once, unless it needs a point to be
            // forbidden or freed first. A longer win may need such a move, as a defence.
            (None, 3) if !may_hinge_on_a_foul => counts.attacking_moves(counts.empty_count()),
            (None, _) => counts.promising_moves(counts.empty_count()),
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
        if counts.winning_cell(counts.side()).is_some() {
            return Ok(false);
        }
        match counts.blocks() {
            Some(blocks) if blocks.is_empty() => Ok(self.search.counts.futile_defence().is_some()),
            Some(blocks) => self.loses_after_each(&blocks, moves),
            None => self.loses_unthreatened(moves),
        }
    }

    /// Like [`loses`](ShortWins::loses), where neither side has a threat.
    fn loses_unthreatened(&mut self, moves: u16) -> Result<bool, Halt> {
        if self.has_no_zugzwang && !self.after_pass(|next| next.wins(moves))? {
            return Ok(false);
        }
        let counts = &self.search.counts;
        if let Some(killer) = self.killer
            && counts.is_empty[killer.index()]
            && counts.allows(killer)
            && !self.loses_after_each(&[killer], moves)?
        {
            return Ok(false);
        }
        let gains = self.search.counts.gains();
        let mut replies: Vec<Cell> = self.search.counts.legal_moves().collect();
        replies.sort_by_key(|cell| Reverse(gains[cell.index()]));
        // To have no legal move is a draw.
        Ok(!replies.is_empty() && self.loses_after_each(&replies, moves)?)
    }

    fn loses_after_each(&mut self, replies: &[Cell], moves: u16) -> Result<bool, Halt> {
        for &cell in replies {
            if !self.after(cell, |next| next.wins(moves))? {
                self.killer = Some(cell);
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
