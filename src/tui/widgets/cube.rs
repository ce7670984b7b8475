//! A cube in perspective, with its first layer on top. A line that is straight
//! in the cube is straight in the picture.

use ratatui::{
    layout::{Rect, Size},
    style::{Color, Modifier},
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
        styles::Palette,
    },
};

/// How far away the camera is. The unit of length is half of the cube's side.
const CAMERA_DISTANCE: f64 = 24.0;
/// Nearer points are shifted left by this much of their nearness, as if the camera stood to the
/// right. The cube can then face the camera and still show its depth.
const SHEAR: f64 = 0.38;
/// How far the cube turns for each column or row of a drag.
const DEGREES_PER_STEP: f64 = 3.0;

/// ratatui's canvas takes a colour for a line, but no style. So the two kinds of line are drawn
/// in these placeholder colours, which [`restyle_wireframe`] then replaces.
const EDGE_COLOUR: Color = Color::Black;
const HIGHLIGHT_COLOUR: Color = Color::White;

/// How far the user has turned the cube, in degrees.
#[derive(Clone, Copy, Debug)]
pub struct Angle {
    yaw: f64,
    pitch: f64,
}

impl Angle {
    /// From this angle no cell hides another, and the layers do not overlap.
    pub const USUAL: Angle = Angle { yaw: 0.0, pitch: 0.0 };

    /// This angle after a drag of so many columns `across` and rows `down`.
    pub fn turned(self, across: i16, down: i16) -> Angle {
        Angle {
            yaw: (self.yaw + DEGREES_PER_STEP * f64::from(across)) % 360.0,
            pitch: (self.pitch + DEGREES_PER_STEP * f64::from(down)).clamp(-75.0, 60.0),
        }
    }
}

/// The least room in which the cube can be read.
pub fn least_size(board: Board) -> Size {
    let side = board.rows() as u16;
    Size::new(8 * side, side * (side + 1) - 1)
}

struct Camera {
    board: Board,
    /// The sine and the cosine of the angle around the cube.
    yaw: (f64, f64),
    /// The sine and the cosine of the angle above the cube.
    pitch: (f64, f64),
}

/// A point as the camera sees it, from the centre of the cube.
#[derive(Clone, Copy)]
struct Projected {
    right: f64,
    up: f64,
    nearness: f64,
}

/// How a projected cube is scaled into an area of the screen.
struct ScreenScale {
    width: f64,
    height: f64,
    columns_per_unit: f64,
    rows_per_unit: f64,
}

impl Camera {
    fn new(board: Board, angle: Angle) -> Camera {
        // The more layers there are, the lower the camera must be to see between them.
        let pitch = angle.pitch + 52.0 / board.layers() as f64;
        Camera { board, yaw: angle.yaw.to_radians().sin_cos(), pitch: pitch.to_radians().sin_cos() }
    }

    fn project(&self, at: Coords) -> Projected {
        let half_side = (self.board.rows() - 1) as f64 / 2.0;
        let from_centre = |index: i8| f64::from(index) / half_side - 1.0;
        let right = from_centre(at.col);
        let down = from_centre(at.layer);
        let front = from_centre(at.row);

        let (sin_yaw, cos_yaw) = self.yaw;
        let x = right * cos_yaw + front * sin_yaw;
        let depth = front * cos_yaw - right * sin_yaw;
        let (sin_pitch, cos_pitch) = self.pitch;
        let y = -down * cos_pitch - depth * sin_pitch;
        let nearness = depth * cos_pitch - down * sin_pitch;

        let perspective = CAMERA_DISTANCE / (CAMERA_DISTANCE - nearness);
        Projected { right: (x - SHEAR * nearness) * perspective, up: y * perspective, nearness }
    }
}

impl ScreenScale {
    fn fit(area: Rect, board: Board, cells: &[(Cell, Projected)]) -> ScreenScale {
        let width = f64::from(area.width);
        let height = f64::from(area.height);
        let tallest = cells.iter().map(|(_, point)| point.up.abs()).fold(0.0, f64::max);
        let most_for_height = (height - 1.0) / tallest;
        // The widest view of the cube must fit, so that turning the cube does not zoom it.
        let columns_per_unit = ((width - 4.0) / 3.1).min(most_for_height);
        // A cube that is somewhat too tall is better than rows that share a line of text.
        let rows_per_unit =
            most_for_height.min(columns_per_unit * (0.4 * board.layers() as f64)) / 2.0;
        ScreenScale { width, height, columns_per_unit, rows_per_unit }
    }

