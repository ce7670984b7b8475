//! A list of which one row has the focus. Every list in the app is drawn by this one.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::tabs;
use crate::{
    keys::Action,
    text::{fitted, tail},
    tui::{
        canvas::{Canvas, Target, below, first_shown, right_of},
        styles::Palette,
    },
};

/// The columns before a label, for the sign of the focus.
pub const MARGIN: u16 = 2;
/// The room for a value between its arrows.
const VALUE_WIDTH: u16 = 19;

pub enum ListRow {
    Gap,
    /// A title, and a note that stands beside the values.
    Heading(String, Line<'static>),
    /// Something that the place key opens, and a note on it.
    Link {
        label: String,
        note: Line<'static>,
        is_done: Option<bool>,
    },
    /// A value that Left and Right change.
    Choice {
        label: String,
        value: String,
    },
    /// A text, which shows its end and a cursor while it `is_typed` into.
    Text {
        label: String,
        text: String,
        is_typed: bool,
    },
    /// Several names side by side, which Left and Right choose among.
    Tabs {
        names: Vec<String>,
        chosen: usize,
    },
    Button(&'static str),
}

pub struct List {
    pub length: usize,
    pub focus: usize,
    /// The columns from the start of a label to the start of its value or its note.
    pub label_width: u16,
}

impl ListRow {
    pub fn heading(title: impl Into<String>) -> ListRow {
        ListRow::Heading(title.into(), Line::default())
    }

    pub fn link(label: impl Into<String>, note: impl Into<Line<'static>>) -> ListRow {
        ListRow::Link { label: label.into(), note: note.into(), is_done: None }
    }
}

impl List {
    /// Draws the rows around the focus. `row` is asked only for those, so a list may be long.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, row: impl Fn(usize) -> ListRow) {
        self.draw_items(canvas, area, 1, |canvas, area, index| {
            self.draw_row(canvas, area, index, row(index));
        });
    }

    /// Like [`draw`](List::draw), with a line of text under each row.
    pub fn draw_with_captions(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        row: impl Fn(usize) -> (ListRow, Span<'static>),
    ) {
        self.draw_items(canvas, area, 2, |canvas, area, index| {
            let (row, caption) = row(index);
            self.draw_row(canvas, area, index, row);
            canvas.line(right_of(area, MARGIN), 1, caption);
        });
    }

    /// Gives `item_height` rows to each item around the focus, and points to any that are left out.
    fn draw_items(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        item_height: u16,
        draw_item: impl Fn(&mut Canvas<'_>, Rect, usize),
    ) {
        let room = area.height / item_height;
        let first = first_shown(self.length, self.focus, room.into());
        for (slot, index) in (0..room).zip(first..self.length) {
            draw_item(
                canvas,
                Rect { height: item_height, ..below(area, slot * item_height) },
                index,
            );
        }
        // The signs stand in the margin, on a row that cannot have the focus while they show.
        let mut sign =
            |row: u16, arrow| canvas.line(area, row, Span::styled(arrow, canvas.palette.faint));
        if first > 0 {
            sign(0, "↑");
        }
        if first + usize::from(room) < self.length {
            sign(area.height.saturating_sub(1), "↓");
        }
    }

    fn draw_row(&self, canvas: &mut Canvas<'_>, area: Rect, index: usize, row: ListRow) {
        let palette = canvas.palette;
        let has_focus = index == self.focus;
        let picked = palette.accent.reversed();
        // A label has a space on each side, so that it looks like a button when it is picked.
        let inside = right_of(area, MARGIN - 1);
        let value_area = right_of(area, MARGIN + self.label_width);
        let has_badge = matches!(row, ListRow::Link { is_done: Some(_), .. });
        let label_room = usize::from(self.label_width) - if has_badge { 3 } else { 1 };
        let padded = |label: &str| format!(" {} ", fitted(label, label_room).trim_end());
        if has_focus {
            canvas.line(area, 0, Span::styled("▸", palette.accent));
        }
        match row {
            ListRow::Gap => {}
            ListRow::Heading(title, note) => {
                canvas.line(inside, 0, Span::styled(format!(" {title}"), palette.text.bold()));
                canvas.line(value_area, 0, note);
            }
            ListRow::Link { label, note, is_done } => {
                let badge = match is_done {
                    Some(true) => Span::styled(" ✓", palette.win),
                    Some(false) => Span::styled(" ·", palette.faint),
                    None => Span::raw(""),
                };
                let label =
                    Span::styled(padded(&label), if has_focus { picked } else { palette.text });
                canvas.line(inside, 0, vec![badge, label]);
                canvas.line(value_area, 0, note);
                canvas.clickable(area, Target::Item(index, has_focus.then_some(Action::Place)));
            }
            ListRow::Choice { label, value } => {
                self.draw_label(canvas, inside, index, padded(&label));
                let arrow = if has_focus { palette.accent } else { palette.faint };
                let width = VALUE_WIDTH.min(value_area.width.saturating_sub(3));
                let value =
                    format!("{:^1$}", fitted(&value, width.into()).trim_end(), width.into());
                let value =
                    Span::styled(value, if has_focus { picked } else { palette.text.bold() });
                canvas.line(
                    value_area,
                    0,
                    vec![Span::styled("‹", arrow), value, Span::styled("›", arrow)],
                );
                canvas.clickable(value_area, Target::Item(index, Some(Action::Right)));
                canvas.clickable(
                    Rect { width: 3, ..value_area },
                    Target::Item(index, Some(Action::Left)),
                );
            }
            ListRow::Text { label, text, is_typed } => {
                self.draw_label(canvas, inside, index, padded(&label));
                let width = usize::from(VALUE_WIDTH.min(value_area.width.saturating_sub(3)));
                let text = if is_typed {
                    fitted(&(tail(&text, width.saturating_sub(1)) + "_"), width)
                } else {
                    fitted(&format!("{text:^width$}"), width)
                };
                let style = if has_focus { picked } else { palette.text.bold() };
                canvas.line(right_of(value_area, 1), 0, Span::styled(text, style));
            }
            ListRow::Tabs { names, chosen } => {
                let style = if has_focus { picked } else { palette.accent.underlined() };
                tabs::draw(canvas, inside, &names, chosen, style, Target::Tab);
            }
            ListRow::Button(label) => {
                let style = if has_focus { picked } else { palette.text.bold() };
                canvas.line(right_of(area, MARGIN), 0, Span::styled(format!("[ {label} ]"), style));
                canvas.clickable(area, Target::Item(index, Some(Action::Place)));
            }
        }
    }

    /// Draws the label of a row that has a value. A click on the row gives it the focus.
    fn draw_label(&self, canvas: &mut Canvas<'_>, area: Rect, index: usize, label: String) {
        let style = if index == self.focus { canvas.palette.accent } else { canvas.palette.text };
        canvas.line(area, 0, Span::styled(label, style));
        canvas.clickable(area, Target::Item(index, None));
    }
}

/// A bar of `width` columns that is filled as far as `done` is of `total`.
pub fn meter(palette: &Palette, done: usize, total: usize, width: usize) -> Vec<Span<'static>> {
    let filled = (done * width).div_ceil(total.max(1)).min(width - usize::from(done < total));
    vec![
        Span::styled("━".repeat(filled), palette.win),
        Span::styled("─".repeat(width - filled), palette.grid),
    ]
}
