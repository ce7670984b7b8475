use std::time::Duration;

use proptest::prelude::*;

use super::{table::Entry, *};
use crate::{
    engine::{Engine, Level, Limits, Solver, Value},
    game::Mark,
    testing::{any_board, at, board, random_position, seeded},
};

fn cells(set: cell_set::CellSet) -> Vec<Cell> {
    set.cells().map(Cell::new).collect()
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn the_grid_finds_the_wins_threats_and_forks_that_the_rules_give(board in any_board(), seed: u64) {
        prop_assume!(!board.is_scored());
        let position = random_position(board, seed);
        let mut lookahead = Lookahead::new(board, 0);
        let grid = lookahead.grid(&position);
        for mark in Mark::BOTH {
            let mut wins = position.winning_cells(mark);
            wins.sort();
            let new_threats = |cell: Cell| {
                let lines = board.lines_through(cell).filter(|&line| position.need(line, mark) == Some(2));
                let gaps = lines.flat_map(|line| line.cells()).filter(|&it| it != cell && position.mark(it).is_none());
                gaps.collect::<std::collections::HashSet<_>>().len()
            };
            let making = |count| Vec::from_iter(position.legal_moves().filter(|it| wins.contains(it) || new_threats(*it) >= count));
            let tactics = grid.now.tactics[mark.index()];
            prop_assert_eq!([tactics.wins, tactics.threats, tactics.forks].map(cells), [wins.clone(), making(1), making(2)]);
        }
    }

    #[test]
    fn the_score_depends_on_the_position_and_not_on_the_way_to_it_or_the_colours(board in any_board(), seed: u64) {
        let position = random_position(board, seed);
        let mut lookahead = Lookahead::new(board, 0);
        let fresh = lookahead.grid(&position).now;
        let grid = lookahead.grid(&random_position(board, !seed));
        grid.set(&position);
        prop_assert_eq!(grid.now, fresh);

        let seen = |grid: &Grid| (grid.score(), Vec::from_iter(fresh.empty.cells().map(|cell| grid.appeal(cell))));
        let before = seen(grid);
        let marks = board.cells().map(|cell| position.mark(cell).map(|mark| !mark)).collect();
        grid.set(&Position::arranged(board, marks, !position.side()));
        prop_assert_eq!(seen(grid), before);
    }
}

#[test]
fn a_chain_that_it_finds_is_real_and_a_move_that_it_leaves_out_loses() {
    let (mut chains, mut left_out) = (0, 0);
    for name in ["5x5:4", "3x3x3", "4x6:4", "5x5:4+exact", "3x9:3+exact"] {
        let (mut solver, mut lookahead) =
            (Solver::new(board(name)).unwrap(), Lookahead::new(board(name), 0));
        for position in (0..400).map(|seed| random_position(board(name), seed)) {
            let grid = lookahead.grid(&position);
            let [ours, theirs] = grid.now.sides().map(|it| *it);
            if !ours.wins.is_empty() || !theirs.wins.is_empty() {
                continue;
            }
            if let Some(plies) = grid.chain().0 {
                let value = solver.solve(&position, &Cancel::new());
                assert!(
                    matches!(value, Value::Win(fewest) if i32::from(fewest) <= plies),
                    "{position}"
                );
                chains += 1;
            }
            let candidates = grid.candidates();
            for cell in position
                .legal_moves()
                .filter(|it| !theirs.forks.is_empty() && !candidates.contains(it.index()))
            {
                assert_eq!(
                    solver.solve(&position.after(&[cell]), &Cancel::new()),
                    Value::Win(3),
                    "{position}"
                );
                left_out += 1;
            }
        }
    }
    assert!(chains > 200 && left_out > 1000, "{chains}, {left_out}");
}

#[test]
fn an_entry_comes_back_as_it_was_put_and_the_shallowest_makes_room() {
    let table = Table::within(0);
    let entry = |n: u64| Entry {
        score: -29_990,
        depth: 9 - n as i32,
        best: Some(399),
        is_lower: n == 1,
        is_upper: true,
    };
    (1..=5).for_each(|n| table.put(n << 50, entry(n)));
    let found = [1, 2, 3, 4, 5].map(|n| table.get(n << 50));
    assert_eq!(found, [1, 2, 3, 4, 5].map(|n| (n != 4).then(|| entry(n))));
}

#[test]
fn the_same_work_gives_the_same_scores_on_every_machine_and_with_any_threads() {
    let position = at("gomoku", "h8 i9 i7 g9 h9");
    for threads in [1, 3] {
        let limits = Limits { threads, ..Limits::of_work(100_000, &Cancel::new()) };
        let analysis = Engine::new(position.board()).analyse(&position, None, &limits).unwrap();
        let told =
            analysis.candidates.iter().map(|it| format!("{} {}", it.cell.index(), it.chances));
        assert_eq!(Vec::from_iter(told).join(", "), "127 0.21, 111 0.16, 82 0.15");
    }
}

#[test]
fn several_threads_block_an_open_three_and_stop_when_cancelled() {
    let (position, cancel) = (at("gomoku", "h8 a1 h9 a15 h10"), Cancel::new());
    for time in [Duration::from_millis(50), Duration::from_secs(3600)] {
        let limits = Limits { threads: 3, bytes: 1 << 20, ..Limits::timed(time, &cancel) };
        let cell = Engine::new(position.board()).choose(Level::Master, &position, 1, &limits);
        assert!(position.board().parse_moves("h7 h11").unwrap().contains(&cell.unwrap()));
        cancel.cancel();
    }
}
