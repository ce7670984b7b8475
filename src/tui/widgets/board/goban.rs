//! A large flat board as a Go board: its lines and star points, and what stands on each point.

use ratatui::{layout::Rect, style::Style};

use super::{marks::symbol, painter::BoardPainter};
use crate::game::{Board, Cell, Mark};

/// What the middle of a large stone shows if it was the last to be played, as in books on Go.
const LAST_MOVE: char = '▲';

impl BoardPainter<'_> {
    pub(super) fn draw_goban(&mut self) {
        let style = match self.palette.tints {
            Some(tints) => Style::new().fg(tints.wood_lines),
            None => self.palette.grid,
        };
        let step = self.geometry.cell(Cell::new(0)).as_size();
        let (left, top) = self.geometry.centre(Cell::new(0));
        let (right, bottom) = self.geometry.centre(Cell::new(self.board.cell_count() - 1));
        self.draw_lattice(Rect::new(left, top, right - left + 1, bottom - top + 1), step, style);

        // Beside stones of one character, a dot would pass for another stone.
        let is_dot = self.geometry.has_tall_cells() && self.palette.has_lines();
        let star = if is_dot { '●' } else { '╋' };
        for cell in self.board.cells() {
            if is_star_point(self.board, cell) {
                self.sheet.put(self.geometry.centre(cell), star, style);
            }
        }
    }

    pub(super) fn draw_stones(&mut self) {
        for cell in self.board.cells() {
            let Some(mark) = self.view.position.mark(cell) else { continue };
            if self.geometry.has_tall_cells() && self.progress(cell) >= 0.5 {
                self.draw_large_stone(cell, mark);
            } else {
                self.draw_small_stone(cell, mark);
            }
        }
    }

    /// Draws a stone as one character. It is a dot for the first half of its animation.
    fn draw_small_stone(&mut self, cell: Cell, mark: Mark) {
        let centre = self.geometry.centre(cell);
        let style = self.mark_style(cell, mark);
        // The grid lines keep clear of a stone, unless that would leave no line between points.
        if self.geometry.cell(cell).width > 2 {
            self.sheet.write_centred(centre, "   ", style);
        }
        let stone =
            if self.progress(cell) < 0.5 { '•' } else { symbol(self.board, mark, &self.palette) };
        // A crowd of X and O is hard to tell apart, so X is as solid as its stone would be.
        self.sheet.put(centre, stone, if stone == 'X' { style.reversed() } else { style });
    }

    /// Draws what must be read over the stones and the lit lines: the last move, the notes and
    /// the cursor.
    pub(super) fn draw_stone_pointers(&mut self) {
        let view = self.view;
        if let Some(last) = view.last
            && let Some(mark) = view.position.mark(last)
            && self.is_last(last)
        {
            self.draw_last_stone(last, mark);
        }
        for cell in self.board.cells() {
            let Some(note) = self.note(cell) else { continue };
            let style = match view.position.mark(cell) {
                Some(mark) => self.face_style(cell, mark),
                None => note.style,
            };
            let centre = self.geometry.centre(cell);
            let text = note.text_for(self.geometry.cell(cell).width);
            self.sheet.write_centred(centre, text, style);
        }
        if let Some(cursor) = view.cursor {
            self.draw_point_cursor(cursor);
        }
    }

    fn draw_last_stone(&mut self, cell: Cell, mark: Mark) {
        let (x, y) = self.geometry.centre(cell);
        if self.geometry.has_tall_cells() && self.palette.glyphs.has_pixels() {
            if self.progress(cell) >= 0.5 {
                self.sheet.put((x, y), LAST_MOVE, self.face_style(cell, mark));
            }
            return;
        }
        let style = self.palette.mark(mark).reversed();
        self.sheet.put((x - 1, y), '(', style);
        self.sheet.reverse((x, y));
        self.sheet.put((x + 1, y), ')', style);
    }

    fn draw_point_cursor(&mut self, cell: Cell) {
        let accent = self.palette.accent;
        let (x, y) = self.geometry.centre(cell);
        let is_large = self.geometry.has_tall_cells();
        let is_taken = self.view.position.mark(cell).is_some();
        if !is_taken && self.note(cell).is_none() {
            self.sheet.write_centred((x, y), if is_large { "━╋━" } else { "╋" }, accent);
        }
        // Thin brackets would be lost beside a large stone.
        let style = if is_large && is_taken { accent.reversed() } else { accent };
        let reach = self.geometry.cell(cell).width / 2;
        for (point, bracket) in [((x - reach, y), '['), ((x + reach, y), ']')] {
            // A bracket never covers a letter or a digit. The cursor reverses it instead.
            if self.sheet.symbol(point).is_alphanumeric() {
                self.sheet.reverse(point);
            } else {
                self.sheet.put(point, bracket, style);
            }
        }
    }
}

/// Whether `cell` is one of the points that are marked to help the eye: the centre, and one near
/// each corner. The largest boards also have one on each side.
fn is_star_point(board: Board, cell: Cell) -> bool {
    let at = board.coords(cell);
    let shorter = board.rows().min(board.cols());
    let inset = if shorter < 13 { 2 } else { 3 };
    let is_near_edge = |index: i8, count: usize| index == inset || index == count as i8 - 1 - inset;
    let is_middle = |index: i8, count: usize| 2 * index as usize + 1 == count;
    let row_is_near_edge = is_near_edge(at.row, board.rows());
    let column_is_near_edge = is_near_edge(at.col, board.cols());
    let is_on_star_row = row_is_near_edge || is_middle(at.row, board.rows());
    let is_on_star_column = column_is_near_edge || is_middle(at.col, board.cols());
    is_on_star_row && is_on_star_column && (shorter > 15 || row_is_near_edge == column_is_near_edge)
}
