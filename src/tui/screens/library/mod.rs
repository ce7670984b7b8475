//! The Study place: past games to review or continue, saved studies, and a new one.

mod state;
mod view;

use ratatui::layout::Rect;

pub use self::state::LibraryScreen;
use self::state::Shelf;
use crate::{
    keys::Action,
    progress::is_rating_at_stake,
    session::wording,
    store::Saved,
    tasks::Task,
    text::excerpt,
    tui::{
        canvas::Canvas,
        command::{CommandLabel, Commands},
        context::Context,
        input::Input,
        list_commands::{self, ListScreen},
        navigation::{Destination, FilePurpose, Place, Transition},
        screen::Screen,
        shortcut::Shortcut,
    },
};

fn commands(library: &LibraryScreen, context: &Context) -> Commands<LibraryScreen> {
    let mut table = Commands::<LibraryScreen>::new();
    let open_file = |_: &mut LibraryScreen, _: &mut Context| Destination::Files(FilePurpose::Study);
    match (library.focused(context), library.shelf) {
        (Some(saved), Shelf::Games) => add_game_commands(&mut table, saved, context),
        (Some(saved), Shelf::Studies) => {
            let name = view::study_name(&saved.record);
            table.add(Action::Place, "open", |library, context| library.open_study(context));
            table
                .add(Action::Delete, "delete", |library, context| library.delete_study(context))
                .asks(Some(format!(
                    "Delete {}? Its file is moved to studies/deleted.",
                    excerpt(&name)
                )));
        }
        (None, _) => {
            table
                .add(Action::Place, "begin", |_, context| Shortcut::NewStudy.take(context))
                .when(library.focus(context) == 0);
            table.add(Action::Place, "open", open_file).when(library.focus(context) == 1);
        }
    }
    list_commands::add_focus(&mut table);
    let (other, name) = match library.shelf {
        Shelf::Games => (Shelf::Studies, "studies"),
        Shelf::Studies => (Shelf::Games, "games"),
    };
    table.add_several(&[Action::Left, Action::Right], name, move |library, _, context| {
        library.turn_to(other, context);
    });
    table.add(Action::Open, "open file", open_file).in_footer(false);
    list_commands::add_places(&mut table, Place::Study);
    list_commands::add_back(&mut table);
    table
}

/// The place key continues a game that can be continued, and reviews any other.
fn add_game_commands(table: &mut Commands<LibraryScreen>, saved: &Saved, context: &Context) {
    let record = &saved.record;
    let can_continue = saved.can_continue(&context.services.programs);
    // There is no advice on a game with a friend until it is over.
    let is_friends = record.setup.has_friend() && saved.is_unfinished();
    let can_review = record.game.length() > 0 && !is_friends;
    let question = is_rating_at_stake(record).then(|| wording::before_unrating("A review"));
    let resume = |library: &mut LibraryScreen, context: &mut Context| library.resume(context);
    let review = |library: &mut LibraryScreen, context: &mut Context| library.review(context);
    table.add(Action::Place, "continue", resume).when(can_continue);
    table.add(Action::Yes, "continue", resume).when(can_continue).unlisted();
    table.add(Action::Place, "review", review).when(can_review).asks(question.clone());
    table
        .add(Action::Review, "review", review)
        .when(can_review)
        .asks(question)
        .in_footer(can_continue);
}

impl Screen for LibraryScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if let Input::Tab(index) = input {
            self.turn_to(if index == 0 { Shelf::Games } else { Shelf::Studies }, context);
        }
        let command = commands(self, context).find(input);
        list_commands::handle(self, input, command, context)
    }

    fn labels(&self, context: &Context) -> Vec<CommandLabel> {
        commands(self, context).labels()
    }

    /// The studies are read each time, since the screen that has just closed may have saved one.
    fn show(&mut self, context: &mut Context) {
        self.read_studies(context);
    }

    fn poll(&mut self, _: &mut Context) -> Transition {
        if let Some(studies) = self.reading_studies.as_ref().and_then(Task::take) {
            self.studies = Some(studies);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn guide(&self) -> String {
        "Every game with a person in it is saved after each move. A review shows where a game turned. \
         In a study you move for both sides, with the engine's help."
            .to_owned()
    }

    fn place(&self) -> Option<Place> {
        Some(Place::Study)
    }
}
