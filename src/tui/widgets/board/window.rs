//! Copies the part of a board that fits to the screen, scrolled to follow the cursor.

use std::ops::Range;

use ratatui::layout::{Position as Point, Rect};

use super::painter::BoardPainter;
use crate::{
    game::Cell,
    tui::canvas::{Canvas, Target, middle},
};

/// The place of a board on the screen, and the part of the board that is seen there.
#[derive(Clone, Copy)]
struct Viewport {
    /// The area of the screen that the board takes.
    window: Rect,
    /// The columns and rows of a flat board's labels, which stay put while the cells scroll.
    frozen: Point,
    scroll: Point,
}

impl BoardPainter<'_> {
    pub(super) fn copy_to_screen(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let window = middle(area, self.sheet.buffer.area.width, self.sheet.buffer.area.height);
        let gutter = self.geometry.gutter();
        let frozen = Point::new(gutter, if gutter > 0 { 1 } else { 0 });
        if window.width <= frozen.x || window.height <= frozen.y {
            return;
        }
        let viewport =
            self.follow_cursor(Viewport { window, frozen, scroll: canvas.layout.scroll });
        canvas.layout.scroll = viewport.scroll;

        for point in window.positions() {
            if let Some(shown) = canvas.buffer.cell_mut(point)
                && let Some(painted) = self.sheet.buffer.cell(viewport.source_of(point))
            {
                shown.clone_from(painted);
            }
        }
        for cell in self.view.position.board().cells() {
            let part = self.geometry.cell(cell).intersection(viewport.visible());
            if !part.is_empty() {
                canvas.clickable(viewport.on_screen(part), Target::Cell(cell));
            }
        }
        self.draw_scroll_arrows(canvas, viewport);
    }

    /// `viewport`, scrolled so that it shows the cursor, or else a lit line, or else the last move.
    /// With none of them, it shows the middle of the board.
    fn follow_cursor(&self, viewport: Viewport) -> Viewport {
        let Viewport { window, frozen, scroll } = viewport;
        let whole = self.sheet.buffer.area;
        let lit =
            self.view.highlighted.first().and_then(|line| line.cells().nth(line.cells().len() / 2));
        let Some(focus) = self.view.cursor.or(lit).or(self.view.last) else {
            let step = self.geometry.cell(Cell::new(0)).width;
            let x = (whole.width - window.width) / 2 / step * step;
            return Viewport {
                scroll: Point::new(x, (whole.height - window.height) / 2),
                ..viewport
            };
        };
        let focus = self.geometry.cell(focus);
        let columns = focus.left() - frozen.x..focus.right() + 1;
        let rows = focus.top() - frozen.y..focus.bottom();
        let x = scroll_to_show(scroll.x, columns, window.width, whole.width, focus.width);
        let y = scroll_to_show(scroll.y, rows, window.height, whole.height, 1);
        Viewport { scroll: Point::new(x, y), ..viewport }
    }

    /// Draws an arrow for each direction in which more of the board is hidden.
    fn draw_scroll_arrows(&self, canvas: &mut Canvas<'_>, viewport: Viewport) {
        let Viewport { window, frozen, scroll } = viewport;
        let mut draw_arrow = |arrow: &str, x: u16, y: u16| {
            if let Some(shown) = canvas.buffer.cell_mut((x, y)) {
                shown.reset();
                shown.set_symbol(arrow).set_style(self.palette.accent.bg(self.sheet.ground));
            }
        };
        let gutter_x = window.x + frozen.x.max(1) - 1;
        if scroll.x > 0 {
            draw_arrow("←", window.x + frozen.x, window.y);
        }
        if viewport.visible().right() < self.sheet.buffer.area.width {
            draw_arrow("→", window.right() - 1, window.y);
        }
        if scroll.y > 0 {
            draw_arrow("↑", gutter_x, window.y + frozen.y);
        }
        if viewport.visible().bottom() < self.sheet.buffer.area.height {
            draw_arrow("↓", gutter_x, window.bottom() - 1);
        }
    }
}

impl Viewport {
    /// The point of the painted board that is shown at `point` of the screen.
    fn source_of(self, point: Point) -> Point {
        let scrolled =
            |at: u16, frozen: u16, scroll: u16| if at < frozen { at } else { at + scroll };
        Point::new(
            scrolled(point.x - self.window.x, self.frozen.x, self.scroll.x),
            scrolled(point.y - self.window.y, self.frozen.y, self.scroll.y),
        )
    }

    /// The part of the painted board that is seen, without the frozen labels.
    fn visible(self) -> Rect {
        let Viewport { window, frozen, scroll } = self;
        Rect::new(
            frozen.x + scroll.x,
            frozen.y + scroll.y,
            window.width - frozen.x,
            window.height - frozen.y,
        )
    }

    /// Where the screen shows `part`, which is a visible part of the painted board.
    fn on_screen(self, part: Rect) -> Rect {
        let x = self.window.x + part.x - self.scroll.x;
        let y = self.window.y + part.y - self.scroll.y;
        Rect { x, y, ..part }
    }
}

/// The scroll along one axis that shows `wanted`, when `window` out of `whole` is seen. It stays
/// as near to the current `scroll` as it can, so that the board holds still under the mouse.
/// It moves forwards in multiples of `step`.
fn scroll_to_show(scroll: u16, wanted: Range<u16>, window: u16, whole: u16, step: u16) -> u16 {
    let least = wanted.end.saturating_sub(window).next_multiple_of(step);
    let most = if wanted.start <= 1 { 0 } else { wanted.start };
    scroll.max(least).min(most).min(whole - window)
}
