//! The lines of a board, the cursor on them, and the labels around them.

use ratatui::{
    layout::{Margin, Rect},
    widgets::{Block, BorderType, Widget},
};

use super::Sheet;
use crate::{game::Cell, tui::widgets::geometry::GridLines};

/// By where they stand, down and across: at the start, in between, or at the end.
const JOINTS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];

/// The corners of the cursor, each with the thin lines that run on from it: none,
/// one sideways, one up or down, or both.
const CORNERS: [[[char; 4]; 2]; 2] =
    [[['┏', '┲', '┢', '╆'], ['┓', '┱', '┪', '╅']], [['┗', '┺', '┡', '╄'], ['┛', '┹', '┩', '╃']]];

impl Sheet<'_> {
    pub(super) fn grid(&mut self) {
        let (board, geometry) = (self.view.position.board(), self.geometry);
        let first = geometry.cell(Cell::new(0));
        for pane in (0..board.layers()).map(|layer| geometry.pane(layer)) {
            match geometry.grid_lines {
                GridLines::Bare => {}
                GridLines::Frame => Block::bordered()
                    .border_type(BorderType::Rounded)
                    .border_style(self.palette.grid)
                    .render(pane, &mut self.buffer),
                GridLines::Boxes => self.rule(pane, first.width + 1, first.height + 1),
                GridLines::Crossings => {
                    let (x, y) = geometry.centre(Cell::new(0));
                    let size = (pane.width - first.width + 1, pane.height - first.height + 1);
                    self.rule(Rect::new(x, y, size.0, size.1), first.width, first.height);
                }
            }
        }
        if geometry.grid_lines == GridLines::Boxes {
            for cell in board.cells().filter(|&cell| self.view.is_shadow(cell)) {
                self.outline(cell, ['╌', '╎']);
            }
            if let Some(cursor) = self.view.cursor {
                self.outline(cursor, ['━', '┃']);
                self.corners(cursor);
            }
        }
    }

    /// Rules `area` with a line every `across` columns and every `down` rows.
    fn rule(&mut self, area: Rect, across: u16, down: u16) {
        let third = |at: u16, length: u16| usize::from(at > 0) + usize::from(at == length - 1);
        // In letters, lines through the cells would be louder than the stones.
        let is_dotted =
            self.geometry.grid_lines == GridLines::Crossings && !self.palette.has_lines();
        for point in area.positions() {
            let (x, y) = (point.x - area.x, point.y - area.y);
            let symbol = match (x % across, y % down) {
                (0, 0) if is_dotted => '·',
                _ if is_dotted => continue,
                (0, 0) => JOINTS[third(y, area.height)][third(x, area.width)],
                (0, _) => '│',
                (_, 0) => '─',
                _ => continue,
            };
            self.put(point.into(), symbol, self.palette.grid);
        }
    }

    /// Redraws the four sides of a box, and leaves its joints.
    fn outline(&mut self, cell: Cell, [flat, upright]: [char; 2]) {
        let (inside, style) = (self.geometry.cell(cell), self.palette.accent);
        for x in inside.left()..inside.right() {
            [inside.top() - 1, inside.bottom()]
                .into_iter()
                .for_each(|y| self.put((x, y), flat, style));
        }
        for y in inside.top()..inside.bottom() {
            [inside.left() - 1, inside.right()]
                .into_iter()
                .for_each(|x| self.put((x, y), upright, style));
        }
    }

    fn corners(&mut self, cell: Cell) {
        let pane = self.geometry.pane(self.view.position.board().coords(cell).layer as usize);
        let around = self.geometry.cell(cell).outer(Margin::new(1, 1));
        let xs = [(around.left(), pane.left()), (around.right() - 1, pane.right() - 1)];
        let ys = [(around.top(), pane.top()), (around.bottom() - 1, pane.bottom() - 1)];
        for (corners, (y, edge_y)) in CORNERS.into_iter().zip(ys) {
            for (corner, (x, edge_x)) in corners.into_iter().zip(xs) {
                let runs_on = usize::from(x != edge_x) + 2 * usize::from(y != edge_y);
                self.put((x, y), corner[runs_on], self.palette.accent);
            }
        }
    }

    pub(super) fn labels(&mut self) {
        let (notation, geometry) = (self.view.notation, self.geometry);
        let board = notation.board;
        let cursor = self.view.cursor.map(|cursor| board.coords(cursor));
        for cell in board.cells() {
            let (at, (x, y)) = (board.coords(cell), geometry.centre(cell));
            let mut label = |text: String, (x, y): (u16, u16), has_cursor: bool| {
                let style = if has_cursor { self.palette.accent } else { self.palette.faint };
                self.write((x.saturating_sub(text.len() as u16 / 2), y), &text, style);
            };
            if board.is_layered() && (at.row, at.col) == (0, 0) {
                let pane = geometry.pane(at.layer as usize);
                let has_cursor = cursor.is_some_and(|cursor| cursor.layer == at.layer);
                label(
                    format!("Layer {}", at.layer + 1),
                    (pane.x + pane.width / 2, pane.y - 1),
                    has_cursor,
                );
            }
            if !board.is_layered() && at.row == 0 {
                // Where two digits would run together, the last will do.
                let name = notation.column(at);
                let skip = if geometry.cell(cell).width > 2 { 0 } else { name.len() - 1 };
                label(
                    name[skip..].to_owned(),
                    (x, 0),
                    cursor.is_some_and(|cursor| cursor.col == at.col),
                );
            }
            if !board.is_layered() && at.col == 0 {
                let name = format!("{:>1$}", notation.row(at), usize::from(geometry.gutter() - 1));
                label(name, (0, y), cursor.is_some_and(|cursor| cursor.row == at.row));
            }
        }
    }
}
