//! The lines of a board, the cursor on them, and the labels around them.

use ratatui::{
    layout::{Margin, Rect, Size},
    style::Style,
    widgets::{Block, BorderType, Widget},
};

use super::painter::BoardPainter;
use crate::{game::Cell, tui::widgets::geometry::GridLines};

/// Where grid lines meet: in the top, an inner and the bottom row, and within each row in the
/// left, an inner and the right column.
const JOINTS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];

/// The top and the bottom corners of the cursor, left and then right. Each corner has four forms,
/// by the thin lines that run on from it: none, one sideways, one up or down, or both.
const CURSOR_CORNERS: [[[char; 4]; 2]; 2] =
    [[['┏', '┲', '┢', '╆'], ['┓', '┱', '┪', '╅']], [['┗', '┺', '┡', '╄'], ['┛', '┹', '┩', '╃']]];

impl BoardPainter<'_> {
    pub(super) fn draw_grid(&mut self) {
        let board = self.view.position.board();
        let geometry = self.geometry;
        let cell_size = geometry.cell(Cell::new(0)).as_size();
        for pane in (0..board.layers()).map(|layer| geometry.pane(layer)) {
            match geometry.grid_lines {
                GridLines::Bare | GridLines::Crossings => {}
                GridLines::Frame => Block::bordered()
                    .border_type(BorderType::Rounded)
                    .border_style(self.palette.grid)
                    .render(pane, &mut self.sheet.buffer),
                GridLines::Boxes => {
                    let step = Size::new(cell_size.width + 1, cell_size.height + 1);
                    self.draw_lattice(pane, step, self.palette.grid);
                }
            }
        }
    }

    /// Draws the cursor and its shadows on the grid, if the grid has boxes.
    pub(super) fn draw_box_cursor(&mut self) {
        if self.geometry.grid_lines == GridLines::Boxes {
            for cell in self.board.cells().filter(|&cell| self.view.is_cursor_shadow(cell)) {
                self.draw_box_sides(cell, '╌', '╎');
            }
            if let Some(cursor) = self.view.cursor {
                self.draw_box_sides(cursor, '━', '┃');
                self.draw_cursor_corners(cursor);
            }
        }
    }

    /// Fills `area` with lines that are a `step` apart.
    pub(super) fn draw_lattice(&mut self, area: Rect, step: Size, style: Style) {
        // In ASCII, lines through the cells would stand out more than the stones.
        let is_dotted = self.geometry.has_stones() && !self.palette.has_lines();
        for point in area.positions() {
            let x = point.x - area.x;
            let y = point.y - area.y;
            let symbol = match (x % step.width, y % step.height) {
                (0, 0) if is_dotted => '·',
                (0, 0) => JOINTS[joint_index(y, area.height)][joint_index(x, area.width)],
                (0, _) if !is_dotted => '│',
                (_, 0) if !is_dotted => '─',
                _ => continue,
            };
            self.sheet.put(point.into(), symbol, style);
        }
    }

    /// Redraws the four sides of a cell's box, and leaves the corners as they are.
    fn draw_box_sides(&mut self, cell: Cell, horizontal: char, vertical: char) {
        let inside = self.geometry.cell(cell);
        let style = self.palette.accent;
        for x in inside.left()..inside.right() {
            self.sheet.put((x, inside.top() - 1), horizontal, style);
            self.sheet.put((x, inside.bottom()), horizontal, style);
        }
        for y in inside.top()..inside.bottom() {
            self.sheet.put((inside.left() - 1, y), vertical, style);
            self.sheet.put((inside.right(), y), vertical, style);
        }
    }

    fn draw_cursor_corners(&mut self, cell: Cell) {
        let pane = self.geometry.pane(self.view.position.board().coords(cell).layer as usize);
        let around = self.geometry.cell(cell).outer(Margin::new(1, 1));
        // Each side of the cursor, with the edge of the pane on that side.
        let xs = [(around.left(), pane.left()), (around.right() - 1, pane.right() - 1)];
        let ys = [(around.top(), pane.top()), (around.bottom() - 1, pane.bottom() - 1)];
        for (corners, (y, edge_y)) in CURSOR_CORNERS.into_iter().zip(ys) {
            for ([alone, sideways, vertical, both], (x, edge_x)) in corners.into_iter().zip(xs) {
                let symbol = match (x != edge_x, y != edge_y) {
                    (false, false) => alone,
                    (true, false) => sideways,
                    (false, true) => vertical,
                    (true, true) => both,
                };
                self.sheet.put((x, y), symbol, self.palette.accent);
            }
        }
    }

    /// Labels the layers of a cube, or the columns and rows of a flat board.
    pub(super) fn draw_labels(&mut self) {
        let notation = self.view.notation;
        let board = notation.board;
        let geometry = self.geometry;
        let cursor = self.view.cursor.map(|cursor| board.coords(cursor));
        if board.is_layered() {
            for layer in 0..board.layers() {
                let pane = geometry.pane(layer);
                let has_cursor = cursor.is_some_and(|cursor| cursor.layer as usize == layer);
                let name = format!("Layer {}", layer + 1);
                self.draw_label(&name, (pane.x + pane.width / 2, pane.y - 1), has_cursor);
            }
            return;
        }
        for cell in board.cells() {
            let at = board.coords(cell);
            let (x, y) = geometry.centre(cell);
            if at.row == 0 {
                // Where two digits would run into the next label, only the last digit is shown.
                let name = notation.column(at);
                let skip = if geometry.cell(cell).width > 2 { 0 } else { name.len() - 1 };
                let has_cursor = cursor.is_some_and(|cursor| cursor.col == at.col);
                self.draw_label(&name[skip..], (x, 0), has_cursor);
            }
            if at.col == 0 {
                let width = usize::from(geometry.gutter() - 1);
                let has_cursor = cursor.is_some_and(|cursor| cursor.row == at.row);
                self.draw_label(&format!("{:>width$}", notation.row(at)), (0, y), has_cursor);
            }
        }
    }

    /// Writes `text` centred on a point, or from the left edge if there is no room for that.
    fn draw_label(&mut self, text: &str, point: (u16, u16), has_cursor: bool) {
        let style = if has_cursor { self.palette.accent } else { self.palette.faint };
        self.sheet.write_centred(point, text, style);
    }
}

/// The index into [`JOINTS`] of a joint at `offset` along a side of this `length`.
fn joint_index(offset: u16, length: u16) -> usize {
    if offset == 0 {
        0
    } else if offset < length - 1 {
        1
    } else {
        2
    }
}
