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

use super::{navigation::Place, styles::Palette};
use crate::{
    game::{Cell, Node},
    keys::{Action, Keymap},
    text::{fitted, wrapped},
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
    /// A move in a tree of variations.
    Node(Node),
    Tab(usize),
    Place(Place),
    /// Covers the targets under it.
    Nothing,
}

/// What one frame leaves for the next event and the next frame.
#[derive(Debug, Default)]
pub struct FrameLayout {
    targets: Vec<(Rect, Target)>,
    /// How far a board too large for the window is scrolled.
    pub scroll: Position,
    pub text_scroll: TextScroll,
}

/// How far the one text of a frame that is too long for its place has been scrolled.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextScroll {
    /// The first line on show.
    pub first: usize,
    /// The greatest useful `first`. It is 0 if the whole text is on show.
    pub last_first: usize,
    /// How many lines a page key goes on by.
    pub page: usize,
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
        let text_scroll = TextScroll { first: self.text_scroll.first, ..TextScroll::default() };
        FrameLayout { targets: Vec::new(), scroll: self.scroll, text_scroll }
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

    /// Draws wrapped text, cut short with `…` if the area is too low, and returns the rows it needs.
    pub fn prose(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        let mut lines = wrap(text, area.width);
        if let Some(last) = usize::from(area.height).checked_sub(1)
            && last + 1 < lines.len()
        {
            lines[last] = fitted(&lines[last..].join(" "), area.width.into());
        }
        for (row, line) in (0..area.height).zip(&lines) {
            self.line(area, row, Line::styled(line.as_str(), style));
        }
        lines.len() as u16
    }

    /// Draws as many of `lines` as fit, and lets the page keys scroll through the rest.
    pub fn scrolling(&mut self, area: Rect, lines: Vec<Line<'_>>) {
        let overflows = lines.len() > area.height.into();
        // A tall area can spare its last row to name the key.
        let has_hint_row = overflows && area.height >= 4;
        let rows = usize::from(area.height - u16::from(has_hint_row));
        let last_first = lines.len().saturating_sub(rows);
        let first = self.layout.text_scroll.first.min(last_first);
        self.layout.text_scroll = TextScroll { first, last_first, page: rows.max(2) - 1 };
        for (row, line) in (0..).zip(lines.into_iter().skip(first).take(rows)) {
            self.line(area, row, line);
        }
        let last_row = row_of(area, area.height.saturating_sub(1));
        let has_more = first < last_first;
        if has_hint_row {
            let (action, what) =
                if has_more { (Action::PageDown, "more") } else { (Action::PageUp, "back") };
            let hint = format!("{} {what}", self.keys.label(action));
            self.render(Line::styled(hint, self.palette.faint).right_aligned(), last_row);
            self.clickable(last_row, Target::Key(action));
        } else if has_more {
            let margin = Rect { x: last_row.right(), width: 1, ..last_row };
            self.render(Line::styled("↓", self.palette.faint), margin);
        }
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
    wrapped(text, width.into())
}

/// Each of `paragraphs` wrapped to `width`, in its style.
pub fn wrap_paragraphs(paragraphs: &[(String, Style)], width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (paragraph, style) in paragraphs.iter().filter(|(paragraph, _)| !paragraph.is_empty()) {
        lines.extend(wrap(paragraph, width).into_iter().map(|line| Line::styled(line, *style)));
    }
    lines
}

/// The first item to show of a list, so that item `focus` is among `room` shown.
pub fn first_shown(count: usize, focus: usize, room: usize) -> usize {
    focus.saturating_sub(room / 2).min(count.saturating_sub(room))
}
