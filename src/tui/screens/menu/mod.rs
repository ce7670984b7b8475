//! The menu: one form, beside the rules and a preview of the board.

mod form;
mod row;
mod shape;
mod state;
mod view;

use ratatui::layout::Rect;

use self::row::Control;
pub use self::state::MenuScreen;
use crate::{
    keys::Action,
    tui::{
        canvas::Canvas,
        command::{CommandLabel, Commands, direction},
        context::Context,
        input::{Input, Typing},
        navigation::Transition,
        screen::Screen,
    },
};

fn commands(menu: &MenuScreen) -> Commands<MenuScreen> {
    if menu.typed.is_some() {
        let mut table = Commands::<MenuScreen>::for_text();
        table.add(Action::Place, "keep", |menu, context| menu.keep_name(context));
        table.add(Action::Back, "cancel", |menu, _| menu.typed = None);
        return table;
    }
    let move_focus = |menu: &mut MenuScreen, key, _: &mut Context| menu.move_focus(direction(key));
    let mut table = Commands::<MenuScreen>::new();
    table.add_several(&[Action::Up, Action::Down], "choose", move_focus);
    table.add_several(&[Action::PreviousLayer, Action::NextLayer], "choose", move_focus).unlisted();
    table
        .add_several(&[Action::Left, Action::Right], "change", |menu, key, context| {
            menu.change(direction(key), context);
        })
        .when(menu.focus.control() == Control::Choice);
    table.add(Action::Place, menu.focus.verb(), |menu, context| menu.open(context));
    table
}

impl Screen for MenuScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if let Some(command) = commands(self).find(input) {
            return command.run(self, context);
        }
        match input {
            Input::Typed(character) => self.type_character(character),
            Input::Erase => self.erase(),
            // Any other input ends the typing of a name, and keeps the name.
            _ if self.typed.is_some() => self.keep_name(context),
            Input::Item(index, action) => {
                self.focus = self.rows().get(index).copied().unwrap_or(self.focus);
                if let Some(action) = action {
                    return self.handle(Input::Action(action), context);
                }
            }
            _ => {}
        }
        Transition::Stay
    }

    fn labels(&self) -> Vec<CommandLabel> {
        commands(self).labels()
    }

    fn show(&mut self, context: &mut Context) {
        self.refresh(context);
    }

    fn poll(&mut self, _: &mut Context) -> Transition {
        self.poll_recent_games();
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn guide(&self) -> String {
        format!("Choose a board and an opponent, and start. {}", self.form.board().rules())
    }

    fn typing(&self) -> Typing {
        if self.typed.is_some() { Typing::Text } else { Typing::No }
    }
}
