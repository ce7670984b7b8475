//! The prover for every board but Qubic: a short depth-first search, and then the guided one.

use super::{
    guided::{Claim, GuidedSearch},
    threats::{ProofResult, ThreatSearch, sequence},
};
use crate::{
    engine::{budget::Budget, search::Searcher},
    game::{Cell, Position},
};

/// The work that the depth-first search gets for each claim. It goes first because it finds the
/// short wins, where the guided search takes the first that it comes to.
const DEPTH_FIRST_WORK: u64 = 60_000;

pub struct ThreatProver {
    position: Position,
    threats: ThreatSearch,
    /// This is made when it is first needed. Most claims are settled without it.
    guided: Option<GuidedSearch>,
    bytes: usize,
}

impl ThreatProver {
    pub fn new(position: &Position, bytes: usize) -> ThreatProver {
        let threats = ThreatSearch::new(position, bytes / 4);
        ThreatProver { position: position.clone(), threats, guided: None, bytes }
    }

    pub fn set_position(&mut self, position: &Position) {
        self.threats.set_position(position);
        self.position.clone_from(position);
    }

    /// Tries to prove that the side to move wins.
    pub fn prove_win(&mut self, budget: &mut Budget) -> ProofResult {
        self.prove_mover_wins(Claim::MoverWins, budget)
    }

    /// Tries to prove a win that the alpha-beta search has seen for the side to move.
    pub fn prove_seen_win(&mut self, adviser: &Searcher, budget: &mut Budget) -> ProofResult {
        self.prove_mover_wins(Claim::MoverWinsAsSeen(adviser), budget)
    }

    fn prove_mover_wins(&mut self, claim: Claim, budget: &mut Budget) -> ProofResult {
        if let Ok(Some(vcf)) = budget.fraction(1, 3, |budget| self.threats.likely_vcf(budget)) {
            return Ok(Some(vcf));
        }
        match budget.capped(DEPTH_FIRST_WORK, |budget| self.threats.vct(budget)) {
            Ok(Some(win)) => Ok(Some(win)),
            Ok(None) | Err(_) => self.prove_guided(claim, budget),
        }
    }

    /// Tries to prove that the side to move loses.
    pub fn prove_loss(&mut self, budget: &mut Budget) -> ProofResult {
        match budget.capped(DEPTH_FIRST_WORK, |budget| self.threats.vct_against(budget)) {
            Ok(Some(loss)) => Ok(Some(loss)),
            Ok(None) | Err(_) => self.prove_guided(Claim::MoverLoses, budget),
        }
    }

    /// Tries to prove that the side to move loses to the alpha-beta search's favourite move.
    pub fn prove_loss_to_favourite(
        &mut self,
        adviser: Option<&Searcher>,
        budget: &mut Budget,
    ) -> ProofResult {
        match budget.capped(DEPTH_FIRST_WORK, |budget| self.threats.vct_against(budget)) {
            Ok(Some(loss)) => Ok(Some(loss)),
            Ok(None) | Err(_) => self.prove_guided(Claim::FavouriteWins(adviser), budget),
        }
    }

    /// What `prove` finds after `cell`, with `cell` put in front.
    pub fn after(
        &mut self,
        cell: Cell,
        prove: impl FnOnce(&mut ThreatProver) -> ProofResult,
    ) -> ProofResult {
        let next = self.position.after(&[cell]);
        let before = std::mem::replace(&mut self.position, next);
        self.threats.counts.play(cell);
        let result = prove(self);
        self.threats.counts.undo(cell);
        self.position = before;
        Ok(result?.map(|rest| sequence(cell, rest)))
    }

    /// What `prove` finds if the side to move passes.
    pub fn after_pass(
        &mut self,
        prove: impl FnOnce(&mut ThreatProver) -> ProofResult,
    ) -> ProofResult {
        let passed = self.position.passed();
        let before = std::mem::replace(&mut self.position, passed);
        self.threats.counts.pass();
        let result = prove(self);
        self.threats.counts.pass();
        self.position = before;
        result
    }

    fn prove_guided(&mut self, claim: Claim, budget: &mut Budget) -> ProofResult {
        // Setting up the network takes about this long for each mark.
        budget.spend(2 * self.position.ply() as u64)?;
        let ThreatProver { position, threats, guided, bytes } = self;
        let guided = guided.get_or_insert_with(|| GuidedSearch::new(position, *bytes / 4 * 3));
        guided.prove(position, claim, threats, budget)
    }
}
