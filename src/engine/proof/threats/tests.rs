//! Tests of the line counts against the rules, and of short wins against the solver.

use proptest::prelude::*;

use super::{
    ShortWins, counts::LineCounts, counts::MAX_TRACKED_NEED, is_sound_for, short_wins::MAX_MOVES,
};
use crate::{
    engine::{Cancel, Value},
    game::{Cell, Mark, Position},
    testing::{analysis, any_board, board, random_position, seeded},
};

/// What [`LineCounts::cells_needing`] should give, counted from the rules.
fn cells_needing(position: &Position, mark: Mark, need: usize) -> Vec<Cell> {
    let lines = position.board().lines().filter(|&line| position.need(line, mark) == Some(need));
    lines.flat_map(|line| line.cells()).filter(|&cell| position.mark(cell).is_none()).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_running_counts_match_a_count_from_scratch(board in any_board(), seed: u64) {
        prop_assume!(is_sound_for(board.rule()));
        let position = random_position(board, seed);
        let mut counts = LineCounts::of(&position);
        let hash_before = counts.hash();
        let detour: Vec<Cell> = counts.legal_moves().take(9).collect();
        for &cell in &detour {
            counts.play(cell);
        }
        for &cell in detour.iter().rev() {
            counts.undo(cell);
        }

        prop_assert_eq!(counts.hash(), hash_before);
        for mark in Mark::BOTH {
            for need in 1..=MAX_TRACKED_NEED {
                let found: Vec<Cell> = counts.cells_needing(mark, need).collect();
                prop_assert_eq!(found, cells_needing(&position, mark, need));
            }
        }
    }
}

#[test]
fn short_wins_are_exactly_those_that_the_solver_finds() {
    let mut wins = 0;
    for name in ["5x5:4", "3x3x3", "4x6:4", "5x5", "4x4:3+exact", "5x5:4+exact", "3x7:3+exact"] {
        for seed in 0..60 {
            let position = random_position(board(name), seed);
            let exact = analysis(&position);
            let mut short = ShortWins::new(&position, &Cancel::new());
            for moves in 1..=MAX_MOVES {
                let expected: Vec<Cell> = exact
                    .moves
                    .iter()
                    .filter(
                        |verdict| matches!(verdict.value, Value::Win(plies) if plies < 2 * moves),
                    )
                    .map(|verdict| verdict.cell)
                    .collect();
                let found = short.winning_moves(moves, usize::MAX).unwrap();
                assert_eq!(found, expected, "{name} {position}");
                assert_eq!(short.depth(moves).unwrap().is_some(), !expected.is_empty());
                wins += expected.len();
            }
        }
    }
    assert!(wins > 1000, "{wins}");
}
