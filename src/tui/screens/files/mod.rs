//! The list of files from which a game, a library or a book of problems is opened.

mod browser;
mod loading;

use std::path::PathBuf;

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use self::{
    browser::Browser,
    loading::{GameList, Loaded},
};
use crate::{
    keys::Action,
    store::FileError,
    tasks::Task,
    text::{capitalised, fitted, printable, tail},
    tui::{
        canvas::{Canvas, below, middle, right_of, wrap},
        command::{CommandLabel, Commands},
        context::Context,
        input::{Input, Typing},
        list_commands::{self, ListScreen},
        navigation::{Destination, FilePurpose, Transition},
        screen::Screen,
        widgets::list::{self, List, ListRow},
    },
};

const LONGEST_PATH: usize = 1024;
const WIDEST: u16 = 90;
const TALLEST: u16 = 32;
const NUMBER_WIDTH: u16 = 7;

pub struct FilesScreen {
    purpose: FilePurpose,
    browser: Browser,
    /// The games of the file that was chosen, if it has several.
    games: Option<GameList>,
    focus: usize,
    loading: Option<(PathBuf, Task<Result<Loaded, FileError>>)>,
    /// Why the file that was chosen did not open.
    fault: Option<String>,
}

impl FilesScreen {
    pub fn new(purpose: FilePurpose) -> FilesScreen {
        FilesScreen {
            purpose,
            browser: Browser::default(),
            games: None,
            focus: 0,
            loading: None,
            fault: None,
        }
    }

    /// Begins with the list of the games in the file at `path`.
    pub fn choosing_from(path: PathBuf, context: &Context) -> FilesScreen {
        let mut screen = FilesScreen::new(FilePurpose::Study);
        screen.load(path, context);
        screen
    }

    fn load(&mut self, path: PathBuf, context: &Context) {
        let (purpose, file) = (self.purpose, path.clone());
        let task = context.services.read(move |store| loading::load(&file, purpose, store));
        self.loading = Some((path, task));
    }

    fn commands(&self, context: &Context) -> Commands<FilesScreen> {
        let mut table = Commands::<FilesScreen>::new();
        table.add(Action::Place, "open", FilesScreen::open);
        if self.length(context) > 0 {
            list_commands::add_focus(&mut table);
            table
                .add(Action::NextLayer, "complete", |screen, _| _ = screen.complete())
                .when(self.games.is_none());
        }
        table
            .add(Action::Back, "other files", |screen, _| (screen.games, screen.focus) = (None, 0))
            .when(self.games.is_some());
        list_commands::add_back(&mut table);
        table
    }

    /// Types the rest of the name that has the focus, and returns true if it is a folder's.
    fn complete(&mut self) -> bool {
        let Some(entry) = self.browser.matches().get(self.focus).copied().cloned() else {
            return false;
        };
        self.browser.complete(&entry);
        self.focus = 0;
        !entry.is_file
    }

    fn open(&mut self, context: &mut Context) {
        let services = &context.services;
        if let Some(games) = self.games.clone() {
            let index = self.focus;
            self.loading =
                Some((games.path.clone(), services.read(move |store| games.load(index, store))));
        } else if !self.complete() {
            // Quotes come with a file that is dragged onto a terminal.
            let typed = self.browser.typed.trim().trim_matches(['"', '\'']);
            self.load(services.store.places.resolve(typed), context);
        }
    }

    /// What there is to say under the list.
    fn message(&self, canvas: &Canvas<'_>) -> Line<'static> {
        let palette = canvas.palette;
        let is_empty = self.games.is_none() && self.browser.matches().is_empty();
        match (&self.fault, self.browser.why_empty()) {
            _ if self.loading.is_some() => Line::styled("Reading…", palette.faint),
            (Some(fault), _) => Line::styled(format!("{fault}."), palette.loss),
            (None, Some(why)) if is_empty => Line::styled(format!("{why}."), palette.faint),
            _ if self.games.is_some() => {
                Line::styled("Choose one of the file's games.", palette.faint)
            }
            _ => Line::styled(
                "Type part of a name, or a path. ~/ is your home folder.",
                palette.faint,
            ),
        }
    }
}

impl ListScreen for FilesScreen {
    fn length(&self, _: &Context) -> usize {
        self.games
            .as_ref()
            .map_or_else(|| self.browser.matches().len(), |games| games.headings.len())
    }

