//! The help, laid over any screen.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, Padding},
};

use super::{
    canvas::{Canvas, Target, middle, wrap},
    command::{ARROWS, CommandLabel, Commands, direction},
    context::Context,
    input::Input,
    navigation::Transition,
};
use crate::keys::Action;

const WIDEST: u16 = 78;

#[derive(Default)]
pub struct Help {
    /// Pages turned forward, less pages turned back.
    page: isize,
}

impl Help {
    fn commands() -> Commands<Help> {
        let mut table = Commands::<Help>::new();
        table.add(Action::Back, "close", |_, _| Transition::Close);
        table
            .add_several(&[Action::Help, Action::Place], "close", |_, _, _| Transition::Close)
            .unlisted();
        table
            .add_several(&ARROWS, "turn the page", |help, key, _| help.page += direction(key))
            .unlisted();
        table
    }

    /// What the footer lists while the help is open. It has no use for the key that opens the help.
    pub fn labels() -> Vec<CommandLabel> {
        let mut labels = Help::commands().labels();
        labels.retain(|label| label.actions != [Action::Help]);
        labels
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match Help::commands().find(input) {
            Some(command) => command.run(self, context),
            None => Transition::Stay,
        }
    }

    /// Draws a screen's `guide`, and the `labels` of its commands.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, guide: &str, labels: &[CommandLabel]) {
        let palette = canvas.palette;
        let width = area.width.min(WIDEST) - 4;
        let mut lines: Vec<Line<'_>> = wrap(guide, width).into_iter().map(Line::from).collect();
        lines.push(Line::default());
        lines.extend(key_table(canvas, labels, width.into()));

        let frame = middle(area, WIDEST, lines.len() as u16 + 2);
        let pages: Vec<_> = lines.chunks(usize::from(frame.height - 2)).collect();
        let page = self.page.rem_euclid(pages.len() as isize) as usize;
        let mut block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(palette.accent)
            .style(palette.text)
            .padding(Padding::horizontal(1))
            .title(" Help ");
        if pages.len() > 1 {
            let more =
                format!(" {}/{}  {} more ", page + 1, pages.len(), canvas.keys.label(Action::Down));
            block = block.title_bottom(Line::from(more).right_aligned());
        }
        let inner = block.inner(frame);
        canvas.render(Clear, frame);
        canvas.render(block, frame);
        for (row, line) in (0..).zip(pages[page]) {
            canvas.line(inner, row, line.clone());
        }
        canvas.clickable(area, Target::Key(Action::Back));
    }
}

/// Each command with all of its keys, in as many columns as fit. Those of the footer come first,
/// and commands with the same keys share an entry.
fn key_table(canvas: &Canvas<'_>, labels: &[CommandLabel], width: usize) -> Vec<Line<'static>> {
    let mut labels = labels.to_vec();
    labels.sort_by_key(|label| !label.is_in_footer);
    let mut entries: Vec<(String, Vec<&str>)> = Vec::new();
    for label in &labels {
        let keys = all_keys(canvas, &label.actions);
        match entries.iter_mut().find(|(other, _)| *other == keys) {
            Some((_, descriptions)) if descriptions.contains(&label.description) => {}
            Some((_, descriptions)) => descriptions.push(label.description),
            None => entries.push((keys, vec![label.description])),
        }
    }
    let entries: Vec<(String, String)> =
        entries.into_iter().map(|(keys, descriptions)| (keys, descriptions.join(", "))).collect();
    let keys_width = entries.iter().map(|(keys, _)| keys.chars().count()).max().unwrap_or(0) + 2;
    let summary_width = entries.iter().map(|(_, summary)| summary.len()).max().unwrap_or(0) + 2;
    let rows = entries.len().div_ceil((width / (keys_width + summary_width)).max(1));
    let row = |row: usize| {
        entries.iter().skip(row).step_by(rows).flat_map(|(keys, summary)| {
            [
                Span::styled(format!("{keys:keys_width$}"), canvas.palette.accent),
                Span::raw(format!("{summary:summary_width$}")),
            ]
        })
    };
    (0..rows).map(|index| row(index).collect()).collect()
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
