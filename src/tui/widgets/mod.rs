//! Widgets draw from a borrowed model and change nothing.

pub mod banner;
pub mod board;
pub mod chart;
pub mod cube;
pub mod findings;
pub mod footer;
pub mod geometry;
pub mod list;
pub mod list_page;
pub mod page;
pub mod panel;
pub mod popup;
pub mod preview;
pub mod rating_chart;
pub mod tabs;
pub mod tree;
