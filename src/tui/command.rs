//! A screen's table of commands. Its keys, its footer, its help and the command palette all come
//! from that one table, so they cannot disagree.

use super::{context::Context, input::Input, navigation::Transition};
use crate::keys::Action;

pub const ARROWS: [Action; 4] = [Action::Left, Action::Up, Action::Down, Action::Right];

/// The commands of a screen of type `S` as it stands, the most useful first. A key runs the
/// first command that has its action and that applies.
pub struct Commands<S> {
    rows: Vec<Command<S>>,
}

pub struct Command<S> {
    label: CommandLabel,
    applies: bool,
    keeps_typing: bool,
    run: Box<Handler<S>>,
}

type Handler<S> = dyn FnOnce(&mut S, Action, &mut Context) -> Transition;

/// What the app knows of a command that applies now.
#[derive(Clone, Debug)]
pub struct CommandLabel {
    /// The names of its keys in the settings.
    pub actions: Vec<Action>,
    pub description: &'static str,
    pub listing: Listing,
    /// What the player must say yes to before the command is run.
    pub question: Option<String>,
    pub harm: Harm,
}

/// What it costs to run a command by mistake, as when its key was meant as a column's letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// The command only moves the cursor or the view.
    None,
    /// [`Input::Retract`] puts back what the command has changed.
    Slight,
    /// Any command that has not been declared one of the other two.
    Lasting,
}

/// The most prominent list that a command is in. It is also in each of the lesser lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Listing {
    Nowhere,
    Palette,
    Help,
    Footer,
}

/// The command that a key has called for.
pub struct Invocation<S> {
    command: Command<S>,
    action: Action,
}

impl<S> Commands<S> {
    pub fn new() -> Commands<S> {
        Commands { rows: Vec::new() }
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
            label: CommandLabel::new(actions, description),
            applies: true,
            keeps_typing: false,
            run: Box::new(|screen, action, context| run(screen, action, context).into()),
        });
        &mut self.rows[index]
    }

    /// Adds the commands that `add` does, none of them more prominent than `listing`.
    pub fn add_listed_in(&mut self, listing: Listing, add: impl FnOnce(&mut Commands<S>)) {
        let first = self.rows.len();
        add(self);
        for command in &mut self.rows[first..] {
            command.listed_in(listing);
        }
    }

    /// The command for `input`, if that is a key with a meaning now.
    pub fn find(self, input: Input) -> Option<Invocation<S>> {
        let Input::Action(action) = input else { return None };
        let mut rows = self.rows.into_iter();
        let command = rows.find(|row| row.applies && row.label.actions.contains(&action))?;
        Some(Invocation { command, action })
    }

    /// The commands that apply, each with only those of its keys that would run it.
    pub fn labels(self) -> Vec<CommandLabel> {
        let mut labels = Vec::new();
        for command in self.rows.into_iter().filter(|command| command.applies) {
            command.label.append_to(&mut labels);
        }
        labels
    }
}

impl<S> Command<S> {
    /// The command applies only if `condition` holds.
    pub fn when(&mut self, condition: bool) -> &mut Command<S> {
        self.applies &= condition;
        self
    }

    /// Unless `condition` holds, the command only says why it cannot be done. Neither the footer
    /// nor the help then lists it, and it asks no question.
    pub fn succeeds_if(&mut self, condition: bool) -> &mut Command<S> {
        if !condition {
            self.label.question = None;
            self.listed_in(Listing::Palette);
        }
        self
    }

    /// The footer lists the command only if `condition` holds.
    pub fn in_footer(&mut self, condition: bool) -> &mut Command<S> {
        self.listed_in(if condition { Listing::Footer } else { Listing::Help })
    }

    /// No list has the command. This is for a second key that does what the player would guess.
    pub fn unlisted(&mut self) -> &mut Command<S> {
        self.listed_in(Listing::Nowhere)
    }

    /// If there is a `question`, the command is run only once the player has said yes to it.
    pub fn asks(&mut self, question: Option<impl Into<String>>) -> &mut Command<S> {
        self.label.question = question.map(Into::into);
        self
    }

    /// See [`Harm::None`].
    pub fn harmless(&mut self) -> &mut Command<S> {
        self.label.harm = Harm::None;
        self
    }

    /// See [`Harm::Slight`].
    pub fn retractable(&mut self) -> &mut Command<S> {
        self.label.harm = Harm::Slight;
        self
    }

    /// The command can be used in the middle of typing a move. Any other drops what was typed.
    pub fn keeps_typing(&mut self) -> &mut Command<S> {
        self.keeps_typing = true;
        self
    }

    fn listed_in(&mut self, listing: Listing) -> &mut Command<S> {
        self.label.listing = self.label.listing.min(listing);
        self
    }
}

impl CommandLabel {
    /// The label of a command that the footer lists.
    pub fn new(actions: &[Action], description: &'static str) -> CommandLabel {
        CommandLabel {
            actions: actions.to_vec(),
            description,
            listing: Listing::Footer,
            question: None,
            harm: Harm::Lasting,
        }
    }

    /// Adds this label to `labels`, with those of its keys that no earlier label has taken.
    pub fn append_to(mut self, labels: &mut Vec<CommandLabel>) {
        self.actions.retain(|&action| label_of(labels, action).is_none());
        if !self.actions.is_empty() {
            labels.push(self);
        }
    }
}

/// The label of the command that `action` would run.
pub fn label_of(labels: &[CommandLabel], action: Action) -> Option<&CommandLabel> {
    labels.iter().find(|label| label.actions.contains(&action))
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
        Action::Left
        | Action::Up
        | Action::PreviousLayer
        | Action::PageUp
        | Action::PreviousLine => -1,
        Action::Right | Action::Down | Action::NextLayer | Action::PageDown | Action::NextLine => 1,
        _ => 0,
    }
}
