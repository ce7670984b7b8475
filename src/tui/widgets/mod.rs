//! Widgets draw from a borrowed model and change nothing.

pub mod board;
pub mod footer;
pub mod geometry;
mod marks;
pub mod page;
pub mod panel;
mod slant;
