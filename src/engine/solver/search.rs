//! The solver's depth-first AND/OR search: can the attacker force a line within so many moves?

use super::{
    bitboards::{Bitboards, BoardMasks, CellMask, MAX_CELLS, SideBits},
    move_picker::MovePicker,
    open_lines::{FULL_POTENTIAL, OpenLines},
    table::{BoundsTable, WinBounds},
};
use crate::{
    engine::{
        bits::more_than_one,
        budget::{Budget, Halt},
    },
    game::{Board, Rule},
};

/// More moves than any solved board gives one player.
pub const NO_MOVE_LIMIT: u32 = MAX_CELLS as u32;

/// Finds exact values on one small board, and remembers what it has proved.
///
/// ```
/// use inarow::{Board, Cancel, Position, Solver, Value};
///
/// let mut solver = Solver::new(Board::CUBE).unwrap();
/// let value = solver.solve(&Position::new(Board::CUBE), &Cancel::new());
/// assert_eq!(value, Value::Win(7));
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    pub(crate) masks: BoardMasks,
    table: BoundsTable,
    pub(super) nodes: u64,
}

/// Whether the solver's values are true under `rule`.
fn is_sound_for(rule: Rule) -> bool {
    match rule {
        // The solver assumes that the first line wins, that every empty cell is legal, and that
        // both sides win alike, since a key does not say which side is X. A mark may spoil its
        // own side's line: `BoardMasks` and `MovePicker` allow for that.
        Rule::Freestyle | Rule::Exact => true,
        // No line ends the game, so threats force nothing and the potential bounds nothing.
        Rule::MostLines => false,
        // A block may be forbidden, or may lie outside the line that it stops.
        Rule::Renju | Rule::Caro => false,
    }
}

impl Solver {
    /// A solver for `board`, or `None` if it has more than 27 cells or is
    /// played for most lines, or under renju or caro.
    pub fn new(board: Board) -> Option<Solver> {
        if !Solver::fits(board) {
            return None;
        }
        Some(Solver { masks: BoardMasks::new(board), table: BoundsTable::new(), nodes: 0 })
    }

    /// Whether there is a solver for `board`.
    pub(crate) fn fits(board: Board) -> bool {
        board.cell_count() <= MAX_CELLS && is_sound_for(board.rule())
    }

    /// Drops all that has been proved.
    pub(crate) fn clear_table(&mut self) {
        self.table = BoundsTable::new();
    }

    /// Whether the side to move can force a line within `moves` of its own. Neither side may
    /// have a line yet.
    pub(crate) fn wins(
        &mut self,
        state: Bitboards,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        if moves > 0 && self.masks.winning_cells(state.mover) != 0 {
            return Ok(true);
        }
        self.attack(state, self.masks.winning_cells(state.opponent), moves, budget)
    }

    /// Whether the side to move must lose within `moves` of the other side's. Neither side may
    /// have a line yet.
    pub(super) fn loses(
        &mut self,
        state: Bitboards,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        if moves == 0 || self.masks.winning_cells(state.mover) != 0 {
            return Ok(false);
        }
        self.defend(state, moves, budget)
    }

    /// An OR node: whether the attacker, who is to move and cannot win at once, wins within
    /// `moves`. `threats` are the cells on which the defender would complete a line.
    fn attack(
        &mut self,
        state: Bitboards,
        threats: CellMask,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        budget.spend(1)?;
        let moves = moves.min(state.empty.count_ones().div_ceil(2));
        // One move is too few, and one block does not stop two threats.
        if moves < 2 || more_than_one(threats) {
            return Ok(false);
        }
        // Any move but the block loses at once.
        if threats != 0 {
            let blocked = self.masks.play(state, threats.trailing_zeros() as usize);
            return self.defend(blocked, moves - 1, budget);
        }

        let key = self.masks.key(state);
        let known = self.table.get(key);
        if moves <= known.too_few || moves >= known.enough {
            return Ok(moves >= known.enough);
        }
        let wins = self.any_attack_wins(state, moves, budget)?;
        let bounds = if wins {
            WinBounds { enough: moves, ..known }
        } else {
            WinBounds { too_few: moves, ..known }
        };
        self.table.put(key, bounds);
        Ok(wins)
    }

    /// Whether some move wins within `moves`, in a position where neither side has a threat.
    #[inline]
    fn any_attack_wins(
        &mut self,
        state: Bitboards,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let ours = OpenLines::new(&self.masks, state.mover, moves);
        if ours.is_harmless(&self.masks, state.empty) {
            return Ok(false);
        }
        let theirs = OpenLines::new(&self.masks, state.opponent, moves - 1);
        // By the Erdős–Selfridge bound, a defender who moves at a potential under 1 holds.
        let score = |cell: usize| {
            let can_win = ours.potential + ours.weight[cell] >= FULL_POTENTIAL;
            can_win.then(|| 16 * ours.weight[cell] + theirs.weight[cell])
        };
        for cell in MovePicker::new(&self.masks, [&ours, &theirs], state.empty, score) {
            if self.defend(self.masks.play(state, cell), moves - 1, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// An AND node: whether the defender, who is to move and cannot win at once, loses within
    /// `moves` of the attacker's whatever it plays. `moves` is at least 1.
    fn defend(&mut self, state: Bitboards, moves: u32, budget: &mut Budget) -> Result<bool, Halt> {
        budget.spend(1)?;
        let threats = self.masks.winning_cells(state.opponent);
        if more_than_one(threats) {
            return Ok(true);
        }
        // With at most one threat to block, one more move by the attacker cannot be enough.
        if moves < 2 {
            return Ok(false);
        }
        if threats != 0 {
            return self.defence_fails(state, threats.trailing_zeros() as usize, moves, budget);
        }

        let theirs = OpenLines::new(&self.masks, state.opponent, moves);
        // The defender holds if taking the heaviest cell brings the potential under 1/2.
        let heaviest = theirs.weight.iter().max().unwrap_or(&0);
        if theirs.potential - heaviest < FULL_POTENTIAL / 2 {
            return Ok(false);
        }
        let ours = OpenLines::new(&self.masks, state.mover, moves);
        let score = |cell: usize| Some(2 * theirs.weight[cell] + 3 * ours.weight[cell]);
        for cell in MovePicker::new(&self.masks, [&ours, &theirs], state.empty, score) {
            if !self.defence_fails(state, cell, moves, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the attacker still wins after the defender plays `cell`.
    #[inline]
    fn defence_fails(
        &mut self,
        state: Bitboards,
        cell: usize,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let next = self.masks.play(state, cell);
        // The defender had no threat before this move, so any new threat runs through `cell`.
        let open_lines = next.opponent.open_lines & self.masks.lines_through[cell];
        let threats = self.masks.winning_cells(SideBits { open_lines, ..next.opponent });
        self.attack(next, threats, moves, budget)
    }
}
