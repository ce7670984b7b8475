use proptest::prelude::*;

use super::*;
use crate::testing::{any_board, random_position, seeded};

/// The same as [`LineCounts::cells_needing`], counted from the board's lines.
fn needed(position: &Position, mark: Mark, need: usize) -> Vec<Cell> {
    let mut cells = Vec::new();
    for line in position.board().lines() {
        let empty: Vec<Cell> = line.cells().filter(|&cell| position.mark(cell).is_none()).collect();
        let is_spoilt = position.board().flanks(line).any(|cell| position.mark(cell) == Some(mark));
        if empty.len() == need
            && !is_spoilt
            && line.cells().all(|cell| position.mark(cell) != Some(!mark))
        {
            cells.extend(empty);
        }
    }
    cells
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_running_counts_match_a_count_from_scratch(board in any_board(), seed: u64) {
        prop_assume!(!board.is_scored());
        let position = random_position(board, seed);
        let mut counts = LineCounts::of(&position);
        let before = counts.hash;
        let detour: Vec<Cell> = counts.empty_cells().take(9).collect();
        detour.iter().for_each(|&cell| counts.play(cell));
        detour.iter().rev().for_each(|&cell| counts.undo(cell));

        prop_assert_eq!(counts.hash, before);
        for (mark, need) in [Mark::X, Mark::O].into_iter().flat_map(|mark| (1..=NEAR).map(move |need| (mark, need))) {
            let found: Vec<Cell> = counts.cells_needing(mark, need).collect();
            prop_assert_eq!(found, needed(&position, mark, need));
        }
    }
}
