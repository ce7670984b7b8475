//! The Settings place: every setting and key, applied at once and written to the user's file.

mod state;
mod value;
mod view;

use ratatui::layout::Rect;

use self::state::Edit;
pub use self::state::SettingsScreen;
use crate::{
    keys::Action,
    tasks::Task,
    tui::{
        canvas::Canvas,
        command::{CommandLabel, Commands, direction},
        context::Context,
        input::{Input, Typing},
        list_commands,
        navigation::{Place, Transition},
        screen::Screen,
    },
};

const BEFORE_SPEECH: &str =
    "From the next start there are no screens, until you edit config.toml. Turn speech on?";

fn commands(screen: &SettingsScreen, context: &Context) -> Commands<SettingsScreen> {
    let mut table = Commands::<SettingsScreen>::new();
    if let Some(edit) = &screen.edit {
        table
            .add(Action::Place, "keep", |screen, context| screen.keep_text(context))
            .when(matches!(edit, Edit::Typing(_)));
        table.add(Action::Back, "cancel", |screen, _| screen.edit = None);
        return table;
    }
    let setting = screen.setting();
    let current = screen.value(context);
    let question =
        (setting.key == "speech" && !context.settings.display.speech).then_some(BEFORE_SPEECH);
    list_commands::add_focus(&mut table);
    table
        .add_several(&[Action::Left, Action::Right], "change", |screen, key, context| {
            screen.step(direction(key), context);
        })
        .when(!value::options(setting, context).is_empty())
        .asks(question);
    if setting.action().is_some() {
        table.add(Action::Place, "add or remove a key", |screen, _| {
            screen.edit = Some(Edit::Binding(None))
        });
    } else if value::can_be_typed(setting) {
        let typed = value::as_typed(&current);
        table.add(Action::Place, "type", |screen, _| screen.edit = Some(Edit::Typing(typed)));
    } else {
        table
            .add(Action::Place, "change", |screen, context| screen.step(1, context))
            .asks(question)
            .unlisted();
    }
    let default = setting.default.clone();
    let mut reset = format!("Reset {} to {}?", setting.label, value::shown(setting, &default));
    for key in value::keys_in(&default) {
        let holder = context.settings.keys.action(key);
        if let Some(holder) = holder.filter(|&holder| Some(holder) != setting.action()) {
            reset += &format!(" That takes {} from {holder}.", key.label());
        }
    }
    table
        .add(Action::Delete, "reset", |screen, context| _ = screen.set(default, context))
        .when(current != setting.default)
        .asks(Some(reset));
    list_commands::add_places(&mut table, Place::Settings);
    list_commands::add_back(&mut table);
    table
}

impl Screen for SettingsScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        self.refusal = None;
        match input {
            Input::Key(key) => self.bind(key, context),
            _ => self.edit_text(input),
        }
        let command = commands(self, context).find(input);
        list_commands::handle(self, input, command, context)
    }

    fn labels(&self, context: &Context) -> Vec<CommandLabel> {
        commands(self, context).labels()
    }

    fn show(&mut self, context: &mut Context) {
        self.check_file(context);
    }

    fn poll(&mut self, _: &mut Context) -> Transition {
        if let Some(fault) = self.checking_file.as_ref().and_then(Task::take) {
            self.file_fault = fault;
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn guide(&self) -> String {
        let setting = self.setting();
        format!(
            "{}: {} A change works at once. It is written to config.toml, and the rest of that file \
             stays as you wrote it.",
            setting.label, setting.description
        )
    }

    fn place(&self) -> Option<Place> {
        Some(Place::Settings)
    }

    fn typing(&self) -> Typing {
        match self.edit {
            Some(Edit::Typing(_)) => Typing::Text,
            Some(Edit::Binding(_)) => Typing::Key,
            None => Typing::No,
        }
    }
}
