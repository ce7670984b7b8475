//! Raw material for puzzles: careless games, watched for a forced win.

use rand::{RngExt, seq::IndexedRandom};

use crate::{
    engine::{Dice, Halt, Probe},
    game::Cell,
};

/// Of up to this many random cells, a keen player takes the best, and an idle
/// one the cell that is least in the keen one's way.
const LOOKS: u32 = 3;

/// Plays one game between a keen player and an idle one, both of whom block. It
/// stops, and returns its moves, if the mover ever wins in exactly `depth` with no
/// threat to block first.
pub fn play_until_a_win(
    probe: &mut Probe,
    depth: u32,
    dice: &mut Dice,
) -> Result<Option<Vec<Cell>>, Halt> {
    probe.restart();
    let mut moves = Vec::new();
    let keen_side = dice.random_range(0..2u32) as usize;
    // Looking from a random move on keeps puzzles from all being openings.
    let half = probe.empty_cells().len() as u32 / 2;
    let first_look = dice.random_range(2..=half).min(dice.random_range(2..=half)) as usize;
    let [keenness, idleness] = [(); 2].map(|()| dice.random_range(1..=LOOKS));
    while !probe.is_decided() {
        let blocks = probe.blocks();
        if moves.len() >= first_look
            && blocks.is_empty()
            && probe.wins_within(depth)?
            && !probe.wins_within(depth - 1)?
        {
            return Ok(Some(moves));
        }
        let cells = if blocks.is_empty() { probe.empty_cells() } else { blocks };
        let is_keen = moves.len() % 2 == keen_side;
        let looks = (0..if is_keen { keenness } else { idleness })
            .filter_map(|_| cells.choose(dice).copied());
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
