//! Draws a board: its lines, labels, marks and highlights. Every highlight has a
//! shape of its own, so none depends on colour.
//!
//! A [`BoardView`] says what to show. A `BoardPainter` paints all of the board off the screen,
//! and then copies the part that fits to the screen.

mod cells;
mod grid;
mod painter;
mod pixels;
mod stroke;
mod view;
mod window;

use ratatui::layout::Rect;

use self::painter::BoardPainter;
pub use self::{
    cells::symbol,
    view::{BoardView, CellNote},
};
use super::geometry::Geometry;
use crate::tui::canvas::Canvas;

impl BoardView<'_> {
    /// Draws the board in the middle of `area`. A board that does not fit is scrolled
    /// to the cursor.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, geometry: Geometry) {
        let mut painter = BoardPainter::new(self, geometry, canvas.palette);
        painter.draw_grid();
        painter.draw_labels();
        painter.draw_cells();
        painter.draw_strokes();
        painter.copy_to_screen(canvas, area);
    }
}