    /// The column and the row of `point`, from the top left of the area.
    fn locate(&self, point: Projected) -> (f64, f64) {
        (
            self.width / 2.0 + point.right * self.columns_per_unit,
            self.height / 2.0 - point.up * self.rows_per_unit,
        )
    }
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, view: &BoardView<'_>, angle: Angle) {
    let board = view.position.board();
    let camera = Camera::new(board, angle);
    let mut cells: Vec<(Cell, Projected)> =
        board.cells().map(|cell| (cell, camera.project(board.coords(cell)))).collect();
    // The farthest cells are drawn first, so that nearer ones cover them.
    cells.sort_by(|(_, a), (_, b)| a.nearness.total_cmp(&b.nearness));
    let scale = ScreenScale::fit(area, board, &cells);
    let winning_lines = view.position.winning_lines();

    draw_wireframe(
        canvas,
        area,
        &camera,
        &scale,
        &[&view.highlighted[..], &winning_lines].concat(),
    );
    restyle_wireframe(canvas, area, view.position.outcome().is_some());
    let has_room_for_names = scale.columns_per_unit / (board.rows() - 1) as f64 >= 3.4;
    for (cell, point) in cells {
        let label = label(view, &winning_lines, cell, &canvas.palette, has_room_for_names);
        let (x, y) = scale.locate(point);
        let left = (x - label.width() as f64 / 2.0).round() as u16;
        let spot =
            Rect::new(area.x + left, area.y + y as u16, label.width() as u16, 1).intersection(area);
        canvas.render(Clear, spot);
        canvas.line(spot, 0, label);
    }
    canvas.clickable(area, Target::Cube);
}

/// Draws the cube's edges and the `highlighted` lines, in their placeholder colours.
fn draw_wireframe(
    canvas: &mut Canvas<'_>,
    area: Rect,
    camera: &Camera,
    scale: &ScreenScale,
    highlighted: &[Line],
) {
    let board = camera.board;
    let palette = canvas.palette;
    let join = |context: &mut Context<'_>, ends: [Coords; 2], color: Color| {
        let [(x1, y1), (x2, y2)] = ends.map(|at| scale.locate(camera.project(at)));
        context.draw(&canvas::Line { x1, y1: -y1, x2, y2: -y2, color });
    };
    let picture = canvas::Canvas::default()
        .marker(if palette.glyphs.has_pixels() { Marker::Braille } else { Marker::Dot })
        .background_color(palette.text.bg.unwrap_or_default())
        .x_bounds([0.0, scale.width])
        .y_bounds([-scale.height, 0.0])
        .paint(|context| {
            for ends in edges(board) {
                join(context, ends, EDGE_COLOUR);
            }
            context.layer();
            for line in highlighted {
                join(context, line.ends().map(|cell| board.coords(cell)), HIGHLIGHT_COLOUR);
            }
        });
    canvas.render(picture, area);
}

/// Replaces the placeholder colours with the palette's styles.
fn restyle_wireframe(canvas: &mut Canvas<'_>, area: Rect, is_game_over: bool) {
    let palette = canvas.palette;
    let highlight = if is_game_over { palette.win } else { palette.accent };
    for point in area.positions() {
        let Some(cell) = canvas.buffer.cell_mut(point) else { continue };
        cell.modifier = Modifier::empty();
        if cell.fg == EDGE_COLOUR && cell.symbol() == "•" {
            cell.set_char('·');
        }
        cell.set_style(if cell.fg == HIGHLIGHT_COLOUR { highlight } else { palette.grid });
    }
}

/// The rim of each layer, and every upright edge but the one at the back.
fn edges(board: Board) -> Vec<[Coords; 2]> {
    let last = board.rows() as i8 - 1;
    let corners = [(0, 0), (0, last), (last, last), (last, 0)];
    let mut edges = Vec::new();
    for (index, &(row, col)) in corners.iter().enumerate() {
        let (next_row, next_col) = corners[(index + 1) % corners.len()];
        for layer in 0..=last {
            edges.push([Coords::new(layer, row, col), Coords::new(layer, next_row, next_col)]);
        }
        if index > 0 {
            edges.push([Coords::new(0, row, col), Coords::new(last, row, col)]);
        }
    }
    edges
}

/// What stands for `cell` in the picture: its mark, its name, or a dot.
fn label(
    view: &BoardView<'_>,
    winning_lines: &[Line],
    cell: Cell,
    palette: &Palette,
    has_room_for_names: bool,
) -> Span<'static> {
    let is_cursor = view.cursor == Some(cell);
    if let Some(mark) = view.position.mark(cell) {
        return if is_cursor {
            Span::styled(format!("[{mark}]"), palette.mark(mark).reversed())
        } else if winning_lines.iter().any(|line| line.contains(cell)) {
            Span::styled(format!("*{mark}*"), palette.win.reversed())
        } else {
            Span::styled(format!(" {mark} "), palette.mark(mark).reversed())
        };
    }
    let name = view.position.board().cell_name(cell);
    if is_cursor {
        Span::styled(format!("[{name}]"), palette.accent)
    } else if view.is_highlighted(cell) {
        Span::styled(name, palette.accent.reversed())
    } else if has_room_for_names {
        Span::styled(name, palette.faint)
    } else {
        Span::styled("•", palette.faint)
    }
}
