//! The search for large boards, held against the exact solver on small ones.

use super::*;
use crate::{
    game::Outcome,
    testing::{at, board, random_position},
};

fn searched(position: &Position, work: u64) -> Analysis {
    bounded::analyse(position, None, Effort::of_work(work, &Cancel::new()))
}

fn value_of(analysis: &Analysis, position: &Position, cell: &str) -> Value {
    analysis.of(position.board().parse_cell(cell).unwrap()).unwrap().value
}

#[test]
fn whatever_the_search_claims_the_solver_confirms_and_it_misses_few_wins() {
    let (mut wins, mut found) = (0, 0);
    for name in ["5x5:4", "3x3x3", "4x6:4", "4x4:3", "3x9:3", "5x5"] {
        let mut solver = Solver::new(board(name)).unwrap();
        for seed in 0..250 {
            let position = random_position(board(name), seed);
            let exact = solver.values(&position, &mut Budget::unlimited(&Cancel::new())).unwrap();
            // A search that is cut short at any point must be as sound as a long one.
            let [hurried, thorough] = [seed * 4, 30_000].map(|work| searched(&position, work));
            for (verdict, &(cell, truth)) in [&hurried, &thorough]
                .into_iter()
                .flat_map(|analysis| analysis.moves.iter().zip(&exact))
            {
                let (holds, winner) = match (verdict.value, truth) {
                    (Value::Win(bound), Value::Win(plies)) => {
                        (plies <= bound, Some(position.side()))
                    }
                    (Value::Loss(bound), Value::Loss(plies)) => {
                        (plies <= bound, Some(!position.side()))
                    }
                    (claim, _) => (claim == Value::Unknown || claim == truth, None),
                };
                assert!(
                    holds && verdict.cell == cell,
                    "{name} {position}: {verdict:?}, but {truth:?}"
                );
                assert_eq!(position.after(&verdict.play).outcome(), winner.map(Outcome::Win));
            }
            wins += usize::from(exact.iter().any(|(_, value)| matches!(value, Value::Win(_))));
            found += usize::from(matches!(thorough.value(), Value::Win(_)));
        }
    }
    assert!(wins > 500 && 100 * found >= 95 * wins, "{found} of {wins} wins were found");
}

#[test]
fn a_double_three_wins_unless_the_defender_can_break_it_up_with_fours() {
    let threes = |defender: [&str; 4]| {
        let attacker = ["8,6", "8,7", "6,8", "7,8"];
        let moves: Vec<&str> =
            attacker.into_iter().zip(defender).flat_map(|(x, o)| [x, o]).collect();
        let position = at("gomoku", &moves.join(" "));
        value_of(&searched(&position, 100_000), &position, "8,8")
    };
    assert_eq!(threes(["1,1", "1,15", "15,1", "15,15"]), Value::Win(5));
    // O has an open three, and so a faster win of its own.
    assert_eq!(threes(["2,3", "2,4", "2,5", "15,15"]), Value::Loss(4));
    // O blocks one three at 9,8 with a four, and then has time for the other.
    let position = at("gomoku", "8,6 9,9 8,7 9,10 6,8 9,11 9,12 1,1 7,8 15,15");
    assert_ne!(value_of(&searched(&position, 100_000), &position, "8,8"), Value::Win(5));
}

#[test]
fn a_move_that_leaves_no_live_line_is_a_proved_draw() {
    let position = at("3x10:10", "1,1 1,2 2,1 2,2 3,1");
    let analysis = searched(&position, 1000);
    assert_eq!(value_of(&analysis, &position, "3,5"), Value::Draw);
    assert_eq!(analysis.value(), Value::Unknown);
}

#[test]
fn a_cancelled_analysis_gives_nothing() {
    let cancel = Cancel::new();
    cancel.cancel();
    for name in ["5x5:4", "gomoku"] {
        assert_eq!(Analysis::timed(&at(name, ""), Duration::from_secs(3600), &cancel), Err(Halt));
    }
}
