//! The same games for the `minimax` crate, set up to be a fair peer: it gets bitboards, a win
//! test on only the lines through the last move, its transposition table, and move ordering.

use std::time::{Duration, Instant};

use inarow::{Board, Value};
use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};

struct PeerRules {
    /// The cells, those on the most lines first.
    order: Vec<u8>,
    /// By cell, the lines through the cell as bit masks.
    lines_through: Vec<Vec<u32>>,
}

#[derive(Clone, Copy)]
struct PeerPosition<'a> {
    rules: &'a PeerRules,
    mover: u32,
    opponent: u32,
    /// Whether the last move completed a line.
    is_won: bool,
}

impl<'a> Game for PeerPosition<'a> {
    type S = PeerPosition<'a>;
    type M = u8;

    fn generate_moves(state: &PeerPosition<'a>, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            moves.extend(
                state
                    .rules
                    .order
                    .iter()
                    .filter(|&&cell| (state.mover | state.opponent) >> cell & 1 == 0),
            );
        }
        winner
    }

    fn apply(state: &mut PeerPosition<'a>, cell: u8) -> Option<PeerPosition<'a>> {
        let marks = state.mover | 1 << cell;
        let is_won =
            state.rules.lines_through[usize::from(cell)].iter().any(|&line| line & !marks == 0);
        Some(PeerPosition { mover: state.opponent, opponent: marks, is_won, ..*state })
    }

    fn get_winner(state: &PeerPosition<'a>) -> Option<Winner> {
        let is_full =
            (state.mover | state.opponent).count_ones() as usize == state.rules.order.len();
        if state.is_won { Some(Winner::PlayerJustMoved) } else { is_full.then_some(Winner::Draw) }
    }

    fn zobrist_hash(state: &PeerPosition<'a>) -> u64 {
        let mix = |key: u64| (key ^ key >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mix(mix(u64::from(state.mover) << 32 | u64::from(state.opponent) | 1 << 63)).rotate_left(32)
    }

    fn table_index(cell: u8) -> u16 {
        cell.into()
    }

    fn max_table_index() -> u16 {
        31
    }
}

/// A solver needs no evaluation: only the end of a game has a score.
impl<'a> Evaluator for &'a PeerRules {
    type G = PeerPosition<'a>;

    fn evaluate(&self, _: &PeerPosition<'a>) -> Evaluation {
        0
    }
}

/// The time that the search took and the value that it found, or `None` if it hit `time_limit`.
pub fn solve(board: Board, time_limit: Duration) -> Option<(Duration, Value)> {
    let mask = |line: inarow::Line| line.cells().map(|cell| 1 << cell.index()).sum();
    let lines_through: Vec<Vec<u32>> =
        board.cells().map(|cell| board.lines_through(cell).map(mask).collect()).collect();
    let mut order: Vec<u8> = (0..lines_through.len() as u8).collect();
    order.sort_by_key(|&cell| std::cmp::Reverse(lines_through[usize::from(cell)].len()));
    let rules = PeerRules { order, lines_through };

    let options = IterativeOptions::new().with_table_byte_size(64 << 20).with_countermoves();
    let mut search = IterativeSearch::new(&rules, options);
    search.set_depth_or_timeout(rules.order.len() as u8, time_limit);
    let start = Instant::now();
    search.choose_move(&PeerPosition { rules: &rules, mover: 0, opponent: 0, is_won: false });
    let time = start.elapsed();
    let value = match search.root_value() {
        0 => Value::Draw,
        1.. => Value::Win(search.principal_variation().len() as u16),
        _ => Value::Loss(search.principal_variation().len() as u16),
    };
    (time < time_limit).then_some((time, value))
}
