//! Positions as text: `X../.O./...`.

use std::fmt;

use super::{Board, Cell, Line, Mark, Position};

/// Why a diagram is not a position. The message names the row, cell or line at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DiagramError(String);

impl Position {
    /// Reads a diagram: `X`, `O` and `.`, with `/` between rows and `|` between
    /// layers. A diagram that no game can reach is refused. A position's `Display`
    /// writes the same form.
    ///
    /// ```
    /// use inarow::Position;
    ///
    /// let board = "3x3".parse()?;
    /// let position = Position::from_diagram(board, "X../.O./...")?;
    /// assert_eq!(position, Position::from_moves(board, "1,1 2,2")?);
    /// assert!(Position::from_diagram(board, "XX./.../...").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_diagram(board: Board, diagram: &str) -> Result<Position, DiagramError> {
        Position::from_diagram_for(board, diagram, None)
    }

    /// Like [`from_diagram`](Position::from_diagram), but if `to_move` names a side, the diagram
    /// may have any numbers of marks.
    pub(crate) fn from_diagram_for(
        board: Board,
        diagram: &str,
        to_move: Option<Mark>,
    ) -> Result<Position, DiagramError> {
        let marks = read_marks(board, diagram).map_err(DiagramError)?;
        let side = to_move.map_or_else(|| side_by_counts(&marks), Ok).map_err(DiagramError)?;
        Position::set_up(board, marks, side).map_err(DiagramError)
    }

    /// The position whose cells hold `marks`, with `side` to move. It is an error if the game
    /// would have ended before.
    pub(crate) fn set_up(
        board: Board,
        marks: Vec<Option<Mark>>,
        side: Mark,
    ) -> Result<Position, String> {
        let mut position = Position::arranged(board, marks, side);
        if !board.is_scored() {
            position.winner = find_winner(&position)?;
        }
        Ok(position)
    }

    /// What the numbers of marks suggest: X is to move, unless X has more than O.
    pub(crate) fn likely_side(&self) -> Mark {
        let [xs, os] = counts(self.board().cells().map(|cell| self.mark(cell)));
        if xs > os { Mark::O } else { Mark::X }
    }

    /// Whether the diagram alone says who is to move.
    pub(crate) fn is_side_implied(&self) -> bool {
        let marks: Vec<Option<Mark>> = self.board().cells().map(|cell| self.mark(cell)).collect();
        side_by_counts(&marks) == Ok(self.side())
    }
}

/// How many of `marks` are X, and how many are O.
fn counts(marks: impl Iterator<Item = Option<Mark>> + Clone) -> [usize; 2] {
    Mark::BOTH.map(|side| marks.clone().filter(|&mark| mark == Some(side)).count())
}

/// The side to move in a game that X began, or the reason why no game leads to `marks`.
fn side_by_counts(marks: &[Option<Mark>]) -> Result<Mark, String> {
    let [xs, os] = counts(marks.iter().copied());
    if xs != os && xs != os + 1 {
        return Err(format!(
            "no game has {xs} X and {os} O: X moves first, so X has as many marks as O or one more"
        ));
    }
    Ok(Mark::at_ply(xs + os))
}

/// The side that has a complete line. It is an error if the last move cannot have made every
/// complete line, since the game would have ended earlier.
fn find_winner(position: &Position) -> Result<Option<Mark>, String> {
    let board = position.board();
    let to_move = position.side();
    let last_mover = !to_move;
    let complete_lines = |mark| board.lines().filter(move |&line| position.is_complete(line, mark));

    if let Some(line) = complete_lines(to_move).next() {
        return Err(format!(
            "no game gets here: {last_mover} has moved after {to_move} completed {}",
            board.line_name(line)
        ));
    }
    let lines: Vec<Line> = complete_lines(last_mover).collect();
    let Some(first) = lines.first() else { return Ok(None) };
    let share_a_cell = first.cells().any(|cell| lines.iter().all(|line| line.contains(cell)));
    if !share_a_cell {
        let names: Vec<String> = lines.iter().take(4).map(|&line| board.line_name(line)).collect();
        return Err(format!(
            "no game gets here: no one move completes all of {last_mover}'s lines ({})",
            names.join(", ")
        ));
    }
    Ok(Some(last_mover))
}

/// What `diagram` puts on each cell, or why it does not fit the board.
fn read_marks(board: Board, diagram: &str) -> Result<Vec<Option<Mark>>, String> {
    let check_count = |whole: &str, parts: &str, found: usize, wanted: usize| {
        if found == wanted {
            return Ok(());
        }
        Err(format!("the number of {parts} in {whole} is {found}, but {board} has {wanted}"))
    };
    check_count("the diagram", "layers", diagram.split('|').count(), board.layers())?;
    let mut marks = Vec::new();
    for (layer, layer_number) in diagram.split('|').zip(1..) {
        let layer_name = if board.is_layered() {
            format!("layer {layer_number}")
        } else {
            "the diagram".to_owned()
        };
        check_count(&layer_name, "rows", layer.split('/').count(), board.rows())?;
        for (row, row_number) in layer.split('/').map(str::trim).zip(1..) {
            let row_name = format!("row {row_number} of {layer_name}");
            check_count(&row_name, "cells", row.chars().count(), board.cols())?;
            for symbol in row.chars() {
                marks.push(match symbol {
                    'X' | 'x' => Some(Mark::X),
                    'O' | 'o' => Some(Mark::O),
                    '.' => None,
                    other => {
                        let cell = board.cell_name(Cell::new(marks.len()));
                        return Err(format!("cell {cell} is {other:?}: use X, O or a full stop"));
                    }
                });
            }
        }
    }
    Ok(marks)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.board().cells() {
            let at = self.board().coords(cell);
            if at.col == 0 && cell.index() > 0 {
                f.write_str(if at.row == 0 { "|" } else { "/" })?;
            }
            match self.mark(cell) {
                Some(mark) => write!(f, "{mark}")?,
                None => f.write_str(".")?,
            }
        }
        Ok(())
    }
}
