//! The help, laid over any screen.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, Padding},
};

use super::Input;
use crate::{
    keys::Action,
    tui::{
        canvas::{Canvas, Target, middle, wrap},
        widgets::footer::Offer,
    },
};

const WIDEST: u16 = 78;

#[derive(Default)]
pub struct Help {
    /// Pages turned forward, less pages turned back.
    page: i32,
}

impl Help {
    pub fn offers() -> Vec<Offer> {
        vec![Offer::new(Action::Back, "close"), Offer::new(Action::Quit, "quit")]
    }

    /// The help after `input`, unless that closes it.
    pub fn handle(self, input: Input) -> Option<Help> {
        match input {
            Input::Action(Action::Down | Action::Right) => Some(Help { page: self.page + 1 }),
            Input::Action(Action::Up | Action::Left) => Some(Help { page: self.page - 1 }),
            Input::Action(Action::Back | Action::Help | Action::Place) => None,
            _ => Some(self),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, guide: &str, offers: &[Offer]) {
        let palette = canvas.palette;
        let width = area.width.min(WIDEST) - 4;
        let mut lines: Vec<Line<'_>> = wrap(guide, width).into_iter().map(Line::from).collect();
        lines.push(Line::default());
        lines.extend(key_table(canvas, offers, width.into()));

        let frame = middle(area, WIDEST, lines.len() as u16 + 2);
        let pages: Vec<_> = lines.chunks(usize::from(frame.height - 2)).collect();
        let page = self.page.rem_euclid(pages.len() as i32) as usize;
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

/// Each offer of the screen with all of its keys, in as many columns as fit.
fn key_table(canvas: &Canvas<'_>, offers: &[Offer], width: usize) -> Vec<Line<'static>> {
    let mut entries: Vec<(String, String)> = Vec::new();
    let (now, later): (Vec<&Offer>, _) = offers.iter().partition(|offer| offer.works_now);
    for offer in now.into_iter().chain(later) {
        let bound: Vec<_> =
            offer.actions().iter().map(|&action| canvas.keys.keys(action)).collect();
        let most = bound.iter().map(|keys| keys.len()).max().unwrap_or(0);
        let labels = (0..most).flat_map(|rank| bound.iter().filter_map(move |keys| keys.get(rank)));
        let keys = Vec::from_iter(labels.map(|key| key.label())).join(" ");
        match entries.iter_mut().find(|(other, _)| *other == keys) {
            Some((_, does)) if does.contains(offer.label) => {}
            Some((_, does)) => *does += &format!(", {}", offer.label),
            None => entries.push((keys, offer.label.to_owned())),
        }
    }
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
