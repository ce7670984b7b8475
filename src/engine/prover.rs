//! Proofs on a board too large to solve, by whichever search suits it.

use rand::seq::IteratorRandom;

use super::{
    SeededRng,
    bits::members,
    budget::{Budget, Halt},
    qubic::{ProofSearch, cube::Cube, strategy::Strategy},
    threats::{LineCounts, Play, ThreatSearch},
};
use crate::game::{Board, Cell, Position, Rule};

/// Far more than any chain on Qubic takes to find.
const SURE_WORK: u64 = 20_000_000;

/// It stands on one position, and remembers what it has proved of others.
pub enum Prover {
    Threats(Box<ThreatSearch>),
    Qubic(Box<ProofSearch>, Cube),
}

/// A proof as its longest play, or none if there is nothing more to try.
pub type Proof = Result<Option<Play>, Halt>;

impl Prover {
    /// Its tables take at most about `bytes`.
    pub fn new(position: &Position, bytes: usize) -> Prover {
        // A line across the whole cube cannot be too long, so `+exact` is the same game.
        match position.board().under(Rule::Freestyle) {
            Board::QUBIC => {
                Prover::Qubic(Box::new(ProofSearch::new(Strategy::SHIPPED, bytes)), cube(position))
            }
            _ => Prover::Threats(Box::new(ThreatSearch::new(LineCounts::of(position), bytes))),
        }
    }

    pub fn set(&mut self, position: &Position) {
        match self {
            Prover::Threats(search) => search.counts = LineCounts::of(position),
            Prover::Qubic(_, own) => *own = cube(position),
        }
    }

    /// Whether it finds wins that the lookahead does not, and so deserves most of the work.
    pub fn is_thorough(&self) -> bool {
        matches!(self, Prover::Qubic(..))
    }

    /// A winning move that is known whatever the limits, so that a won strategy is never lost for haste.
    pub fn sure_move(&mut self, rng: &mut SeededRng, budget: &Budget) -> Option<Cell> {
        let Prover::Qubic(search, cube) = self else { return None };
        let moves = search.sure_moves(cube, &mut budget.apart(SURE_WORK)).ok()?;
        members(moves).choose(rng).map(Cell::new)
    }

    /// A win by the side to move.
    pub fn win(&mut self, budget: &mut Budget) -> Proof {
        match self {
            Prover::Threats(search) => search.forced_win(budget),
            Prover::Qubic(search, cube) => Ok(play(&[], search.win(cube, budget)?)),
        }
    }

    /// Whether any move is likely to be proved lost. Threat-space search seldom refutes
    /// a move unless it refutes a pass.
    pub fn sees_danger(&mut self, budget: &mut Budget) -> bool {
        let Prover::Threats(search) = self else { return true };
        matches!(search.after_pass(|next| next.forced_win(budget)), Ok(Some(_)))
    }

    /// A win that begins with `cell`, which completes no line.
    pub fn win_by(&mut self, cell: Cell, budget: &mut Budget) -> Proof {
        match self {
            Prover::Threats(search) => search.line_after(cell, |next| next.forced_loss(budget)),
            Prover::Qubic(search, cube) => {
                Ok(play(&[cell], search.loss(&cube.after(cell.index()), budget)?))
            }
        }
    }

    /// The same for a loss.
    pub fn loss_by(&mut self, cell: Cell, budget: &mut Budget) -> Proof {
        match self {
            Prover::Threats(search) => search.line_after(cell, |next| next.forced_win(budget)),
            Prover::Qubic(search, cube) => {
                Ok(play(&[cell], search.win(&cube.after(cell.index()), budget)?))
            }
        }
    }
}

fn cube(position: &Position) -> Cube {
    let cells =
        |mark| position.board().cells().filter(move |&cell| position.mark(cell) == Some(mark));
    Cube::of(
        [position.side(), !position.side()].map(|mark| cells(mark).map(|it| 1 << it.index()).sum()),
    )
}

fn play(start: &[Cell], rest: Option<Vec<usize>>) -> Option<Play> {
    Some(start.iter().copied().chain(rest?.into_iter().map(Cell::new)).collect())
}
