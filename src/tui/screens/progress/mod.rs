//! The Progress place: an overview, and a page for each board with its rating and results.

mod view;

use ratatui::layout::Rect;

use crate::{
    coach::Lesson,
    keys::Action,
    session::ExerciseSource,
    tui::{
        canvas::Canvas,
        command::{CommandLabel, Commands, direction},
        context::Context,
        input::Input,
        list_commands,
        navigation::{Destination, Place, Transition},
        screen::Screen,
    },
};

#[derive(Default)]
pub struct ProgressScreen {
    /// The page on show: 0 for the overview, and then the boards.
    page: usize,
}

impl ProgressScreen {
    fn commands(&self, context: &Context) -> Commands<ProgressScreen> {
        let pages = 1 + context.profile.stats().map_or(0, |stats| stats.boards().len()) as isize;
        let mut table = Commands::<ProgressScreen>::new();
        if let Some(lesson) = lesson_to_practise(context).cloned() {
            table
                .add(Action::Place, "practise", |_, _| {
                    Destination::Drill(ExerciseSource::Lesson(lesson))
                })
                .when(self.page == 0);
        }
        table
            .add_several(&[Action::Left, Action::Right], "board", move |screen, key, _| {
                screen.page = (screen.page as isize + direction(key)).rem_euclid(pages) as usize;
            })
            .when(pages > 1);
        list_commands::add_places(&mut table, Place::Progress);
        list_commands::add_back(&mut table);
        table
    }
}

/// The lesson for the player's weakness, or else the next of the journey.
fn lesson_to_practise(context: &Context) -> Option<&Lesson> {
    let stats = context.profile.stats()?;
    stats.weakness.as_ref().map(|weakness| &weakness.lesson).or(stats.journey.next_lesson())
}

impl Screen for ProgressScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if let Input::Tab(page) = input {
            self.page = page;
        }
        match self.commands(context).find(input) {
            Some(command) => command.run(self, context),
            None => Transition::Stay,
        }
    }

    fn labels(&self, context: &Context) -> Vec<CommandLabel> {
        self.commands(context).labels()
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self.page, canvas, area, context);
    }

    fn guide(&self) -> String {
        "You have a rating on each board, from your games against the computer without help. It \
         starts at 1500, and is provisional until there are enough games to trust it."
            .to_owned()
    }

    fn place(&self) -> Option<Place> {
        Some(Place::Progress)
    }
}
