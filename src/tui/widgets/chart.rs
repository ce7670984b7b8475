//! X's chances: through a game as a chart, and in one position as a bar.
//! What is proved is drawn solid, and an opinion is shaded.

use std::ops::Range;

use ratatui::{layout::Rect, style::Style, text::Span};

use crate::{
    coach::Outlook,
    game::Mark,
    tui::{
        canvas::{Canvas, Target, right_of, row_of},
        styles::Palette,
    },
};

/// A character that is filled from the bottom, by how many eighths of it are filled.
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MOST_COLUMNS_PER_MOVE: usize = 3;
/// The room for the scale, and for the number of the last move.
const LEFT_MARGIN: u16 = 7;
const RIGHT_MARGIN: u16 = 4;

pub struct Chart {
    /// For each move: how the game stood after it, if that is known, and whether the move was a
    /// turning point.
    pub moves: Vec<(Option<Outlook>, bool)>,
    /// The index of the move to point at.
    pub current: Option<usize>,
}

impl Chart {
    /// The width that the chart takes where it has room.
    pub fn full_width(&self) -> u16 {
        LEFT_MARGIN + (MOST_COLUMNS_PER_MOVE * self.moves.len()) as u16 + RIGHT_MARGIN
    }

    /// Draws the bars with their scale at the left, and the numbers of the first and the last move.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let faint = canvas.palette.faint;
        let area = Rect { width: area.width.min(self.full_width()), ..area };
        if self.moves.is_empty() || area.width <= LEFT_MARGIN + RIGHT_MARGIN {
            return;
        }
        let bar_rows = area.height.saturating_sub(1);
        for row in 0..bar_rows {
            let label = match row {
                0 => "X wins",
                _ if row + 1 == bar_rows => "O wins",
                _ if 2 * row + 1 == bar_rows => "even",
                _ => "",
            };
            canvas.line(area, row, Span::styled(format!("{label:>6}│"), faint));
        }
        canvas.line(area, bar_rows, Span::styled("move 1", faint));
        let last = Span::styled(format!(" {}", self.moves.len()), faint);
        canvas.line(right_of(area, area.width - RIGHT_MARGIN), bar_rows, last);
        let width = area.width - LEFT_MARGIN - RIGHT_MARGIN;
        self.draw_bars(canvas, Rect { width, ..right_of(area, LEFT_MARGIN) });
    }

    /// Draws the bars, and under them `▲` at the current move and `?` at each turning point.
    fn draw_bars(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let palette = canvas.palette;
        let count = self.moves.len();
        let bar_rows = area.height.saturating_sub(1);
        let width = usize::from(area.width);
        for column in 0..width {
            let plies = self.plies_in(column, width);
            let last_ply = plies.end - 1;
            let strip = Rect { x: area.x + column as u16, width: 1, ..area };
            canvas.clickable(strip, Target::Item(last_ply, None));
            // A move that takes several columns has its marker under the first of them.
            let starts_a_move = width < count || (column * count) % width < count;
            if starts_a_move {
                canvas.line(strip, bar_rows, self.marker(plies, &palette));
            }
            match self.moves[last_ply] {
                (Some(outlook), _) => draw_column(canvas, strip, bar_rows, outlook),
                (None, _) => {
                    canvas.line(strip, bar_rows / 2, Span::styled("·", palette.faint));
                }
            }
        }
    }

    /// The moves that `column` stands for, in a chart of this `width`. There is at least one.
    fn plies_in(&self, column: usize, width: usize) -> Range<usize> {
        let count = self.moves.len();
        let start = column * count / width;
        if width >= count {
            start..start + 1
        } else {
            start..((column + 1) * count).div_ceil(width)
        }
    }

    /// What stands under the column of these `plies`.
    fn marker(&self, plies: Range<usize>, palette: &Palette) -> Span<'static> {
        if self.current.is_some_and(|ply| plies.contains(&ply)) {
            Span::styled("▲", palette.accent)
        } else if self.moves[plies].iter().any(|&(_, is_turning_point)| is_turning_point) {
            Span::styled("?", palette.loss)
        } else {
            Span::raw("")
        }
    }
}

/// Fills the first `rows` of `strip` from the bottom up, as high as X's chances are.
fn draw_column(canvas: &mut Canvas<'_>, strip: Rect, rows: u16, outlook: Outlook) {
    let style = leader_style(outlook, &canvas.palette);
    let eighths = ((outlook.for_x * f64::from(8 * rows)).round() as usize).max(1);
    for row in 0..rows {
        let filled = eighths.saturating_sub(8 * usize::from(row)).min(8);
        let block = if filled == 8 && !outlook.is_proved { '▒' } else { EIGHTHS[filled] };
        canvas.line(strip, rows - 1 - row, Span::styled(block.to_string(), style));
    }
}

/// The colour of the side that is ahead. It is faded if the lead is only an opinion.
fn leader_style(outlook: Outlook, palette: &Palette) -> Style {
    if outlook.for_x == 0.5 {
        return palette.faint;
    }
    let leader = if outlook.for_x > 0.5 { Mark::X } else { Mark::O };
    if outlook.is_proved { palette.mark(leader) } else { palette.faded(leader) }
}

/// Draws a column that X fills from the bottom and O from the top, with a letter at each end.
pub fn bar(canvas: &mut Canvas<'_>, area: Rect, outlook: Outlook) {
    let palette = canvas.palette;
    let inner_rows = area.height.saturating_sub(2);
    let rows_of_o = (outlook.of(Mark::O) * f64::from(inner_rows)).round() as u16;
    for row in 0..area.height {
        let mark = if row <= rows_of_o { Mark::O } else { Mark::X };
        let symbol = if row == 0 || row > inner_rows {
            mark.to_string()
        } else if outlook.is_proved {
            "█".to_owned()
        } else if mark == Mark::X {
            "▒".to_owned()
        } else {
            "░".to_owned()
        };
        canvas.render(Span::styled(symbol, palette.mark(mark)), row_of(area, row));
    }
}
