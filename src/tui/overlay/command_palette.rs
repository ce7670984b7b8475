//! The command palette: finds a command, a place, a game or a setting by its name, and takes a move.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    game::{Cell, Notation},
    keys::{Action, Keymap},
    store::Setting,
    text::{capitalised, fitted, printable, tail},
    tui::{
        canvas::{Canvas, Target, first_shown, row_of, wrap},
        command::{CommandLabel, Listing, direction},
        input::Input,
        shortcut::Shortcut,
        styles::Palette,
        widgets::popup,
    },
};

const WIDEST: u16 = 96;
const MOST_ROWS: u16 = 8;
/// The rows that the page keys go by.
const PAGE: isize = 8;
const LONGEST_QUERY: usize = 60;
const NAME_WIDTH: usize = 18;
const KEY_WIDTH: usize = 10;

pub struct CommandPalette {
    entries: Vec<PaletteEntry>,
    /// The board's notation, if the screen takes a move.
    notation: Option<Notation>,
    query: String,
    /// The index, among the matches, of the one that Enter runs. With nothing typed there is
    /// none until an arrow is pressed, so that `:` and Enter does nothing.
    chosen: Option<usize>,
}

#[derive(Clone)]
struct PaletteEntry {
    name: String,
    key: String,
    summary: String,
    choice: PaletteChoice,
}

#[derive(Clone, Copy)]
pub enum PaletteChoice {
    /// A command of the screen, by its action and its description.
    Command(Action, &'static str),
    Move(Cell),
    Shortcut(Shortcut),
}

pub enum PaletteOutcome {
    StaysOpen,
    Closed,
    /// The palette has closed, and the player asks for this.
    Chosen(PaletteChoice),
}

impl CommandPalette {
    /// A palette of the commands in `labels`, and of the shortcuts. Where the digits lead to the
    /// places, `are_digits_places` is true.
    pub fn new(
        labels: &[CommandLabel],
        keys: &Keymap,
        notation: Option<Notation>,
        are_digits_places: bool,
    ) -> CommandPalette {
        let settings = Setting::all();
        let mut entries = Vec::new();
        for label in labels.iter().filter(|label| label.listing >= Listing::Palette) {
            // A command with several keys, such as the arrows, has no one thing to do.
            let [action] = label.actions[..] else { continue };
            if action != Action::Prompt {
                entries.push(PaletteEntry {
                    name: capitalised(label.description),
                    key: keys.label(action),
                    summary: summary_of(action, &settings),
                    choice: PaletteChoice::Command(action, label.description),
                });
            }
        }
        for (shortcut, name, summary) in Shortcut::all(&settings) {
            let key = match shortcut {
                Shortcut::Place(place) if are_digits_places => place.digit().to_string(),
                _ => String::new(),
            };
            entries.push(PaletteEntry {
                name,
                key,
                summary,
                choice: PaletteChoice::Shortcut(shortcut),
            });
        }
        CommandPalette { entries, notation, query: String::new(), chosen: None }
    }

    pub fn labels() -> Vec<CommandLabel> {
        vec![
            CommandLabel::new(&[Action::Up, Action::Down], "choose"),
            CommandLabel::new(&[Action::Place], "do it"),
            CommandLabel::new(&[Action::Back], "close"),
        ]
    }

    pub fn handle(&mut self, input: Input) -> PaletteOutcome {
        let matches = self.matches();
        match input {
            Input::Erase if self.query.is_empty() => return PaletteOutcome::Closed,
            Input::Typed(_) | Input::Erase | Input::Clear => {
                input.edit(&mut self.query, LONGEST_QUERY);
                self.chosen = if self.query.is_empty() { None } else { Some(0) };
            }
            Input::Item(index) => self.chosen = Some(index),
            Input::Action(Action::Back) => return PaletteOutcome::Closed,
            Input::Action(Action::Place) => match self.chosen.map(|index| matches.get(index)) {
                Some(Some(entry)) => return PaletteOutcome::Chosen(entry.choice),
                Some(None) => {}
                None => return PaletteOutcome::Closed,
            },
            Input::Action(key @ (Action::PageUp | Action::PageDown)) if !matches.is_empty() => {
                let next = self.chosen.unwrap_or(0).saturating_add_signed(PAGE * direction(key));
                self.chosen = Some(next.min(matches.len() - 1));
            }
            Input::Action(action) if direction(action) != 0 && !matches.is_empty() => {
                let by = direction(action);
                let next = self.chosen.map_or(by.min(0), |index| index as isize + by);
                self.chosen = Some(next.rem_euclid(matches.len() as isize) as usize);
            }
            _ => {}
        }
        PaletteOutcome::StaysOpen
    }

