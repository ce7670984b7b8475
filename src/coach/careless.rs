//! Raw material for puzzles: careless games, watched for a forced win.

use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{
    engine::{Cancel, Halt, Probe, SeededRng, ShortWins},
    game::{Board, Cell, Position},
};

/// Of up to this many random cells, a keen player takes the best, and an idle
/// one the cell that is least in the keen one's way.
const LOOKS: u32 = 3;

/// How many of the most promising cells a player on a large board chooses among.
const WIDTH: usize = 7;
/// An earlier position would look like no game at all.
const FEWEST_MOVES: usize = 10;
const MOST_MOVES: usize = 60;

/// The moves up to a win, and the first moves of that win.
type Find = (Vec<Cell>, Vec<Cell>);

/// Plays one game between a keen player and an idle one, both of whom block. It
/// stops if the mover ever wins in exactly `depth` with no
/// threat to block first.
pub fn on_a_small_board(
    probe: &mut Probe,
    depth: u32,
    rng: &mut SeededRng,
) -> Result<Option<Find>, Halt> {
    probe.restart();
    let mut moves = Vec::new();
    let keen_side = rng.random_range(0..2u32) as usize;
    // Looking from a random move on keeps puzzles from all being openings.
    let half = probe.empty_cells().len() as u32 / 2;
    let first_look = rng.random_range(2..=half).min(rng.random_range(2..=half)) as usize;
    let [keenness, idleness] = [(); 2].map(|()| rng.random_range(1..=LOOKS));
    while !probe.is_decided() {
        let blocks = probe.blocks();
        if moves.len() >= first_look
            && blocks.is_empty()
            && probe.wins_within(depth)?
            && !probe.wins_within(depth - 1)?
        {
            return Ok(Some((moves, probe.winning_moves(depth)?)));
        }
        let cells = if blocks.is_empty() { probe.empty_cells() } else { blocks };
        let is_keen = moves.len() % 2 == keen_side;
        let looks = (0..if is_keen { keenness } else { idleness })
            .filter_map(|_| cells.choose(rng).copied());
        // A threat made now would be wasted.
        let appeal =
            |cell| if probe.would_threaten(cell) { 0 } else { 1 + probe.open_lines(cell)[0] };
        let choice = match is_keen {
            true => looks.max_by_key(|&cell| appeal(cell)),
            false => looks.min_by_key(|&cell| probe.open_lines(cell)[1]),
        };
        let Some(cell) = choice else { break };
        moves.push(cell);
        probe.play(cell);
    }
    Ok(None)
}

/// The same, between two players who stay near the action and stop any shorter win
/// if they can. It lists at most `most` first moves.
pub fn on_a_large_board(
    board: Board,
    depth: u16,
    most: usize,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Result<Option<Find>, Halt> {
    let (mut game, mut moves) = (ShortWins::new(&Position::new(board), cancel), Vec::new());
    while moves.len() < MOST_MOVES && game.depth(depth - 1)?.is_none() {
        if moves.len() >= FEWEST_MOVES && game.block().is_none() && game.has_chain(depth)? {
            return Ok(Some((moves, game.winning_moves(depth, most)?)));
        }
        let mut cells =
            game.block().map_or_else(|| game.promising_moves(WIDTH), |block| vec![block]);
        cells.shuffle(rng);
        let mut is_safe = |&cell: &Cell| game.depth_after(cell, depth - 1) == Ok(None);
        let Some(cell) = cells.into_iter().find(&mut is_safe) else { break };
        moves.push(cell);
        game.play(cell);
    }
    Ok(None)
}
