//! What the brain is asked to think about, and its answer.

use super::stones::{OURS, Stones, THEIRS};
use crate::engine::{Engine, Level, Limits};

pub struct Turn {
    pub stones: Stones,
    /// Whether this is `SWAP2BOARD`. Until the brain picks a side, the first colour is ours.
    pub is_opening: bool,
}

impl Turn {
    /// The stones afterwards, and the reply.
    pub fn answer(self, engine: &mut Engine, limits: &Limits) -> (Stones, String) {
        let Turn { mut stones, is_opening } = self;
        let seed = rand::random();
        let reply = match (is_opening, stones.position().ply()) {
            (false, _) => engine
                .choose(Level::Master, &stones.position(), seed, limits)
                .map_or("ERROR the board is full".to_owned(), |cell| stones.put(cell, OURS)),
            (true, 0) => {
                let places = [(3, OURS), (2, THEIRS), (1, OURS)].map(|(left, mark)| {
                    let cell = engine.set_out(&stones.position_for(mark), left, seed, limits)?;
                    Some(stones.put(cell, mark))
                });
                Vec::from_iter(places.into_iter().flatten()).join(" ")
            }
            (true, _) => match engine.pick_side(&stones.position_for(THEIRS), limits) {
                None => "SWAP".to_owned(),
                Some(cell) => {
                    stones = stones.reversed();
                    stones.put(cell, OURS)
                }
            },
        };
        (stones, reply)
    }
}
