//! Exact answers about short wins, on any board. Unlike a chain or a proof, these
//! miss nothing, so they can set and judge puzzles.

use std::cmp::Reverse;

use super::{LineCounts, ThreatSearch, Threats};
use crate::{
    engine::{
        Cancel,
        budget::{Budget, Halt},
    },
    game::{Cell, Position},
};

/// The longest win that can be asked about, in the winner's own moves.
pub const LONGEST: u16 = 4;

pub struct ShortWins {
    searcher: ThreatSearch,
    budget: Budget,
}

impl ShortWins {
    /// `position` is a game in progress.
    pub fn new(position: &Position, cancel: &Cancel) -> ShortWins {
        ShortWins {
            searcher: ThreatSearch::new(LineCounts::of(position), 0),
            budget: Budget::unlimited(cancel),
        }
    }

    pub fn play(&mut self, cell: Cell) {
        self.searcher.counts.play(cell);
    }

    pub fn promising_moves(&self, width: usize) -> Vec<Cell> {
        self.searcher.counts.promising_moves(width)
    }

    /// A cell on which the other side threatens to win.
    pub fn block(&self) -> Option<Cell> {
        self.searcher.counts.threats(!self.searcher.counts.side()).first()
    }

    /// The fewest moves in which the side to move can force a line, if that is at most `most`.
    pub fn depth(&mut self, most: u16) -> Result<Option<u16>, Halt> {
        for moves in 1..=most.min(LONGEST) {
            if self.searcher.wins(moves, &mut self.budget)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// [`depth`](ShortWins::depth) for the other side, after a move that completes no line.
    pub fn depth_after(&mut self, cell: Cell, most: u16) -> Result<Option<u16>, Halt> {
        self.searcher.counts.play(cell);
        let depth = self.depth(most);
        self.searcher.counts.undo(cell);
        depth
    }

    /// A quick sign of a win within `moves`. It can miss one.
    pub fn has_chain(&mut self, moves: u16) -> Result<bool, Halt> {
        Ok(self.searcher.chain(moves as u8, &mut self.budget)?.is_some())
    }

    /// Whether `cell` begins a win within `moves`.
    pub fn wins_by(&mut self, cell: Cell, moves: u16) -> Result<bool, Halt> {
        self.searcher.wins_by(cell, moves, &mut self.budget)
    }

    /// The first moves of the wins within `moves`, in rising order, but no more than `most`.
    pub fn winning_moves(&mut self, moves: u16, most: usize) -> Result<Vec<Cell>, Halt> {
        let mut found = Vec::new();
        for cell in self.promising_moves(self.searcher.counts.empty_count()) {
            if found.len() < most && self.wins_by(cell, moves)? {
                found.push(cell);
            }
        }
        found.sort_unstable();
        Ok(found)
    }
}

impl ThreatSearch {
    fn wins(&mut self, moves: u16, budget: &mut Budget) -> Result<bool, Halt> {
        budget.spend(1)?;
        let us = self.counts.side();
        let cells = match (self.counts.threats(us), self.counts.threats(!us), moves) {
            (Threats::None, Threats::Fork(..), _) | (Threats::None, _, ..=1) => return Ok(false),
            (Threats::None, Threats::One(block), _) => vec![block],
            (Threats::None, _, 2) => return Ok(self.chain(2, budget)?.is_some()),
            // A move on no line that three marks can finish would leave a win in two, which is
            // a fork that could be played now. In a longer win it may be needed, as a defence.
            (Threats::None, _, 3) => self.counts.attacking_moves(self.counts.empty_count()),
            (Threats::None, ..) => self.counts.promising_moves(self.counts.empty_count()),
            _ => return Ok(true),
        };
        for cell in cells {
            if self.wins_by(cell, moves, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn wins_by(&mut self, cell: Cell, moves: u16, budget: &mut Budget) -> Result<bool, Halt> {
        let is_won = self.counts.cells_needing(self.counts.side(), 1).any(|own| own == cell);
        Ok(is_won || moves > 1 && self.after(cell, |next| next.loses(moves - 1, budget))?)
    }

    /// Whether the side to move must lose within `moves` of the other's.
    fn loses(&mut self, moves: u16, budget: &mut Budget) -> Result<bool, Halt> {
        let us = self.counts.side();
        let cells = match (self.counts.threats(us), self.counts.threats(!us)) {
            (Threats::None, Threats::Fork(..)) => return Ok(true),
            (Threats::None, Threats::One(block)) => vec![block],
            _ if self.counts.empty_count() == 0 => return Ok(false),
            // Where a mark never hurts its owner, a side that could afford to pass is safe.
            (Threats::None, _)
                if self.counts.has_flanks()
                    || self.after_pass(|next| next.wins(moves, budget))? =>
            {
                let (mut cells, gains) =
                    (Vec::from_iter(self.counts.empty_cells()), self.counts.gains());
                cells.sort_by_key(|cell| Reverse(gains[cell.index()]));
                cells
            }
            _ => return Ok(false),
        };
        for cell in cells {
            if !self.after(cell, |next| next.wins(moves, budget))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[test]
fn short_wins_are_exactly_those_that_the_solver_finds() {
    use crate::{
        engine::Value,
        testing::{analysis, board, random_position},
    };
    let mut wins = 0;
    for (name, seed) in
        ["5x5:4", "3x3x3", "4x6:4", "5x5", "4x4:3+exact", "5x5:4+exact", "3x7:3+exact"]
            .into_iter()
            .flat_map(|name| (0..60).map(move |seed| (name, seed)))
    {
        let position = random_position(board(name), seed);
        let (exact, mut short) = (analysis(&position), ShortWins::new(&position, &Cancel::new()));
        for moves in 1..=LONGEST {
            let fast = exact
                .moves
                .iter()
                .filter(|it| matches!(it.value, Value::Win(plies) if plies < 2 * moves));
            let fast = Vec::from_iter(fast.map(|it| it.cell));
            assert_eq!(
                short.winning_moves(moves, usize::MAX),
                Ok(fast.clone()),
                "{name} {position}"
            );
            assert_eq!(short.depth(moves).unwrap().is_some(), !fast.is_empty());
            wins += fast.len();
        }
    }
    assert!(wins > 1000, "{wins}");
}
