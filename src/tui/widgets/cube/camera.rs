//! Where each point of a cube falls in its picture, and how near to the eye it is.

use ratatui::layout::Size;

use crate::{
    game::{Board, Cell},
    tui::widgets::board::Spot,
};

/// How far away the camera is. The unit of length is half of the cube's side.
const CAMERA_DISTANCE: f32 = 36.0;
/// Nearer points are shifted left by this much of their nearness, as if the camera stood to the
/// right. The cube can then face the camera and still show its depth.
const SHEAR: f32 = 0.38;
/// How far the cube turns for each column or row of a drag.
const DEGREES_PER_STEP: f32 = 3.0;
/// How far a layer reaches beyond the middles of its outer cells, in cells.
const RIM: f32 = 0.42;

/// How far the user has turned the cube, in degrees.
#[derive(Clone, Copy, Debug)]
pub struct Angle {
    yaw: f32,
    pitch: f32,
}

impl Angle {
    /// From this angle no cell hides another, and the layers do not overlap.
    pub const USUAL: Angle = Angle { yaw: 0.0, pitch: 0.0 };

    /// This angle after a drag of so many columns `across` and rows `down`.
    pub fn turned(self, across: i16, down: i16) -> Angle {
        Angle {
            yaw: (self.yaw + DEGREES_PER_STEP * f32::from(across)) % 360.0,
            pitch: (self.pitch + DEGREES_PER_STEP * f32::from(down)).clamp(-75.0, 60.0),
        }
    }
}

pub struct Camera {
    board: Board,
    /// The sine and the cosine of the angle around the cube.
    yaw: (f32, f32),
    /// The sine and the cosine of the angle above the cube.
    pitch: (f32, f32),
    /// Where the centre of the cube is in the picture.
    centre: Spot,
    columns_per_unit: f32,
    rows_per_unit: f32,
}

/// A point of the cube as the camera sees it.
#[derive(Clone, Copy)]
pub struct Projected {
    pub spot: Spot,
    /// How near the point is within its layer: 0 at the back of the layer, and 1 at its front.
    pub nearness: f32,
    /// How far the point is from the camera. It decides what hides what.
    pub distance: f32,
}

impl Camera {
    /// A camera whose picture of the cube just fits in `room`.
    pub fn new(board: Board, angle: Angle, room: Size) -> Camera {
        let unscaled = Camera {
            board,
            yaw: angle.yaw.to_radians().sin_cos(),
            pitch: (angle.pitch + usual_pitch(board)).to_radians().sin_cos(),
            centre: (0.0, 0.0),
            columns_per_unit: 1.0,
            rows_per_unit: 1.0,
        };
        let width = f32::from(room.width);
        let height = f32::from(room.height);
        let corners = [0, board.layers() - 1].map(|layer| unscaled.corners(layer));
        let rows = corners.iter().flatten().map(|corner| corner.spot.1);
        let top = rows.clone().fold(0.0, f32::min);
        let bottom = rows.fold(0.0, f32::max);
        // Drawn marks stand out above the top layer.
        let margin = if room.height >= 30 { 3.0 } else { 0.5 };
        let most_for_height = (height - margin).max(0.0) / (bottom - top);
        // The widest view of the cube must fit, so that turning the cube does not zoom it.
        let widest = 3.05 * (1.0 + RIM * unscaled.cell_length());
        let columns_per_unit = (width / widest).min(2.0 * most_for_height);
        // A cube that is somewhat too tall is better than rows that share a line of text.
        let rows_per_unit = most_for_height.min(columns_per_unit * 0.26 * board.layers() as f32);
        let centre = (width / 2.0, (height - (top + bottom) * rows_per_unit) / 2.0);
        Camera { centre, columns_per_unit, rows_per_unit, ..unscaled }
    }

    /// The way from one cell to the next, in the unit of length.
    fn cell_length(&self) -> f32 {
        2.0 / (self.board.rows() - 1) as f32
    }

    /// How many columns and rows apart the cells of a layer are. It is reckoned at the usual
    /// angle, so that turning the cube does not change how the marks are drawn.
    pub fn spacing(&self) -> (f32, f32) {
        let foreshortening = usual_pitch(self.board).to_radians().sin();
        let length = self.cell_length();
        (length * self.columns_per_unit, length * self.rows_per_unit * foreshortening)
    }

    pub fn cell(&self, cell: Cell) -> Projected {
        let at = self.board.coords(cell);
        self.project(at.layer.into(), at.row.into(), at.col.into())
    }

    /// The four corners of a layer, in order around it.
    pub fn corners(&self, layer: usize) -> [Projected; 4] {
        let far_side = (self.board.rows() - 1) as f32 + RIM;
        [(-RIM, -RIM), (-RIM, far_side), (far_side, far_side), (far_side, -RIM)]
            .map(|(row, col)| self.project(layer as f32, row, col))
    }

    fn project(&self, layer: f32, row: f32, col: f32) -> Projected {
        let from_centre = |index: f32| index * self.cell_length() - 1.0;
        let right = from_centre(col);
        let down = from_centre(layer);
        let front = from_centre(row);

        let (sin_yaw, cos_yaw) = self.yaw;
        let x = right * cos_yaw + front * sin_yaw;
        let forwards = front * cos_yaw - right * sin_yaw;
        let (sin_pitch, cos_pitch) = self.pitch;
        let y = down * cos_pitch + forwards * sin_pitch;
        let towards_camera = forwards * cos_pitch - down * sin_pitch;

        let distance = CAMERA_DISTANCE - towards_camera;
        let perspective = CAMERA_DISTANCE / distance;
        let column = (x - SHEAR * towards_camera) * perspective * self.columns_per_unit;
        let row = y * perspective * self.rows_per_unit;
        let most_forwards = sin_yaw.abs() + cos_yaw.abs();
        Projected {
            spot: (self.centre.0 + column, self.centre.1 + row),
            nearness: (0.5 + 0.5 * forwards / most_forwards).clamp(0.0, 1.0),
            distance,
        }
    }
}

/// The more layers there are, the lower the camera must be to see between them.
fn usual_pitch(board: Board) -> f32 {
    52.0 / board.layers() as f32
}
