//! Short ways for unit tests to get boards, positions and games.

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

use crate::game::{Board, Cell, Position};

pub fn board(name: &str) -> Board {
    name.parse().unwrap()
}

pub fn at(name: &str, moves: &str) -> Position {
    Position::from_moves(board(name), moves).unwrap()
}

pub fn diagram(name: &str, marks: &str) -> Position {
    Position::from_diagram(board(name), marks).unwrap()
}

/// The moves of a whole game between two random players.
pub fn random_game(board: Board, seed: u64) -> Vec<Cell> {
    let mut cells: Vec<Cell> = board.cells().collect();
    cells.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let mut position = Position::new(board);
    cells.into_iter().take_while(|&cell| position.play(cell).is_ok()).collect()
}

/// Any board within the limits.
pub fn any_board() -> impl Strategy<Value = Board> {
    let flat = (3..=20usize, 3..=20usize).prop_map(|(rows, cols)| vec![rows, cols]);
    let cube = (3..=5usize).prop_map(|side| vec![side; 3]);
    prop_oneof![3 => flat, 1 => cube].prop_flat_map(|sides| {
        (3..=sides[0].max(sides[1])).prop_map(move |run| Board::new(&sides, Some(run)).unwrap())
    })
}

/// Property tests run the same cases every time, and write no files.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A position some way into a random game, with the game not yet over.
pub fn random_position(board: Board, seed: u64) -> Position {
    let game = random_game(board, seed);
    Position::new(board)
        .after(&game[..(crate::engine::next_seed(seed) % game.len() as u64) as usize])
}
