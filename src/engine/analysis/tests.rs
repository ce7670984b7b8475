//! Tests of the analysis of large boards, against the solver and plain minimax.

use std::{cell::RefCell, time::Duration};

use rand::seq::SliceRandom;

use super::{Analysis, MoveVerdict, of_large_board, run_on_large_board};
use crate::{
    engine::{
        Cancel, Engine, Halt, Limits, Solver, Value, budget::Budget, large_board::LargeBoardSearch,
        proof::ThreatSearch, seeded_rng,
    },
    game::{Cell, Mark, Outcome, Position},
    testing::{at, board, minimax, random_position},
};

/// The analysis that `position` would get on a large board, whatever its size.
fn searched(position: &Position, work: u64) -> Analysis {
    let limits = Limits::of_work(work, &Cancel::new());
    of_large_board(&mut LargeBoardSearch::new(position, limits.bytes), position, None, &limits)
}

fn value_of(analysis: &Analysis, position: &Position, cell: &str) -> Value {
    analysis.of(position.board().parse_cell(cell).unwrap()).unwrap().value
}

/// Checks that `verdict` claims no more than `truth`, and that its play ends as it claims.
fn assert_confirmed(position: &Position, verdict: &MoveVerdict, truth: Value) {
    let (holds, winner) = match (verdict.value, truth) {
        (Value::Win(bound), Value::Win(plies)) => (plies <= bound, Some(position.side())),
        (Value::Loss(bound), Value::Loss(plies)) => (plies <= bound, Some(!position.side())),
        (claim, _) => (claim == Value::Unknown || claim == truth, None),
    };
    assert!(holds, "{} {position}: {verdict:?}, but {truth:?}", position.board());
    assert_eq!(position.after(&verdict.play).outcome(), winner.map(Outcome::Win));
}

#[test]
fn whatever_the_search_claims_the_solver_confirms_and_it_misses_few_wins() {
    let mut wins = 0;
    let mut found = 0;
    for name in ["5x5:4", "3x3x3", "4x6:4", "4x4:3", "3x9:3", "5x5", "5x5:4+exact", "4x4:3+exact"] {
        let mut solver = Solver::new(board(name)).unwrap();
        for seed in 0..250 {
            let position = random_position(board(name), seed);
            let exact =
                solver.move_values(&position, &mut Budget::unlimited(&Cancel::new())).unwrap();
            // A search that is cut short at any point must be as sound as a long one.
            let [hurried, thorough] = [seed * 4, 30_000].map(|work| searched(&position, work));
            for analysis in [&hurried, &thorough] {
                for (verdict, &(cell, truth)) in analysis.moves.iter().zip(&exact) {
                    assert_eq!(verdict.cell, cell);
                    assert_confirmed(&position, verdict, truth);
                }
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
    let cell = position.board().parse_cell("8,8").unwrap();
    let threats = &mut ThreatSearch::new(&position.after(&[cell]), 1 << 20);
    let budget = &mut Budget::unlimited(&Cancel::new());
    let vcf = threats.after_pass(|next| next.shortest_vcf(3, budget)).unwrap().unwrap();
    let defences = position.board().cell_names(threats.counts.defences(&vcf));
    assert!(vcf.len() == 3 && defences.contains(&"9,8".to_owned()), "{defences:?}");
    let broken = at("gomoku", "8,6 9,9 8,7 9,10 6,8 9,11 9,12 1,1 7,8 15,15 8,8 9,8");
    let analysis = searched(&broken, 100_000);
    assert_eq!(value_of(&analysis, &broken, "8,9"), Value::Loss(2));
    assert_eq!(analysis.best, broken.board().parse_cell("9,7").ok());
}

/// A position with `empty` cells left, in which neither side has a threat.
fn late_position(name: &str, empty: usize, seed: u64) -> Option<Position> {
    let mut position = at(name, "");
    let mut rng = seeded_rng(seed, 0);
    let is_quiet =
        |next: &Position| Mark::BOTH.iter().all(|&mark| next.threats(mark).next().is_none());
    while position.legal_moves().count() > empty {
        let mut cells: Vec<Cell> = position.legal_moves().collect();
        cells.shuffle(&mut rng);
        position = cells.into_iter().map(|cell| position.after(&[cell])).find(is_quiet)?;
    }
    Some(position)
}

#[test]
fn beyond_27_cells_whatever_the_search_claims_plain_minimax_confirms() {
    let mut claims = 0;
    let mut wins = 0;
    let mut found = 0;
    for name in ["6x6:4", "5x7:4", "6x7", "7x7", "9x9", "6x6:4+exact", "7x7+exact"] {
        let positions = (0..4000).filter_map(|seed| Some((seed, late_position(name, 9, seed)?)));
        for (seed, position) in positions.take(30) {
            let seen = &mut Default::default();
            let [hurried, thorough] = [seed % 500, 30_000].map(|work| searched(&position, work));
            for verdict in hurried.moves.iter().chain(&thorough.moves) {
                let truth = minimax(&position.after(&[verdict.cell]), seen).for_previous_move();
                if verdict.value != Value::Unknown {
                    let holds = verdict.value.outcome() == truth.outcome()
                        && truth.plies() <= verdict.value.plies();
                    assert!(holds, "{name} {position}: {verdict:?}, but {truth:?}");
                    claims += usize::from(truth != Value::Draw);
                }
            }
            wins += usize::from(matches!(minimax(&position, seen), Value::Win(_)));
            found += usize::from(matches!(thorough.value(), Value::Win(_)));
        }
    }
    assert!(claims > 100 && wins > 15 && 10 * found >= 9 * wins, "{claims}, {found} of {wins}");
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
        let limits = Limits::timed(Duration::from_secs(3600), &cancel);
        assert_eq!(Engine::new(board(name)).analyse(&at(name, ""), None, &limits), Err(Halt));
    }
}

/// X's last move is the first of a long win that goes on with a quiet move.
const LOST_FOR_O: &str = "h8 h9 i8 a1 g8";

#[test]
fn a_loss_that_the_search_sees_is_proved_with_its_advice() {
    let position = at("gomoku", LOST_FOR_O);
    assert!(matches!(searched(&position, Limits::USUAL_WORK).value(), Value::Loss(_)));
}

#[test]
fn an_endless_analysis_proves_what_its_search_has_seen_before_it_ends() {
    let (position, limits) = (at("gomoku", LOST_FOR_O), Limits::endless(&Cancel::new()));
    let values = RefCell::new(Vec::new());
    run_on_large_board(&position, &limits, |progress| {
        values.borrow_mut().push(progress.analysis.value());
        // There are at least two reports a second, so an analysis that goes on is stopped here.
        if values.borrow().len() == 500 {
            limits.cancel.cancel();
        }
    });
    assert!(matches!(values.into_inner().last(), Some(Value::Loss(_))));
}
