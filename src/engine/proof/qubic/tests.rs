//! Tests of the Qubic symmetries and proofs, and of `master` with the shipped strategy.

use std::collections::{HashMap, HashSet};

use rand::seq::{IteratorRandom, SliceRandom};

use super::{
    ProofNumberSearch, QubicBoard, QubicStrategy,
    symmetry::{SYMMETRY_COUNT, canonical, image},
};
use crate::{
    engine::{
        Cancel, Engine, Level, Limits, Value, bits::set_bits, budget::Budget, proof::Prover,
        seeded_rng,
    },
    game::{Board, Line, Mark, Outcome, Position},
    testing::{analysis, at, minimax},
};

#[test]
fn the_symmetries_are_distinct_and_keep_every_line() {
    let bits = |line: Line| line.cells().map(|cell| 1u64 << cell.index()).sum();
    let lines: HashSet<u64> = Board::QUBIC.lines().map(bits).collect();
    let mut maps: HashSet<Vec<u64>> = HashSet::new();
    for symmetry in 0..SYMMETRY_COUNT {
        assert!(lines.iter().all(|&line| lines.contains(&image(line, symmetry))));
        maps.insert((0..64).map(|cell| image(1 << cell, symmetry)).collect());
        let marks = [0x8000_0410_0000_0021, 0x0003_0000_8800_0100];
        assert_eq!(canonical(marks.map(|cells| image(cells, symmetry))), canonical(marks));
    }
    assert_eq!(maps.len(), 192);
}

/// A random position with ten empty cells. Marks are flipped until no line or threat is left.
fn late_position(seed: u64) -> Position {
    let rng = &mut seeded_rng(seed, 0);
    let mut marks: Vec<Option<Mark>> = (0..54).map(|ply| Some(Mark::at_ply(ply))).collect();
    marks.resize(64, None);
    marks.shuffle(rng);
    loop {
        let position = Position::arranged(Board::QUBIC, marks.clone(), Mark::X);
        let is_line_or_threat = |&line: &Line| {
            Mark::BOTH.iter().any(|&mark| matches!(position.need(line, mark), Some(..2)))
        };
        let Some(line) = Board::QUBIC.lines().filter(is_line_or_threat).choose(rng) else {
            return position;
        };
        let mark = &mut marks[line.cells().choose(rng).unwrap().index()];
        *mark = mark.map(|mark| !mark);
    }
}

#[test]
fn late_in_a_game_the_prover_finds_just_the_wins_and_losses_that_minimax_finds() {
    let mut decided = 0;
    let budget = &mut Budget::unlimited(&Cancel::new());
    for position in (0..40).map(late_position) {
        let seen = &mut HashMap::new();
        let mut prover = Prover::new(&position, 1 << 24);
        for cell in position.legal_moves() {
            let truth = minimax(&position.after(&[cell]), seen).for_previous_move();
            let win = prover.prove_move_wins(cell, budget).unwrap();
            let loss = prover.prove_move_loses(cell, budget).unwrap();
            assert_eq!(win.is_some(), matches!(truth, Value::Win(_)), "{position}");
            assert_eq!(loss.is_some(), matches!(truth, Value::Loss(_)), "{position}");
            if let Some(sequence) = win.or(loss) {
                assert!(truth.plies() <= Some(sequence.len() as u16));
                assert!(matches!(position.after(&sequence).outcome(), Some(Outcome::Win(_))));
                decided += 1;
            }
        }
    }
    assert!(decided > 30, "{decided}");
}

#[test]
fn without_the_strategy_wins_that_begin_quietly_are_proved_and_stand_up_to_any_reply() {
    let budget = &mut Budget::unlimited(&Cancel::new());
    let mut search = ProofNumberSearch::new(QubicStrategy(&[]), 1 << 28);
    let mut rng = seeded_rng(1, 0);
    let word = |bytes: &[u8]| u64::from_be_bytes(bytes.try_into().unwrap());
    let entries = QubicStrategy::SHIPPED.0.chunks(18);
    let keys = entries.map(|entry| [word(&entry[..8]), word(&entry[8..16])]);
    for marks in keys.filter(|[x, _]| x.count_ones() == 4).step_by(100) {
        let start = QubicBoard::from_marks(marks);
        assert!(!search.vcf.exists(&start, budget).unwrap());
        let longest = search.prove_win(&start, budget).unwrap().unwrap().len();
        for _ in 0..20 {
            let mut board = start;
            let mut plies = 1;
            while board.winning_cells() == 0 {
                board = board.after(search.prove_win(&board, budget).unwrap().unwrap()[0]);
                assert_eq!(board.winning_cells(), 0);
                let replies = search.defender_replies(&board, budget).unwrap().cells;
                board = board.after(set_bits(replies).choose(&mut rng).unwrap());
                plies += 2;
            }
            assert!(plies <= longest);
        }
    }
}

#[test]
fn the_empty_cube_is_a_win_by_any_cell_on_seven_lines_with_a_line_of_play_to_the_end() {
    let plies = QubicStrategy::SHIPPED.get([0, 0]).unwrap().plies;
    for name in ["qubic", "qubic+exact"] {
        let position = at(name, "");
        let analysis = analysis(&position);
        let is_on_seven_lines = |cell| position.board().lines_through(cell).count() == 7;
        assert!(analysis.best.is_some_and(is_on_seven_lines));
        for verdict in analysis.moves.iter().filter(|verdict| is_on_seven_lines(verdict.cell)) {
            assert_eq!(verdict.value, Value::Win(plies.into()));
            assert_eq!(position.after(&verdict.play).outcome(), Some(Outcome::Win(Mark::X)));
        }
    }
}

#[test]
fn after_the_first_move_every_reply_is_proved_to_lose() {
    assert!(matches!(analysis(&at("qubic", "22")).value(), Value::Loss(_)));
}

#[test]
fn master_as_x_always_wins_with_no_time_to_think_and_varies_its_games() {
    let mut first_moves = HashSet::new();
    let mut engine = Engine::new(Board::QUBIC);
    let limits = Limits::of_work(0, &Cancel::new());
    for seed in 0..100 {
        let opponent = if seed % 2 == 0 { Level::Hard } else { Level::Classic };
        let mut position = at("qubic", "");
        while let Some(side) = position.to_move() {
            let level = if side == Mark::X { Level::Master } else { opponent };
            let cell = engine.choose(level, &position, seed, &limits).unwrap();
            if position.ply() == 0 {
                first_moves.insert(cell);
            }
            position.play(cell).unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(Mark::X)), "{position}");
    }
    assert_eq!(first_moves.len(), 16);
}
