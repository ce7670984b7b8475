//! Every search under renju and caro, against plain trial of every move.
//!
//! Random games seldom come to a forbidden point or a shut line, so the positions are set up:
//! crowded, and then thinned until neither side has a threat.

use std::{collections::HashMap, env};

use rand::{RngExt, seq::IteratorRandom};
use rayon::prelude::*;

use super::{
    Cancel, Engine, ForcedWin, Limits, ShortWins, Skill, Value, WinKind,
    budget::Budget,
    eval::Weights,
    forced_win,
    proof::ThreatSearch,
    search::{SearchBoard, blocks, candidates, find_vcf},
    seeded_rng,
};
use crate::{
    game::{Cell, Mark, Outcome, Position},
    testing::{board, minimax, set_up},
};

/// A position with about `empty` cells left, in which nobody has won and neither side has a threat.
fn quiet_position(name: &str, empty: usize, seed: u64) -> Option<Position> {
    let (board, rng) = (board(name), &mut seeded_rng(seed, 0));
    let share_of_crosses = rng.random_range(0.35..0.7);
    let mark = |_| Some(if rng.random_bool(share_of_crosses) { Mark::X } else { Mark::O });
    let mut marks: Vec<Option<Mark>> = board.cells().map(mark).collect();
    // The empty cells lie near the centre, where they share the most lines.
    let mut cells: Vec<Cell> = board.cells().collect();
    cells.sort_by_cached_key(|&cell| {
        board.distance_squared(cell, board.centre()) + rng.random_range(0..2 * empty as i32)
    });
    for cell in &cells[..empty] {
        marks[cell.index()] = None;
    }
    for _ in 0..100 {
        let position = Position::arranged(board, marks.clone(), Mark::BOTH[seed as usize % 2]);
        let is_urgent =
            |&line: &_| Mark::BOTH.iter().any(|&it| matches!(position.need(line, it), Some(..=1)));
        let Some(line) = board.lines().find(is_urgent) else {
            return position.to_move().map(|_| position);
        };
        let cell = line.cells().filter(|&cell| position.mark(cell).is_some()).choose(rng)?;
        marks[cell.index()] = position.mark(cell).map(|mark| !mark);
    }
    None
}

