//! The layout of every screen that is a list: a top bar, the list, and a preview of the row in focus.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::tabs;
use crate::tui::{
    canvas::{Canvas, Target, below, middle, right_of, row_of},
    navigation::Place,
};

/// In a larger window a page stands in the middle, so that the eye need not travel.
const WIDEST: u16 = 132;
const TALLEST: u16 = 38;
/// With less room than this beside it, a list takes the whole width.
const NARROWEST_PREVIEW: u16 = 28;

/// Where the two parts of a list's page go.
pub struct Panes {
    pub list: Rect,
    /// This is beside the list, or else a few rows under it.
    pub preview: Rect,
}

/// Draws the bar of places with `place` picked out, and returns the room under it.
pub fn place_bar(canvas: &mut Canvas<'_>, area: Rect, place: Place) -> Rect {
    let palette = canvas.palette;
    let (mut bar, body) = frame(canvas, area);
    if bar.width >= 72 {
        canvas.line(bar, 0, Span::styled(" inarow", palette.accent));
        bar = right_of(bar, 9);
    }
    let name = |place: Place| format!("{} {}", place.digit(), place.title());
    let target = |index: usize| Target::Place(Place::ALL[index]);
    tabs::draw(
        canvas,
        bar,
        &Place::ALL.map(name),
        place as usize,
        palette.accent.reversed(),
        target,
    );
    body
}

/// Draws the bar of a page that the Play place has led to, and returns the room under it.
pub fn page_bar(canvas: &mut Canvas<'_>, area: Rect, title: &str) -> Rect {
    let palette = canvas.palette;
    let (bar, body) = frame(canvas, area);
    let way_here = Span::styled(format!(" {} › ", Place::Play.title()), palette.faint);
    canvas.line(bar, 0, vec![way_here, Span::styled(title, palette.accent)]);
    body
}

/// Rules off the top bar if there is room, and returns the bar's row and the room under it.
fn frame(canvas: &mut Canvas<'_>, area: Rect) -> (Rect, Rect) {
    let page = middle(area, WIDEST, TALLEST);
    let has_rule = page.height >= 16;
    if has_rule {
        canvas.line(page, 1, Line::styled("─".repeat(page.width.into()), canvas.palette.grid));
    }
    (row_of(page, 0), below(page, 1 + u16::from(has_rule) + u16::from(page.height >= 28)))
}

/// Parts `body` between a list that wants `list_width` columns and its preview.
pub fn panes(body: Rect, list_width: u16) -> Panes {
    if body.width < list_width + NARROWEST_PREVIEW {
        let preview_rows = (body.height / 4).clamp(2, 4);
        let list = Rect { height: body.height.saturating_sub(preview_rows), ..body };
        let preview = right_of(below(body, list.height), 1);
        return Panes { list, preview: Rect { width: preview.width - 1, ..preview } };
    }
    let gap = (body.width - list_width - NARROWEST_PREVIEW) / 16;
    let list = Rect { width: list_width, ..right_of(body, gap) };
    Panes { list, preview: right_of(body, list_width + 2 * gap + 1) }
}

/// Says that the files have yet to be read.
pub fn reading(canvas: &mut Canvas<'_>, area: Rect) {
    canvas.line(area, 0, Line::styled("  Reading your games…", canvas.palette.faint));
}

impl Panes {
    pub fn is_side_by_side(&self) -> bool {
        self.preview.y == self.list.y
    }
}
