//! The layers of the cube, which fade towards the back: plates where colours can be mixed, and
//! outlines elsewhere.

use ratatui::style::{Color, Style};

use super::{camera::Projected, painter::CubePainter};
use crate::tui::{
    styles::Tints,
    widgets::board::{Grain, Segment},
};

/// The two ends of an edge.
type Edge = [Projected; 2];

impl CubePainter<'_> {
    pub(super) fn draw_frame(&mut self) {
        let mut layers: Vec<_> =
            (0..self.board.layers()).map(|layer| self.camera.corners(layer)).collect();
        if self.palette.tints.is_none() && self.palette.glyphs.has_pixels() {
            self.draw_posts(layers[0], layers[layers.len() - 1]);
        }
        layers.sort_by(|a, b| b[0].distance.total_cmp(&a[0].distance));
        for corners in layers {
            let edges = [0, 1, 2, 3].map(|index| [corners[index], corners[(index + 1) % 4]]);
            if let Some(tints) = self.palette.tints {
                self.draw_plate(edges, tints);
            } else {
                for edge in edges {
                    self.draw_edge(edge, self.palette.text);
                }
            }
        }
    }

    /// Joins the corners of the `top` layer to those of the `bottom` one. The post at the back is
    /// left out, since it would only run through the names of the cells.
    fn draw_posts(&mut self, top: [Projected; 4], bottom: [Projected; 4]) {
        let mut posts = [0, 1, 2, 3].map(|corner| [top[corner], bottom[corner]]);
        posts.sort_by(|a, b| a[0].distance.total_cmp(&b[0].distance));
        for &post in &posts[..3] {
            self.draw_edge(post, self.palette.grid);
        }
    }

    /// Draws an edge in dots, which are dim and sparse where the edge is far away.
    fn draw_edge(&mut self, [from, to]: Edge, near_style: Style) {
        let segment = Segment { from: from.spot, to: to.spot };
        let has_braille = self.palette.glyphs.has_pixels();
        let points: Vec<_> =
            segment.points(if has_braille { Grain::Dots } else { Grain::Characters }).collect();
        for (index, &point) in points.iter().enumerate() {
            let part = index as f32 / points.len() as f32;
            let nearness = from.nearness + part * (to.nearness - from.nearness);
            if nearness < 0.25 && index % 2 == 1 {
                continue;
            }
            let is_near = nearness > 0.6;
            let style = if is_near { near_style } else { self.palette.grid };
            if has_braille {
                self.sheet.put((point.0 / 2, point.1 / 4), self.sheet.with_dot(point), style);
            } else {
                let is_level = segment.thin_symbol() == '─';
                self.sheet.put(point, if is_near && is_level { '─' } else { '·' }, style);
            }
        }
    }

    /// Fills the layer within `edges`.
    fn draw_plate(&mut self, edges: [Edge; 4], tints: Tints) {
        let size = self.sheet.buffer.area;
        for y in 0..size.height {
            // A plate takes whole rows, so that the names at its back and front lie on it.
            let Some(middle) = Span::across(edges, f32::from(y) + 0.5) else { continue };
            let spans =
                [0.25, 0.75].map(|half| Span::across(edges, f32::from(y) + half).unwrap_or(middle));
            for x in 0..size.width {
                let nearness = spans.map(|span| span.nearness_at(f32::from(x) + 0.5));
                let halves = nearness.map(|nearness| Some(tints.plate(nearness?)));
                self.draw_plate_character((x, y), halves);
            }
        }
    }

    /// `halves` are the shades of the upper and the lower half, for each that is on the plate.
    fn draw_plate_character(&mut self, (x, y): (u16, u16), halves: [Option<Color>; 2]) {
        let has_pixels = self.palette.glyphs.has_pixels();
        match halves {
            [Some(_), Some(shade)] => {
                self.sheet.tint((x, y), shade);
                self.sheet.put((x, y), ' ', self.palette.text);
            }
            [Some(shade), None] if has_pixels => {
                self.sheet.ink_pixel((x, 2 * y), Style::new().fg(shade))
            }
            [None, Some(shade)] if has_pixels => {
                self.sheet.ink_pixel((x, 2 * y + 1), Style::new().fg(shade))
            }
            _ => {}
        }
    }
}

/// The part of a row that lies on a plate: the column and the nearness at each of its ends.
#[derive(Clone, Copy)]
struct Span {
    left: (f32, f32),
    right: (f32, f32),
}

impl Span {
    /// The span between `edges` at the height `y`, if they reach that height.
    fn across(edges: [Edge; 4], y: f32) -> Option<Span> {
        let mut crossings = edges.into_iter().filter_map(|[from, to]| {
            let is_crossed = (from.spot.1 <= y) != (to.spot.1 <= y);
            let part = (y - from.spot.1) / (to.spot.1 - from.spot.1);
            let x = from.spot.0 + part * (to.spot.0 - from.spot.0);
            is_crossed.then_some((x, from.nearness + part * (to.nearness - from.nearness)))
        });
        let first = crossings.next()?;
        let second = crossings.next()?;
        if first.0 < second.0 {
            Some(Span { left: first, right: second })
        } else {
            Some(Span { left: second, right: first })
        }
    }

    fn nearness_at(self, x: f32) -> Option<f32> {
        let part = (x - self.left.0) / (self.right.0 - self.left.0);
        (0.0..=1.0).contains(&part).then_some(self.left.1 + part * (self.right.1 - self.left.1))
    }
}
