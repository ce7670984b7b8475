//! The box that tells the author of a bot or an engine why it has forfeited.

use ratatui::{layout::Rect, text::Line};

use crate::{
    game::Mark,
    protocol::Forfeit,
    text::capitalised,
    tui::{
        canvas::{Canvas, wrap},
        widgets::popup,
    },
};

const WIDEST: u16 = 100;

pub struct ForfeitReport {
    pub loser: Mark,
    pub forfeit: Forfeit,
    pub is_open: bool,
}

impl ForfeitReport {
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let width = area.width.min(WIDEST) - popup::FRAME_WIDTH;
        let height = usize::from(area.height - popup::FRAME_HEIGHT);
        let reason = wrap(&(capitalised(&self.forfeit.reason) + "."), width);
        let mut lines: Vec<Line<'_>> =
            reason.into_iter().map(|line| Line::styled(line, canvas.palette.accent)).collect();
        // The cause is nearly always at the end, so a small window keeps that.
        let details = self.forfeit.details_within(width.into());
        let hidden = details.len().saturating_sub(height.saturating_sub(lines.len()));
        lines.extend(details.into_iter().skip(hidden).map(Line::from));

        let frame = popup::at_foot(area, width, lines.len().min(height) as u16);
        let inside = popup::frame(canvas, frame, &format!("{} forfeits", self.loser), "");
        for (row, line) in (0..inside.height).zip(lines) {
            canvas.line(inside, row, line);
        }
    }
}
