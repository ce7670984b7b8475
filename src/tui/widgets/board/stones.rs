//! Stones that fill their points. Each is three rows high, and centred on its crossing.
//!
//! Blocks in eighths grow only from the bottom of a character. So the underside of a stone is
//! drawn in reverse: its blocks are the board, and their background is the stone.

use ratatui::style::{Color, Modifier, Style};

use super::painter::BoardPainter;
use crate::game::{Cell, Coords, Mark};

/// The rows of a stone, for points that are two and three rows apart. All but the first are reversed.
const SOLID: [[&str; 3]; 2] = [["▃▄▃", "▌   ▐", "▅▄▅"], ["▂▅▆▅▂", "     ", "▆▃▂▃▆"]];
/// The same for O's stone, where it has no colour of its own.
const HOLLOW: [[&str; 3]; 2] = [["▃▄▃", "▌▐█▌▐", "▅▄▅"], ["▄▀▀▀▄", " ███ ", "▄▀▀▀▄"]];
/// X's and O's stone in ASCII, for the same two sizes.
const ASCII: [[[&str; 3]; 2]; 2] = [
    [["", " X ", ""], ["", "(O)", ""]],
    [[".###.", "##X##", "'###'"], [" .-. ", "( O )", " '-' "]],
];

impl BoardPainter<'_> {
    pub(super) fn draw_large_stone(&mut self, cell: Cell, mark: Mark) {
        let size = usize::from(self.geometry.cell(cell).height) - 2;
        let (x, y) = self.geometry.centre(cell);
        if !self.palette.glyphs.has_pixels() {
            let style = self.mark_style(cell, mark);
            let style = if mark == Mark::X && size == 0 { style.reversed() } else { style };
            for (row, text) in (y - 1..).zip(ASCII[size][mark.index()]) {
                self.sheet.write_centred((x, row), text, style);
            }
            return;
        }
        let style = self.stone_style(cell, mark);
        let [top, middle, bottom] = if self.is_hollow(mark) { HOLLOW[size] } else { SOLID[size] };
        self.sheet.write_centred((x, y - 1), top, style);
        self.sheet.write_centred((x, y), middle, style.reversed());
        self.sheet.write_centred((x, y + 1), bottom, style.reversed());
        if self.is_hollow(mark) {
            self.sheet.put((x, y), ' ', style);
        } else if mark == Mark::O {
            // The ring is there so that colour is not all that tells the sides apart.
            self.sheet.engrave((x, y), '○');
        }
        if size == 0 {
            self.draw_seams(cell, style);
        }
    }

    /// Draws the characters that a stone shares with those that it touches above and at its left.
    fn draw_seams(&mut self, cell: Cell, style: Style) {
        let (x, y) = self.geometry.centre(cell);
        if let Some(above) = self.neighbour_style(cell, Coords::new(0, -1, 0)) {
            for (column, gap) in (x - 1..).zip(['►', '━', '◄']) {
                self.draw_seam((column, y - 1), [above, style], ['▀', '▄'], gap);
            }
        }
        if let Some(left) = self.neighbour_style(cell, Coords::new(0, 0, -1)) {
            self.draw_seam((x - 2, y), [left, style], ['▌', '▐'], '┃');
        }
    }

    /// Gives each of two stones its half of a character. Two of one colour are parted by a `gap`,
    /// which is cut out of them.
    fn draw_seam(&mut self, point: (u16, u16), stones: [Style; 2], halves: [char; 2], gap: char) {
        if stones[0].fg == stones[1].fg {
            let brighter =
                if stones[0].has_modifier(Modifier::DIM) { stones[1] } else { stones[0] };
            return self.sheet.put(point, gap, brighter.reversed());
        }
        // The terminal's default text colour cannot be a background.
        let front = usize::from(stones[1].fg == Some(Color::Reset));
        self.sheet.put(point, halves[front], stones[front]);
        if let Some(shared) = self.sheet.buffer.cell_mut(point) {
            shared.bg = stones[1 - front].fg.unwrap_or_default();
        }
    }

    /// The style of the large stone that is one `step` from `cell`, if there is one.
    fn neighbour_style(&self, cell: Cell, step: Coords) -> Option<Style> {
        let neighbour = self.board.cell_at(self.board.coords(cell).advance(step, 1))?;
        let mark = self.view.position.mark(neighbour)?;
        (self.progress(neighbour) >= 0.5).then(|| self.stone_style(neighbour, mark))
    }

    fn are_sides_alike(&self) -> bool {
        self.palette.mark(Mark::O) == self.palette.mark(Mark::X)
    }

    fn is_hollow(&self, mark: Mark) -> bool {
        mark == Mark::O && self.are_sides_alike()
    }

    /// Part of a stone is a background, which bold and dim may not reach. So a stone is never
    /// bold, and is dimmed only if nothing else could make a win stand out.
    pub(super) fn stone_style(&self, cell: Cell, mark: Mark) -> Style {
        let style = self.mark_style(cell, mark).not_bold();
        if self.are_sides_alike() { style } else { style.not_dim() }
    }

    /// The style of what is written on a stone.
    pub(super) fn face_style(&self, cell: Cell, mark: Mark) -> Style {
        if self.geometry.has_tall_cells() && self.palette.glyphs.has_pixels() {
            let style = self.stone_style(cell, mark);
            if self.is_hollow(mark) { style } else { style.reversed() }
        } else {
            let style = self.mark_style(cell, mark);
            if mark == Mark::X { style.reversed() } else { style }
        }
    }
}
