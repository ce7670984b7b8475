//! A board: its rules, labels, marks and highlights. Every highlight has a
//! symbol of its own, so none depends on colour.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Position as Point, Rect},
    style::Style,
    text::Line as Text,
    widgets::{Block, BorderType, Widget},
};

use super::{
    geometry::{Geometry, GridLines},
    marks,
};
use crate::{
    game::{Cell, Line, Position},
    tui::{
        canvas::{Canvas, Target, middle, row_of},
        palette::Palette,
    },
};

pub struct BoardView<'a> {
    pub position: &'a Position,
    pub cursor: Option<Cell>,
    pub last: Option<Cell>,
    /// Lines that a sentence is talking about.
    pub lit: Vec<Line>,
    /// A few characters to show in empty cells.
    pub notes: Vec<(Cell, String, Style)>,
    /// Whether to leave room for notes, so that the board holds still as they come and go.
    pub has_notes: bool,
}

impl<'a> BoardView<'a> {
    pub fn new(position: &'a Position) -> BoardView<'a> {
        BoardView {
            position,
            cursor: None,
            last: None,
            lit: Vec::new(),
            notes: Vec::new(),
            has_notes: false,
        }
    }

    /// Draws in the middle of `area`, scrolled to the cursor if it does not fit.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, geometry: Geometry) {
        let sheet = self.sheet(&canvas.palette, geometry);
        let window = middle(area, sheet.area.width, sheet.area.height);
        // The labels of a flat board stay put while the cells scroll under them.
        let fixed = Point::new(geometry.gutter(), u16::from(geometry.gutter() > 0));
        if window.width <= fixed.x || window.height <= fixed.y {
            return;
        }
        let focus = geometry.cell(self.cursor.or(self.last).unwrap_or(Cell::new(0)));
        let before = canvas.drawn.scroll;
        let scroll = Point::new(
            follow(
                before.x,
                [focus.left() - fixed.x, focus.right()],
                window.width,
                sheet.area.width,
                focus.width,
            ),
            follow(
                before.y,
                [focus.top() - fixed.y, focus.bottom()],
                window.height,
                sheet.area.height,
                1,
            ),
        );
        canvas.drawn.scroll = scroll;

        let source = |at: u16, fixed: u16, scroll: u16| if at < fixed { at } else { at + scroll };
        for to in window.positions() {
            let from = (
                source(to.x - window.x, fixed.x, scroll.x),
                source(to.y - window.y, fixed.y, scroll.y),
            );
            canvas.buffer[to] = sheet[from].clone();
        }
        let visible = Rect::new(
            fixed.x + scroll.x,
            fixed.y + scroll.y,
            window.width - fixed.x,
            window.height - fixed.y,
        );
        for cell in self.position.board().cells() {
            let part = geometry.cell(cell).intersection(visible);
            if !part.is_empty() {
                let on_screen = Rect {
                    x: window.x + part.x - scroll.x,
                    y: window.y + part.y - scroll.y,
                    ..part
                };
                canvas.clickable(on_screen, Target::Cell(cell));
            }
        }
        let more = [
            (scroll.x > 0, "←", (window.x + fixed.x, window.y)),
            (visible.right() < sheet.area.width, "→", (window.right() - 1, window.y)),
            (scroll.y > 0, "↑", (window.x + fixed.x.max(1) - 1, window.y + fixed.y)),
            (
                visible.bottom() < sheet.area.height,
                "↓",
                (window.x + fixed.x.max(1) - 1, window.bottom() - 1),
            ),
        ];
        for (_, arrow, (x, y)) in more.into_iter().filter(|&(hidden, ..)| hidden) {
            canvas.buffer[(x, y)].reset();
            canvas.buffer.set_string(x, y, arrow, canvas.palette.accent);
        }
    }

    /// The whole board, on a buffer of its own.
    fn sheet(&self, palette: &Palette, geometry: Geometry) -> Buffer {
        let mut sheet = Buffer::empty(geometry.size().into());
        sheet.set_style(sheet.area, palette.text);
        self.grid_lines(&mut sheet, palette, geometry);
        self.labels(&mut sheet, palette, geometry);
        let won = self.position.winning_lines();
        for cell in self.position.board().cells() {
            self.cell(&mut sheet, palette, geometry, cell, &won);
        }
        sheet
    }

    fn grid_lines(&self, sheet: &mut Buffer, palette: &Palette, geometry: Geometry) {
        let board = self.position.board();
        let outline = |kind, style| Block::bordered().border_type(kind).border_style(style);
        if geometry.grid_lines == GridLines::Frame {
            for layer in 0..board.layers() {
                outline(BorderType::Rounded, palette.grid).render(geometry.pane(layer), sheet);
            }
        } else if geometry.grid_lines == GridLines::Grid {
            let first = geometry.cell(Cell::new(0));
            for pane in (0..board.layers()).map(|layer| geometry.pane(layer)) {
                grid(sheet, pane, first.width + 1, first.height + 1, palette.grid);
            }
            let around = |cell| geometry.cell(cell).outer(Margin::new(1, 1));
            let solid = palette.accent.not_dim();
            for cell in board.cells().filter(|&cell| self.is_shadow(cell)) {
                outline(BorderType::LightDoubleDashed, solid).render(around(cell), sheet);
            }
            if let Some(cursor) = self.cursor {
                outline(BorderType::Thick, solid).render(around(cursor), sheet);
            }
        }
    }

