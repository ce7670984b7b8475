//! What the engine has answered: a headline, and lines of play to choose among.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    engine::Value,
    game::Notation,
    session::Findings,
    text::fitted,
    tui::canvas::{Canvas, Target, below, first_shown, row_of, wrap},
};

/// The most lines of play in view at once.
const MOST_ROWS: usize = 8;

pub struct FindingsView {
    pub findings: Findings,
    pub chosen: Option<usize>,
    pub notation: Notation,
}

impl FindingsView {
    pub fn height(&self, width: u16) -> u16 {
        let Findings { headline, rows, .. } = &self.findings;
        (wrap(headline, width).len() + rows.len().min(MOST_ROWS)) as u16
    }

    /// In a low area the headline gives way first, and then the rows scroll.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let palette = canvas.palette;
        let Findings { headline, rows, .. } = &self.findings;
        let spare = area.height.saturating_sub(rows.len().min(MOST_ROWS) as u16).max(1);
        let top = Rect { height: spare.min(area.height), ..area };
        let list = below(area, canvas.prose(top, headline, palette.accent).min(spare));

        let parts: Vec<[String; 3]> = rows.iter().map(|row| row.parts(self.notation)).collect();
        let [move_width, worth_width] =
            [0, 1].map(|part| parts.iter().map(|parts| parts[part].len()).max().unwrap_or(0));
        let first = first_shown(rows.len(), self.chosen.unwrap_or(0), list.height.into());
        for (y, (index, [name, worth, rest])) in
            (0..list.height).zip(parts.into_iter().enumerate().skip(first))
        {
            let is_chosen = self.chosen == Some(index);
            let worth_style = match rows[index].value {
                Value::Win(_) => palette.win,
                Value::Loss(_) => palette.loss,
                Value::Draw | Value::Unknown => palette.text,
            };
            let has_more = y + 1 == list.height && index + 1 < rows.len();
            let pointer = if is_chosen {
                "▸"
            } else if has_more {
                "↓"
            } else {
                " "
            };
            let room = usize::from(list.width).saturating_sub(move_width + worth_width + 3);
            let line = Line::from(vec![
                Span::styled(pointer, palette.accent),
                Span::styled(format!("{name:move_width$} "), palette.text.bold()),
                Span::styled(format!("{worth:worth_width$} "), worth_style),
                Span::styled(
                    fitted(&rest, room),
                    if is_chosen { palette.text } else { palette.faint },
                ),
            ]);
            canvas.line(list, y, line);
            canvas.clickable(row_of(list, y), Target::Tab(index));
        }
    }
}
