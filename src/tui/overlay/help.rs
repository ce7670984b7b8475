//! The help: what the screen is for, and the keys that work now, in groups.

use std::collections::BTreeMap;

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    keys::{Action, ActionGroup},
    text::fitted,
    tui::{
        canvas::{Canvas, Target, middle, wrap},
        command::{CommandLabel, Listing, direction},
        input::Input,
        widgets::popup,
    },
};

const WIDEST: u16 = 78;
const COLUMN_GAP: usize = 3;

#[derive(Default)]
pub struct Help {
    /// Pages turned forward, less pages turned back.
    page: isize,
}

/// A row of the table of keys.
enum HelpRow {
    Gap,
    Heading(ActionGroup),
    Command { keys: String, description: &'static str },
}

impl Help {
    pub fn labels() -> Vec<CommandLabel> {
        vec![
            CommandLabel::new(&[Action::Back], "close"),
            CommandLabel::new(&[Action::Quit], "quit"),
        ]
    }

    /// Takes an input, and returns false if it closes the help.
    pub fn stays_open_after(&mut self, input: Input) -> bool {
        let Input::Action(action) = input else { return true };
        self.page += direction(action);
        !matches!(action, Action::Back | Action::Help | Action::Place)
    }

    /// Draws a screen's `guide`, and the `labels` of its commands.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, guide: &str, labels: &[CommandLabel]) {
        let width = area.width.min(WIDEST) - popup::FRAME_WIDTH;
        let mut lines = key_table(canvas, labels, width.into());
        lines.push(Line::default());
        lines.extend(wrap(guide, width).into_iter().map(Line::from));

        let frame = middle(area, WIDEST, lines.len() as u16 + popup::FRAME_HEIGHT);
        let pages: Vec<_> = lines.chunks(usize::from(frame.height - popup::FRAME_HEIGHT)).collect();
        let page = self.page.rem_euclid(pages.len() as isize) as usize;
        let more = match pages.len() {
            1 => String::new(),
            count => format!("{}/{count}  {} more", page + 1, canvas.keys.label(Action::Down)),
        };
        let inside = popup::frame(canvas, frame, "Help", &more);
        for (row, line) in (0..).zip(pages[page]) {
            canvas.line(inside, row, line.clone());
        }
        canvas.clickable(area, Target::Key(Action::Back));
    }
}

/// The groups of commands, in two columns if they fit.
fn key_table(canvas: &Canvas<'_>, labels: &[CommandLabel], width: usize) -> Vec<Line<'static>> {
    let mut rows = grouped_rows(canvas, labels);
    let gaps = (0..rows.len()).filter(|&index| matches!(rows[index], HelpRow::Gap));
    if let Some(halfway) = gaps.min_by_key(|index| index.abs_diff(rows.len() / 2)) {
        let left = column(canvas, &rows[..halfway]);
        let right = column(canvas, &rows[halfway + 1..]);
        let widest = |lines: &[Line<'_>]| lines.iter().map(Line::width).max().unwrap_or(0);
        if widest(&left) + COLUMN_GAP + widest(&right) <= width {
            let left_width =
                (widest(&left) + COLUMN_GAP).max(width / 2).min(width - widest(&right));
            return side_by_side(left, right, left_width);
        }
    }
    rows.retain(|row| !matches!(row, HelpRow::Gap));
    column(canvas, &rows)
}

fn grouped_rows(canvas: &Canvas<'_>, labels: &[CommandLabel]) -> Vec<HelpRow> {
    let mut groups: BTreeMap<ActionGroup, Vec<HelpRow>> = BTreeMap::new();
    for label in labels.iter().filter(|label| label.listing >= Listing::Help) {
        let keys = all_keys(canvas, &label.actions);
        if !keys.is_empty() {
            let row = HelpRow::Command { keys, description: label.description };
            groups.entry(label.actions[0].group()).or_default().push(row);
        }
    }
    let mut rows = Vec::new();
    for (group, commands) in groups {
        if !rows.is_empty() {
            rows.push(HelpRow::Gap);
        }
        rows.push(HelpRow::Heading(group));
        rows.extend(commands);
    }
    rows
}

fn column(canvas: &Canvas<'_>, rows: &[HelpRow]) -> Vec<Line<'static>> {
    let palette = canvas.palette;
    let keys_width = |row: &HelpRow| match row {
        HelpRow::Command { keys, .. } => Span::raw(keys).width(),
        HelpRow::Gap | HelpRow::Heading(_) => 0,
    };
    let width = rows.iter().map(keys_width).max().unwrap_or(0) + 2;
    let line = |row: &HelpRow| match row {
        HelpRow::Gap => Line::default(),
        HelpRow::Heading(group) => Span::styled(group.title(), palette.text.bold()).into(),
        HelpRow::Command { keys, description } => {
            vec![Span::styled(fitted(keys, width), palette.accent), Span::raw(*description)].into()
        }
    };
    rows.iter().map(line).collect()
}

fn side_by_side(
    mut left: Vec<Line<'static>>,
    right: Vec<Line<'static>>,
    left_width: usize,
) -> Vec<Line<'static>> {
    left.resize(left.len().max(right.len()), Line::default());
    for (line, beside) in left.iter_mut().zip(right) {
        line.push_span(" ".repeat(left_width - line.width()));
        line.spans.extend(beside.spans);
    }
    left
}

/// The first key of each action, then the second of each, and so on: `← → h l`.
fn all_keys(canvas: &Canvas<'_>, actions: &[Action]) -> String {
    let bound: Vec<_> = actions.iter().map(|&action| canvas.keys.keys(action)).collect();
    let most = bound.iter().map(|keys| keys.len()).max().unwrap_or(0);
    let mut labels = Vec::new();
    for rank in 0..most {
        labels.extend(bound.iter().filter_map(|keys| keys.get(rank)).map(|key| key.label()));
    }
    labels.join(" ")
}