/// Runs `check` on `count` positions of each board, and adds up what it counts. `PROOF_SCALE`
/// multiplies the number of positions.
fn tally<const N: usize>(
    boards: &[(&str, usize)],
    count: u64,
    check: impl Fn(&Position, u64) -> [usize; N] + Sync,
) -> [usize; N] {
    let count = count * env::var("PROOF_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let cases =
        boards.par_iter().flat_map(|&it| (0..count).into_par_iter().map(move |seed| (it, seed)));
    cases
        .filter_map(|((name, empty), seed)| Some(check(&quiet_position(name, empty, seed)?, seed)))
        .reduce(|| [0; N], |sum, next| std::array::from_fn(|index| sum[index] + next[index]))
}

const LATE: [(&str, usize); 5] =
    [("6x6+renju", 7), ("7x7+renju", 7), ("8x8+renju", 4), ("7x7+caro", 7), ("8x9+caro", 7)];
const MIDDLE: [(&str, usize); 4] =
    [("7x7+renju", 22), ("9x9+renju", 40), ("8x8+caro", 28), ("9x9+caro", 40)];

/// Plays `line`, of which every move must be legal, and checks who has won. Returns true if the win
/// came by a forbidden block.
#[track_caller]
fn check_line(position: &Position, line: &[Cell], winner: Mark) -> bool {
    let mut next = position.clone();
    let mut has_trap = false;
    for &cell in line {
        has_trap |= next.forbidden_block().is_some();
        assert_eq!(next.play(cell), Ok(()), "{} {position} {line:?}", position.board());
    }
    assert_eq!(next.outcome(), Some(Outcome::Win(winner)), "{} {position}", position.board());
    has_trap
}

/// Whether the side to move wins by threats alone, against every reply.
fn has_vcf(position: &Position, seen: &mut HashMap<Position, bool>) -> bool {
    let us = position.side();
    if position.outcome().is_some() || !position.winning_cells(us).is_empty() {
        return position.outcome().is_none();
    }
    if let Some(&known) = seen.get(position) {
        return known;
    }
    let wins = position.legal_moves().any(|cell| {
        let next = position.after(&[cell]);
        !next.winning_cells(us).is_empty()
            && next.winning_cells(!us).is_empty()
            && next.outcome().is_none()
            && next.legal_moves().all(|reply| has_vcf(&next.after(&[reply]), seen))
    });
    seen.insert(position.clone(), wins);
    wins
}

#[test]
fn whatever_is_proved_minimax_confirms_wherever_the_search_is_cut_short() {
    let [claims, traps, wins, found] = tally(&LATE, 150, |position, seed| {
        let (us, seen) = (position.side(), &mut HashMap::new());
        let [mut claims, mut traps, mut found] = [0; 3];
        for work in [seed % 40, seed % 400, 3 * seed, 30_000] {
            let limits = Limits::of_work(work, &Cancel::new());
            let analysis = Engine::new(position.board()).analyse(position, None, &limits).unwrap();
            assert!(analysis.moves.iter().map(|it| it.cell).eq(position.legal_moves()));
            for verdict in analysis.moves.iter().filter(|it| it.value != Value::Unknown) {
                let truth = minimax(&position.after(&[verdict.cell]), seen).for_previous_move();
                let holds = verdict.value.outcome() == truth.outcome()
                    && truth.plies() <= verdict.value.plies();
                assert!(holds, "{} {us} {position}: {verdict:?}, but {truth:?}", position.board());
                if truth != Value::Draw {
                    let winner = if matches!(truth, Value::Win(_)) { us } else { !us };
                    traps += usize::from(check_line(position, &verdict.play, winner));
                    claims += 1;
                }
            }
            found = usize::from(matches!(analysis.value(), Value::Win(_)));
        }
        let wins = matches!(minimax(position, seen), Value::Win(_));
        let none = forced_win(position, WinKind::Any, &Limits::of_work(30_000, &Cancel::new()));
        assert_eq!(none == ForcedWin::None, !wins, "{} {us} {position}", position.board());
        [claims, traps, wins.into(), found]
    });
    assert!(
        claims > 300 && traps > 30 && 10 * found >= 8 * wins,
        "{claims}, {traps}, {found} of {wins}"
    );
}

#[test]
fn short_wins_are_exactly_those_that_minimax_finds() {
    let [wins] = tally(&LATE, 150, |position, _| {
        let seen = &mut HashMap::new();
        let mut short = ShortWins::new(position, &Cancel::new());
        let mut count = 0;
        for moves in 1..=4 {
            let wins = |&cell: &Cell| matches!(minimax(&position.after(&[cell]), seen), Value::Loss(plies) if plies < 2 * moves);
            let expected: Vec<Cell> = position.legal_moves().filter(wins).collect();
            let found = short.winning_moves(moves, usize::MAX).unwrap();
            assert_eq!(found, expected, "{} {} {position}", position.board(), position.side());
            assert_eq!(short.depth(moves).unwrap().is_some(), !expected.is_empty(), "{position}");
            count += expected.len();
        }
        [count]
    });
    assert!(wins > 200, "{wins}");
}

#[test]
fn a_vcf_is_found_exactly_if_there_is_one_and_the_quick_search_finds_no_other() {
    let [vcfs, traps, quick] = tally(&MIDDLE, 60, |position, _| {
        let is_real = has_vcf(position, &mut HashMap::new());
        let search_board = &mut SearchBoard::new(position, Weights::shipped(position.board()));
        let is_quick = find_vcf(search_board).win_in.is_some();
        assert!(is_real || !is_quick, "{} {} {position}", position.board(), position.side());
        let is_trap = match forced_win(position, WinKind::Fours, &Limits::brief(&Cancel::new())) {
            ForcedWin::Found(line) if is_real => check_line(position, &line, position.side()),
            ForcedWin::Unknown => return [0; 3],
            found => {
                assert_eq!((found, is_real), (ForcedWin::None, false), "{position}");
                false
            }
        };
        [is_real, is_trap, is_quick].map(usize::from)
    });
    assert!(vcfs > 50 && traps > 5 && 10 * quick > 8 * vcfs, "{vcfs}, {traps}, {quick}");
}

#[test]
fn a_move_that_is_not_tried_against_a_vcf_does_not_stop_it() {
    let [left_out] = tally(&MIDDLE, 600, |position, _| {
        let budget = &mut Budget::unlimited(&Cancel::new());
        let mut search = ThreatSearch::new(position, 1 << 16);
        let Some(vcf) = search.after_pass(|next| next.shortest_vcf(20, budget)).unwrap() else {
            return [0];
        };
        let defences = search.counts.defences(&vcf);
        assert!(defences.iter().all(|&cell| position.is_legal(cell)));
        let mut count = 0;
        for cell in position.legal_moves().filter(|cell| !defences.contains(cell)) {
            let win = search.after(cell, |next| next.likely_vcf(budget)).unwrap();
            assert!(win.is_some(), "{} {} {position} {cell:?}", position.board(), position.side());
            count += 1;
        }
        [count]
    });
    assert!(left_out > 5000, "{left_out}");
}

#[test]
fn the_alpha_beta_search_knows_every_block_and_under_caro_every_defence_against_a_fork() {
    let [threats, two_blocks, left_out] = tally(&MIDDLE, 60, |position, _| {
        let mut search_board = SearchBoard::new(position, Weights::shipped(position.board()));
        let [mut threats, mut two_blocks, mut left_out] = [0; 3];
        let tried = candidates(&mut search_board);
        let checks_forks =
            search_board.can_shut_lines && search_board.can_fork(1 - search_board.state.side);
        for cell in position.legal_moves() {
            let next = position.after(&[cell]);
            if checks_forks && !tried.contains(cell.index()) {
                assert_eq!(ShortWins::new(&next, &Cancel::new()).depth(2), Ok(Some(2)), "{next}");
                left_out += 1;
            }
            if !next.winning_cells(position.side()).is_empty() {
                search_board.set_position(&next);
                let mut expected = next.blocks();
                expected.sort();
                let found = blocks(&mut search_board).into_iter().flatten().map(Cell::new);
                assert_eq!(Vec::from_iter(found), expected, "{} {next}", next.board());
                threats += 1;
                two_blocks += usize::from(expected.len() == 2);
            }
        }
        [threats, two_blocks, left_out]
    });
    assert!(
        threats > 500 && two_blocks > 50 && left_out > 200,
        "{threats}, {two_blocks}, {left_out}"
    );
}

#[test]
fn every_level_plays_only_legal_moves_and_so_does_every_line_of_an_analysis() {
    let [games] = tally(&MIDDLE, 16, |position, seed| {
        let skills = Skill::all();
        let limits = Limits::of_work(3000, &Cancel::new());
        let mut engine = Engine::new(position.board());
        let mut position = position.clone();
        while position.to_move().is_some() {
            for candidate in engine.analyse(&position, None, &limits).unwrap().candidates {
                let mut next = position.clone();
                assert!(candidate.line.iter().all(|&cell| next.play(cell).is_ok()), "{position}");
            }
            let moves: Vec<Cell> = (skills.iter())
                .map(|&skill| engine.choose(skill, &position, seed, &limits).unwrap())
                .collect();
            assert!(moves.iter().all(|&cell| position.is_legal(cell)), "{position}: {moves:?}");
            position.play(moves[seed as usize % moves.len()]).unwrap();
        }
        [1]
    });
    assert!(games > 50, "{games}");
}

#[test]
fn the_stronger_levels_set_a_trap_and_find_the_one_block_of_a_straight_four() {
    let trap = set_up("renju", "f8 g8 h6 h7 d4", "e5 f6 g7 a1 a3", Mark::O);
    let shut = set_up("caro", "e8 f8 g8 h8", "j8 a1 a3", Mark::O);
    for (position, right) in [(trap, "i9"), (shut, "d8")] {
        for skill in ["hard", "rival:8", "rival:10", "master"] {
            let limits = Limits::brief(&Cancel::new());
            let skill: Skill = skill.parse().unwrap();
            let cell = Engine::new(position.board()).choose(skill, &position, 1, &limits);
            assert_eq!(cell, position.board().parse_cell(right).ok(), "{skill}");
        }
    }
}
