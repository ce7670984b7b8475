//! What the command palette can lead to from any screen.

use super::{
    context::Context,
    form::NAMED_GAMES,
    navigation::{Destination, FilePurpose, FormPage, Place},
};
use crate::{
    game::{Board, Game},
    session::{ExerciseSource, StudyStart},
    store::{Record, Setting},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Place(Place),
    NewGame(Board),
    Friends,
    Join,
    DailyPuzzle,
    Rush,
    NewStudy,
    Files(FilePurpose),
    /// The setting at this index of [`Setting::all`].
    Setting(usize),
}

impl Shortcut {
    /// Every shortcut, with its name and a line on it. `settings` are [`Setting::all`].
    pub fn all(settings: &[Setting]) -> Vec<(Shortcut, String, String)> {
        let mut all = Vec::new();
        let mut add = |shortcut, name: &str, line: &str| {
            all.push((shortcut, name.to_owned(), line.to_owned()))
        };
        for place in Place::ALL {
            add(Shortcut::Place(place), &format!("Go to {}", place.title()), place.summary());
        }
        for (board, line) in NAMED_GAMES {
            add(Shortcut::NewGame(board), &format!("New game: {}", board.common_name()), line);
        }
        add(Shortcut::Friends, "Invite a friend", "Host a game for two machines.");
        add(Shortcut::Join, "Join a friend", "Paste an invitation.");
        add(Shortcut::DailyPuzzle, "Today's puzzle", "The daily puzzle.");
        add(Shortcut::Rush, "Puzzle rush", "Three minutes or three misses.");
        add(Shortcut::NewStudy, "New study", "Analyse a position with the engine.");
        add(
            Shortcut::Files(FilePurpose::Study),
            "Study a file",
            "Open a game or a library: SGF, RenLib, PSQ.",
        );
        add(
            Shortcut::Files(FilePurpose::Book),
            "Book of problems",
            "Work through the puzzles of an SGF file.",
        );
        for (index, setting) in settings.iter().enumerate() {
            if setting.action().is_none() {
                let line = format!("{} {}", setting.description, setting.syntax);
                add(Shortcut::Setting(index), &format!("Setting: {}", setting.label), &line);
            }
        }
        all
    }

    /// Where the shortcut leads. A new game is played as the Play place has it, on its own board.
    pub fn take(self, context: &mut Context) -> Destination {
        match self {
            Shortcut::Place(place) => Destination::Place(place),
            Shortcut::NewGame(board) => {
                context.form.set_board(board);
                context.remember();
                Destination::Game(context.new_game(context.form.setup()))
            }
            Shortcut::Friends => Destination::Page(FormPage::Friends),
            Shortcut::Join => Destination::Join,
            Shortcut::DailyPuzzle => {
                Destination::Drill(ExerciseSource::daily(context.puzzle_board(), &context.services))
            }
            Shortcut::Rush => Destination::Drill(ExerciseSource::Rush(context.puzzle_board())),
            Shortcut::NewStudy => {
                StudyStart::of(Record::of_game(Game::new(context.form.board()))).into()
            }
            Shortcut::Files(purpose) => Destination::Files(purpose),
            Shortcut::Setting(index) => Destination::Setting(index),
        }
    }
}
