//! What the Study place holds, and what its commands do.

use std::path::PathBuf;

use crate::{
    progress::{History, PastGame},
    session::{GameStart, StudyStart, note_review},
    store::{FileError, Saved},
    tasks::Task,
    tui::{
        context::Context,
        list_commands::ListScreen,
        navigation::{Destination, Transition},
    },
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shelf {
    #[default]
    Games,
    Studies,
}

#[derive(Default)]
pub struct LibraryScreen {
    pub(super) shelf: Shelf,
    /// `None` until the player has moved the focus, which is on the newest record until then.
    pub(super) focus: Option<usize>,
    /// The studies, which are read only when they are looked at, since one can be very large.
    pub(super) studies: Option<History>,
    pub(super) reading_studies: Option<Task<History>>,
    /// The game that the program was started to review. It has the focus until that is moved.
    pub(super) asked_for: Option<Saved>,
    /// The file that was last opened from the list. It keeps the focus, though its row may change.
    opened: Option<PathBuf>,
}

/// The rows before the records: a new study, and a file to open.
const FIRST_ROWS: usize = 2;

/// What a row of the list stands for.
pub enum Item<'a> {
    NewStudy,
    OpenFile,
    Damaged(&'a FileError),
    Record(&'a PastGame),
}

impl LibraryScreen {
    pub fn on_game(saved: Saved) -> LibraryScreen {
        LibraryScreen { asked_for: Some(saved), ..LibraryScreen::default() }
    }

    /// The records on the shelf in view, once they have been read.
    pub(super) fn history<'a>(&'a self, context: &'a Context) -> Option<&'a History> {
        match self.shelf {
            Shelf::Games => context.profile.current_records().map(|records| &records.games),
            Shelf::Studies => self.studies.as_ref(),
        }
    }

    /// The [`FIRST_ROWS`] come first, then any files that cannot be read, and then the records.
    pub(super) fn item<'a>(&'a self, row: usize, context: &'a Context) -> Option<Item<'a>> {
        let Some(index) = row.checked_sub(FIRST_ROWS) else {
            return Some(if row == 0 { Item::NewStudy } else { Item::OpenFile });
        };
        let history = self.history(context)?;
        match index.checked_sub(history.damaged.len()) {
            Some(index) => history.games.get(index).map(Item::Record),
            None => Some(Item::Damaged(&history.damaged[index])),
        }
    }

    pub(super) fn focused<'a>(&'a self, context: &'a Context) -> Option<&'a Saved> {
        match (&self.asked_for, self.item(self.focus(context), context)) {
            (Some(saved), _) => Some(saved),
            (None, Some(Item::Record(past))) => Some(&past.saved),
            (None, _) => None,
        }
    }

    pub(super) fn turn_to(&mut self, shelf: Shelf, context: &Context) {
        self.shelf = shelf;
        self.focus = None;
        self.asked_for = None;
        self.opened = None;
        if self.studies.is_none() {
            self.read_studies(context);
        }
    }

    pub(super) fn read_studies(&mut self, context: &Context) {
        self.studies = None;
        self.reading_studies = (self.shelf == Shelf::Studies)
            .then(|| context.services.read(|store| History::load(&store.studies())));
    }

    pub(super) fn open_study(&self, context: &Context) -> Transition {
        let Some(saved) = self.focused(context) else { return Transition::Stay };
        Destination::from(StudyStart::saved(saved.clone())).into()
    }

    pub(super) fn delete_study(&mut self, context: &Context) {
        if let Some(saved) = self.take_focused(context) {
            context.services.store.studies().delete(saved.path);
            self.read_studies(context);
        }
    }

    pub(super) fn review(&mut self, context: &mut Context) -> Transition {
        let Some(saved) = self.take_focused(context) else { return Transition::Stay };
        note_review(&context.services.store, &saved.path);
        if saved.record.game.ending().is_none() {
            context.reviewed.insert(saved.path);
        }
        Destination::Review(Box::new(saved.record)).into()
    }

    pub(super) fn resume(&mut self, context: &Context) -> Transition {
        let Some(saved) = self.take_focused(context) else { return Transition::Stay };
        Destination::Game(Box::new(GameStart::Resume(saved))).into()
    }

    /// The record in focus, for a screen that may change its file.
    fn take_focused(&mut self, context: &Context) -> Option<Saved> {
        let saved = self.focused(context).cloned();
        self.set_focus(self.focus(context), context);
        self.opened = saved.as_ref().map(|saved| saved.path.clone());
        saved
    }
}

impl ListScreen for LibraryScreen {
    fn length(&self, context: &Context) -> usize {
        FIRST_ROWS
            + self.history(context).map_or(0, |history| history.damaged.len() + history.games.len())
    }

    fn focus(&self, context: &Context) -> usize {
        let Some(history) = self.history(context) else { return self.focus.unwrap_or(FIRST_ROWS) };
        let first = FIRST_ROWS + history.damaged.len();
        let file = self.asked_for.as_ref().map(|saved| &saved.path).or(self.opened.as_ref());
        let wanted =
            file.and_then(|file| history.games.iter().position(|past| past.saved.path == *file));
        match (wanted, self.focus) {
            (Some(index), _) => first + index,
            (None, Some(row)) => row.min(self.length(context) - 1),
            (None, None) if history.games.is_empty() => 0,
            (None, None) => first,
        }
    }

    fn set_focus(&mut self, row: usize, _: &Context) {
        self.focus = Some(row);
        self.asked_for = None;
        self.opened = None;
    }
}
