//! What the brain is asked to think about, and its answer.

use super::stones::{OURS, Stones, THEIRS};
use crate::{
    engine::{Engine, Level, Limits},
    protocol::manager::place,
};

const FULL: &str = "ERROR the board is full";

pub struct Turn {
    pub stones: Stones,
    pub request: Request,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Move,
    /// `YXNBEST`: so many of the best moves, of which the first is played.
    Best(usize),
    /// `SWAP2BOARD`. Until the brain picks a side, the first colour is ours.
    Swap2,
    /// `YXSWAP2STEP1` to `3`: set out three stones, or pick a side after three or after five.
    /// The side to move is ours.
    YixinSwap2(usize),
}

impl Turn {
    /// The stones afterwards, and the reply, which may have several lines.
    pub fn answer(self, engine: &mut Engine, limits: &Limits) -> (Stones, String) {
        let Turn { mut stones, request } = self;
        let reply = match request {
            Request::Move => engine
                .choose(Level::Master, &stones.position(), rand::random(), limits)
                .map_or(FULL.to_owned(), |cell| stones.put(cell, OURS)),
            Request::Best(count) => rank(&mut stones, count, engine, limits),
            Request::Swap2 if stones.position().ply() == 0 => {
                set_out(&mut stones, engine, limits).join(" ")
            }
            Request::Swap2 => match engine.pick_side(&stones.position_for(THEIRS), limits) {
                None => "SWAP".to_owned(),
                Some(cell) => {
                    stones = stones.reversed();
                    stones.put(cell, OURS)
                }
            },
            Request::YixinSwap2(1) => {
                let places = set_out(&mut stones, engine, limits).into_iter().zip(1..);
                let lines = places
                    .map(|(place, n)| format!("MESSAGE SWAP2 MOVE{n} {}", place.replace(',', " ")));
                Vec::from_iter(lines).join("\n")
            }
            // To swap is to take the first colour. If the brain does not, a request for its move follows.
            Request::YixinSwap2(step) => {
                let swaps = engine.pick_side(&stones.position(), limits).is_none();
                if swaps {
                    stones = stones.reversed();
                }
                format!("MESSAGE SWAP2 SWAP{} {}", step - 1, if swaps { "YES" } else { "NO" })
            }
        };
        (stones, reply)
    }
}

/// Puts down the three stones of a swap2 opening, and returns their places.
fn set_out(stones: &mut Stones, engine: &mut Engine, limits: &Limits) -> Vec<String> {
    let seed = rand::random();
    let places = [(3, OURS), (2, THEIRS), (1, OURS)].map(|(left, mark)| {
        let cell = engine.set_out(&stones.position_for(mark), left, seed, limits)?;
        Some(stones.put(cell, mark))
    });
    places.into_iter().flatten().collect()
}

/// A `MESSAGE` for each of the best moves, with its chances and its line, and then the best.
fn rank(stones: &mut Stones, count: usize, engine: &mut Engine, limits: &Limits) -> String {
    let position = stones.position();
    let candidates = engine.best_moves(&position, &Limits { top: count, ..limits.clone() });
    let Some(best) = candidates.first() else { return FULL.to_owned() };
    let mut reply = String::new();
    for (candidate, rank) in candidates.iter().zip(1..) {
        let line = Vec::from_iter(candidate.line.iter().map(|&cell| place(position.board(), cell)));
        reply +=
            &format!("MESSAGE ({rank}) {:.0}% {}\n", 100.0 * candidate.chances, line.join(" "));
    }
    reply + &stones.put(best.cell, OURS)
}