    fn labels(&self, sheet: &mut Buffer, palette: &Palette, geometry: Geometry) {
        let board = self.position.board();
        let cursor = self.cursor.map(|cursor| board.coords(cursor));
        let mut label = |text: String, area: Rect, has_cursor: bool| {
            let style = if has_cursor { palette.accent } else { palette.faint };
            Text::styled(text, style).centered().render(area, sheet);
        };
        for cell in board.cells() {
            let (at, area) = (board.coords(cell), geometry.cell(cell));
            if board.is_layered() && (at.row, at.col) == (0, 0) {
                let pane = geometry.pane(at.layer as usize);
                let has_cursor = cursor.is_some_and(|cursor| cursor.layer == at.layer);
                label(
                    format!("Layer {}", at.layer + 1),
                    Rect { y: pane.y - 1, height: 1, ..pane },
                    has_cursor,
                );
            }
            if !board.is_layered() && at.row == 0 {
                let has_cursor = cursor.is_some_and(|cursor| cursor.col == at.col);
                label((at.col + 1).to_string(), Rect { y: 0, height: 1, ..area }, has_cursor);
            }
            if !board.is_layered() && at.col == 0 {
                let (width, has_cursor) =
                    (geometry.gutter() - 1, cursor.is_some_and(|cursor| cursor.row == at.row));
                let place = Rect::new(0, area.y + (area.height - 1) / 2, width, 1);
                label(format!("{:>1$}", at.row + 1, usize::from(width)), place, has_cursor);
            }
        }
    }

    fn cell(
        &self,
        sheet: &mut Buffer,
        palette: &Palette,
        geometry: Geometry,
        cell: Cell,
        won: &[Line],
    ) {
        let (board, area) = (self.position.board(), geometry.cell(cell));
        let mark = self.position.mark(cell);
        let on = |lines: &[Line]| lines.iter().any(|line| line.contains(cell));
        let (is_won, is_lit, is_cursor) = (on(won), on(&self.lit), self.cursor == Some(cell));
        let own_style = mark.map_or(palette.accent, |mark| palette.mark(mark));
        let brackets = [
            (is_cursor, ['[', ']'], palette.accent),
            (is_won, ['*', '*'], own_style),
            (is_lit, ['»', '«'], palette.accent),
            (self.last == Some(cell), ['(', ')'], own_style),
            (
                self.is_shadow(cell) && geometry.grid_lines != GridLines::Grid,
                [':', ':'],
                palette.accent,
            ),
        ];
        let brackets = brackets.into_iter().find(|&(applies, ..)| applies);

        let note = self.notes.iter().find(|(noted, ..)| *noted == cell);
        let number = (board.cell_name(cell), if is_lit { palette.accent } else { palette.faint });
        let rows: Vec<(String, Style)> = match (mark, note) {
            (Some(mark), _) if area.height >= 3 => {
                marks::drawn(mark, area.height).into_iter().map(|row| (row, own_style)).collect()
            }
            (Some(mark), _) => vec![(mark.to_string(), own_style)],
            (None, Some((_, note, style))) if board.is_layered() && area.height > 1 => {
                vec![number, (note.clone(), *style)]
            }
            (None, Some((_, note, style))) => vec![(note.clone(), *style)],
            (None, None) if board.is_layered() => vec![number],
            (None, None) => vec![("·".to_owned(), palette.faint)],
        };
        let centre_row = (area.height - 1) / 2;
        let top = if rows.len() > 2 { 0 } else { centre_row };
        let room = usize::from(area.width) - if brackets.is_some() { 2 } else { 0 };
        for (row, (text, style)) in (top..).zip(rows) {
            // Half of a number would mislead, so `W12` is cut to `W`.
            let is_whole = text.chars().count() <= room;
            let text: String =
                text.chars().take(room).filter(|c| is_whole || !c.is_ascii_digit()).collect();
            let indent = (area.width - text.chars().count() as u16).div_ceil(2);
            sheet.set_string(area.x + indent, area.y + row, text, style);
        }
        if let Some((_, [left, right], style)) = brackets {
            let row = row_of(area, centre_row);
            sheet[(row.left(), row.y)].set_char(left).set_style(style.not_dim());
            sheet[(row.right() - 1, row.y)].set_char(right).set_style(style.not_dim());
        }
        if is_won || (is_cursor && area.height == 1) {
            sheet.set_style(area, own_style.not_dim().reversed());
        }
    }

    /// Whether `cell` lies straight above or below the cursor, in another layer.
    fn is_shadow(&self, cell: Cell) -> bool {
        let board = self.position.board();
        let in_layer = |cell: Cell| cell.index() % (board.rows() * board.cols());
        self.cursor.is_some_and(|cursor| cursor != cell && in_layer(cursor) == in_layer(cell))
    }
}

/// Rules `pane` into cells, a line every `across` columns and every `down` rows.
fn grid(sheet: &mut Buffer, pane: Rect, across: u16, down: u16, style: Style) {
    const JOINTS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];
    let third = |at: u16, length: u16| usize::from(at > 0) + usize::from(at == length - 1);
    for point in pane.positions() {
        let (x, y) = (point.x - pane.x, point.y - pane.y);
        let symbol = match (x % across, y % down) {
            (0, 0) => JOINTS[third(y, pane.height)][third(x, pane.width)],
            (0, _) => '│',
            (_, 0) => '─',
            _ => continue,
        };
        sheet[point].set_char(symbol).set_style(style);
    }
}

/// The scroll along one axis that shows `start..end`, changed as little as can
/// be, so that the board holds still under the mouse.
fn follow(scroll: u16, [start, end]: [u16; 2], window: u16, whole: u16, step: u16) -> u16 {
    let least = end.saturating_sub(window).next_multiple_of(step);
    let most = if start <= 1 { 0 } else { start };
    scroll.max(least).min(most).min(whole - window)
}
