//! Shapes: summaries of the open lines through each empty cell.
//!
//! A ray is a straight run of cells from edge to edge, and an empty cell has one shape for
//! each side on each of its rays. The search reads threats from the shapes, and the shape network takes
//! them as its input. Cells and sides are plain indexes here: side 0 is X, and side 1 is O.

mod cell_set;
mod map;
mod rays;
mod reader;
mod shape;

pub use self::{
    cell_set::{CELL_CAPACITY, CellSet, boxed_array},
    map::{ShapeChange, ShapeMap},
    rays::{CellSpots, Rays},
    shape::RayShape,
};
