//! A row of names, of which one is chosen.

use std::ops::Range;

use ratatui::{layout::Rect, style::Style, text::Span};

use crate::tui::canvas::{Canvas, Target, right_of};

/// Draws `names` on the first row of `area`, with the `chosen` one in `chosen_style`. If they do not
/// all fit, it draws those around the chosen one, and arrows towards the rest. `target` says what a
/// click on a name means.
pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    names: &[String],
    chosen: usize,
    chosen_style: Style,
    target: impl Fn(usize) -> Target,
) {
    let palette = canvas.palette;
    let labels: Vec<Span<'_>> = names.iter().map(|name| Span::raw(format!(" {name} "))).collect();
    let shown = visible_range(&labels, chosen, area.width.into());
    let mut rest = Rect { height: area.height.min(1), ..area };
    let mut put = |span: Span<'_>, index: usize| {
        let width = (span.width() as u16).min(rest.width);
        canvas.render(span, rest);
        canvas.clickable(Rect { width, ..rest }, target(index));
        rest = right_of(rest, width);
    };
    if shown.start > 0 {
        put(Span::styled("‹", palette.faint), shown.start - 1);
    }
    for index in shown.clone() {
        put(
            labels[index].clone().style(if index == chosen { chosen_style } else { palette.text }),
            index,
        );
    }
    if shown.end < labels.len() {
        put(Span::styled("›", palette.faint), shown.end);
    }
}

/// As many labels as fit in `width` with their arrows. They include the `chosen` one and, if it can
/// be done, the one after it.
fn visible_range(labels: &[Span<'_>], chosen: usize, width: usize) -> Range<usize> {
    let fits = |range: Range<usize>| {
        let arrows = usize::from(range.start > 0) + usize::from(range.end < labels.len());
        labels[range].iter().map(Span::width).sum::<usize>() + arrows <= width
    };
    let wanted_end = (chosen + 2).min(labels.len());
    let start = (0..chosen).find(|&start| fits(start..wanted_end)).unwrap_or(chosen);
    let end = (chosen + 1..=labels.len()).rfind(|&end| fits(start..end)).unwrap_or(chosen + 1);
    start..end
}
