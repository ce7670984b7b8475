//! Tests of the coach. Every sentence is read back as a player would read it, and checked
//! against the position by playing the moves that it names.

mod games;
mod puzzles;
mod reasons;
mod reviews;

use super::*;
use crate::{
    engine::{Analysis, Cancel, Engine, Halt, Level, Limits, MoveVerdict, Solver, Value},
    game::{Board, Cell, Coords, FoulKind, Game, Line, Mark, Notation, Outcome, Position},
    testing::{analysis, at, board, game, random_position},
};

/// The voice that calls the side to move "you".
fn to_mover(position: &Position) -> Voice {
    Voice { notation: Notation::numbers(position.board()), you: Some(position.side()) }
}

/// The cells named in `text`.
fn cells_in(board: Board, text: &str) -> Vec<Cell> {
    text.split(' ')
        .filter_map(|word| board.parse_cell(word.trim_end_matches([',', '.', ';', ':'])).ok())
        .collect()
}

/// The empty cells on which `mark` would win, found by filling each in turn. The cell
/// `also_holding`, if there is one, counts as a mark of that side.
fn wins_at(position: &Position, mark: Mark, also_holding: Option<Cell>) -> Vec<Cell> {
    let board = position.board();
    let holds = |cell, tried| {
        cell == tried || Some(cell) == also_holding || position.mark(cell) == Some(mark)
    };
    let empty =
        board.cells().filter(|&cell| position.mark(cell).is_none() && Some(cell) != also_holding);
    empty
        .filter(|&tried| {
            board.lines_through(tried).any(|line| line.cells().all(|cell| holds(cell, tried)))
        })
        .collect()
}

/// A game between `hard` and `easy`, which is full of threes and fours.
fn lively_game(name: &str, seed: u64) -> Game {
    let mut game = Game::new(board(name));
    let level = |game: &Game| {
        if (game.length() as u64 + seed).is_multiple_of(3) { Level::Easy } else { Level::Hard }
    };
    while let Some(cell) = level(&game).choose(game.position(), seed, &Cancel::new()) {
        game.play(cell).unwrap();
    }
    game
}
