//! Runs a Qubic proof, and reads its moves back out of the graph.

use super::{
    board::QubicBoard, graph::NodeKind, proof_number::ProofNumberSearch, strategy::ProvedMove,
    symmetry::canonical,
};
use crate::engine::{
    bits::set_bits,
    budget::{Budget, Halt},
};

/// Moves by both sides in turn, the last of which completes a line.
type QubicSequence = Vec<usize>;

impl ProofNumberSearch {
    /// The winning moves that need no proof-number search: the strategy's moves, or failing
    /// those the first move of the shortest VCF.
    pub fn known_wins(&mut self, board: &QubicBoard, budget: &mut Budget) -> Result<u64, Halt> {
        let moves = self.strategy.moves(board.marks());
        if moves != 0 {
            return Ok(moves);
        }
        Ok(self.vcf.shortest(board, budget)?.map_or(0, |vcf| 1 << vcf[0]))
    }

    /// Proves that the side to move wins, and returns the longest sequence of the proof.
    pub fn prove_win(
        &mut self,
        board: &QubicBoard,
        budget: &mut Budget,
    ) -> Result<Option<QubicSequence>, Halt> {
        if self.vcf.exists(board, budget)? || self.attacker_wins(board, NodeKind::Or, budget)? {
            return Ok(Some(self.winning_sequence(board, budget)?));
        }
        Ok(None)
    }

    /// Proves that the side to move loses, and returns the longest sequence of the proof.
    pub fn prove_loss(
        &mut self,
        board: &QubicBoard,
        budget: &mut Budget,
    ) -> Result<Option<QubicSequence>, Halt> {
        if self.attacker_wins(board, NodeKind::And, budget)? {
            return Ok(Some(self.losing_sequence(board, budget)?));
        }
        Ok(None)
    }

    /// The sequence from a position that has been proved won.
    fn winning_sequence(
        &mut self,
        board: &QubicBoard,
        budget: &mut Budget,
    ) -> Result<QubicSequence, Halt> {
        if let Some(vcf) = self.vcf.shortest(board, budget)? {
            return Ok(vcf);
        }
        let cell = self.winning_move(board, budget)?.cell;
        Ok([vec![cell], self.losing_sequence(&board.after(cell), budget)?].concat())
    }

    /// The sequence from a position that has been proved lost.
    fn losing_sequence(
        &mut self,
        board: &QubicBoard,
        budget: &mut Budget,
    ) -> Result<QubicSequence, Halt> {
        let cell = self.longest_defence(board, budget)?.cell;
        Ok([vec![cell], self.winning_sequence(&board.after(cell), budget)?].concat())
    }

    /// The winning move in a position that has been proved won and has no VCF.
    pub(super) fn winning_move(
        &mut self,
        board: &QubicBoard,
        budget: &mut Budget,
    ) -> Result<ProvedMove, Halt> {
        let key = canonical(board.marks());
        if let Some(ProvedMove { plies, .. }) = self.strategy.get(key) {
            let cell = self.strategy.moves(board.marks()).trailing_zeros() as usize;
            return Ok(ProvedMove { cell, plies });
        }
        let node = self.graph.find(key, NodeKind::Or).ok_or(Halt)?;
        let (child, plies) = match self.graph.nodes[node].winning_child {
            Some(known) => known,
            None => {
                let child = self.graph.proved_child(node).ok_or(Halt)?;
                let plies = self.longest_defence(&QubicBoard::from_marks(child), budget)?.plies + 1;
                self.graph.nodes[node].winning_child = Some((child, plies));
                (child, plies)
            }
        };
        let leads_to_child = |&cell: &usize| canonical(board.after(cell).marks()) == child;
        let cell = set_bits(board.empty()).find(leads_to_child).ok_or(Halt)?;
        Ok(ProvedMove { cell, plies })
    }

    /// The reply that holds out longest in a position that has been proved lost.
    fn longest_defence(
        &mut self,
        board: &QubicBoard,
        budget: &mut Budget,
    ) -> Result<ProvedMove, Halt> {
        let replies = self.defender_replies(board, budget)?.cells;
        // All the other moves lose to the same VCF, so one of them stands for the rest.
        let one_other = set_bits(board.empty() & !replies).take(1);
        let mut longest = ProvedMove { cell: 0, plies: 0 };
        for cell in set_bits(replies).chain(one_other) {
            let next = board.after(cell);
            let plies_after = match self.vcf.shortest(&next, budget)? {
                Some(vcf) => vcf.len() as u8,
                None => self.winning_move(&next, budget)?.plies,
            };
            if plies_after + 1 > longest.plies {
                longest = ProvedMove { cell, plies: plies_after + 1 };
            }
        }
        Ok(longest)
    }
}
