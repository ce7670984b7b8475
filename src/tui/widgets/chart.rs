//! X's chances: through a game as a chart, and in one position as a bar.
//! What is proved is drawn solid, and an opinion is shaded.

use ratatui::{layout::Rect, style::Style, text::Span};

use crate::{
    coach::Outlook,
    game::Mark,
    tui::{
        canvas::{Canvas, Target, row_of},
        palette::Palette,
    },
};

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub struct Chart {
    /// After each move: how the game stood, if that is known, and whether it turned.
    pub moves: Vec<(Option<Outlook>, bool)>,
    pub current: Option<usize>,
}

fn ink(outlook: Outlook, mark: Mark, palette: &Palette) -> Style {
    if outlook.is_proved { palette.mark(mark) } else { palette.faded(mark) }
}

impl Chart {
    /// The bars, and under them `▲` at the current move and `!` at each turning point.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (palette, count) = (canvas.palette, self.moves.len());
        let rows = area.height.saturating_sub(1);
        let width = usize::from(area.width).min(3 * count);
        for column in 0..width {
            let plies = column * count / width
                ..((column + 1) * count).div_ceil(width).max(column * count / width + 1);
            let plies = if width >= count { plies.start..plies.start + 1 } else { plies };
            let strip = Rect { x: area.x + column as u16, width: 1, ..area };
            canvas.clickable(strip, Target::Item(plies.end - 1, None));
            let is_first = width < count || (column * count) % width < count;
            let sign = match self.current.is_some_and(|ply| plies.contains(&ply)) {
                true => Span::styled("▲", palette.accent),
                false if self.moves[plies.clone()].iter().any(|&(_, turned)| turned) => {
                    Span::styled("!", palette.loss)
                }
                false => Span::raw(""),
            };
            if is_first {
                canvas.line(strip, rows, sign);
            }
            let Some(outlook) = self.moves[plies.end - 1].0 else {
                canvas.line(strip, rows / 2, Span::styled("·", palette.faint));
                continue;
            };
            let style = match outlook.for_x {
                0.5 => palette.faint,
                for_x => ink(outlook, if for_x > 0.5 { Mark::X } else { Mark::O }, &palette),
            };
            let height = ((outlook.for_x * f64::from(8 * rows)).round() as usize).max(1);
            for row in 0..rows {
                let block = EIGHTHS[height.saturating_sub(8 * usize::from(row)).min(8)];
                let block = if block == '█' && !outlook.is_proved { '▒' } else { block };
                canvas.line(strip, rows - 1 - row, Span::styled(block.to_string(), style));
            }
        }
    }
}

/// A column that X fills from the bottom and O from the top, with a letter at each end.
pub fn bar(canvas: &mut Canvas<'_>, area: Rect, outlook: Outlook) {
    let (palette, rows) = (canvas.palette, area.height.saturating_sub(2));
    let of_o = (outlook.of(Mark::O) * f64::from(rows)).round() as u16;
    for row in 0..area.height {
        let mark = if row <= of_o { Mark::O } else { Mark::X };
        let symbol = match (row == 0 || row > rows, outlook.is_proved, mark) {
            (true, ..) => mark.to_string(),
            (_, true, _) => "█".to_owned(),
            (.., Mark::X) => "▒".to_owned(),
            (.., Mark::O) => "░".to_owned(),
        };
        canvas.render(Span::styled(symbol, palette.mark(mark)), row_of(area, row));
    }
}
