//! Finds open threes, on the boards where gomoku players speak of them.

use crate::game::{Board, Cell, Line, Mark, Position, Rule};

/// Whether players speak of threes and fours on `board`: it is flat, five in a row win, and
/// there is room for open ends.
pub fn has_threes(board: Board) -> bool {
    board.run() == 5 && !board.is_layered() && board.rows().min(board.cols()) >= 7
}

/// The open threes of `mark` that `cell` is part of or borders, at most one in each direction.
///
/// An open three is three marks within the middle four of six cells, with the other cells
/// empty. The six cells hold two lines of five, and the three is returned as one of those
/// lines that passes through `cell`.
pub fn open_threes(position: &Position, mark: Mark, cell: Cell) -> Vec<Line> {
    let board = position.board();
    if !has_threes(board) {
        return Vec::new();
    }
    let mut threes: Vec<Line> =
        board.lines_through(cell).filter(|&line| is_open_three(position, mark, line)).collect();
    threes.dedup_by_key(|line| line.direction());
    threes
}

/// An open three that `mark` has anywhere on the board.
pub fn any_open_three(position: &Position, mark: Mark) -> Option<Line> {
    let board = position.board();
    if !has_threes(board) {
        return None;
    }
    board.lines().find(|&line| is_open_three(position, mark, line))
}

/// Whether `line`, with one more cell at either end, makes the six cells of an open three.
fn is_open_three(position: &Position, mark: Mark, line: Line) -> bool {
    let board = position.board();
    let is_empty = |cell: Cell| position.mark(cell).is_none();
    // The six cells run from `start` to one step past `end`. `way` is 1 or -1.
    let is_open = |start: Cell, end: Cell, way: i8| {
        let past_end =
            |steps: i8| board.cell_at(board.coords(end).advance(line.direction(), way * steps));
        let second_line_counts = match board.rule() {
            Rule::Freestyle | Rule::MostLines => true,
            // A mark just outside the six cells would turn the five at that end into an overline.
            Rule::Exact => past_end(2).and_then(|cell| position.mark(cell)) != Some(mark),
        };
        is_empty(start) && past_end(1).is_some_and(is_empty) && second_line_counts
    };
    let [first, last] = line.ends();
    position.need(line, mark) == Some(2) && (is_open(first, last, 1) || is_open(last, first, -1))
}
