//! Hands an input to the overlay or the screen on top, unless it is one for the app itself.

use super::state::App;
use crate::{
    keys::Action,
    tui::{
        command::{direction, label_of},
        input::{Input, Typing},
        overlay::{Asked, CommandPalette, Help, Overlay, PaletteChoice, PaletteOutcome, Question},
        shortcut::Shortcut,
        stack::Exit,
    },
};

/// No field of one line takes more characters than this.
const LONGEST_TYPED_PASTE: usize = 4096;

impl App {
    /// Takes what the player has done.
    pub(super) fn take(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            self.alerts.dismiss(self.context.now);
            // No input but quitting acts on a screen that cannot be seen.
            if self.layout.is_some() {
                self.dispatch(input);
            } else if input == Input::Action(Action::Quit) {
                self.stack.exit = Some(Exit::Quit(None));
            }
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.letter = None;
        let is_screen_in_use = self.overlay.is_none() && self.layout.is_some();
        if is_screen_in_use && self.stack.paste(text, &mut self.context) {
            self.rewind_text();
        } else if self.typing() == Typing::Text {
            let line = text.chars().map(|c| if c == '\n' { ' ' } else { c });
            self.take(line.filter(|c| !c.is_control()).take(LONGEST_TYPED_PASTE).map(Input::Typed));
        }
    }

    pub(super) fn dispatch(&mut self, input: Input) {
        match self.overlay.take() {
            // The quit key says yes to its own question.
            Some(Overlay::Question(Question { if_yes: Asked::Command(Action::Quit), .. }))
                if input == Input::Action(Action::Quit) =>
            {
                self.hand_to_screen(input);
            }
            _ if input == Input::Action(Action::Quit) => self.quit(),
            Some(Overlay::Help(mut help)) => {
                if help.stays_open_after(input) {
                    self.overlay = Some(Overlay::Help(help));
                }
            }
            Some(Overlay::Palette(mut palette)) => match palette.handle(input) {
                PaletteOutcome::StaysOpen => self.overlay = Some(Overlay::Palette(palette)),
                PaletteOutcome::Closed => {}
                PaletteOutcome::Chosen(choice) => self.carry_out(choice),
            },
            // Any other input takes the question away, and only the start of a move does more.
            Some(Overlay::Question(question)) => match input {
                Input::Action(Action::Yes) => match question.if_yes {
                    Asked::Command(action) => self.hand_to_screen(Input::Action(action)),
                    Asked::Leaving(transition) => {
                        self.stack.follow_unasked(transition, &mut self.context);
                    }
                },
                Input::Column(_) | Input::Typed(_) if self.stack.top().notation().is_some() => {
                    self.hand_to_screen(input);
                }
                _ => {}
            },
            None => match input {
                Input::Action(action) => self.run(action),
                Input::Go(place) => self.go(Shortcut::Place(place)),
                _ => self.hand_to_screen(input),
            },
        }
    }

    /// A screen with unsaved work is given the quit key, and ends the program once that is safe.
    fn quit(&mut self) {
        if self.stack.top().has_unsaved_work() {
            self.run(Action::Quit);
        } else {
            self.stack.exit = Some(Exit::Quit(None));
        }
    }

    fn carry_out(&mut self, choice: PaletteChoice) {
        match choice {
            // The game goes on under the palette, so the command's key may mean something else now.
            PaletteChoice::Command(action, description) => {
                let labels = self.labels();
                if label_of(&labels, action).is_some_and(|label| label.description == description) {
                    self.dispatch(Input::Action(action));
                }
            }
            PaletteChoice::Move(cell) => self.dispatch(Input::Cell(cell)),
            PaletteChoice::Shortcut(shortcut) => self.go(shortcut),
        }
    }

    fn run(&mut self, action: Action) {
        let labels = self.labels();
        let top = self.stack.top();
        let is_screens_own = label_of(&top.labels(&self.context), action).is_some();
        match action {
            Action::Help => self.overlay = Some(Overlay::Help(Help::default())),
            Action::Prompt => {
                let keys = &self.context.settings.keys;
                let palette =
                    CommandPalette::new(&labels, keys, top.notation(), top.place().is_some());
                self.overlay = Some(Overlay::Palette(palette));
            }
            Action::Up | Action::Down | Action::PageUp | Action::PageDown if !is_screens_own => {
                self.scroll_text(action);
            }
            _ => match Question::before(action, &labels) {
                Some(question) => self.overlay = Some(Overlay::Question(question)),
                None => self.hand_to_screen(Input::Action(action)),
            },
        }
    }

    fn go(&mut self, shortcut: Shortcut) {
        let destination = shortcut.take(&mut self.context);
        self.stack.follow(destination.into(), &mut self.context);
        self.rewind_text();
    }

    fn hand_to_screen(&mut self, input: Input) {
        self.stack.handle(input, &mut self.context);
        self.rewind_text();
    }

    fn scroll_text(&mut self, key: Action) {
        let Some(layout) = &mut self.layout else { return };
        let scroll = &mut layout.text_scroll;
        let lines = if matches!(key, Action::Up | Action::Down) { 1 } else { scroll.page as isize };
        scroll.first =
            scroll.first.saturating_add_signed(direction(key) * lines).min(scroll.last_first);
    }

    /// A screen that has had an input may have another text to show, which starts at its top.
    fn rewind_text(&mut self) {
        if let Some(layout) = &mut self.layout {
            layout.text_scroll.first = 0;
        }
    }
}