    fn focus(&self, _: &Context) -> usize {
        self.focus
    }

    fn set_focus(&mut self, row: usize, _: &Context) {
        self.focus = row;
    }
}

impl Screen for FilesScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        self.fault = None;
        self.loading = None;
        if self.games.is_none() && matches!(input, Input::Typed(_) | Input::Erase | Input::Clear) {
            input.edit(&mut self.browser.typed, LONGEST_PATH);
            self.focus = 0;
        }
        let command = self.commands(context).find(input);
        list_commands::handle(self, input, command, context)
    }

    fn labels(&self, context: &Context) -> Vec<CommandLabel> {
        self.commands(context).labels()
    }

    fn poll(&mut self, context: &mut Context) -> Transition {
        self.browser.poll(&context.services);
        let Some(loaded) = self.loading.as_ref().and_then(|(_, task)| task.take()) else {
            return Transition::Stay;
        };
        // A game that is still being played has had help, once its file is open in a study.
        context.reviewed.extend(self.loading.take().map(|(path, _)| path));
        match loaded {
            Ok(Loaded::Study(start)) => return Transition::Replace(Destination::Study(start)),
            Ok(Loaded::Book(source)) => return Transition::Replace(Destination::Drill(source)),
            Ok(Loaded::Games(games)) => (self.games, self.focus) = (Some(games), 0),
            Err(error) => {
                let line =
                    error.fault.line.map(|line| format!("line {line}: ")).unwrap_or_default();
                self.fault = Some(capitalised(&(line + &error.cause())));
            }
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let palette = canvas.palette;
        let page = middle(area, WIDEST.min(area.width - 2), TALLEST);
        let width = usize::from(page.width);
        let title = match self.purpose {
            FilePurpose::Study => "Open a file",
            FilePurpose::Book => "Open a book",
        };
        let place = self.games.as_ref().map(|games| games.path.as_path()).or(self.browser.folder());
        let place = printable(&place.unwrap_or("".as_ref()).to_string_lossy());
        let place = Span::styled(tail(&place, width - title.len() - 2), palette.faint);
        canvas.line(page, 0, vec![Span::styled(title, palette.text.bold()), "  ".into(), place]);
        let gap = u16::from(page.height >= 16);
        let mut rest = below(page, 1 + gap);
        if self.games.is_none() {
            let typed = tail(&printable(&self.browser.typed), width - 8);
            canvas.line(rest, 0, Span::styled(format!("Name: {typed}_"), palette.accent));
            rest = below(rest, 1 + gap);
        }

        let message = self.message(canvas);
        let message_rows =
            (wrap(&message.to_string(), page.width).len() as u16).min(rest.height / 2);
        let rows = Rect { height: rest.height - message_rows - gap, ..rest };
        canvas.prose(below(rest, rows.height + gap), &message.to_string(), message.style);
        let (length, focus) = (self.length(context), self.focus);
        if let Some(games) = &self.games {
            return List { length, focus, label_width: NUMBER_WIDTH }.draw(canvas, rows, |index| {
                ListRow::link((index + 1).to_string(), games.headings[index].clone())
            });
        }
        let matches = self.browser.matches();
        let label_width = right_of(rows, list::MARGIN).width;
        List { length, focus, label_width }.draw(canvas, rows, |index| {
            let name =
                printable(&matches[index].name) + if matches[index].is_file { "" } else { "/" };
            ListRow::link(fitted(&name, usize::from(label_width) - 2).trim_end(), "")
        });
    }

    fn guide(&self) -> String {
        "inarow reads SGF, RenLib's .lib, PSQ, PlayOK's text, lists of moves and its own records. It \
         tells the format from the content, and never changes the file."
            .to_owned()
    }

    fn may_save(&self) -> bool {
        true
    }

    fn typing(&self) -> Typing {
        if self.games.is_none() { Typing::Text } else { Typing::No }
    }
}
