//! Checks a claimed win against every defence, by the rules of `game` alone.
//!
//! The checker asks the prover for the attacker's moves, but believes nothing that it says. A win
//! passes only if each legal defence at each turn is followed to a completed line.

use std::collections::HashSet;

use crate::game::{Cell, Outcome, Position};

pub struct ProofCheck<A> {
    /// Gives a sequence by which the side to move is said to win.
    advise: A,
    /// The positions in which the attacker is to move, and has been shown to win.
    won: HashSet<Position>,
    /// How many defences have been tried.
    pub defences: usize,
}

impl<A: FnMut(&Position) -> Option<Vec<Cell>>> ProofCheck<A> {
    pub fn new(advise: A) -> Self {
        ProofCheck { advise, won: HashSet::new(), defences: 0 }
    }

    /// Whether the side to move is shown to win by playing `cell`.
    pub fn move_wins(&mut self, position: &Position, cell: Cell) -> bool {
        let mut next = position.clone();
        if next.play(cell).is_err() {
            return false;
        }
        if let Some(outcome) = next.outcome() {
            return outcome == Outcome::Win(position.side());
        }
        // Most defences do nothing, and lose to what would follow a pass.
        let threat = (self.advise)(&next.passed()).unwrap_or_default();
        next.legal_moves().all(|defence| {
            self.defences += 1;
            self.wins(&next.after(&[defence]), &threat)
        })
    }

    fn wins(&mut self, position: &Position, threat: &[Cell]) -> bool {
        if position.outcome().is_some() {
            return false;
        }
        if wins_by_fours(position, threat) || self.won.contains(position) {
            return true;
        }
        let Some(advice) = (self.advise)(position) else { return false };
        let wins = wins_by_fours(position, &advice) || self.move_wins(position, advice[0]);
        if wins {
            self.won.insert(position.clone());
        }
        wins
    }
}

/// Whether the side to move can complete a line, or wins by its moves of `sequence` because each
/// one threatens to, whichever way it is blocked.
fn wins_by_fours(position: &Position, sequence: &[Cell]) -> bool {
    let us = position.side();
    if position.outcome().is_some() || !position.winning_cells(us).is_empty() {
        return position.outcome().is_none();
    }
    let &[threat, _, ref rest @ ..] = sequence else { return false };
    let mut next = position.clone();
    next.play(threat).is_ok()
        && next.outcome().is_none()
        && next.winning_cells(!us).is_empty()
        && !next.winning_cells(us).is_empty()
        && next.blocks().into_iter().all(|block| wins_by_fours(&next.after(&[block]), rest))
}
