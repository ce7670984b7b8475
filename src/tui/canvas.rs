//! What widgets draw on. It notes where each clickable thing was drawn, so a
//! click is judged by the very frame that the player saw.
//!
//! Whatever falls outside a buffer is left out. No widget indexes one, since that would panic.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::Line,
    widgets::Widget,
};

use super::styles::Palette;
use crate::{
    game::Cell,
    keys::{Action, Keymap},
};

/// What a click means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(Cell),
    /// The picture that a drag turns.
    Cube,
    /// The same as pressing this action's key.
    Key(Action),
    /// Go to a numbered item of a list, and then maybe act on it.
    Item(usize, Option<Action>),
}

/// What one frame leaves for the next event and the next frame.
#[derive(Debug, Default)]
pub struct FrameLayout {
    targets: Vec<(Rect, Target)>,
    /// How far a board too large for the window is scrolled.
    pub scroll: Position,
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub palette: Palette,
    pub keys: &'a Keymap,
    pub layout: FrameLayout,
}

impl FrameLayout {
    /// The topmost target under the pointer.
    pub fn target(&self, pointer: Position) -> Option<Target> {
        self.targets.iter().rfind(|(area, _)| area.contains(pointer)).map(|&(_, target)| target)
    }

    #[cfg(test)]
    pub fn targets(&self) -> &[(Rect, Target)] {
        &self.targets
    }

    /// What the next frame starts from: no targets, and the same scroll.
    pub fn next(&self) -> FrameLayout {
        FrameLayout { targets: Vec::new(), scroll: self.scroll }
    }
}

impl Canvas<'_> {
    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Draws one line on row `row` of `area`, if the area has such a row.
    pub fn line<'t>(&mut self, area: Rect, row: u16, line: impl Into<Line<'t>>) {
        self.render(line.into(), row_of(area, row));
    }

    /// Draws wrapped text, as much as fits, and returns the rows it took.
    pub fn prose(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        let lines = wrap(text, area.width);
        for (row, line) in (0..area.height).zip(&lines) {
            self.line(area, row, Line::styled(line.as_str(), style));
        }
        lines.len() as u16
    }

    /// A paragraph that asks `text`, with the keys for yes and no.
    pub fn question(&self, text: &str) -> (String, Style) {
        let [yes, no] = [Action::Yes, Action::No].map(|action| self.keys.label(action));
        (format!("{text} ({yes}/{no})"), self.palette.accent)
    }

    pub fn clickable(&mut self, area: Rect, target: Target) {
        self.layout.targets.push((area, target));
    }
}

pub fn row_of(area: Rect, row: u16) -> Rect {
    Rect::new(area.x, area.y + row, area.width, u16::from(row < area.height))
}

/// `area` without its first `rows` rows.
pub fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect::new(area.x, area.y + rows, area.width, area.height - rows)
}

/// `area` without its first `columns` columns.
pub fn right_of(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect::new(area.x + columns, area.y, area.width - columns, area.height)
}

/// The middle of `area`, at most `width` by `height`.
pub fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

pub fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width.max(1))).into_iter().map(String::from).collect()
}

/// The first item to show of a list, so that item `focus` is among `room` shown.
pub fn first_shown(count: usize, focus: usize, room: usize) -> usize {
    focus.saturating_sub(room / 2).min(count.saturating_sub(room))
}
