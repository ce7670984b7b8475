//! Ranks proved and estimated moves together.

use std::cmp::Reverse;

use super::moves::MoveVerdict;
use crate::{
    engine::{ranked_move::RankedMove, value::Value},
    game::Cell,
};

/// The `top` best moves: the proved wins, then the draws and the `estimated` moves by their
/// chances, and then the proved losses. Of equal proved moves, the greater `tie_break` is first.
pub fn rank<K: Ord>(
    verdicts: &[MoveVerdict],
    estimated: Vec<RankedMove>,
    top: usize,
    tie_break: impl Fn(Cell) -> K,
) -> Vec<RankedMove> {
    let mut proved: Vec<&MoveVerdict> =
        verdicts.iter().filter(|verdict| verdict.value != Value::Unknown).collect();
    proved.sort_by_key(|verdict| Reverse((verdict.value.merit(), tie_break(verdict.cell))));

    let mut ranked = estimated;
    ranked.retain(|estimate| proved.iter().all(|verdict| verdict.cell != estimate.cell));
    ranked.extend(proved.into_iter().take(top).map(|verdict| RankedMove {
        cell: verdict.cell,
        chances: verdict.value.score().unwrap_or_default(),
        line: if verdict.play.is_empty() { vec![verdict.cell] } else { verdict.play.clone() },
    }));
    ranked.sort_by(|first, second| second.chances.total_cmp(&first.chances));
    ranked.truncate(top);
    ranked
}
