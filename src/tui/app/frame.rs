//! Draws a whole frame: the screen, its footer, and whatever lies over them.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    text::{Line, Span},
    widgets::Clear,
};

use super::state::App;
use crate::tui::{
    canvas::{Canvas, FrameLayout, below, wrap},
    column_letter::ColumnLetter,
    widgets::footer,
};

const SMALLEST: Size = Size::new(30, 10);
const NON_LATIN_KEY: &str =
    "Letter keys need a Latin keyboard layout. Arrows, digits and F keys work: see F1.";

impl App {
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        let palette = self.context.palette();
        buffer.set_style(area, palette.text);
        let layout = self.layout.as_ref().map(FrameLayout::next).unwrap_or_default();
        let mut canvas = Canvas { buffer, palette, keys: &self.context.settings.keys, layout };
        let fits = area.width >= SMALLEST.width && area.height >= SMALLEST.height;
        if fits {
            self.draw_screen(&mut canvas, area);
        } else {
            let Size { width, height } = SMALLEST;
            let note = format!("Needs {width}×{height}: the window is too small.");
            canvas.prose(area, &note, palette.text);
        }
        self.layout = fits.then_some(canvas.layout);

        if !palette.glyphs.has_pixels() {
            for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(cell.symbol().chars().next().map_or(' ', |c| palette.glyphs.fit(c)));
            }
        }
    }

    fn draw_screen(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let palette = canvas.palette;
        let screen = self.stack.top();
        let labels = self.labels();
        let (body, foot) = footer::split(area, screen.has_many_keys());
        screen.draw(canvas, body, &self.context);
        if let Some(overlay) = &self.overlay {
            overlay.draw(canvas, body, &screen.guide(), &labels);
            footer::draw(canvas, foot, &overlay.labels());
        } else if let Some((typed, ways_on)) = self.letter.and_then(ColumnLetter::prompt) {
            let prompt =
                vec![Span::styled(typed, palette.accent), Span::raw(format!("  {ways_on}"))];
            canvas.line(area, area.height - 1, Line::from(prompt).centered());
        } else {
            footer::draw(canvas, foot, &labels);
        }
        if let Some(alert) = self.alerts.shown().or(self.is_non_latin_key.then_some(NON_LATIN_KEY))
        {
            let rows = (wrap(alert, area.width).len() as u16).min(area.height / 2);
            let band = below(area, body.height.min(area.height - rows));
            canvas.render(Clear, band);
            canvas.buffer.set_style(band, palette.text);
            canvas.prose(band, alert, palette.loss);
        }
    }
}
