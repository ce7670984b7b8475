//! Tests of the guided search by itself, with no depth-first search before it.

use super::{Claim, GuidedSearch};
use crate::{
    engine::{
        Cancel, Solver, Value,
        budget::Budget,
        proof::threats::{ProofResult, ThreatSearch},
    },
    game::{Mark, Outcome, Position},
    testing::{board, random_position},
};

fn prove(position: &Position, claim: Claim, bytes: usize, work: u64) -> ProofResult {
    let threats = &mut ThreatSearch::new(position, 1 << 12);
    let budget = &mut Budget::of_work(work, &Cancel::new());
    GuidedSearch::new(position, bytes).prove(position, claim, threats, budget)
}

#[test]
fn the_solver_confirms_each_proof_and_its_length_however_small_the_graph() {
    let (mut decided, mut proved) = (0, 0);
    for name in ["5x5:4", "3x3x3", "4x6:4", "4x4:3+exact", "5x5:4+exact", "3x7:3+exact"] {
        let mut solver = Solver::new(board(name)).unwrap();
        for seed in 0..60 {
            let position = random_position(board(name), seed);
            let truth = solver.solve(&position, &Cancel::new());
            decided += usize::from(truth != Value::Draw);
            let us = position.side();
            for (claim, winner) in [(Claim::MoverWins, us), (Claim::MoverLoses, !us)] {
                let bytes = if seed % 2 == 0 { 0 } else { 1 << 20 };
                let Ok(Some(line)) = prove(&position, claim, bytes, 20_000) else { continue };
                assert_eq!(position.after(&line).outcome(), Some(Outcome::Win(winner)));
                let holds = match truth {
                    Value::Win(plies) => winner == us && usize::from(plies) <= line.len(),
                    Value::Loss(plies) => winner != us && usize::from(plies) <= line.len(),
                    Value::Draw | Value::Unknown => false,
                };
                assert!(holds, "{name} {position}: {line:?}, but {truth:?}");
                proved += 1;
            }
        }
    }
    assert!(decided > 150 && 10 * proved > 9 * decided, "{proved} of {decided}");
}

#[test]
fn a_position_with_nothing_to_attack_is_given_up_at_once() {
    let position = Position::from_moves(board("gomoku"), "h8 h9").unwrap();
    assert_eq!(prove(&position, Claim::MoverWins, 1 << 20, 100), Ok(None));
    assert_eq!(prove(&position, Claim::MoverLoses, 1 << 20, 100), Ok(None));
}

#[test]
fn a_quiet_favourite_is_proved_though_the_defender_can_put_in_a_threat() {
    // X's square threatens no VCF, neither now nor once O's four in the corner has been blocked.
    let position = Position::from_moves(board("gomoku"), "h8 a1 i8 a2 h9 a3 i9").unwrap();
    let line = prove(&position, Claim::FavouriteWins(None), 1 << 24, 4_000_000).unwrap().unwrap();
    assert_eq!(position.after(&line).outcome(), Some(Outcome::Win(Mark::X)));
}
