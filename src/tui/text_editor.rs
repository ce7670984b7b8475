//! A text that is being written, with a caret. It wraps, and may have several lines.

use std::{cell::Cell, ops::Range};

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, first_shown};
use crate::{keys::Action, text::printable};

/// A text may be megabytes long, so only the blocks of this many bytes around the caret are laid out.
const BLOCK: usize = 4096;
/// The width until the text has been drawn.
const FIRST_WIDTH: u16 = 60;

/// The keys that [`TextEditor::press`] takes.
pub const EDITING_KEYS: [Action; 7] = {
    use Action::*;
    [Left, Right, Up, Down, First, Last, Delete]
};

pub struct TextEditor {
    text: String,
    /// The offset in `text` at which characters go in.
    caret: usize,
    /// The width at which the text was last drawn, which the keys that change the row go by.
    width: Cell<u16>,
}

impl TextEditor {
    pub fn new(text: String) -> TextEditor {
        TextEditor { caret: text.len(), text, width: Cell::new(FIRST_WIDTH) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn insert(&mut self, text: &str) {
        self.text.insert_str(self.caret, text);
        self.caret += text.len();
    }

    /// Takes away what stands before the caret.
    pub fn erase(&mut self) {
        let start = self.before_caret();
        self.text.replace_range(start..self.caret, "");
        self.caret = start;
    }

    /// Takes away all that stands before the caret in its paragraph.
    pub fn erase_line(&mut self) {
        let start = self.text[..self.caret].rfind('\n').map_or(0, |offset| offset + 1);
        self.text.replace_range(start..self.caret, "");
        self.caret = start;
    }

    /// Takes one of the [`EDITING_KEYS`].
    pub fn press(&mut self, key: Action) {
        let (rows, current) = self.rows();
        match key {
            Action::Left => self.caret = self.before_caret(),
            Action::Right => self.caret = self.after_caret(),
            Action::Delete => self.text.replace_range(self.caret..self.after_caret(), ""),
            Action::First => self.caret = rows[current].start,
            Action::Last => self.caret = self.place_in(&rows, current, usize::MAX),
            _ => {
                let column = self.text[rows[current].start..self.caret].width();
                let wanted =
                    if key == Action::Up { current.saturating_sub(1) } else { current + 1 };
                self.caret = self.place_in(&rows, wanted.min(rows.len() - 1), column);
            }
        }
    }

    /// How many rows the text takes at this `width`, or at least those near the caret.
    pub fn height(&self, width: u16) -> usize {
        self.width.set(width);
        self.rows().0.len()
    }

    /// Draws the rows around the caret.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        self.width.set(area.width);
        let (rows, current) = self.rows();
        let shown = |range: Range<usize>| printable(self.text[range].trim_end_matches('\n'));
        let first = first_shown(rows.len(), current, area.height.into());
        for (y, (index, row)) in (0..area.height).zip(rows.into_iter().enumerate().skip(first)) {
            if index != current {
                canvas.line(area, y, shown(row));
                continue;
            }
            let under = shown(self.caret..self.after_caret());
            let caret = if under.is_empty() {
                Span::styled("_", canvas.palette.accent)
            } else {
                Span::styled(under, canvas.palette.accent.reversed())
            };
            let after = shown(self.after_caret().min(row.end)..row.end);
            canvas.line(
                area,
                y,
                Line::from(vec![shown(row.start..self.caret).into(), caret, after.into()]),
            );
        }
    }

    fn before_caret(&self) -> usize {
        self.caret - self.text[..self.caret].graphemes(true).next_back().map_or(0, str::len)
    }

    fn after_caret(&self) -> usize {
        self.caret + self.text[self.caret..].graphemes(true).next().map_or(0, str::len)
    }

    /// The last offset in the row at `index` that is not past `column`.
    fn place_in(&self, rows: &[Range<usize>], index: usize, column: usize) -> usize {
        let row = &self.text[rows[index].clone()];
        // The end of any other row is the start of the next.
        let end = (index + 1 == rows.len()).then_some(row.len());
        let places = row.grapheme_indices(true).map(|(offset, _)| offset).chain(end);
        rows[index].start
            + places.take_while(|&offset| row[..offset].width() <= column).last().unwrap_or(0)
    }

    /// The rows near the caret, each with the space or the line break that ends it, and the index
    /// of the caret's row.
    fn rows(&self) -> (Vec<Range<usize>>, usize) {
        let boundary = |offset: usize| {
            (0..=offset.min(self.text.len()))
                .rfind(|&it| self.text.is_char_boundary(it))
                .unwrap_or(0)
        };
        let block = self.caret / BLOCK;
        let (start, end) =
            (boundary(block.saturating_sub(1) * BLOCK), boundary((block + 2) * BLOCK));
        // One column is left for the caret.
        let room = usize::from(self.width.get()).saturating_sub(1);
        let mut rows = Vec::new();
        let mut row_start = start;
        let mut word_start = start;
        for (offset, grapheme) in self.text[start..end].grapheme_indices(true) {
            let (offset, after) = (start + offset, start + offset + grapheme.len());
            let is_break = grapheme.ends_with('\n');
            if !is_break && offset > row_start && self.text[row_start..after].width() > room {
                let cut =
                    if word_start > row_start && grapheme != " " { word_start } else { offset };
                rows.push(row_start..cut);
                row_start = cut;
            }
            if is_break {
                rows.push(row_start..after);
                row_start = after;
            } else if grapheme == " " {
                word_start = after;
            }
        }
        rows.push(row_start..end);
        let current = rows.iter().rposition(|row| row.start <= self.caret).unwrap_or(0);
        (rows, current)
    }
}
