//! What the Settings place holds, and what its commands do.

use std::collections::HashMap;

use toml::Value;

use super::value;
use crate::{
    keys::Key,
    store::Setting,
    tasks::Task,
    text::{capitalised, printable},
    tui::{context::Context, form::cycle, input::Input, list_commands::ListScreen},
};

const LONGEST_TYPED: usize = 1024;

pub struct SettingsScreen {
    pub(super) rows: Vec<SettingsRow>,
    pub(super) focus: usize,
    pub(super) edit: Option<Edit>,
    /// By row, each value of the player's own that Left or Right has stepped away from. It stays
    /// among the options, so that a stray key loses nothing.
    own_values: HashMap<usize, Value>,
    /// Why the last change was refused.
    pub(super) refusal: Option<String>,
    /// Why changes cannot be saved, if they cannot.
    pub(super) file_fault: Option<String>,
    pub(super) checking_file: Option<Task<Option<String>>>,
}

pub enum SettingsRow {
    Gap,
    Section(String),
    Setting(Setting),
}

/// A change that takes more than one key.
pub enum Edit {
    Typing(String),
    /// A key is awaited. If one is given, it is another action's, and must be pressed again.
    Binding(Option<Key>),
}

impl SettingsScreen {
    pub fn new() -> SettingsScreen {
        let mut settings = Setting::all();
        // What players change most comes first: the look, and then the switches of a game.
        settings.sort_by_key(|setting| match setting.section.as_str() {
            "display" => 0,
            "game" if setting.syntax.is_empty() => 1,
            _ => 2,
        });
        let mut rows = Vec::new();
        for section in settings.chunk_by(|one, next| one.section == next.section) {
            if !rows.is_empty() {
                rows.push(SettingsRow::Gap);
            }
            rows.push(SettingsRow::Section(capitalised(&section[0].section)));
            rows.extend(section.iter().cloned().map(SettingsRow::Setting));
        }
        SettingsScreen {
            rows,
            focus: 1,
            edit: None,
            own_values: HashMap::new(),
            refusal: None,
            file_fault: None,
            checking_file: None,
        }
    }

    /// The screen with the focus on the setting at `index` of [`Setting::all`].
    pub fn on_setting(index: usize) -> SettingsScreen {
        let screen = SettingsScreen::new();
        let wanted = &Setting::all()[index];
        let is_wanted =
            |row: &SettingsRow| matches!(row, SettingsRow::Setting(setting) if setting == wanted);
        SettingsScreen {
            focus: screen.rows.iter().position(is_wanted).unwrap_or(screen.focus),
            ..screen
        }
    }

    /// The setting in focus.
    pub(super) fn setting(&self) -> &Setting {
        match &self.rows[self.focus] {
            SettingsRow::Setting(setting) => setting,
            SettingsRow::Gap | SettingsRow::Section(_) => {
                unreachable!("only a setting takes the focus")
            }
        }
    }

    pub(super) fn value(&self, context: &Context) -> Value {
        self.setting().value_in(&value::in_force(context)).clone()
    }

    pub(super) fn check_file(&mut self, context: &Context) {
        let file = context.settings_file.clone();
        let themes = context.themes.clone();
        let check = move |_: &_| file.check_writable(&themes).err().map(|error| error.to_string());
        self.checking_file = Some(context.services.read(check));
    }

    /// Gives the setting in focus a new value, and returns whether that was allowed.
    pub(super) fn set(&mut self, value: Value, context: &mut Context) -> bool {
        let result = context.change_setting(self.setting().changed_to(value));
        self.refusal = result.err().map(|fault| capitalised(&printable(&fault.message)) + ".");
        self.check_file(context);
        self.refusal.is_none()
    }

    pub(super) fn step(&mut self, by: isize, context: &mut Context) {
        let current = self.value(context);
        let mut options = value::options(self.setting(), context);
        if !options.contains(&current) {
            self.own_values.insert(self.focus, current.clone());
        }
        options.extend(self.own_values.get(&self.focus).cloned());
        options.sort_by_key(Value::as_integer);
        self.set(cycle(&options, &current, by), context);
    }

    pub(super) fn edit_text(&mut self, input: Input) {
        if let Some(Edit::Typing(typed)) = &mut self.edit {
            input.edit(typed, LONGEST_TYPED);
        }
    }

    /// Keeps what has been typed. If that is refused, it stays to be corrected.
    pub(super) fn keep_text(&mut self, context: &mut Context) {
        let Some(Edit::Typing(typed)) = &self.edit else { return };
        if self.set(value::from_typed(typed, &self.value(context)), context) {
            self.edit = None;
        }
    }

    /// Makes `key` the first key of the action in focus, or takes it away if it is one of its keys.
    pub(super) fn bind(&mut self, key: Key, context: &mut Context) {
        if let Some(why) = key.reserved_for() {
            self.refusal = Some(format!("{} {why}.", key.label()));
            self.edit = Some(Edit::Binding(None));
            return;
        }
        let mut keys = value::keys_in(&self.value(context));
        let is_confirmed =
            matches!(self.edit, Some(Edit::Binding(Some(earlier))) if earlier == key);
        if keys.contains(&key) {
            keys.retain(|&other| other != key);
        } else if context.settings.keys.action(key).is_some() && !is_confirmed {
            self.edit = Some(Edit::Binding(Some(key)));
            return;
        } else {
            keys.insert(0, key);
        }
        self.edit = None;
        self.set(keys.iter().map(Key::to_string).collect::<Vec<_>>().into(), context);
    }
}

impl ListScreen for SettingsScreen {
    fn length(&self, _: &Context) -> usize {
        self.rows.len()
    }

    fn can_focus(&self, row: usize, _: &Context) -> bool {
        matches!(self.rows[row], SettingsRow::Setting(_))
    }

    fn focus(&self, _: &Context) -> usize {
        self.focus
    }

    fn set_focus(&mut self, row: usize, _: &Context) {
        self.focus = row;
        self.edit = None;
    }
}
