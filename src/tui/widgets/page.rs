//! The layout of every screen that is about one position. It depends on the
//! window and the board alone, so nothing moves as messages come and go.

use ratatui::{
    layout::{Margin, Rect, Size},
    text::{Line, Span},
};

pub use super::panel::PanelText;
use super::{
    board::BoardView,
    chart,
    cube::{self, Angle},
    geometry::Geometry,
    panel::{Panel, last_parts},
};
use crate::{
    game::Board,
    tui::canvas::{Canvas, below, middle, right_of},
};

/// The width of a panel that stands beside the board is between these two.
const NARROWEST_PANEL: u16 = 26;
const WIDEST_PANEL: u16 = 40;
const PANEL_HEIGHT: u16 = 21;

/// How much a cube's picture matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CubeRoom {
    /// The picture is drawn only if the layers can stay large.
    IfSpare,
    Wanted,
}

pub struct BoardPage<'a> {
    pub board: BoardView<'a>,
    pub cube: (Angle, CubeRoom),
    pub panel: Panel,
}

impl BoardPage<'_> {
    /// Returns the room that the panel has had.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let board = self.board.position.board();
        let Some(picture) = cube_area(board, area, self.cube.1) else {
            return self.draw_flat(canvas, area);
        };
        cube::draw(canvas, picture, &self.board, self.cube.0);
        if picture.width == area.width {
            self.panel.draw_under(canvas, below(area, picture.height));
            below(area, picture.height)
        } else {
            self.draw_flat(canvas, Rect { width: area.width - picture.width, ..area })
        }
    }

    /// The panel goes beside the board or under it, whichever lets the board be larger.
    fn draw_flat(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let board = self.board.position.board();
        let band = match area.height {
            20.. if self.panel.is_tall => 11,
            20.. => 6,
            _ => 3,
        };
        let room_beside = Size::new(area.width.saturating_sub(NARROWEST_PANEL + 4), area.height);
        let room_above = Size::new(area.width, area.height.saturating_sub(1 + band));
        let beside = Geometry::fit(board, room_beside);
        let above = Geometry::fit(board, room_above);
        let is_beside_better =
            !above.fits(room_above) || beside.rank() >= above.rank() && !board.is_layered();
        if beside.fits(room_beside) && is_beside_better {
            self.draw_beside_panel(canvas, area, beside, room_beside)
        } else {
            self.draw_above_panel(canvas, area, above, room_above)
        }
    }

    /// `geometry` is that of the board, fitted into `room`.
    fn draw_beside_panel(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        geometry: Geometry,
        room: Size,
    ) -> Rect {
        let size = geometry.size();
        let gap = ((room.width - size.width) / 4 + 3).min(8);
        let panel_width = (area.width - size.width - gap - 1).min(WIDEST_PANEL);
        let block = middle(area, size.width + gap + panel_width, size.height.max(PANEL_HEIGHT));
        let board_area = Rect { width: size.width, ..block };
        self.board.draw(canvas, board_area, geometry);
        // Two columns stay blank, or the bar's letters would read as part of the panel's text.
        let before_panel = Rect { width: size.width + gap - 2, ..block };
        self.draw_bar(canvas, middle(board_area, size.width, size.height), before_panel);
        let top = u16::from(block.height > PANEL_HEIGHT);
        let panel = below(right_of(block, size.width + gap), top);
        self.panel.draw_beside(canvas, panel);
        panel
    }

    fn draw_above_panel(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        geometry: Geometry,
        room: Size,
    ) -> Rect {
        title_bar(canvas, area, &self.panel.title, &self.panel.corner);
        let height = geometry.size().height.min(room.height);
        let spare = room.height - height;
        let block = below(area, 1 + spare.min(1) + spare.saturating_sub(8) / 2);
        let board_area = Rect { height, ..block };
        self.board.draw(canvas, board_area, geometry);
        self.draw_bar(canvas, middle(board_area, geometry.size().width, height), area);
        self.panel.draw_under(canvas, below(block, height));
        below(block, height)
    }

    /// Draws the bar of chances at the right of the `board`, if `area` has a column to spare.
    fn draw_bar(&self, canvas: &mut Canvas<'_>, board: Rect, area: Rect) {
        let x = board.right() + u16::from(board.right() + 1 < area.right());
        if let Some(outlook) = self.board.outlook
            && x < area.right()
        {
            chart::bar(canvas, Rect { x, width: 1, ..below(board, 1) }, outlook);
        }
    }
}

/// Where the cube's picture goes, if it is drawn: at the right of the layers, or in their place
/// if the window is too small for both.
fn cube_area(board: Board, area: Rect, room: CubeRoom) -> Option<Rect> {
    if !board.is_layered() {
        return None;
    }
    let least = cube::least_size(board);
    let layers = |width: u16| Geometry::fit(board, Size::new(width, area.height.saturating_sub(7)));
    let right =
        |width: u16| right_of(area, area.width - width).inner(Margin::new(0, area.height / 12));
    let spare = area.width.saturating_sub(layers(area.width * 2 / 3).size().width + 4);
    let beside = layers(area.width - spare);
    if spare >= 2 * least.width && beside.size().height >= 14 && !beside.is_wrapped() {
        return Some(right(spare.min(2 * area.height)));
    }
    let half = area.width / 2 - 2;
    match room {
        CubeRoom::IfSpare => None,
        CubeRoom::Wanted if half >= least.width => {
            Some(Rect { y: area.y, height: area.height, ..right(half) })
        }
        CubeRoom::Wanted => Some(Rect { height: area.height.saturating_sub(2), ..area }),
    }
}

/// Draws `title` at the left, and at the right as many of the last parts of `corner` as fit.
pub fn title_bar(canvas: &mut Canvas<'_>, area: Rect, title: &str, corner: &[String]) {
    let palette = canvas.palette;
    let area = area.inner(Margin::new(1, 0));
    let title = Span::styled(title, palette.text.bold());
    let corner = last_parts(corner, usize::from(area.width).saturating_sub(title.width() + 1));
    canvas.line(area, 0, Line::from(Span::styled(corner, palette.faint)).right_aligned());
    canvas.line(area, 0, title);
}
