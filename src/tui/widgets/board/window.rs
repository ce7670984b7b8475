//! The part of a board that fits, scrolled to follow the cursor.

use ratatui::{
    layout::{Position as Point, Rect},
    text::Span,
    widgets::Clear,
};

use super::Sheet;
use crate::{
    game::Cell,
    tui::canvas::{Canvas, Target, middle},
};

impl Sheet<'_> {
    pub(super) fn show(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (whole, geometry) = (self.buffer.area, self.geometry);
        let window = middle(area, whole.width, whole.height);
        // The labels of a flat board stay put while the cells scroll under them.
        let fixed = Point::new(geometry.gutter(), u16::from(geometry.gutter() > 0));
        if window.width <= fixed.x || window.height <= fixed.y {
            return;
        }
        let focus = geometry.cell(self.view.cursor.or(self.view.last).unwrap_or(Cell::new(0)));
        let before = canvas.drawn.scroll;
        let across = [focus.left() - fixed.x, focus.right() + 1];
        let scroll = Point::new(
            follow(before.x, across, window.width, whole.width, focus.width),
            follow(
                before.y,
                [focus.top() - fixed.y, focus.bottom()],
                window.height,
                whole.height,
                1,
            ),
        );
        canvas.drawn.scroll = scroll;

        let source = |at: u16, fixed: u16, scroll: u16| if at < fixed { at } else { at + scroll };
        for to in window.positions() {
            let x = source(to.x - window.x, fixed.x, scroll.x);
            let y = source(to.y - window.y, fixed.y, scroll.y);
            if let (Some(shown), Some(drawn)) =
                (canvas.buffer.cell_mut(to), self.buffer.cell((x, y)))
            {
                shown.clone_from(drawn);
            }
        }
        let (width, height) = (window.width - fixed.x, window.height - fixed.y);
        let visible = Rect::new(fixed.x + scroll.x, fixed.y + scroll.y, width, height);
        for cell in self.view.position.board().cells() {
            let part = geometry.cell(cell).intersection(visible);
            if !part.is_empty() {
                let (x, y) = (window.x + part.x - scroll.x, window.y + part.y - scroll.y);
                canvas.clickable(Rect { x, y, ..part }, Target::Cell(cell));
            }
        }
        let gutter = window.x + fixed.x.max(1) - 1;
        let more = [
            (scroll.x > 0, "←", (window.x + fixed.x, window.y)),
            (visible.right() < whole.width, "→", (window.right() - 1, window.y)),
            (scroll.y > 0, "↑", (gutter, window.y + fixed.y)),
            (visible.bottom() < whole.height, "↓", (gutter, window.bottom() - 1)),
        ];
        for (_, arrow, (x, y)) in more.into_iter().filter(|&(hidden, ..)| hidden) {
            let spot = Rect::new(x, y, 1, 1);
            canvas.render(Clear, spot);
            canvas.line(spot, 0, Span::styled(arrow, canvas.palette.accent));
        }
    }
}

/// The scroll along one axis that shows `start..end`, changed as little as can
/// be, so that the board holds still under the mouse.
fn follow(scroll: u16, [start, end]: [u16; 2], window: u16, whole: u16, step: u16) -> u16 {
    let least = end.saturating_sub(window).next_multiple_of(step);
    let most = if start <= 1 { 0 } else { start };
    scroll.max(least).min(most).min(whole - window)
}
