//! What stands for each cell of the cube: its mark as the board draws it, its name, or a dot.

use ratatui::{layout::Rect, style::Style};

use super::{camera::Projected, painter::CubePainter};
use crate::game::{Cell, Mark};

/// A cell is far if its nearness is under the first of these, and near if it is over the second.
const FAR: f32 = 0.3;
const NEAR: f32 = 0.7;
/// The least number of columns from one cell to the next that leaves room for names.
const COLUMNS_FOR_NAMES: f32 = 4.5;
/// The least number of rows from one cell to the next that leaves room for drawn marks.
const ROWS_FOR_DRAWN_MARKS: f32 = 1.7;

impl CubePainter<'_> {
    pub(super) fn draw_cells(&mut self) {
        let mut cells: Vec<(Cell, Projected)> =
            self.board.cells().map(|cell| (cell, self.camera.cell(cell))).collect();
        // The farthest cells are drawn first, so that nearer ones cover them.
        cells.sort_by(|(_, a), (_, b)| b.distance.total_cmp(&a.distance));
        for &(cell, point) in &cells {
            if self.view.position.mark(cell).is_none() {
                self.draw_name(cell, point);
            }
        }
        for &(cell, point) in &cells {
            if let Some(mark) = self.view.position.mark(cell) {
                self.draw_mark(cell, mark, point);
            }
        }
    }

    fn draw_name(&mut self, cell: Cell, point: Projected) {
        let palette = self.palette;
        let name = self.board.cell_name(cell);
        let by_distance = if point.nearness < FAR {
            palette.number
        } else if point.nearness > NEAR {
            palette.text
        } else {
            palette.faint
        };
        let (text, style) = if self.view.cursor == Some(cell) {
            (format!("[{name}]"), palette.accent)
        } else if self.view.is_highlighted(cell) {
            (name, palette.accent)
        } else if self.camera.spacing().0 >= COLUMNS_FOR_NAMES {
            (name, by_distance)
        } else {
            ("·".to_owned(), by_distance)
        };
        let area = around(point, text.chars().count() as u16, 1);
        if area.positions().any(|at| self.struck.contains(&at.into())) {
            return;
        }
        // A name at the very edge of a plate would otherwise cut a notch in it.
        for at in area.positions().map(Into::into) {
            if let Some(tints) = palette.tints
                && self.sheet.has_block(at)
            {
                self.sheet.tint(at, tints.plate(point.nearness));
            }
        }
        self.sheet.write((area.x, area.y), &text, style);
    }

    fn draw_mark(&mut self, cell: Cell, mark: Mark, point: Projected) {
        let style = self.mark_style(cell, mark, point);
        let is_cursor = self.view.cursor == Some(cell);
        let area = self.mark_area(point);
        if area.height == 1 {
            let text = if is_cursor { format!("[{mark}]") } else { format!(" {mark} ") };
            let style = if self.is_in_win(cell) { self.palette.win } else { style };
            return self.sheet.write((area.x, area.y), &text, style.reversed());
        }
        let progress = if self.view.last == Some(cell) { self.view.mark_progress } else { 1.0 };
        self.sheet.draw_big_mark(area, mark, progress, style);
        if is_cursor {
            let row = point.spot.1 as u16;
            self.sheet.put((area.x.saturating_sub(1), row), '[', self.palette.accent);
            self.sheet.put((area.right(), row), ']', self.palette.accent);
        }
    }

    /// The area that a mark takes at `point`. A mark of one row is a letter on a tile.
    pub(super) fn mark_area(&self, point: Projected) -> Rect {
        let (columns, rows) = self.camera.spacing();
        if rows < ROWS_FOR_DRAWN_MARKS {
            return around(point, 3, 1);
        }
        let height = (rows * (0.7 + 0.5 * point.nearness)).min(columns / 3.0);
        match height.round() as u16 {
            // Two rows of ASCII are harder to read than a letter.
            ..=2 if !self.palette.glyphs.has_pixels() => around(point, 3, 1),
            ..=2 => around(point, 4, 2),
            3 => around(point, 5, 3),
            4.. => around(point, 9, 4),
        }
    }

    fn is_in_win(&self, cell: Cell) -> bool {
        self.winning_lines.iter().any(|line| line.contains(cell))
    }

    fn mark_style(&self, cell: Cell, mark: Mark, point: Projected) -> Style {
        if self.is_in_win(cell) {
            self.palette.mark(mark)
        } else if !self.winning_lines.is_empty() {
            self.palette.faded(mark)
        } else if point.nearness < FAR {
            self.palette.distant(mark)
        } else {
            self.palette.mark(mark)
        }
    }
}

/// The area of this size whose middle is nearest to `point`.
fn around(point: Projected, width: u16, height: u16) -> Rect {
    let (x, y) = point.spot;
    let left = (x - f32::from(width) / 2.0).round() as u16;
    let top = (y - f32::from(height) / 2.0).round() as u16;
    Rect::new(left, top, width, height)
}
