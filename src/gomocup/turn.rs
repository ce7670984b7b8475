//! What the brain is asked to think about, and its answer.

use super::stones::{OURS, Stones, THEIRS};
use crate::{
    engine::{Engine, Level, Limits},
    game::{Mark, Position},
};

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
                    let cell = engine.set_out(&to_move(&stones, mark), left, seed, limits)?;
                    Some(stones.put(cell, mark))
                });
                Vec::from_iter(places.into_iter().flatten()).join(" ")
            }
            (true, _) => match engine.pick_side(&to_move(&stones, THEIRS), limits) {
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

fn to_move(stones: &Stones, side: Mark) -> Position {
    let position = stones.position();
    let marks = position.board().cells().map(|cell| position.mark(cell));
    Position::arranged(position.board(), marks.collect(), side)
}