    /// The move that has been typed, or else the entries that fit the query, the best first.
    fn matches(&self) -> Vec<PaletteEntry> {
        if let Some(notation) = self.notation
            && let Ok(cell) = notation.board.parse_cell(&self.query)
        {
            let name = format!("Move: {}", notation.cell(cell));
            let summary = "Play there.".to_owned();
            return vec![PaletteEntry {
                name,
                key: String::new(),
                summary,
                choice: PaletteChoice::Move(cell),
            }];
        }
        let query = searchable(self.query.trim());
        let ranked = self.entries.iter().filter_map(|entry| Some((entry.rank(&query)?, entry)));
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, entry)| entry.clone()).collect()
    }

    fn why_nothing_matches(&self) -> String {
        if let Some(notation) = self.notation
            && self.query.contains(|c: char| c.is_ascii_digit())
            && let Err(error) = notation.read(&self.query)
        {
            return format!("{error}.");
        }
        "No command of that name works here now.".to_owned()
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let palette = canvas.palette;
        let width = area.width.min(WIDEST) - popup::FRAME_WIDTH;
        let matches = self.matches();
        let fault =
            if matches.is_empty() { wrap(&self.why_nothing_matches(), width) } else { vec![] };
        let room = area.height.saturating_sub(popup::FRAME_HEIGHT + 1).min(MOST_ROWS);
        let rows = room.min((matches.len() + fault.len()) as u16);
        let title = if self.notation.is_some() { "Command or move" } else { "Command" };
        let note = match matches.len().saturating_sub(rows.into()) {
            0 => String::new(),
            hidden => format!("{hidden} more"),
        };
        canvas.clickable(area, Target::Key(Action::Back));
        let inside = popup::frame(canvas, popup::at_foot(area, width, rows + 1), title, &note);
        let first = first_shown(matches.len(), self.chosen.unwrap_or(0), rows.into());
        for (row, (index, entry)) in (0..rows).zip(matches.iter().enumerate().skip(first)) {
            let line = entry.line(width, self.chosen == Some(index), &palette);
            canvas.line(inside, row, line);
            canvas.clickable(row_of(inside, row), Target::Item(index, Some(Action::Place)));
        }
        for (row, line) in (0..rows).zip(fault) {
            canvas.line(inside, row, Line::styled(line, palette.loss));
        }
        let query = tail(&printable(&self.query), usize::from(width) - 3);
        canvas.line(inside, rows, Line::styled(format!(": {query}_"), palette.accent));
    }
}

impl PaletteEntry {
    /// How well the entry fits `query`, which is [`searchable`]. Less is better.
    fn rank(&self, query: &str) -> Option<u8> {
        let name = searchable(&self.name);
        let summary = searchable(&self.summary);
        let has_each_word = |text: &str| {
            query.split_whitespace().all(|part| words(text).any(|word| word.starts_with(part)))
        };
        let is_misspelt =
            |word| query.len() > 3 && strsim::osa_distance(word, query) <= query.len() / 4;
        if name.starts_with(query) {
            Some(0)
        } else if has_each_word(&name) {
            Some(1)
        } else if has_each_word(&format!("{name} {summary}")) {
            Some(2)
        } else if words(&name).any(is_misspelt) {
            Some(3)
        } else {
            None
        }
    }

    /// A name that has no key may run on into the keys' column.
    fn line(&self, width: u16, is_chosen: bool, palette: &Palette) -> Line<'static> {
        let columns = usize::from(width).min(NAME_WIDTH + 1 + KEY_WIDTH);
        let name_width = if self.key.is_empty() { columns - 1 } else { NAME_WIDTH };
        let name_style = if is_chosen { palette.accent.reversed() } else { palette.text };
        let mut line = Line::from(vec![
            Span::styled(fitted(&self.name, name_width), name_style),
            Span::styled(fitted(&format!(" {}", self.key), columns - name_width), palette.accent),
        ]);
        // A mere stump of the summary is left out.
        if let room @ 16.. = usize::from(width) - columns {
            line.push_span(Span::styled(fitted(&self.summary, room), palette.faint));
        }
        line
    }
}

/// What the settings say of `action`. That would say nothing of a key that serves every purpose.
fn summary_of(action: Action, settings: &[Setting]) -> String {
    match settings.iter().find(|setting| setting.action() == Some(action)) {
        Some(_) if matches!(action, Action::Place | Action::Yes | Action::No) => String::new(),
        setting => setting.map(|setting| setting.description.clone()).unwrap_or_default(),
    }
}

/// `text` as a keyboard would type it, in lower case.
fn searchable(text: &str) -> String {
    text.to_lowercase().replace('×', "x")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '\'')
}
