//! The keys that work now, as they are really bound. Each can be clicked.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    keys::Action,
    tui::canvas::{Canvas, Target, middle, row_of},
};

const GAP: usize = 2;

/// A key and what it does on this screen.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    keys: Keys,
    pub label: &'static str,
    /// If not, only the help lists it.
    pub works_now: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Keys {
    One(Action),
    Several(&'static [Action]),
}

impl Offer {
    pub const fn arrows(label: &'static str) -> Offer {
        Offer::several(&[Action::Left, Action::Up, Action::Down, Action::Right], label)
    }

    pub const fn new(action: Action, label: &'static str) -> Offer {
        Offer { keys: Keys::One(action), label, works_now: true }
    }

    pub const fn several(actions: &'static [Action], label: &'static str) -> Offer {
        Offer { keys: Keys::Several(actions), label, works_now: true }
    }

    /// A screen's offers, each with whether it works now, and then those of every screen.
    pub fn those(offers: impl IntoIterator<Item = (bool, Offer)>) -> Vec<Offer> {
        let offers = offers.into_iter().map(|(works_now, offer)| Offer { works_now, ..offer });
        offers.chain([Offer::new(Action::Quit, "quit"), Offer::new(Action::Help, "help")]).collect()
    }

    pub fn actions(&self) -> &[Action] {
        match &self.keys {
            Keys::One(action) => std::slice::from_ref(action),
            Keys::Several(actions) => actions,
        }
    }

    fn line(self, canvas: &Canvas<'_>) -> Line<'static> {
        let keys = match self.keys {
            Keys::One(action) => canvas.keys.label(action),
            Keys::Several(actions) => {
                let labels: Vec<String> =
                    actions.iter().map(|&action| canvas.keys.label(action)).collect();
                labels.join(
                    if labels.iter().all(|label| label.chars().count() == 1 && !label.is_ascii()) {
                        ""
                    } else {
                        "/"
                    },
                )
            }
        };
        Line::from(vec![
            Span::styled(keys, canvas.palette.accent),
            Span::raw(format!(" {}", self.label)),
        ])
    }
}

/// Draws at the bottom of `area`, and returns what is left above.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, offers: &[Offer]) -> Rect {
    let height = if area.height >= 20 { 2 } else { 1 };
    let is_bound =
        |offer: &Offer| offer.actions().iter().all(|&it| !canvas.keys.keys(it).is_empty());
    let shown = offers.iter().filter(|offer| offer.works_now && is_bound(offer));
    let mut items: Vec<_> = shown.map(|offer| (offer.keys, offer.line(canvas))).collect();
    // The last offer is the way to all the others, so it is never the one to go.
    while items.len() > 1 && flow(&items, area.width).len() > height.into() {
        items.remove(items.len() - 2);
    }
    let rows = flow(&items, area.width);
    for (row, items) in (area.height - rows.len() as u16..).zip(rows) {
        let mut place = middle(row_of(area, row), width_of(items) as u16, 1);
        for (keys, line) in items {
            place.width = line.width() as u16;
            canvas.render(line, place);
            if let Keys::One(action) = *keys {
                canvas.clickable(place, Target::Key(action));
            }
            place.x += place.width + GAP as u16;
        }
    }
    Rect { height: area.height - height, ..area }
}

type Item = (Keys, Line<'static>);

fn width_of(items: &[Item]) -> usize {
    items.iter().map(|(_, line)| line.width() + GAP).sum::<usize>().saturating_sub(GAP)
}

/// Breaks the items into the fewest rows, about equally full.
fn flow(items: &[Item], width: u16) -> Vec<&[Item]> {
    let in_rows =
        |count: usize| items.chunks(items.len().div_ceil(count).max(1)).collect::<Vec<_>>();
    let fits = |rows: &Vec<&[Item]>| rows.iter().all(|row| width_of(row) <= width.into());
    (1..items.len()).map(in_rows).find(fits).unwrap_or_else(|| items.chunks(1).collect())
}
