//! The layout of every screen that is about one position. It depends on the
//! window and the board alone, so nothing moves as messages come and go.

use std::iter::successors;

use ratatui::{
    layout::{Margin, Rect, Size},
    text::{Line, Span},
};

pub use super::panel::Message;
use super::{
    board::BoardView,
    chart,
    cube::{self, Angle},
    geometry::Geometry,
    panel::Panel,
};
use crate::{
    game::Board,
    tui::canvas::{Canvas, below, middle, right_of},
};

/// The least and the most that a panel beside the board takes.
const PANEL_WIDTHS: [u16; 2] = [26, 40];
const PANEL_HEIGHT: u16 = 21;

/// How much a cube's picture matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CubeRoom {
    /// It is drawn if the layers can stay large.
    IfSpare,
    Wanted,
}

pub struct BoardPage<'a> {
    pub board: BoardView<'a>,
    pub cube: (Angle, CubeRoom),
    pub panel: Panel,
}

impl BoardPage<'_> {
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let board = self.board.position.board();
        let Some(picture) = cube_area(board, area, self.cube.1) else {
            return self.draw_flat(canvas, area);
        };
        cube::draw(canvas, picture, &self.board, self.cube.0);
        if picture.width == area.width {
            self.panel.draw_under(canvas, below(area, picture.height));
        } else {
            self.draw_flat(canvas, Rect { width: area.width - picture.width, ..area });
        }
    }

    /// The panel goes beside the board or under it, whichever lets the board be larger.
    fn draw_flat(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let board = self.board.position.board();
        let band = if area.height >= 20 { 6 } else { 3 };
        let rooms = [
            Size::new(area.width.saturating_sub(PANEL_WIDTHS[0] + 4), area.height),
            Size::new(area.width, area.height.saturating_sub(1 + band)),
        ];
        let [beside, under] = rooms.map(|room| Geometry::fit(board, room));
        let is_better =
            !under.fits(rooms[1]) || beside.rank() >= under.rank() && !board.is_layered();
        if beside.fits(rooms[0]) && is_better {
            let size = beside.size();
            let gap = ((rooms[0].width - size.width) / 4 + 3).min(8);
            let width = (area.width - size.width - gap - 1).min(PANEL_WIDTHS[1]);
            let block = middle(area, size.width + gap + width, size.height.max(PANEL_HEIGHT));
            self.board.draw(canvas, Rect { width: size.width, ..block }, beside);
            self.draw_bar(
                canvas,
                middle(Rect { width: size.width, ..block }, size.width, size.height),
                area,
            );
            let top = u16::from(block.height > PANEL_HEIGHT);
            self.panel.draw_beside(canvas, below(right_of(block, size.width + gap), top));
        } else {
            title_bar(canvas, area, &self.panel.title, &self.panel.corner);
            let height = under.size().height.min(rooms[1].height);
            let spare = rooms[1].height - height;
            let block = below(area, 1 + spare.min(1) + spare.saturating_sub(8) / 2);
            self.board.draw(canvas, Rect { height, ..block }, under);
            self.draw_bar(
                canvas,
                middle(Rect { height, ..block }, under.size().width, height),
                area,
            );
            self.panel.draw_under(canvas, below(block, height));
        }
    }

    /// At the right of the `board`, if `area` has a column to spare.
    fn draw_bar(&self, canvas: &mut Canvas<'_>, board: Rect, area: Rect) {
        let x = board.right() + u16::from(board.right() + 1 < area.right());
        if let Some(outlook) = self.board.outlook.filter(|_| x < area.right()) {
            chart::bar(canvas, Rect { x, width: 1, ..below(board, 1) }, outlook);
        }
    }
}

/// At the right of the layers, or in their place if the window is too small for both.
fn cube_area(board: Board, area: Rect, room: CubeRoom) -> Option<Rect> {
    let least = Some(cube::least_size(board)).filter(|_| board.is_layered())?;
    let layers = |width: u16| Geometry::fit(board, Size::new(width, area.height.saturating_sub(7)));
    let right =
        |width: u16| right_of(area, area.width - width).inner(Margin::new(0, area.height / 12));
    let spare = area.width.saturating_sub(layers(area.width * 2 / 3).size().width + 4);
    if spare >= 2 * least.width && layers(area.width - spare).size().height >= 14 {
        return Some(right(spare.min(2 * area.height)));
    }
    let half = area.width / 2 - 2;
    (room == CubeRoom::Wanted).then(|| match half >= least.width {
        true => Rect { y: area.y, height: area.height, ..right(half) },
        false => Rect { height: area.height.saturating_sub(2), ..area },
    })
}

/// A `corner` that is too long loses parts from its front, each up to a `·`.
pub fn title_bar(canvas: &mut Canvas<'_>, area: Rect, title: &str, corner: &str) {
    let (palette, area) = (canvas.palette, area.inner(Margin::new(1, 0)));
    let title = Line::styled(title, palette.text.bold());
    let mut tails = successors(Some(corner), |rest| Some(rest.split_once(" · ")?.1));
    if let Some(corner) = tails.find(|it| title.width() + it.chars().count() < area.width.into()) {
        canvas.line(area, 0, Line::from(Span::styled(corner, palette.faint)).right_aligned());
    }
    canvas.line(area, 0, Line::from(Span::styled(title.to_string(), title.style)));
}
