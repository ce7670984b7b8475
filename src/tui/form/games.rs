//! The games that are offered by name, and how a custom board is changed.

use super::field::{Field, cycle};
use crate::{
    coach::{Puzzle, PuzzleKind},
    game::{Board, Rule},
};

/// The two games at the heart of the program, which the first screen names side by side.
pub const FIRST_GAMES: [Board; 2] = [Board::FIVE, Board::CUBE];

/// The board of tournament gomoku.
pub const EXACT_GOMOKU: Board = Board::GOMOKU.with_rule(Rule::Exact);

/// Each game with one line on why to play it.
pub const NAMED_GAMES: [(Board, &str); 12] = [
    (Board::FIVE, "Five in a row: a game of patience."),
    (Board::CUBE, "Three in a row, through a cube."),
    (Board::known(5, 1, 4), "Quick and sharp: most moves lose."),
    (Board::QUBIC, "Four in a row on four layers."),
    (Board::GOMOKU, "Five in a row with room to attack."),
    (EXACT_GOMOKU, "Exactly five, with a fair opening."),
    (Board::RENJU, "The championship game: X has limits."),
    (Board::CARO, "A five shut at both ends is no win."),
    (Board::known(3, 1, 3), "The one that everybody knows."),
    (Board::known(4, 1, 4), "Four in a row, and hard to lose."),
    (Board::CUBE.with_rule(Rule::MostLines), "Fill the cube, and count the lines."),
    (Board::known(5, 1, 3).with_rule(Rule::MostLines), "Fill the board, and count threes."),
];

/// The named games that have puzzles.
pub fn puzzle_boards() -> impl Iterator<Item = Board> {
    let boards = NAMED_GAMES.into_iter().map(|(board, _)| board);
    boards.filter(|&board| Puzzle::check(board, PuzzleKind::USUAL).is_ok())
}

/// `board` with the value of `field` changed by so many steps.
pub fn reshaped(board: Board, field: Field, by: isize) -> Board {
    let step = |now, most| cycle(&(Board::MIN_SIDE..=most).collect::<Vec<_>>(), &now, by);
    let longest = |sides: &[usize]| sides[0].max(sides[1]);
    let mut sides = vec![board.rows(), board.cols()];
    if board.is_layered() {
        sides.push(board.layers());
    }
    let mut run = board.run();
    let mut rule = board.rule();
    match field {
        Field::Layers => {
            let mut layer_counts = vec![1];
            layer_counts.extend(Board::MIN_SIDE..=Board::MAX_CUBE_SIDE);
            match cycle(&layer_counts, &board.layers(), by) {
                1 => sides.truncate(2),
                side => {
                    sides = vec![side; 3];
                    run = side;
                }
            }
        }
        Field::Rule => {
            let rules = Rule::ALL.into_iter().filter(|&rule| board.under(rule).is_ok());
            rule = cycle(&rules.collect::<Vec<_>>(), &rule, by);
        }
        Field::Rows => sides[0] = step(sides[0], Board::MAX_SIDE),
        Field::Columns => sides[1] = step(sides[1], Board::MAX_SIDE),
        Field::Run => run = step(run, longest(&sides)),
        _ => {}
    }
    let shape = Board::new(&sides, Some(run.min(longest(&sides)))).unwrap_or(board);
    // A rule that the new shape cannot have gives way to the plain one.
    shape.under(rule).unwrap_or(shape)
}
