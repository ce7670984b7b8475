//! Raw material for puzzles: semi-random games, which stop at a position that makes a puzzle.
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

/// In a defence puzzle, every wrong move loses within this many moves of the other side's.
const DEFENCE_HORIZON: u16 = 3;
/// A long run is set only where there is no win within this many moves.
const NO_SHORT_CUT: u16 = 3;

/// A position for a puzzle. The side to move has no threat to block in it.
pub struct Found {
    /// The moves that lead from the empty board to the position.
    pub moves: Vec<Cell>,
    /// The right first moves.
    pub solutions: Vec<Cell>,
}

/// Plays one game on a board that the solver can solve, until the side to move wins in exactly
/// `depth` moves. Returns `None` if the game is decided without such a position.
///
/// Both players block threats. Otherwise the attacker builds lines, and the other player keeps
/// out of the attacker's way.
pub fn short_win_on_a_small_board(
    probe: &mut SolverProbe,
    depth: u32,
    rng: &mut SeededRng,
) -> Result<Option<Found>, Halt> {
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
            return Ok(Some(Found { moves, solutions: probe.winning_moves(depth)? }));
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

/// Looks for an only defence one move before a short win, on a board that can be solved.
pub fn defence_on_a_small_board(
    probe: &mut SolverProbe,
    board: Board,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Result<Option<Found>, Halt> {
    let depth = rng.random_range(2..=DEFENCE_HORIZON.into());
    let Some(Found { mut moves, .. }) = short_win_on_a_small_board(probe, depth, rng)? else {
        return Ok(None);
    };
    moves.pop();
    let mut search = ShortWins::new(&Position::new(board).after(&moves), cancel);
    Ok(only_defence(&mut search, board)?.map(|solutions| Found { moves, solutions }))
}

/// Looks for a win in exactly `depth` moves on a board that is too large to solve, and lists at
/// most `most_solutions` of its first moves.
pub fn short_win_on_a_large_board(
    board: Board,
    depth: u16,
    most_solutions: usize,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Result<Option<Found>, Halt> {
    play_on_a_large_board(board, depth - 1, rng, cancel, |search| {
        if search.has_vcf(depth)? {
            search.winning_moves(depth, most_solutions).map(Some)
        } else {
            Ok(None)
        }
    })
}

pub fn defence_on_a_large_board(
    board: Board,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Result<Option<Found>, Halt> {
    play_on_a_large_board(board, 2, rng, cancel, |search| only_defence(search, board))
}

/// Looks for a position whose shortest run of threats has `depth` moves. The other side has a run
/// too, so that a slow move will not do.
pub fn long_run(
    board: Board,
    depth: u16,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Result<Option<Found>, Halt> {
    play_on_a_large_board(board, 2, rng, cancel, |search| {
        let is_as_long = |run: &Vec<Cell>| run.len().div_ceil(2) == usize::from(depth);
        if !search.run_of_threats()?.as_ref().is_some_and(is_as_long)
            || search.after_pass(ShortWins::run_of_threats)?.is_none()
            || search.depth(NO_SHORT_CUT)?.is_some()
        {
            return Ok(None);
        }
        let mut solutions = Vec::new();
        for cell in search.promising_moves(board.cell_count()) {
            if search.begins_run(cell)? {
                solutions.push(cell);
            }
        }
        solutions.sort();
        Ok(Some(solutions))
    })
}

/// The one move that escapes a short win by the other side, unless it is a plain block, or the
/// side to move has a short win of its own.
fn only_defence(search: &mut ShortWins, board: Board) -> Result<Option<Vec<Cell>>, Halt> {
    if search.is_threatened()
        || !search.after_pass(|next| next.has_vcf(DEFENCE_HORIZON))?
        || search.has_vcf(DEFENCE_HORIZON)?
    {
        return Ok(None);
    }
    let mut defences = Vec::new();
    for cell in search.promising_moves(board.cell_count()) {
        if search.depth_after(cell, DEFENCE_HORIZON)?.is_none() {
            defences.push(cell);
        }
        if defences.len() > 1 {
            return Ok(None);
        }
    }
    Ok((defences.len() == 1).then_some(defences))
}

/// Plays one game on a board that is too large to solve, until `solutions_in` finds a puzzle.
/// Both players stay near the action, and prevent any win within `horizon` moves while they can.
fn play_on_a_large_board(
    board: Board,
    horizon: u16,
    rng: &mut SeededRng,
    cancel: &Cancel,
    mut solutions_in: impl FnMut(&mut ShortWins) -> Result<Option<Vec<Cell>>, Halt>,
) -> Result<Option<Found>, Halt> {
    let mut search = ShortWins::new(&Position::new(board), cancel);
    let mut moves = Vec::new();
    while moves.len() < MOST_MOVES && search.depth(horizon)?.is_none() {
        if moves.len() >= FEWEST_MOVES
            && !search.is_threatened()
            && let Some(solutions) = solutions_in(&mut search)?
        {
            return Ok(Some(Found { moves, solutions }));
        }
        let mut cells = match search.answer_to_threat() {
            Some(block) => vec![block],
            None => search.promising_moves(CANDIDATE_MOVES),
        };
        cells.shuffle(rng);
        let allows_no_short_win = |&cell: &Cell| search.depth_after(cell, horizon) == Ok(None);
        let Some(cell) = cells.into_iter().find(allows_no_short_win) else { break };
        moves.push(cell);
        search.play(cell);
    }
    Ok(None)
}
