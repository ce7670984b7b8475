//! A cube in perspective, with its first layer on top. A line that is straight
//! in the cube is straight in the picture.

use ratatui::{
    layout::{Rect, Size},
    style::{Color, Modifier, Style},
    symbols::Marker,
    text::Span,
    widgets::{
        Clear,
        canvas::{self, Context},
    },
};

use super::board::BoardView;
use crate::{
    game::{Board, Cell, Coords, Line},
    tui::{
        canvas::{Canvas, Target},
        palette::Palette,
    },
};

/// How far away the eye is, in half sides of the cube.
const DISTANCE: f64 = 24.0;
/// The eye stands this far to the right, so that the cube can face it and still show its depth.
const ASIDE: f64 = 0.38;
/// Degrees for one column of a drag.
const STEP: f64 = 3.0;

/// Where the eye is, in degrees: round the cube, and above it.
#[derive(Clone, Copy, Debug)]
pub struct Angle {
    around: f64,
    above: f64,
}

impl Angle {
    /// From here no cell hides another, and the layers do not overlap.
    pub const USUAL: Angle = Angle { around: 0.0, above: 0.0 };

    pub fn turned(self, across: i16, down: i16) -> Angle {
        Angle {
            around: (self.around + STEP * f64::from(across)) % 360.0,
            above: (self.above + STEP * f64::from(down)).clamp(-75.0, 60.0),
        }
    }
}

/// The least room in which the cube can be read.
pub fn least_size(board: Board) -> Size {
    let side = board.rows() as u16;
    Size::new(8 * side, side * (side + 1) - 1)
}

struct Eye {
    board: Board,
    around: (f64, f64),
    above: (f64, f64),
}

impl Eye {
    fn new(board: Board, angle: Angle) -> Eye {
        // The more layers there are, the lower the eye must be to see between them.
        let above = angle.above + 52.0 / board.layers() as f64;
        let [around, above] = [angle.around, above].map(|degrees| degrees.to_radians().sin_cos());
        Eye { board, around, above }
    }

    /// How far right and up a place appears, and how near it is.
    fn sees(&self, at: Coords) -> [f64; 3] {
        let half = (self.board.rows() - 1) as f64 / 2.0;
        let [right, down, front] = [at.col, at.layer, at.row].map(|n| f64::from(n) / half - 1.0);
        let ((sin, cos), (tilt, level)) = (self.around, self.above);
        let (x, depth) = (right * cos + front * sin, front * cos - right * sin);
        let (y, near) = (-down * level - depth * tilt, depth * level - down * tilt);
        let scale = DISTANCE / (DISTANCE - near);
        [(x - ASIDE * near) * scale, y * scale, near]
    }
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, view: &BoardView<'_>, angle: Angle) {
    let (board, palette) = (view.position.board(), canvas.palette);
    let (eye, won) = (Eye::new(board, angle), view.position.winning_lines());
    let mut seen: Vec<(Cell, [f64; 3])> =
        board.cells().map(|it| (it, eye.sees(board.coords(it)))).collect();
    seen.sort_by(|(_, a), (_, b)| a[2].total_cmp(&b[2]));

    // Columns to a unit. The widest view must fit, so that turning does not zoom.
    let (width, height) = (f64::from(area.width), f64::from(area.height));
    let tallest = seen.iter().map(|(_, [_, y, _])| y.abs()).fold(0.0, f64::max);
    let scale = ((width - 4.0) / 3.1).min((height - 1.0) / tallest);
    // A cube that is somewhat too tall is better than rows that share a line of text.
    let rise = ((height - 1.0) / tallest).min(scale * (0.4 * board.layers() as f64)) / 2.0;
    let place = |[x, y, _]: [f64; 3]| [width / 2.0 + x * scale, height / 2.0 - y * rise];
    let picture = canvas::Canvas::default()
        .marker(if palette.glyphs.has_pixels() { Marker::Braille } else { Marker::Dot })
        .background_color(palette.text.bg.unwrap_or_default())
        .x_bounds([0.0, width])
        .y_bounds([-height, 0.0])
        .paint(|context| {
            let join = |context: &mut Context<'_>, ends: [Coords; 2], color: Color| {
                let [[x1, y1], [x2, y2]] = ends.map(|at| place(eye.sees(at)));
                context.draw(&canvas::Line { x1, y1: -y1, x2, y2: -y2, color });
            };
            // The two kinds of line are told apart by these colours, and styled below.
            edges(board).for_each(|ends| join(context, ends, Color::Black));
            context.layer();
            for line in view.lit.iter().chain(&won) {
                join(context, line.ends().map(|cell| board.coords(cell)), Color::White);
            }
        });
    canvas.render(picture, area);
    let bright = if view.position.outcome().is_some() { palette.win } else { palette.accent };
    for point in area.positions() {
        let Some(cell) = canvas.buffer.cell_mut(point) else { continue };
        cell.modifier = Modifier::empty();
        if cell.fg == Color::Black && cell.symbol() == "•" {
            cell.set_char('·');
        }
        cell.set_style(if cell.fg == Color::White { bright } else { palette.grid });
    }
    for (cell, at) in seen {
        let (label, [x, y]) = (label(view, &won, cell, &palette, scale), place(at));
        let left = (x - label.width() as f64 / 2.0).round() as u16;
        let spot =
            Rect::new(area.x + left, area.y + y as u16, label.width() as u16, 1).intersection(area);
        canvas.render(Clear, spot);
        canvas.line(spot, 0, label);
    }
    canvas.clickable(area, Target::Cube);
}

/// The rim of each layer, and the three uprights in front of the rest.
fn edges(board: Board) -> impl Iterator<Item = [Coords; 2]> {
    let last = board.rows() as i8 - 1;
    let corners = [(0, 0), (0, last), (last, last), (last, 0), (0, 0)];
    let at = move |layer, corner: usize| Coords::new(layer, corners[corner].0, corners[corner].1);
    (0..4).flat_map(move |corner| {
        let rims = (0..=last).map(move |layer| [at(layer, corner), at(layer, corner + 1)]);
        rims.chain((corner > 0).then(|| [at(0, corner), at(last, corner)]))
    })
}

fn label(
    view: &BoardView<'_>,
    won: &[Line],
    cell: Cell,
    palette: &Palette,
    scale: f64,
) -> Span<'static> {
    let (position, board) = (view.position, view.position.board());
    let is_won = won.iter().any(|line| line.contains(cell));
    let (is_cursor, name) = (view.cursor == Some(cell), board.cell_name(cell));
    let has_room = scale / (board.rows() - 1) as f64 >= 3.4;
    let (text, style): (String, Style) = match position.mark(cell) {
        Some(mark) if is_cursor => (format!("[{mark}]"), palette.mark(mark).reversed()),
        Some(mark) if is_won => (format!("*{mark}*"), palette.win.reversed()),
        Some(mark) => (format!(" {mark} "), palette.mark(mark).reversed()),
        None if is_cursor => (format!("[{name}]"), palette.accent),
        None if view.is_lit(cell) => (name, palette.accent.reversed()),
        None if has_room => (name, palette.faint),
        None => ("•".to_owned(), palette.faint),
    };
    Span::styled(text, style)
}
