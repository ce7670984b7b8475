//! Raw material for puzzles: semi-random games, which stop when the side to move has a forced win.
//!
//! The order of the random draws here decides which puzzle a seed gives.

use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{
    engine::{Cancel, Halt, SeededRng, ShortWins, SolverProbe},
    game::{Board, Cell, Position},
};

/// On a small board, the most random cells that a player draws to choose one move from.
const MOST_SAMPLES: u32 = 3;

/// On a large board, how many of the most promising cells a player chooses among.
const CANDIDATE_MOVES: usize = 7;
/// On a large board, the fewest moves before a puzzle. An earlier position would look like no
/// game at all.
const FEWEST_MOVES: usize = 10;
/// On a large board, the number of moves after which a playout is given up.
const MOST_MOVES: usize = 60;

/// A position in which the side to move has a forced win, and no threat to block first.
pub struct ForcedWin {
    /// The moves that lead from the empty board to the position.
    pub moves: Vec<Cell>,
    /// The moves with which the win can begin.
    pub solutions: Vec<Cell>,
}

/// Plays one game on a board that the solver can solve, until the side to move wins in exactly
/// `depth` moves. Returns `None` if the game is decided without such a position.
///
/// Both players block threats. Otherwise the attacker builds lines, and the other player keeps
/// out of the attacker's way.
pub fn on_a_small_board(
    probe: &mut SolverProbe,
    depth: u32,
    rng: &mut SeededRng,
) -> Result<Option<ForcedWin>, Halt> {
    probe.restart();
    let attacker_parity = rng.random_range(0..2u32) as usize;
    // Wins are looked for only from a random move on, so that not every puzzle is an opening.
    let half = probe.empty_cells().len() as u32 / 2;
    let first_ply_checked = rng.random_range(2..=half).min(rng.random_range(2..=half)) as usize;
    let attacker_samples = rng.random_range(1..=MOST_SAMPLES);
    let passive_samples = rng.random_range(1..=MOST_SAMPLES);

    let mut moves = Vec::new();
    while !probe.is_decided() {
        let blocks = probe.blocks();
        if moves.len() >= first_ply_checked
            && blocks.is_empty()
            && probe.wins_within(depth)?
            && !probe.wins_within(depth - 1)?
        {
            return Ok(Some(ForcedWin { moves, solutions: probe.winning_moves(depth)? }));
        }
        let cells = if blocks.is_empty() { probe.empty_cells() } else { blocks };
        let choice = if moves.len() % 2 == attacker_parity {
            attacking_move(probe, sample(&cells, attacker_samples, rng))
        } else {
            passive_move(probe, sample(&cells, passive_samples, rng))
        };
        let Some(cell) = choice else { break };
        moves.push(cell);
        probe.play(cell);
    }
    Ok(None)
}

/// Draws from `cells` a number of times. The same cell can be drawn again.
fn sample(cells: &[Cell], times: u32, rng: &mut SeededRng) -> Vec<Cell> {
    (0..times).filter_map(|_| cells.choose(rng).copied()).collect()
}

/// The one of `cells` that lies on the most of the mover's open lines. A cell that makes a
/// threat ranks last, because a threat that is made before the win would be wasted.
fn attacking_move(probe: &SolverProbe, cells: Vec<Cell>) -> Option<Cell> {
    cells.into_iter().max_by_key(|&cell| {
        let [own_lines, _] = probe.open_lines(cell);
        if probe.would_threaten(cell) { 0 } else { 1 + own_lines }
    })
}

/// The one of `cells` that lies on the fewest of the other side's open lines.
fn passive_move(probe: &SolverProbe, cells: Vec<Cell>) -> Option<Cell> {
    cells.into_iter().min_by_key(|&cell| {
        let [_, their_lines] = probe.open_lines(cell);
        their_lines
    })
}

/// Plays one game on a board that is too large to solve, until the side to move wins in exactly
/// `depth` moves, and lists at most `most_solutions` first moves of that win. Returns `None` if
/// the game has no such position.
///
/// Both players stay near the action, and prevent any shorter win if they can.
pub fn on_a_large_board(
    board: Board,
    depth: u16,
    most_solutions: usize,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Result<Option<ForcedWin>, Halt> {
    let mut search = ShortWins::new(&Position::new(board), cancel);
    let mut moves = Vec::new();
    while moves.len() < MOST_MOVES && search.depth(depth - 1)?.is_none() {
        if moves.len() >= FEWEST_MOVES && search.block().is_none() && search.has_vcf(depth)? {
            let solutions = search.winning_moves(depth, most_solutions)?;
            return Ok(Some(ForcedWin { moves, solutions }));
        }
        let mut cells = match search.block() {
            Some(block) => vec![block],
            None => search.promising_moves(CANDIDATE_MOVES),
        };
        cells.shuffle(rng);
        let allows_no_shorter_win = |&cell: &Cell| search.depth_after(cell, depth - 1) == Ok(None);
        let Some(cell) = cells.into_iter().find(allows_no_shorter_win) else { break };
        moves.push(cell);
        search.play(cell);
    }
    Ok(None)
}
