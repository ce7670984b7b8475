//! A cube in perspective, with its first layer on top. A line that is straight in the cube is
//! straight in the picture. What is near is brighter and larger than what is far.

mod camera;
mod cells;
mod frame;
mod lines;
mod painter;

use ratatui::layout::{Rect, Size};

pub use self::camera::Angle;
use self::painter::CubePainter;
use super::board::BoardView;
use crate::{
    game::Board,
    tui::canvas::{Canvas, Target},
};

/// The least room in which the cube can be read.
pub fn least_size(board: Board) -> Size {
    let side = board.rows() as u16;
    Size::new(8 * side, side * (side + 1) - 1)
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, view: &BoardView<'_>, angle: Angle) {
    let mut painter = CubePainter::new(view, area.as_size(), angle, canvas.palette);
    painter.draw_frame();
    painter.draw_threads();
    painter.draw_strokes();
    painter.draw_cells();
    for point in area.positions() {
        if let Some(shown) = canvas.buffer.cell_mut(point)
            && let Some(painted) = painter.sheet.buffer.cell((point.x - area.x, point.y - area.y))
        {
            shown.clone_from(painted);
        }
    }
    canvas.clickable(area, Target::Cube);
}
