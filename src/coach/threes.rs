//! Finds open threes, on the boards where gomoku players speak of them.

use crate::game::{Board, Cell, Line, Mark, Position};

/// Whether players speak of threes and fours on `board`: it is flat, five in a row win, and
/// there is room for open ends.
pub fn has_threes(board: Board) -> bool {
    board.run() == 5 && !board.is_layered() && board.rows().min(board.cols()) >= 7
}

/// The open threes of `mark` that `cell` is part of or borders, at most one in each direction.
///
/// An open three is three marks within the middle four of six cells, with the other cells
/// empty. The six cells hold two lines of five, and the three is returned as one of those
/// lines that passes through `cell`. The move that fills the middle four must be legal, and must
/// leave two fives to make that no one mark can stop.
pub fn open_threes(position: &Position, mark: Mark, cell: Cell) -> Vec<Line> {
    let board = position.board();
    let mut threes: Vec<Line> =
        board.lines_through(cell).filter(|&line| is_open_three(position, mark, line)).collect();
    threes.dedup_by_key(|line| line.direction());
    threes
}

/// An open three that `mark` has anywhere on the board.
pub fn any_open_three(position: &Position, mark: Mark) -> Option<Line> {
    position.board().lines().find(|&line| is_open_three(position, mark, line))
}

/// Whether `line`, with one more cell at either end, makes the six cells of an open three.
pub fn is_open_three(position: &Position, mark: Mark, line: Line) -> bool {
    let board = position.board();
    let is_empty = |cell: Cell| position.mark(cell).is_none();
    // The six cells run from `start` to one step past `end`. `way` is 1 or -1.
    let is_open = |start: Cell, end: Cell, way: i8| {
        let step = |from: Cell, steps: i8| {
            board.cell_at(board.coords(from).advance(line.direction(), way * steps))
        };
        // A mark just outside the six cells can make an overline, or help to shut a five.
        let spoils = |outside: Option<Cell>| match outside.and_then(|cell| position.mark(cell)) {
            Some(owner) if owner == mark => board.rule().voids_overlines(mark),
            Some(_) => board.rule().voids_shut_lines(),
            None => false,
        };
        is_empty(start)
            && step(end, 1).is_some_and(is_empty)
            && !spoils(step(start, -1))
            && !spoils(step(end, 2))
            && line.cells().all(|cell| cell == start || position.foul(cell, mark).is_none())
    };
    let [first, last] = line.ends();
    has_threes(board)
        && position.need(line, mark) == Some(2)
        && (is_open(first, last, 1) || is_open(last, first, -1))
}
