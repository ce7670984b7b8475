//! The Play place, which is the first screen, and the other pages of its form.

mod row;
mod state;
mod view;

use ratatui::layout::Rect;

use self::row::Row;
pub use self::state::HomeScreen;
use crate::{
    keys::Action,
    tui::{
        canvas::Canvas,
        command::{CommandLabel, Commands, direction},
        context::Context,
        input::{Input, Typing},
        list_commands,
        navigation::{FormPage, Place, Transition},
        screen::Screen,
    },
};

fn commands(home: &HomeScreen) -> Commands<HomeScreen> {
    let is_choice = matches!(home.focus, Row::Game | Row::Field(_)) && home.typing() == Typing::No;
    let mut table = Commands::<HomeScreen>::new();
    table.add(Action::Place, home.verb(), |home, context| home.open(context));
    list_commands::add_focus(&mut table);
    table
        .add_several(&[Action::Left, Action::Right], "change", |home, key, context| {
            home.change(direction(key), context);
        })
        .when(is_choice);
    if let Some(place) = home.place() {
        list_commands::add_places(&mut table, place);
    }
    if home.is_bottom {
        table
            .add(Action::Back, "done", |home, _| home.focus = Row::Start)
            .when(home.focus.name_field().is_some());
    } else {
        list_commands::add_back(&mut table);
    }
    table
}

impl Screen for HomeScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match (input, self.focus.name_field()) {
            (Input::Typed(_) | Input::Erase | Input::Clear, Some(field)) => {
                self.edit_name(field, input, context)
            }
            (Input::Tab(index), _) => {
                self.choose_game_tab(index, context);
                if self.is_on_more_games {
                    return self.open(context);
                }
            }
            _ => {}
        }
        let command = commands(self).find(input);
        list_commands::handle(self, input, command, context)
    }

    fn labels(&self, _: &Context) -> Vec<CommandLabel> {
        commands(self).labels()
    }

    fn show(&mut self, context: &mut Context) {
        self.refocus(context);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn guide(&self) -> String {
        match self.page {
            FormPage::Main => {
                "Choose a game and who plays, and start. The digits 1 to 6 lead to the places in the \
                 top bar. Every key can be changed under Settings."
            }
            FormPage::Options => "The clock and your name are remembered for your next games.",
            FormPage::CustomBoard => "A flat board has up to 20 rows and columns, and a cube up to 5.",
            FormPage::Friends => {
                "One of you invites, and sends the other the line that appears. There is no account \
                 and no server, so the other's machine must be able to reach the host's."
            }
        }
        .to_owned()
    }

    fn place(&self) -> Option<Place> {
        (self.page == FormPage::Main).then_some(Place::Play)
    }

    /// A name is typed as soon as its row has the focus, so that none of its letters is a command.
    fn typing(&self) -> Typing {
        if self.focus.name_field().is_some() { Typing::Text } else { Typing::No }
    }
}
