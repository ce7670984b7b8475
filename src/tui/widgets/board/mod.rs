//! Draws a board: its lines, labels, marks and highlights. Every highlight has a
//! form that needs no colour, for the terminals and themes that have none.
//!
//! A [`BoardView`] says what to show. A `BoardPainter` paints all of the board on a [`Sheet`],
//! and then copies the part that fits to the screen.

mod cells;
mod chain;
mod goban;
mod grid;
mod lines;
mod marks;
mod painter;
mod segment;
mod sheet;
mod stones;
mod stroke;
mod view;
mod window;

use ratatui::layout::Rect;

use self::painter::BoardPainter;
pub use self::{
    marks::symbol,
    view::{BoardView, CellNote},
};
pub(super) use self::{
    segment::{Grain, Segment, Spot},
    sheet::Sheet,
};
use super::geometry::Geometry;
use crate::tui::canvas::Canvas;

impl BoardView<'_> {
    /// Draws the board in the middle of `area`. A board that does not fit is scrolled
    /// to the cursor.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, geometry: Geometry) {
        let mut painter = BoardPainter::new(self, geometry, canvas.palette);
        painter.tint_lit_cells();
        painter.draw_labels();
        if geometry.has_stones() {
            painter.draw_goban();
            painter.draw_stones();
        } else {
            painter.draw_grid();
            painter.draw_cells();
        }
        painter.draw_lit_lines();
        painter.draw_scored_lines();
        painter.draw_strokes();
        if geometry.has_stones() {
            painter.draw_stone_pointers();
        } else {
            painter.draw_box_cursor();
            painter.draw_cell_pointers();
        }
        painter.copy_to_screen(canvas, area);
    }
}
