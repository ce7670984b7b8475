//! Makes the strategy file, by proving the empty cube won without any earlier strategy.

use std::collections::BTreeMap;

use super::{
    board::QubicBoard, proof_number::ProofNumberSearch, strategy::QubicStrategy,
    symmetry::canonical,
};
use crate::engine::{
    bits::set_bits,
    budget::{Budget, Halt},
    cancel::Cancel,
};

pub struct GeneratedStrategy {
    /// The bytes of the strategy file.
    pub file: Vec<u8>,
    /// The most plies that X needs in order to win.
    pub plies: usize,
    pub positions_stored: usize,
    pub positions_searched: usize,
}

/// X's winning strategy, or `None` if the empty cube is not won. The search fails if its graph
/// outgrows `bytes`.
pub fn generate_qubic_strategy(bytes: usize) -> Result<Option<GeneratedStrategy>, Halt> {
    let budget = &mut Budget::unlimited(&Cancel::new());
    let mut search = ProofNumberSearch::new(QubicStrategy(&[]), bytes);
    let Some(longest) = search.prove_win(&QubicBoard::default(), budget)? else { return Ok(None) };
    let mut entries = BTreeMap::new();
    collect_entries(&mut search, [0, 0], &mut entries, budget)?;
    Ok(Some(GeneratedStrategy {
        file: entries.values().flatten().copied().collect(),
        plies: longest.len(),
        positions_stored: entries.len(),
        positions_searched: search.graph.nodes.len(),
    }))
}

/// Adds entries for the canonical position `key`, which has X to move, and for every position
/// that can follow it. A position that a VCF wins needs no entry.
fn collect_entries(
    search: &mut ProofNumberSearch,
    key: [u64; 2],
    entries: &mut BTreeMap<[u64; 2], Vec<u8>>,
    budget: &mut Budget,
) -> Result<(), Halt> {
    let board = QubicBoard::from_marks(key);
    if entries.contains_key(&key) || search.known_wins(&board, budget)? != 0 {
        return Ok(());
    }
    let winning = search.winning_move(&board, budget)?;
    entries.insert(key, QubicStrategy::encode_entry(key, winning));
    let next = board.after(winning.cell);
    for reply in set_bits(next.empty()) {
        collect_entries(search, canonical(next.after(reply).marks()), entries, budget)?;
    }
    Ok(())
}
