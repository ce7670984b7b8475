//! What is at hand while the cube is painted off the screen. Each sibling file adds one step.

use ratatui::layout::Size;

use super::camera::{Angle, Camera};
use crate::{
    game::{Board, Line},
    tui::{
        styles::Palette,
        widgets::board::{BoardView, Sheet},
    },
};

pub struct CubePainter<'a> {
    pub view: &'a BoardView<'a>,
    pub board: Board,
    pub sheet: Sheet,
    pub camera: Camera,
    pub palette: Palette,
    pub winning_lines: Vec<Line>,
    /// The characters that the stroke through a win has taken, which no name may cover.
    pub struck: Vec<(u16, u16)>,
}

impl<'a> CubePainter<'a> {
    pub fn new(
        view: &'a BoardView<'a>,
        room: Size,
        angle: Angle,
        palette: Palette,
    ) -> CubePainter<'a> {
        let board = view.position.board();
        CubePainter {
            view,
            board,
            sheet: Sheet::new(room, palette, None),
            camera: Camera::new(board, angle, room),
            palette,
            winning_lines: view.position.winning_lines(),
            struck: Vec::new(),
        }
    }
}
