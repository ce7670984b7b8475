use std::collections::{HashMap, HashSet};

use rand::seq::{IteratorRandom, SliceRandom};

use super::{symmetry::*, *};
use crate::{
    engine::{Cancel, Engine, Level, Limits, Value, prover::Prover, seeded_rng},
    game::{Board, Cell, Line, Mark, Outcome, Position},
    testing::{analysis, at, minimax},
};

#[test]
fn the_symmetries_are_distinct_and_keep_every_line() {
    let bits = |line: Line| line.cells().map(|cell| 1u64 << cell.index()).sum();
    let lines: HashSet<u64> = Board::QUBIC.lines().map(bits).collect();
    let mut maps = HashSet::new();
    for symmetry in 0..SYMMETRIES {
        assert!(lines.iter().all(|&line| lines.contains(&image(line, symmetry))));
        maps.insert(Vec::from_iter((0..64).map(|cell| image(1 << cell, symmetry))));
        let marks = [0x8000_0410_0000_0021, 0x0003_0000_8800_0100];
        assert_eq!(canonical(marks.map(|it| image(it, symmetry))), canonical(marks));
    }
    assert_eq!(maps.len(), 192);
}

/// A position with ten cells left, and no line or threat. Marks are changed until it is so.
fn late_position(seed: u64) -> Position {
    let rng = &mut seeded_rng(seed, 0);
    let mut marks = Vec::from_iter((0..64).map(|ply| (ply < 54).then(|| Mark::at_ply(ply))));
    marks.shuffle(rng);
    loop {
        let position = Position::arranged(Board::QUBIC, marks.clone(), Mark::X);
        let is_hot = |&line: &Line| {
            Mark::BOTH.iter().any(|&mark| matches!(position.need(line, mark), Some(..2)))
        };
        let Some(line) = Board::QUBIC.lines().filter(is_hot).choose(rng) else { return position };
        let mark = &mut marks[line.cells().choose(rng).unwrap().index()];
        *mark = mark.map(|mark| !mark);
    }
}

#[test]
fn late_in_a_game_it_proves_just_the_wins_and_losses_that_minimax_finds() {
    let (mut decided, budget) = (0, &mut Budget::unlimited(&Cancel::new()));
    for position in (0..40).map(late_position) {
        let (seen, mut prover) = (&mut HashMap::new(), Prover::new(&position, 1 << 24));
        for cell in position.legal_moves() {
            let truth = minimax(&position.after(&[cell]), seen).for_previous_move();
            let (win, loss) =
                (prover.win_by(cell, budget).unwrap(), prover.loss_by(cell, budget).unwrap());
            let expected = [matches!(truth, Value::Win(_)), matches!(truth, Value::Loss(_))];
            assert_eq!([win.is_some(), loss.is_some()], expected, "{position}");
            if let Some(play) = win.or(loss) {
                assert!(truth.plies() <= Some(play.len() as u16));
                assert!(matches!(position.after(&play).outcome(), Some(Outcome::Win(_))));
                decided += 1;
            }
        }
    }
    assert!(decided > 30, "{decided}");
}

#[test]
fn without_the_strategy_it_proves_wins_that_begin_quietly_and_they_stand_up_to_any_reply() {
    let budget = &mut Budget::unlimited(&Cancel::new());
    let (mut search, mut rng) = (ProofSearch::new(Strategy(&[]), 1 << 28), seeded_rng(1, 0));
    let entries = Strategy::SHIPPED.0.chunks(18);
    let keys =
        entries.map(|it| [0, 8].map(|at| u64::from_be_bytes(it[at..][..8].try_into().unwrap())));
    for marks in keys.filter(|[x, _]| x.count_ones() == 4).step_by(100) {
        let start = Cube::of(marks);
        assert!(!search.chains.exists(&start, budget).unwrap());
        let longest = search.win(&start, budget).unwrap().unwrap().len();
        for _ in 0..20 {
            let (mut cube, mut plies) = (start, 1);
            while cube.wins() == 0 {
                cube = cube.after(search.win(&cube, budget).unwrap().unwrap()[0]);
                assert_eq!(cube.wins(), 0);
                let (replies, _) = search.replies(&cube, budget).unwrap();
                (cube, plies) = (cube.after(members(replies).choose(&mut rng).unwrap()), plies + 2);
            }
            assert!(plies <= longest);
        }
    }
}

#[test]
fn the_empty_cube_is_a_win_by_any_rich_cell_with_a_line_of_play_to_the_end() {
    for name in ["qubic", "qubic+exact"] {
        let position = at(name, "");
        let analysis = analysis(&position);
        let is_rich = |cell| position.board().lines_through(cell).count() == 7;
        assert!(analysis.best.is_some_and(is_rich));
        for verdict in analysis.moves.iter().filter(|it| is_rich(it.cell)) {
            assert_eq!(verdict.value, Value::Win(Strategy::SHIPPED.get([0, 0]).unwrap().1.into()));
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
    let (mut firsts, mut engine): (HashSet<Cell>, _) = (HashSet::new(), Engine::new(Board::QUBIC));
    let limits = Limits::of_work(0, &Cancel::new());
    for seed in 0..100 {
        let mut position = at("qubic", "");
        while let Some(side) = position.to_move() {
            let level =
                [Level::Master, [Level::Hard, Level::Classic][seed as usize % 2]][side.index()];
            let cell = engine.choose(level, &position, seed, &limits).unwrap();
            firsts.extend((position.ply() == 0).then_some(cell));
            position.play(cell).unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(Mark::X)), "{position}");
    }
    assert_eq!(firsts.len(), 16);
}
