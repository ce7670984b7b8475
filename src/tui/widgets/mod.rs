//! Widgets draw from a borrowed model and change nothing.

pub mod board;
pub mod chart;
pub mod cube;
pub mod footer;
pub mod geometry;
pub mod page;
pub mod panel;
