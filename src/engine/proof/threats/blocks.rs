//! How threats are blocked, which is where the rules of five in a row differ most.
//!
//! In a plain game one threat has one block, and two threats have none. Under renju X's block may
//! be forbidden. Under caro a line that is closed at one end can also be shut from beyond the
//! other, so one threat can have two blocks, and one mark can stop two threats.

use smallvec::SmallVec;

use super::{counts::LineCounts, search::sequence};
use crate::game::{Cell, Mark};

pub type Blocks = SmallVec<[Cell; 2]>;

impl LineCounts {
    /// The legal moves that stop every threat of the other side, or `None` if it has no threat.
    #[inline]
    pub fn blocks(&self) -> Option<Blocks> {
        let mut threats = self.lines_needing(!self.side(), 1).lines();
        let mut blocks = self.cells_that_stop(threats.next()?);
        for line in threats {
            let cells = self.cells_that_stop(line);
            blocks.retain(|block| cells.contains(block));
        }
        blocks.retain(|&mut block| self.allows(block));
        Some(blocks)
    }

    /// The best that the side to move can do about a threat: a block, or else a futile move.
    pub fn answer_to_threat(&self) -> Option<Cell> {
        self.blocks()?.first().copied().or_else(|| self.futile_move())
    }

    /// How the game ends where no block stops the other side's threats: with a futile move, and the
    /// winning one. It is `None` if the side to move has no legal move, which makes a draw.
    pub fn futile_defence(&mut self) -> Option<Vec<Cell>> {
        let futile = self.futile_move()?;
        self.play(futile);
        let winning = self.winning_cell(self.side());
        self.undo(futile);
        Some(vec![futile, winning?])
    }

    /// How the game ends, if the move of `threats` makes threats that cannot be blocked. Each pair
    /// holds that move, and a cell that it threatens.
    #[inline]
    pub fn unstoppable(&mut self, threats: &[[Cell; 2]]) -> Option<Vec<Cell>> {
        let defender = !self.side();
        let cell = match *threats {
            [[cell, blocked], [_, still_open], ..] if self.blocks_plainly(defender) => {
                return Some(vec![cell, blocked, still_open]);
            }
            [[cell, gap]] if !self.forbids_block(cell, gap) => return None,
            _ => threats[0][0],
        };
        self.play(cell);
        let is_unstoppable = self.blocks().is_some_and(|blocks| blocks.is_empty());
        let end = if is_unstoppable { self.futile_defence() } else { None };
        self.undo(cell);
        Some(sequence(cell, end?))
    }

    /// Whether for `defender` every threat has just one block.
    #[inline]
    pub(super) fn blocks_plainly(&self, defender: Mark) -> bool {
        self.ends.is_empty() && self.forbidden_to(defender).is_none()
    }

    /// The empty cells in the other side's threats, and those that could help to shut them.
    pub(super) fn cells_around_threats(&self) -> impl Iterator<Item = Cell> {
        let lines = self.lines_needing(!self.side(), 1).lines();
        let ends = lines.filter_map(|line| self.ends.get(line)).flatten().flatten().copied();
        self.cells_needing(!self.side(), 1).chain(ends.filter(|end| self.is_empty[end.index()]))
    }

    /// Whether `gap` would be forbidden to the other side after the move `cell`.
    #[inline]
    fn forbids_block(&mut self, cell: Cell, gap: Cell) -> bool {
        let us = self.side();
        let is_restricted = self.rule.restricts(!us);
        self.forbidden.as_mut().is_some_and(|it| is_restricted && it.contains_after(gap, cell, us))
    }

    /// A move in one of the other side's threats if one is legal, and otherwise any legal move. A
    /// move that leaves the block forbidden is preferred, since it leaves the trap to be seen.
    fn futile_move(&self) -> Option<Cell> {
        let (us, them) = (self.side(), !self.side());
        if let Some(block) = self.cells_needing(them, 1).find(|&cell| self.allows(cell)) {
            return Some(block);
        }
        let block = self.winning_cell(them)?;
        let mut points = self.forbidden_to(us)?.clone();
        let keeps_trap = self.legal_moves().find(|&cell| points.contains_after(block, cell, us));
        keeps_trap.or_else(|| self.legal_moves().next())
    }

    /// The cells on which the side to move would stop `line`, a threat of the other side.
    #[inline]
    fn cells_that_stop(&self, line: usize) -> Blocks {
        let is_empty = |cell: &Cell| self.is_empty[cell.index()];
        let mut cells = Blocks::new();
        cells.extend(self.gaps_of(line).next());
        // The line is a threat, so a mark beyond an end of it can only be the defender's.
        if let Some(&[Some(before), Some(after)]) = self.ends.get(line)
            && is_empty(&before) != is_empty(&after)
        {
            cells.push(if is_empty(&before) { before } else { after });
        }
        cells
    }
}
