//! An off-screen picture, on which characters, half-block pixels and braille dots are drawn.
//!
//! A pixel is half of a character, so the `y` of a pixel counts two to a row. A dot is an eighth
//! of a character: two across and four down. Whatever falls outside the sheet is left out.

use ratatui::{
    buffer::{Buffer, Cell},
    layout::{Rect, Size},
    style::{Color, Modifier, Style},
};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::tui::styles::Palette;

const NO_DOTS: u32 = 0x2800;
/// The bit of each dot in a braille character, by its row and then its column.
const DOT_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

pub struct Sheet {
    pub buffer: Buffer,
    pub palette: Palette,
    /// The colour of the sheet where it has no tint.
    pub ground: Color,
    /// The colour behind each character. It takes the place of the background of any style.
    grounds: Vec<Color>,
}

impl Sheet {
    /// A blank sheet, in the colour of `ground` or else in that of the screen.
    pub fn new(size: Size, palette: Palette, ground: Option<Color>) -> Sheet {
        let ground = ground.or(palette.text.bg).unwrap_or_default();
        let mut blank = Cell::EMPTY;
        blank.set_style(palette.text.bg(ground));
        let buffer = Buffer::filled(Rect::new(0, 0, size.width, size.height), blank);
        Sheet { grounds: vec![ground; buffer.content.len()], buffer, palette, ground }
    }

    fn index(&self, (x, y): (u16, u16)) -> Option<usize> {
        let area = self.buffer.area;
        let is_inside = x < area.width && y < area.height;
        is_inside.then(|| usize::from(y) * usize::from(area.width) + usize::from(x))
    }

    /// Changes the colour behind `point`, both for what is there and for what is drawn later.
    pub fn tint(&mut self, point: (u16, u16), ground: Color) {
        if let Some(index) = self.index(point) {
            self.grounds[index] = ground;
            self.buffer.content[index].bg = ground;
        }
    }

    /// Replaces the character at `point`.
    pub fn put(&mut self, point: (u16, u16), symbol: char, style: Style) {
        if let Some(index) = self.index(point) {
            let cell = &mut self.buffer.content[index];
            cell.reset();
            cell.set_char(symbol).set_style(style.bg(self.grounds[index]));
        }
    }

    /// Puts each character of `text`, rightwards from a point.
    pub fn write(&mut self, (left, y): (u16, u16), text: &str, style: Style) {
        let mut x = left;
        for symbol in text.chars() {
            // A wide character covers the next place too. One of no width has no place of its own.
            let width = symbol.width().unwrap_or(0) as u16;
            for (column, symbol) in (x..x + width).zip([symbol, ' ']) {
                self.put((column, y), symbol, style);
            }
            x += width;
        }
    }

    /// Writes `text` with its middle on a point, or from the left edge if it is too near to that.
    pub fn write_centred(&mut self, (x, y): (u16, u16), text: &str, style: Style) {
        self.write((x.saturating_sub(text.width() as u16 / 2), y), text, style);
    }

    /// Replaces the character at `point`, and keeps its colours.
    pub fn engrave(&mut self, point: (u16, u16), symbol: char) {
        if let Some(cell) = self.buffer.cell_mut(point) {
            cell.set_char(symbol);
        }
    }

    /// Swaps the ink and the ground of the character at `point`, unless they have been swapped.
    pub fn reverse(&mut self, point: (u16, u16)) {
        if let Some(cell) = self.buffer.cell_mut(point) {
            cell.modifier.insert(Modifier::REVERSED);
        }
    }

    pub fn symbol(&self, point: (u16, u16)) -> char {
        self.buffer.cell(point).and_then(|cell| cell.symbol().chars().next()).unwrap_or(' ')
    }

    pub fn is_reversed(&self, point: (u16, u16)) -> bool {
        self.buffer.cell(point).is_some_and(|cell| cell.modifier.contains(Modifier::REVERSED))
    }

    /// Whether `point` has a block, or any part of one.
    pub fn has_block(&self, point: (u16, u16)) -> bool {
        ('▀'..='▐').contains(&self.symbol(point))
    }

    /// Whether `point` has at most lines and dots, so that a stroke may be drawn over it.
    pub fn is_free(&self, point: (u16, u16)) -> bool {
        let symbol = self.symbol(point);
        !self.is_reversed(point) && matches!(symbol, ' ' | '·' | '•' | '░' | '─'..='╿' | '⠀'..='⣿')
    }

    /// Whether a pixel has been drawn.
    fn is_inked(&self, (x, y): (u16, u16)) -> bool {
        let half = if y % 2 == 0 { '▀' } else { '▄' };
        ['█', half].contains(&self.symbol((x, y / 2)))
    }

    /// Draws one pixel. The other half of its character keeps its colour.
    pub fn ink_pixel(&mut self, (x, y): (u16, u16), style: Style) {
        let point = (x, y / 2);
        let Some(index) = self.index(point) else { return };
        let old = &self.buffer.content[index];
        let old_symbol = self.symbol(point);
        let [own, other] = if y % 2 == 0 { ['▀', '▄'] } else { ['▄', '▀'] };
        let other_colour = if old_symbol == other || old_symbol == '█' {
            Some(old.fg)
        } else if old_symbol == own && old.bg != self.grounds[index] {
            Some(old.bg)
        } else {
            None
        };
        let style = style.not_bold();
        match other_colour {
            None => self.put(point, own, style),
            // The terminal's default text colour cannot be a background, so a half in that colour
            // is painted over.
            Some(colour) if Some(colour) == style.fg || colour == Color::Reset => {
                self.put(point, '█', style)
            }
            Some(colour) => {
                self.put(point, own, style);
                self.buffer.content[index].bg = colour;
            }
        }
    }

    /// Draws one pixel behind a block that is there, if that block leaves room for it.
    pub fn ink_behind(&mut self, (x, y): (u16, u16), style: Style) {
        let point = (x, y / 2);
        if !self.has_block(point) || self.is_inked((x, y)) {
            return;
        }
        let Some(old) = self.buffer.cell_mut(point) else { return };
        let ink = style.fg.unwrap_or_default();
        let is_half = ["▀", "▄"].contains(&old.symbol()) && old.modifier.is_empty();
        if is_half && old.fg == ink {
            old.set_char('█');
        } else if is_half && ink == Color::Reset {
            self.ink_pixel((x, y), style);
        } else if ink != Color::Reset {
            old.bg = ink;
        }
    }

    /// The braille character that has the dot at `(x, y)`, and any dots already around that one.
    pub fn with_dot(&self, (x, y): (u16, u16)) -> char {
        let old = self.symbol((x / 2, y / 4));
        let dots = if ('⠀'..='⣿').contains(&old) { u32::from(old) } else { NO_DOTS };
        char::from_u32(dots | DOT_BITS[usize::from(y % 4)][usize::from(x % 2)]).unwrap_or(old)
    }
}
