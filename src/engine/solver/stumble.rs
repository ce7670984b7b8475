//! Raw material for puzzles: careless games, watched for a forced win.

use rand::{RngExt, seq::IndexedRandom};

use super::{Solver, masks::State};
use crate::{
    engine::{Cancel, Dice, bits::members, budget::Budget},
    game::{Cell, Position},
};

/// Of up to this many random cells, a keen player takes the best, and an idle
/// one the cell that is least in the keen one's way.
const LOOKS: u32 = 3;

impl Solver {
    /// Plays one game between a keen player and an idle one, both of whom block.
    /// If the mover ever wins in exactly `depth` with no threat to block first,
    /// returns the moves up to there and every first move that wins so fast.
    pub(crate) fn stumble_on_win(
        &mut self,
        depth: u32,
        dice: &mut Dice,
    ) -> Option<(Vec<Cell>, Vec<Cell>)> {
        let budget = &mut Budget::unlimited(&Cancel::new());
        let mut state = self.masks.state(&Position::new(self.masks.board));
        let mut moves = Vec::new();
        let keen_side = dice.random_range(0..2u32) as usize;
        // Looking from a random move on keeps puzzles from all being openings.
        let mut draw = || dice.random_range(2..=state.empty.count_ones() / 2) as usize;
        let first_look = draw().min(draw());
        let [keenness, idleness] = [(); 2].map(|()| dice.random_range(1..=LOOKS));
        while state.empty != 0 && self.masks.winning_cells(state.mover) == 0 {
            let threats = self.masks.winning_cells(state.waiter);
            if moves.len() >= first_look
                && threats == 0
                && self.wins(state, depth, budget).ok()?
                && !self.wins(state, depth - 1, budget).ok()?
            {
                return Some((moves, self.winning_moves(state, depth, budget).ok()?));
            }
            let cells: Vec<usize> =
                members(if threats == 0 { state.empty } else { threats }).collect();
            let is_keen = moves.len() % 2 == keen_side;
            let looks = (0..if is_keen { keenness } else { idleness })
                .filter_map(|_| cells.choose(dice).copied());
            let cell = match is_keen {
                true => looks.max_by_key(|&cell| self.appeal(state, cell))?,
                false => looks.min_by_key(|&cell| {
                    (state.waiter.open & self.masks.lines_at[cell]).count_ones()
                })?,
            };
            moves.push(Cell::new(cell));
            state = self.masks.play(state, cell);
        }
        None
    }

    /// The mover's open lines through `cell`. A threat made now would be wasted.
    fn appeal(&self, state: State, cell: usize) -> u32 {
        let lines = state.mover.open & self.masks.lines_at[cell];
        let threatens =
            members(lines).any(|line| (self.masks.cells_of[line] & state.empty).count_ones() == 2);
        if threatens { 0 } else { 1 + lines.count_ones() }
    }
}
