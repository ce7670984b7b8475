//! A cube's layers stacked and slanted. The projection is linear, so a line
//! that is straight in the cube is straight in the picture.

use ratatui::{
    layout::{Position as Point, Rect, Size},
    text::Span,
};

use super::board::BoardView;
use crate::{
    game::{Board, Cell},
    tui::canvas::Canvas,
};

/// The room that the picture needs. A flat board has no such picture.
pub fn size(board: Board) -> Option<Size> {
    let side = board.rows() as u16;
    board
        .is_layered()
        .then(|| Size::new((pitch(board) + 1) * (side - 1) + 5, side * (side + 1) - 1))
}

/// Draws at the top left of `area`, which has room for [`size`].
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, view: &BoardView<'_>) {
    let (palette, board) = (canvas.palette, view.position.board());
    let side = board.rows() as u16;
    let place = |cell: Cell| {
        let at = board.coords(cell);
        let [layer, row, col] = [at.layer, at.row, at.col].map(|n| n as u16);
        Point::new(
            area.x + 2 + col * pitch(board) + (side - 1 - row),
            area.y + layer * (side + 1) + row,
        )
    };
    let mut put = |x: u16, y: u16, span: Span<'_>| {
        canvas.line(Rect::new(x, y, 3, 1).intersection(area), 0, span)
    };

    let lines = [view.lit.clone(), view.position.winning_lines()].concat();
    for [from, to] in lines.iter().map(|line| line.ends().map(place)) {
        let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
        let between =
            |a: u16, b: u16, step: u16| (a * (steps - step) + b * step + steps / 2) / steps;
        for step in 0..steps {
            put(
                between(from.x, to.x, step),
                between(from.y, to.y, step),
                Span::styled("•", palette.accent),
            );
        }
    }
    for cell in board.cells() {
        let (Point { x, y }, col) = (place(cell), board.coords(cell).col as u16);
        let is_lit = lines.iter().any(|line| line.contains(cell));
        let span = match view.position.mark(cell) {
            Some(mark) => Span::styled(mark.to_string(), palette.mark(mark)),
            None if is_lit || view.cursor == Some(cell) => Span::styled("●", palette.accent),
            None => Span::styled("·", palette.faint),
        };
        put(x, y, if is_lit { span.clone().style(span.style.reversed()) } else { span });
        if col == 0 || col == side - 1 {
            put(if col == 0 { x - 2 } else { x + 2 }, y, Span::styled("╱", palette.grid));
        }
    }
}

/// The columns from one cell of a row to the next.
fn pitch(board: Board) -> u16 {
    [4, 3, 2][board.rows() - Board::MIN_SIDE]
}
