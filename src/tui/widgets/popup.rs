//! The frame of a box that lies over a screen.

use ratatui::{
    layout::Rect,
    text::Line,
    widgets::{Block, BorderType, Clear, Padding},
};

use crate::tui::canvas::{Canvas, below, middle};

/// The columns and the rows that a frame takes from its box.
pub const FRAME_WIDTH: u16 = 4;
pub const FRAME_HEIGHT: u16 = 2;

/// Clears `area` and frames it, with `title` at the top and `note` at the bottom. Returns the
/// inside.
pub fn frame(canvas: &mut Canvas<'_>, area: Rect, title: &str, note: &str) -> Rect {
    let padded = |text: &str| if text.is_empty() { String::new() } else { format!(" {text} ") };
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(canvas.palette.accent)
        .style(canvas.palette.text)
        .padding(Padding::horizontal(1))
        .title(padded(title))
        .title_bottom(Line::from(padded(note)).right_aligned());
    let inside = block.inner(area);
    canvas.render(Clear, area);
    canvas.render(block, area);
    inside
}

/// A box at the foot of `area` with room for so much inside, where it hides least of a board.
pub fn at_foot(area: Rect, width: u16, height: u16) -> Rect {
    let height = height + FRAME_HEIGHT;
    middle(below(area, area.height.saturating_sub(height)), width + FRAME_WIDTH, height)
}
