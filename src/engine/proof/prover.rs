//! The prover, which puts one interface on the threat-space search and the Qubic search.

use rand::seq::IteratorRandom;

use super::{
    qubic::{self, ProofNumberSearch, QubicBoard, QubicStrategy},
    threat_prover::ThreatProver,
    threats::{self, ProofResult, WinSequence, sequence},
};
use crate::{
    engine::{bits::set_bits, budget::Budget, limits::Limits, rng::SeededRng, search::Searcher},
    game::{Board, Cell, Position},
};

/// Far more work than it takes to find any VCF on Qubic.
const KNOWN_WIN_WORK: u64 = 20_000_000;

/// A prover has one current position, and remembers what it has proved of other positions.
pub enum Prover {
    Threats(Box<ThreatProver>),
    Qubic(Box<ProofNumberSearch>, QubicBoard),
}

impl Prover {
    /// A prover whose tables take at most about `bytes`.
    pub fn new(position: &Position, bytes: usize) -> Prover {
        let rule = position.board().rule();
        if qubic::is_sound_for(rule) && position.board() == Board::QUBIC.with_rule(rule) {
            let search = ProofNumberSearch::new(QubicStrategy::SHIPPED, bytes);
            return Prover::Qubic(Box::new(search), QubicBoard::of(position));
        }
        assert!(threats::is_sound_for(rule));
        Prover::Threats(Box::new(ThreatProver::new(position, bytes)))
    }

    pub fn set_position(&mut self, position: &Position) {
        match self {
            Prover::Threats(search) => search.set_position(position),
            Prover::Qubic(_, board) => *board = QubicBoard::of(position),
        }
    }

    /// Whether the prover finds every win, given enough work. Such a prover finds wins that the
    /// alpha-beta search does not, and so deserves most of the work.
    pub fn is_complete(&self) -> bool {
        matches!(self, Prover::Qubic(..))
    }

    /// On Qubic, a winning move from the shipped strategy or from a VCF. Only a cancel stops
    /// this lookup, so that a won game is never lost for lack of time.
    pub fn known_winning_move(&mut self, rng: &mut SeededRng, budget: &Budget) -> Option<Cell> {
        let Prover::Qubic(search, board) = self else { return None };
        let moves = search.known_wins(board, &mut budget.separate(KNOWN_WIN_WORK)).ok()?;
        set_bits(moves).choose(rng).map(Cell::new)
    }

    /// Tries to prove that the side to move wins.
    pub fn prove_win(&mut self, budget: &mut Budget) -> ProofResult {
        match self {
            Prover::Threats(search) => search.prove_win(budget),
            Prover::Qubic(search, board) => {
                let moves = search.prove_win(board, budget)?;
                Ok(moves.map(cells))
            }
        }
    }

    /// Like [`prove_win`](Prover::prove_win), beside another search. A [complete](Prover::is_complete)
    /// prover gets two thirds of the budget, and any other gets `1 / divisor` of it.
    pub fn prove_win_with_share(&mut self, divisor: u32, budget: &mut Budget) -> ProofResult {
        let is_complete = self.is_complete();
        // A limit on depth does not stop a prover, so the work of a brief look stands in for it.
        let max_work = if budget.max_depth().is_some() { Limits::BRIEF_WORK } else { u64::MAX };
        let prove = |budget: &mut Budget| budget.capped(max_work, |budget| self.prove_win(budget));
        if is_complete { budget.fraction(2, 3, prove) } else { budget.fraction(1, divisor, prove) }
    }

    /// Whether the side to move is proved to lose within the budget.
    pub fn proves_loss(&mut self, budget: &mut Budget) -> bool {
        match self {
            Prover::Threats(search) => matches!(search.prove_loss(budget), Ok(Some(_))),
            Prover::Qubic(search, board) => matches!(search.prove_loss(board, budget), Ok(Some(_))),
        }
    }

    /// Whether it is worth trying to prove that moves lose. Threat-space search seldom refutes
    /// a move unless it refutes a pass.
    pub fn may_refute_moves(&mut self, budget: &mut Budget) -> bool {
        match self {
            Prover::Threats(search) => {
                matches!(search.after_pass(|next| next.prove_win(budget)), Ok(Some(_)))
            }
            Prover::Qubic(..) => true,
        }
    }

    /// Tries to prove that playing `cell`, which completes no line, wins.
    pub fn prove_move_wins(&mut self, cell: Cell, budget: &mut Budget) -> ProofResult {
        match self {
            Prover::Threats(search) => search.after(cell, |next| next.prove_loss(budget)),
            Prover::Qubic(search, board) => {
                let rest = search.prove_loss(&board.after(cell.index()), budget)?;
                Ok(rest.map(|rest| sequence(cell, cells(rest))))
            }
        }
    }

    /// Like [`prove_move_wins`](Prover::prove_move_wins), for the move that the alpha-beta search
    /// likes best. It is tried even if it threatens no VCF. A search that has seen the win can be the
    /// `adviser` of the proof. A complete prover has tried that move already.
    pub fn prove_favourite_wins(
        &mut self,
        cell: Cell,
        adviser: Option<&Searcher>,
        budget: &mut Budget,
    ) -> ProofResult {
        let Prover::Threats(search) = self else { return Ok(None) };
        search.after(cell, |next| next.prove_loss_to_favourite(adviser, budget))
    }

    /// Like [`prove_move_loses`](Prover::prove_move_loses), for a loss that the `adviser` has seen. A
    /// complete prover has tried that move already.
    pub fn prove_seen_loss(
        &mut self,
        cell: Cell,
        adviser: &Searcher,
        budget: &mut Budget,
    ) -> ProofResult {
        let Prover::Threats(search) = self else { return Ok(None) };
        search.after(cell, |next| next.prove_seen_win(adviser, budget))
    }

    /// Tries to prove that playing `cell`, which completes no line, loses.
    pub fn prove_move_loses(&mut self, cell: Cell, budget: &mut Budget) -> ProofResult {
        match self {
            Prover::Threats(search) => search.after(cell, |next| next.prove_win(budget)),
            Prover::Qubic(search, board) => {
                let rest = search.prove_win(&board.after(cell.index()), budget)?;
                Ok(rest.map(|rest| sequence(cell, cells(rest))))
            }
        }
    }
}

fn cells(indices: Vec<usize>) -> WinSequence {
    indices.into_iter().map(Cell::new).collect()
}
