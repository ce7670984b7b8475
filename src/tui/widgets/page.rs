//! The layout of every screen that is about one position: a title, the board
//! and its panel, a status line and a message.

use ratatui::{
    layout::{Margin, Rect, Size},
    style::Style,
    text::{Line, Span},
};

use super::{
    board::BoardView,
    geometry::Geometry,
    panel::{COLUMN, Panel},
    slant,
};
use crate::tui::canvas::{Canvas, below, middle, right_of, wrap};

/// The least room worth giving to the move list, under the slanted cube.
const MOVES_HEIGHT: u16 = 7;

/// Paragraphs, the most important first.
pub type Message = Vec<(String, Style)>;

pub struct BoardPage<'a> {
    /// A few words for the top right corner.
    pub corner: String,
    pub board: BoardView<'a>,
    pub panel: Panel<'a>,
    pub status: Line<'static>,
    pub message: Message,
}

/// Where the board and the panel go.
struct Plan {
    geometry: Geometry,
    board: Rect,
    panel: Rect,
}

impl BoardPage<'_> {
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let board = self.board.position.board();
        title_bar(canvas, area, &board.title(), &self.corner);

        let text_height = if area.height >= 18 { 4 } else { 3 };
        let room = Rect { height: area.height.saturating_sub(1 + text_height), ..below(area, 1) };
        let plan = self.plan(room);
        self.board.draw(canvas, plan.board, plan.geometry);
        let mut rest = self.panel.draw_heading(canvas, plan.panel);
        let spare = if self.panel.wants_slant { 0 } else { MOVES_HEIGHT };
        if let Some(size) = slant::size(board)
            .filter(|size| size.width < rest.width && size.height + spare <= rest.height)
        {
            slant::draw(canvas, right_of(rest, 1), &self.board);
            rest = below(rest, size.height + 1);
        }
        self.panel.draw_moves(canvas, rest, board);

        let bottom = plan.board.bottom().max(plan.panel.bottom());
        let text = below(area, bottom - area.y + u16::from(bottom < room.bottom()));
        canvas.line(text, 0, self.status.clone().centered());
        let text = middle(below(text, 1), area.width.min(100), text.height);
        let lines = self.message.iter().flat_map(|(paragraph, style)| {
            let lines = wrap(paragraph, text.width - 2);
            (0..lines.len()).rev().zip(lines).map(move |(rest, line)| (line, rest, *style))
        });
        for (row, (line, rest, style)) in (0..text.height).zip(lines) {
            let cut = if rest > 0 && row + 1 == text.height { "…" } else { "" };
            canvas.line(text, row, Line::styled(line + cut, style).centered());
        }
    }

    /// The panel goes beside the board or under it, whichever lets the board be
    /// larger, and is left out if the board needs all the room.
    fn plan(&self, room: Rect) -> Plan {
        const LOW_PANEL: u16 = 4;
        let board = self.board.position.board();
        let fit = |size: Size| Geometry::fit(board, size, self.board.has_notes);
        let fitting = |size: Size| Some(fit(size)).filter(|geometry| geometry.fits(size));
        let beside = fitting(Size::new(room.width.saturating_sub(COLUMN + 2), room.height));
        let under = fitting(Size::new(room.width, room.height.saturating_sub(LOW_PANEL)));

        if let Some(geometry) =
            under.filter(|under| beside.is_none_or(|beside| under.rank() > beside.rank()))
        {
            let size = geometry.size();
            let block = middle(room, size.width.max(2 * COLUMN + 1), size.height + LOW_PANEL + 3);
            let gap = u16::from(block.height > size.height + LOW_PANEL);
            return Plan {
                geometry,
                board: Rect { height: size.height, ..block },
                panel: below(block, size.height + gap),
            };
        }
        let geometry = beside.unwrap_or_else(|| fit(room.as_size()));
        let size = geometry.size();
        if size.width + COLUMN + 1 > room.width {
            return Plan {
                geometry,
                board: middle(room, size.width, size.height),
                panel: Rect::ZERO,
            };
        }
        let panel_height = slant::size(board).map_or(12, |slant| slant.height + 4 + MOVES_HEIGHT);
        let gap = ((room.width - size.width - COLUMN) / 3).clamp(1, 6);
        let block = middle(room, size.width + gap + COLUMN, size.height.max(panel_height));
        Plan {
            geometry,
            board: Rect { width: size.width, ..block },
            panel: right_of(block, size.width + gap),
        }
    }
}

pub fn title_bar(canvas: &mut Canvas<'_>, area: Rect, title: &str, corner: &str) {
    let (palette, area) = (canvas.palette, area.inner(Margin::new(1, 0)));
    let name = Span::styled(if area.width >= 50 { "inarow  " } else { "" }, palette.accent);
    let title = Line::from(vec![name, Span::styled(title, palette.text.bold())]);
    if title.width() + corner.chars().count() < area.width.into() {
        canvas.line(area, 0, Line::from(Span::styled(corner, palette.faint)).right_aligned());
    }
    canvas.line(area, 0, title);
}
