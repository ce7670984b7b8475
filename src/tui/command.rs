//! A screen's table of commands. Its keys, its footer and its help all come from that one
//! table, so they cannot disagree.

use super::{context::Context, input::Input, navigation::Transition};
use crate::keys::Action;

pub const ARROWS: [Action; 4] = [Action::Left, Action::Up, Action::Down, Action::Right];

/// The commands of a screen of type `S` as it stands, the most useful first. A key runs the
/// first command that has its action and that applies.
pub struct Commands<S> {
    rows: Vec<Command<S>>,
    /// Whether the screen takes text, so that the keys for quit and help type their letters.
    takes_text: bool,
}

pub struct Command<S> {
    label: CommandLabel,
    applies: bool,
    is_listed: bool,
    keeps_typing: bool,
    run: Box<Handler<S>>,
}

type Handler<S> = dyn FnOnce(&mut S, Action, &mut Context) -> Transition;

/// A command as the footer and the help list it.
#[derive(Clone, Debug)]
pub struct CommandLabel {
    /// The names of its keys in the settings.
    pub actions: Vec<Action>,
    pub description: &'static str,
    /// If this is false, only the help lists the command.
    pub is_in_footer: bool,
}

/// The command that a key has called for.
pub struct Invocation<S> {
    command: Command<S>,
    action: Action,
}

impl<S> Commands<S> {
    pub fn new() -> Commands<S> {
        Commands { rows: Vec::new(), takes_text: false }
    }

    /// A table for a screen on which a text is being typed.
    pub fn for_text() -> Commands<S> {
        Commands { rows: Vec::new(), takes_text: true }
    }

    /// Adds a command that always applies and is always listed, until it is told otherwise.
    pub fn add<T: Into<Transition>>(
        &mut self,
        action: Action,
        description: &'static str,
        run: impl FnOnce(&mut S, &mut Context) -> T + 'static,
    ) -> &mut Command<S> {
        self.add_several(&[action], description, |screen, _, context| run(screen, context))
    }

    /// Adds a command with several keys, such as the arrows. `run` is told which was pressed.
    pub fn add_several<T: Into<Transition>>(
        &mut self,
        actions: &[Action],
        description: &'static str,
        run: impl FnOnce(&mut S, Action, &mut Context) -> T + 'static,
    ) -> &mut Command<S> {
        let index = self.rows.len();
        self.rows.push(Command {
            label: CommandLabel { actions: actions.to_vec(), description, is_in_footer: true },
            applies: true,
            is_listed: true,
            keeps_typing: false,
            run: Box::new(|screen, action, context| run(screen, action, context).into()),
        });
        &mut self.rows[index]
    }

    /// Adds the commands that `add` does, all of them [`unlisted`](Command::unlisted).
    pub fn add_unlisted(&mut self, add: impl FnOnce(&mut Commands<S>)) {
        let first = self.rows.len();
        add(self);
        for command in &mut self.rows[first..] {
            command.unlisted();
        }
    }

    /// The command for `input`, if that is a key with a meaning now.
    pub fn find(self, input: Input) -> Option<Invocation<S>> {
        let Input::Action(action) = input else { return None };
        let mut rows = self.rows.into_iter();
        let command = rows.find(|row| row.applies && row.label.actions.contains(&action))?;
        Some(Invocation { command, action })
    }

    /// What the footer and the help list: the screen's commands, and then the app's own two.
    pub fn labels(self) -> Vec<CommandLabel> {
        let listed = self.rows.into_iter().filter(|row| row.is_listed);
        let mut labels: Vec<CommandLabel> = listed.map(|row| row.label).collect();
        if !self.takes_text {
            labels.push(CommandLabel::of(Action::Quit, "quit"));
            labels.push(CommandLabel::of(Action::Help, "help"));
        }
        labels
    }
}

impl<S> Command<S> {
    /// The command applies, and the footer lists it, only if `condition` holds.
    pub fn when(&mut self, condition: bool) -> &mut Command<S> {
        self.applies &= condition;
        self.in_footer(condition)
    }

    /// The footer lists the command only if `condition` holds. Its key works either way, if
    /// only to say why the command cannot be done.
    pub fn in_footer(&mut self, condition: bool) -> &mut Command<S> {
        self.label.is_in_footer &= condition;
        self
    }

    /// Neither the footer nor the help lists the command. This is for a second key that does
    /// what the player would guess, or for a key that another mode of the screen lists.
    pub fn unlisted(&mut self) -> &mut Command<S> {
        self.is_listed = false;
        self
    }

    /// The command can be used in the middle of typing a move. Any other drops what was typed.
    pub fn keeps_typing(&mut self) -> &mut Command<S> {
        self.keeps_typing = true;
        self
    }
}

impl CommandLabel {
    pub fn of(action: Action, description: &'static str) -> CommandLabel {
        CommandLabel { actions: vec![action], description, is_in_footer: true }
    }
}

impl<S> Invocation<S> {
    pub fn keeps_typing(&self) -> bool {
        self.command.keeps_typing
    }

    pub fn run(self, screen: &mut S, context: &mut Context) -> Transition {
        (self.command.run)(screen, self.action, context)
    }
}

/// -1 for a key that goes back, left or up, and 1 for a key that goes on, right or down.
/// Any other key has no direction, and gives 0.
pub fn direction(action: Action) -> isize {
    match action {
        Action::Left | Action::Up | Action::PreviousLayer | Action::Undo => -1,
        Action::Right | Action::Down | Action::NextLayer | Action::Redo => 1,
        _ => 0,
    }
}
