//! What stands beside or under a board: a heading, and the move list.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    game::{Board, Cell, Mark},
    tui::canvas::{Canvas, Target, below, right_of},
};

/// The width of a heading, and of one column of moves.
pub const COLUMN: u16 = 18;

pub struct Panel<'a> {
    pub heading: Vec<Line<'static>>,
    pub moves: &'a [Cell],
    /// The move to pick out and keep in view.
    pub current: Option<usize>,
    /// Whether the slanted cube matters more than the moves, if only one fits.
    pub wants_slant: bool,
}

impl Panel<'_> {
    /// Draws the heading, and returns the room that is left for the moves.
    pub fn draw_heading(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        for (row, line) in (0..).zip(&self.heading) {
            canvas.line(Rect { width: area.width.min(COLUMN), ..area }, row, line.clone());
        }
        if area.width >= 2 * COLUMN {
            right_of(area, COLUMN + 1)
        } else {
            below(area, self.heading.len() as u16 + 1)
        }
    }

    /// One turn of both players to a row, in as many columns as fit.
    pub fn draw_moves(&self, canvas: &mut Canvas<'_>, area: Rect, board: Board) {
        let palette = canvas.palette;
        canvas.line(area, 0, Line::styled("  Moves", palette.faint));
        let area = below(area, 1);
        let room = usize::from(area.height * (area.width / COLUMN).max(1));
        let first = self.current.map_or(0, |ply| (ply / 2 + 1).saturating_sub(room));
        for (slot, (turn, pair)) in
            (0..room as u16).zip(self.moves.chunks(2).enumerate().skip(first))
        {
            let row =
                Rect::new(area.x + slot / area.height * COLUMN, area.y + slot % area.height, 5, 1);
            canvas.line(row, 0, Span::styled(format!("{:>3}.", turn + 1), palette.faint));
            for (ply, &cell) in (2 * turn..).zip(pair) {
                let place =
                    Rect { x: row.right() + 6 * (ply % 2) as u16, ..row }.intersection(area);
                let style = palette.mark(Mark::at_ply(ply));
                let style =
                    if self.current == Some(ply) { style.underlined() } else { style.not_bold() };
                canvas.line(place, 0, Span::styled(board.cell_name(cell), style));
                canvas.clickable(place, Target::Item(ply, None));
            }
        }
    }
}
