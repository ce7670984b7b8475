//! The same games for the `minimax` crate: bitboards, a win test on the lines
//! through the last move only, its transposition table, and move ordering.

use std::time::{Duration, Instant};

use inarow::{Board, Value};
use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};

struct Rules {
    /// The cells, those on the most lines first.
    order: Vec<u8>,
    lines_at: Vec<Vec<u32>>,
}

#[derive(Clone, Copy)]
struct State<'a> {
    rules: &'a Rules,
    mover: u32,
    waiter: u32,
    is_won: bool,
}

impl<'a> Game for State<'a> {
    type S = State<'a>;
    type M = u8;

    fn generate_moves(state: &State<'a>, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            moves.extend(
                state
                    .rules
                    .order
                    .iter()
                    .filter(|&&cell| (state.mover | state.waiter) >> cell & 1 == 0),
            );
        }
        winner
    }

    fn apply(state: &mut State<'a>, cell: u8) -> Option<State<'a>> {
        let marks = state.mover | 1 << cell;
        let is_won = state.rules.lines_at[usize::from(cell)].iter().any(|&line| line & !marks == 0);
        Some(State { mover: state.waiter, waiter: marks, is_won, ..*state })
    }

    fn get_winner(state: &State<'a>) -> Option<Winner> {
        let is_full = (state.mover | state.waiter).count_ones() as usize == state.rules.order.len();
        if state.is_won { Some(Winner::PlayerJustMoved) } else { is_full.then_some(Winner::Draw) }
    }

    fn zobrist_hash(state: &State<'a>) -> u64 {
        let mix = |key: u64| (key ^ key >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mix(mix(u64::from(state.mover) << 32 | u64::from(state.waiter) | 1 << 63)).rotate_left(32)
    }

    fn table_index(cell: u8) -> u16 {
        cell.into()
    }

    fn max_table_index() -> u16 {
        31
    }
}

/// A solver needs no guess: only the end of a game has a score.
impl<'a> Evaluator for &'a Rules {
    type G = State<'a>;

    fn evaluate(&self, _: &State<'a>) -> Evaluation {
        0
    }
}

/// The time that the search took, and its value unless it was stopped at `cap`.
pub fn solve(board: Board, cap: Duration) -> (Duration, Option<Value>) {
    let mask = |line: inarow::Line| line.cells().map(|cell| 1 << cell.index()).sum();
    let lines_at: Vec<Vec<u32>> =
        board.cells().map(|cell| board.lines_through(cell).map(mask).collect()).collect();
    let mut order: Vec<u8> = (0..lines_at.len() as u8).collect();
    order.sort_by_key(|&cell| std::cmp::Reverse(lines_at[usize::from(cell)].len()));
    let rules = Rules { order, lines_at };

    let options = IterativeOptions::new().with_table_byte_size(64 << 20).with_countermoves();
    let mut search = IterativeSearch::new(&rules, options);
    search.set_depth_or_timeout(rules.order.len() as u8, cap);
    let start = Instant::now();
    search.choose_move(&State { rules: &rules, mover: 0, waiter: 0, is_won: false });
    let time = start.elapsed();
    let value = match search.root_value() {
        0 => Value::Draw,
        1.. => Value::Win(search.principal_variation().len() as u16),
        _ => Value::Loss(search.principal_variation().len() as u16),
    };
    (time, (time < cap).then_some(value))
}
