//! The stroke through a win with stones of one character. Blocks would swamp such stones, so the
//! stroke is a heavy line that leaves each of them as it is.

use super::painter::BoardPainter;
use crate::game::Line;

impl BoardPainter<'_> {
    /// Joins the first `count` stones of `line`.
    pub(super) fn draw_chain(&mut self, line: Line, count: usize) {
        let step = self.geometry.cell(line.ends()[0]).width;
        let direction = line.direction();
        let stones: Vec<(u16, u16)> =
            line.cells().take(count).map(|cell| self.geometry.centre(cell)).collect();
        if direction.col == 0 {
            return self.draw_casing(&stones);
        }
        for &(x, y) in &stones[..stones.len() - 1] {
            if direction.row == 0 {
                self.draw_link((x + 1, y), &"━".repeat(usize::from(step) - 1));
            } else if direction.col > 0 {
                self.draw_step_down((x + 1, y), x + step - 1, ['┓', '┗', '╲']);
            } else {
                self.draw_step_down((x - 1, y), x + 1 - step, ['┏', '┛', '╱']);
            }
        }
    }

    /// Leads from beside one stone to the `column` beside the next, which is one row down.
    fn draw_step_down(
        &mut self,
        (x, y): (u16, u16),
        column: u16,
        [upper, lower, slant]: [char; 3],
    ) {
        let win = self.palette.win;
        if self.palette.has_lines() {
            self.sheet.put((x, y), '━', win);
            self.sheet.put((column, y), upper, win);
            self.sheet.put((column, y + 1), lower, win);
        } else {
            self.sheet.put((x, y), slant, win);
            self.sheet.put((column, y + 1), slant, win);
        }
    }

    /// Stones in a column leave no room between them, so the line goes around them.
    fn draw_casing(&mut self, stones: &[(u16, u16)]) {
        for &(x, y) in stones {
            self.draw_link((x - 1, y), "┃");
            self.draw_link((x + 1, y), "┃");
        }
        if let (Some(&(x, top)), Some(&(_, bottom))) = (stones.first(), stones.last()) {
            self.draw_link((x - 1, top - 1), "┏━┓");
            self.draw_link((x - 1, bottom + 1), "┗━┛");
        }
    }

    /// Writes those characters of `link` that would hide no stone.
    fn draw_link(&mut self, (left, y): (u16, u16), link: &str) {
        for (x, symbol) in (left..).zip(link.chars()) {
            if self.sheet.is_free((x, y)) {
                self.sheet.put((x, y), symbol, self.palette.win);
            }
        }
    }
}
