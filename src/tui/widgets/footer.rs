//! The keys that work now, as they are really bound. Each can be clicked.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    keys::Action,
    tui::{
        canvas::{Canvas, Target, below, middle, row_of},
        command::{CommandLabel, Listing},
    },
};

const GAP: usize = 2;

struct FooterItem {
    text: Line<'static>,
    /// What a click on the item does. An item with several keys cannot be clicked.
    click: Option<Action>,
}

/// Parts a `window` into the screen's body and the footer.
pub fn split(window: Rect, has_many_keys: bool) -> (Rect, Rect) {
    let height = window.height - if has_many_keys && window.height >= 20 { 2 } else { 1 };
    (Rect { height, ..window }, below(window, height))
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, labels: &[CommandLabel]) {
    let is_bound = |label: &CommandLabel| {
        label.actions.iter().all(|&action| !canvas.keys.keys(action).is_empty())
    };
    let shown = labels.iter().filter(|label| label.listing == Listing::Footer && is_bound(label));
    let mut items: Vec<FooterItem> = shown.map(|label| item(label, canvas)).collect();
    // The last item is never dropped, since it is usually the help, which lists all the others.
    // A wide footer also keeps the two before it: the command palette, and quitting.
    let kept = if area.width >= 70 { 3 } else { 1 };
    while items.len() > 1 && flow(&items, area.width).len() > area.height.into() {
        items.remove(items.len().saturating_sub(kept + 1));
    }
    let rows = flow(&items, area.width);
    for (row, items) in (area.height - rows.len() as u16..).zip(rows) {
        let mut place = middle(row_of(area, row), width_of(items) as u16, 1);
        for item in items {
            place.width = item.text.width() as u16;
            canvas.render(&item.text, place);
            if let Some(action) = item.click {
                canvas.clickable(place, Target::Key(action));
            }
            place.x += place.width + GAP as u16;
        }
    }
}

fn item(label: &CommandLabel, canvas: &Canvas<'_>) -> FooterItem {
    let keys: Vec<String> = label.actions.iter().map(|&action| canvas.keys.label(action)).collect();
    let are_arrows = keys.iter().all(|key| key.chars().count() == 1 && !key.is_ascii());
    let text = Line::from(vec![
        Span::styled(keys.join(if are_arrows { "" } else { "/" }), canvas.palette.accent),
        Span::raw(format!(" {}", label.description)),
    ]);
    let click = match label.actions[..] {
        [action] => Some(action),
        _ => None,
    };
    FooterItem { text, click }
}

fn width_of(items: &[FooterItem]) -> usize {
    items.iter().map(|item| item.text.width() + GAP).sum::<usize>().saturating_sub(GAP)
}

/// Breaks the items into the fewest rows, about equally full.
fn flow(items: &[FooterItem], width: u16) -> Vec<&[FooterItem]> {
    for row_count in 1..items.len() {
        let rows: Vec<_> = items.chunks(items.len().div_ceil(row_count)).collect();
        if rows.iter().all(|row| width_of(row) <= width.into()) {
            return rows;
        }
    }
    items.chunks(1).collect()
}
