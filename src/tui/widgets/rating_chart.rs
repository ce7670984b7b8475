//! A rating through the games that led to it, as a line between labelled axes.

use ratatui::{
    layout::Rect,
    symbols::Marker,
    text::{Line, Span},
    widgets::{Axis, Chart, Dataset, GraphType},
};

use crate::{
    progress::PlayerRating,
    tui::canvas::{Canvas, below},
};

/// The rating axis begins and ends on a multiple of this.
const GRID: f64 = 100.0;

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, standing: &PlayerRating) {
    let palette = canvas.palette;
    let ratings: Vec<f64> = standing.history().collect();
    let games = ratings.len() - 1;
    // More points than the line has dots would only cost time.
    let stride = games.div_ceil(2 * usize::from(area.width.max(1))).max(1);
    let plotted = (0..games).step_by(stride).chain([games]);
    let points: Vec<(f64, f64)> = plotted.map(|game| (game as f64, ratings[game])).collect();
    let low = (ratings.iter().copied().fold(f64::MAX, f64::min) / GRID).floor() * GRID;
    let high = ((ratings.iter().copied().fold(f64::MIN, f64::max) / GRID).floor() + 1.0) * GRID;
    // An even number of games puts a whole number in the middle of the axis.
    let last_game = games.next_multiple_of(2).max(2) as f64;

    let axis = |from: f64, to: f64| {
        let label = |value: f64| Span::styled(format!("{value:.0}"), palette.faint);
        let labels = [from, from.midpoint(to), to].map(label);
        Axis::default().bounds([from, to]).labels(labels).style(palette.grid)
    };
    let line = Dataset::default()
        .data(&points)
        .graph_type(GraphType::Line)
        .marker(if palette.glyphs.has_pixels() { Marker::Braille } else { Marker::Dot })
        .style(palette.accent);
    let chart = Chart::new(vec![line]).x_axis(axis(0.0, last_game)).y_axis(axis(low, high));
    canvas.line(area, 0, Span::styled("Rating", palette.faint));
    // An odd number of rows puts the middle label level with its value.
    let height = area.height.saturating_sub(3) | 1;
    let plot = Rect { height, ..below(area, 1) }.intersection(area);
    canvas.render(chart.style(palette.text), plot);
    canvas.line(area, plot.height + 1, Line::styled("Rated games", palette.faint).centered());
}
