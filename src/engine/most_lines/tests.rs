//! Tests of the most-lines search against plain minimax, and of the levels that use it.

use std::collections::HashMap;

use super::{LINE_WORTH, MarginSearch};
use crate::{
    engine::{Cancel, Engine, Level, Limits, Skill, Value, budget::Budget, levels, seeded_rng},
    game::{Mark, Outcome, Position},
    testing::{analysis, at, board, random_game},
};

/// The final margin of the side to move, by plain minimax.
fn minimax(position: &Position, seen: &mut HashMap<Position, i32>) -> i32 {
    if let Some(&margin) = seen.get(position) {
        return margin;
    }
    let side = position.side();
    let score = position.score().unwrap();
    let best = position.legal_moves().map(|cell| -minimax(&position.after(&[cell]), seen)).max();
    let margin = best.unwrap_or(score[side.index()] as i32 - score[(!side).index()] as i32);
    seen.insert(position.clone(), margin);
    margin
}

fn with_empty_cells(name: &str, empty: usize, seed: u64) -> Position {
    let game = random_game(board(name), seed);
    at(name, "").after(&game[..game.len() - empty])
}

#[test]
fn margins_and_outcomes_agree_with_minimax_after_a_search_cut_short_anywhere() {
    let cancel = Cancel::new();
    for name in ["3x3+most", "3x3x3+most", "5x5:3+most", "4x4+most", "6x7:4+most"] {
        for seed in 0..16 {
            let position = with_empty_cells(name, 1 + seed as usize / 2, seed);
            let seen = &mut HashMap::new();
            let mut search = MarginSearch::new(&position, 1 << 14);
            let found = analysis(&position);
            let cells = search.board.moves_by_gain();
            for (depth, work) in [(2, 1000), (9, 40 * seed), (1, 50), (9, 300 * seed)] {
                let _ = search.rank(&cells, depth, 1, &mut Budget::of_work(work, &cancel));
            }
            let exact = search.rank(&cells, 9, 9, &mut Budget::unlimited(&cancel)).unwrap();
            for &(cell, score) in &exact {
                let truth = -minimax(&position.after(&[cell]), seen);
                assert_eq!(score, truth * LINE_WORTH, "{name} {position}");
                assert_eq!(found.of(cell).unwrap().value.merit().signum(), truth.signum());
            }
            let chosen = levels::most_lines::master(
                &position,
                &mut seeded_rng(seed, 0),
                &Limits::brief(&cancel),
            );
            for cell in [chosen, found.best] {
                assert!(exact.contains(&(cell.unwrap(), exact[0].1)), "{name} {position}");
            }
        }
    }
}

#[test]
fn the_analysis_is_exact_with_16_empty_cells_and_claims_nothing_at_the_start() {
    assert!(analysis(&with_empty_cells("3x3x3+most", 16, 1)).exact);
    let opening = analysis(&at("3x3x3+most", ""));
    assert!(!opening.exact && opening.moves.iter().all(|verdict| verdict.value == Value::Unknown));
    assert_eq!(opening.best, Some(board("3x3x3").centre()));
}

#[test]
fn every_level_fills_the_board_and_the_thinking_ones_outscore_random() {
    let limits = Limits::brief(&Cancel::new());
    for skill in Skill::all() {
        let mut position = at("5x5:3+most", "");
        let mut engine = Engine::new(position.board());
        while let Some(side) = position.to_move() {
            let player = if side == Mark::X { skill } else { Level::Random.into() };
            position.play(engine.choose(player, &position, 1, &limits).unwrap()).unwrap();
        }
        assert_eq!(position.ply(), 25);
        if matches!(skill, Skill::Rival(_) | Skill::Level(Level::Hard | Level::Master)) {
            assert_eq!(position.outcome(), Some(Outcome::Win(Mark::X)), "{skill}");
        }
    }
}
