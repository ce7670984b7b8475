//! `hard`, which sees every VCF of up to three moves for both sides, and nothing longer or quieter.

use std::cmp::Reverse;

use rand::RngExt;

use crate::{
    engine::{
        budget::{Budget, Halt},
        proof::ThreatSearch,
        rng::SeededRng,
    },
    game::{Cell, Position, Rule},
};

/// The most moves in a VCF that `hard` sees.
const MAX_VCF_MOVES: u8 = 3;

/// Whether this way of choosing a move is legal and sensible under `rule`.
fn is_sound_for(rule: Rule) -> bool {
    match rule {
        // `hard` assumes that the first line wins. The line counts know what is legal, and what blocks.
        Rule::Freestyle | Rule::Exact | Rule::Renju | Rule::Caro => true,
        // Threats force nothing, so `levels::most_lines` plays instead.
        Rule::MostLines => false,
    }
}

/// The move of `hard`, or `None` if every move lets the other side win at once.
pub fn hard(
    position: &Position,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Result<Option<Cell>, Halt> {
    assert!(is_sound_for(position.board().rule()));
    let mut search = ThreatSearch::new(position, 0);
    if let Some(vcf) = search.shortest_vcf(MAX_VCF_MOVES, budget)? {
        return Ok(Some(vcf[0]));
    }
    if let Some(block) = search.counts.answer_to_threat() {
        return Ok(Some(block));
    }
    // Noise makes the judgement of a cell rough, and also makes the games vary.
    let gains = search.counts.gains();
    let mut scored: Vec<(i32, Cell)> = position
        .legal_moves()
        .map(|cell| (gains[cell.index()] * rng.random_range(100..300), cell))
        .collect();
    scored.sort_by_key(|&(score, _)| Reverse(score));
    // If every move allows a VCF, a move that allows only a longer one is the next best.
    for vcf_moves in (1..=MAX_VCF_MOVES).rev() {
        for &(_, cell) in &scored {
            if search.after(cell, |next| next.vcf(vcf_moves, budget))?.is_none() {
                return Ok(Some(cell));
            }
        }
    }
    Ok(None)
}
