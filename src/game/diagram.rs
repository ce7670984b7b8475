//! Positions as text: `X../.O./...`.

use std::fmt;

use super::{Board, Line, Mark, Position};

/// Why a diagram is no position. It names the row, cell or line at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DiagramError(String);

impl Position {
    /// Reads a diagram: `X`, `O` and `.`, with `/` between rows and `|` between
    /// layers. One that no game can reach is refused. `Display` writes it back.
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
        read_marks(board, diagram)
            .and_then(|marks| Position::from_marks(board, marks))
            .map_err(DiagramError)
    }

    /// The position with one of `marks` on each cell, or why no game leads to it.
    pub(crate) fn from_marks(board: Board, marks: Vec<Option<Mark>>) -> Result<Position, String> {
        let [xs, os] =
            Mark::BOTH.map(|side| marks.iter().filter(|&&mark| mark == Some(side)).count());
        if xs != os && xs != os + 1 {
            return Err(format!(
                "no game has {xs} X and {os} O: X moves first, so X has as many marks as O or one more"
            ));
        }
        let mut position = Position::arranged(board, marks, Mark::at_ply(xs + os));
        if board.is_scored() {
            return Ok(position);
        }
        let [stale, fresh]: [Vec<Line>; 2] = [position.side(), !position.side()]
            .map(|mark| board.lines().filter(|&line| position.is_complete(line, mark)).collect());
        let last_mover = !position.side();
        if let Some(&line) = stale.first() {
            return Err(format!(
                "no game gets here: {last_mover} has moved after {} completed {}",
                !last_mover,
                board.line_name(line)
            ));
        }
        if let Some(first) = fresh.first() {
            // The last move made every line, so they must share its cell.
            if !first.cells().any(|cell| fresh.iter().all(|line| line.contains(cell))) {
                let names: Vec<String> =
                    fresh.iter().take(4).map(|&line| board.line_name(line)).collect();
                return Err(format!(
                    "no game gets here: no one move completes all of {last_mover}'s lines ({})",
                    names.join(", ")
                ));
            }
            position.winner = Some(last_mover);
        }
        Ok(position)
    }
}

fn read_marks(board: Board, diagram: &str) -> Result<Vec<Option<Mark>>, String> {
    let expect = |whole: &str, parts: &str, found: usize, wanted: usize| {
        if found == wanted {
            return Ok(());
        }
        Err(format!("the number of {parts} in {whole} is {found}, but {board} has {wanted}"))
    };
    expect("the diagram", "layers", diagram.split('|').count(), board.layers())?;
    let mut marks = Vec::new();
    for (layer, l) in diagram.split('|').zip(1..) {
        let layer_name =
            if board.is_layered() { format!("layer {l}") } else { "the diagram".to_owned() };
        expect(&layer_name, "rows", layer.split('/').count(), board.rows())?;
        for (row, r) in layer.split('/').map(str::trim).zip(1..) {
            expect(
                &format!("row {r} of {layer_name}"),
                "cells",
                row.chars().count(),
                board.cols(),
            )?;
            for symbol in row.chars() {
                marks.push(match symbol {
                    'X' | 'x' => Some(Mark::X),
                    'O' | 'o' => Some(Mark::O),
                    '.' => None,
                    other => {
                        let cell = board.cell_name(super::Cell::new(marks.len()));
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
        for cell in self.board.cells() {
            let at = self.board.coords(cell);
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
