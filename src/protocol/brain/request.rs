//! The requests that need a search, and the answer to each.

use super::{
    stones::{Owner, Stones},
    thinking::moves,
};
use crate::{
    engine::{Engine, Level, Limits},
    game::Cell,
    protocol::coordinates::{format_cell, x_and_y},
};

pub struct SearchRequest {
    pub stones: Stones,
    pub kind: RequestKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RequestKind {
    Move,
    /// `YXNBEST`: so many of the best moves, of which the first is played.
    BestMoves(usize),
    /// `SWAP2BOARD`. Until the brain picks a side, the first colour is ours.
    Swap2,
    /// `YXSWAP2STEP1` to `3`: place three stones, or pick a side after three or after five.
    /// The side to move is ours.
    YixinSwap2(usize),
}

impl RequestKind {
    /// Fails if this request cannot be made with `count` stones on the board.
    pub fn check_stone_count(self, count: usize) -> Result<(), String> {
        match self {
            RequestKind::Swap2 if ![0, 3, 5].contains(&count) => {
                Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {count}"))
            }
            RequestKind::YixinSwap2(step @ 2..) if count != 2 * step - 1 => {
                Err(format!("YXSWAP2STEP{step} takes {} stones, not {count}", 2 * step - 1))
            }
            _ => Ok(()),
        }
    }
}

impl SearchRequest {
    /// Searches, and returns the stones afterwards and the reply, which may have several lines.
    pub fn answer(self, engine: &mut Engine, limits: &Limits) -> (Stones, String) {
        let SearchRequest { mut stones, kind } = self;
        let board = stones.position().board();
        // An opening is found by many short searches of other positions, which would only confuse.
        let is_for_a_move = matches!(kind, RequestKind::Move | RequestKind::BestMoves(_));
        let limits = &if is_for_a_move {
            limits.clone()
        } else {
            Limits { observer: None, ..limits.clone() }
        };
        let reply = match kind {
            RequestKind::Move => {
                match engine.choose(Level::Master, &stones.position(), rand::random(), limits) {
                    Some(cell) => play(&mut stones, cell),
                    None => no_move(&stones),
                }
            }
            RequestKind::BestMoves(count) => rank_and_play(&mut stones, count, engine, limits),
            RequestKind::Swap2 if stones.position().ply() == 0 => {
                moves(board, &place_opening(&mut stones, engine, limits))
            }
            RequestKind::Swap2 => {
                match engine.pick_side(&stones.position_for(Owner::Opponent), limits) {
                    None => "SWAP".to_owned(),
                    Some(cell) => {
                        stones.swap_owners();
                        play(&mut stones, cell)
                    }
                }
            }
            RequestKind::YixinSwap2(1) => {
                let mut lines = Vec::new();
                for (number, cell) in (1..).zip(place_opening(&mut stones, engine, limits)) {
                    let (x, y) = x_and_y(board, cell);
                    lines.push(format!("MESSAGE SWAP2 MOVE{number} {x} {y}"));
                }
                lines.join("\n")
            }
            // To swap is to take the first colour. If the brain does not swap, a request for
            // its move follows.
            RequestKind::YixinSwap2(step) => {
                let swaps = engine.pick_side(&stones.position(), limits).is_none();
                if swaps {
                    stones.swap_owners();
                }
                format!("MESSAGE SWAP2 SWAP{} {}", step - 1, if swaps { "YES" } else { "NO" })
            }
        };
        (stones, reply)
    }
}

/// The reply when there is no legal move.
fn no_move(stones: &Stones) -> String {
    let position = stones.position();
    let is_full = position.ply() == position.board().cell_count();
    format!(
        "ERROR {}",
        if is_full { "the board is full" } else { "every empty point is forbidden" }
    )
}

/// Puts our stone on `cell`, and returns the move as the protocol writes it.
fn play(stones: &mut Stones, cell: Cell) -> String {
    stones.put(cell, Owner::Brain);
    format_cell(stones.position().board(), cell)
}

/// Puts down the three stones of a swap2 opening, and returns their cells.
fn place_opening(stones: &mut Stones, engine: &mut Engine, limits: &Limits) -> Vec<Cell> {
    let seed = rand::random();
    let mut cells = Vec::new();
    for (stones_left, owner) in [(3, Owner::Brain), (2, Owner::Opponent), (1, Owner::Brain)] {
        if let Some(cell) =
            engine.place_opening_mark(&stones.position_for(owner), stones_left, seed, limits)
        {
            stones.put(cell, owner);
            cells.push(cell);
        }
    }
    cells
}

/// Plays the best move. The reply first has a `MESSAGE` for each of the best `count` moves, with
/// its chances and its principal variation.
fn rank_and_play(
    stones: &mut Stones,
    count: usize,
    engine: &mut Engine,
    limits: &Limits,
) -> String {
    let position = stones.position();
    let candidates = engine.best_moves(&position, &Limits { top: count, ..limits.clone() });
    let Some(best) = candidates.first() else { return no_move(stones) };
    let mut reply = String::new();
    for (candidate, rank) in candidates.iter().zip(1..) {
        let line = moves(position.board(), &candidate.line);
        reply += &format!("MESSAGE ({rank}) {:.0}% {line}\n", 100.0 * candidate.chances);
    }
    reply + &play(stones, best.cell)
}
