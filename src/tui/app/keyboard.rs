//! What a key means now.

use super::state::App;
use crate::{
    keys::{Action, Key, KeyCode},
    tui::{
        column_letter::{ColumnLetter, LetterState, as_column},
        command::{Listing, label_of},
        input::{Input, Typing},
        navigation::Place,
    },
};

/// The Greek block begins here. No letter from here on is on a Latin keyboard.
const FIRST_NON_LATIN: char = '\u{370}';

impl App {
    pub(super) fn press(&mut self, key: Key, typed: Option<char>) {
        if let Some(letter) = self.letter.take() {
            if let Some(digit @ '0'..='9') = typed {
                return self.take(letter.into_move(digit));
            }
            match (letter.held_action(), self.read_key(key, typed)) {
                (Some(_), Some(Input::Erase | Input::Action(Action::Back))) => return,
                (Some(Action::Quit), Some(quit @ Input::Action(Action::Quit))) => {
                    return self.take([quit]);
                }
                (Some(Action::Quit) | None, _) => {}
                (Some(action), _) => {
                    self.take([Input::Action(action)]);
                    self.poll();
                }
            }
        }
        let input = self.read_key(key, typed);
        let is_non_latin = typed.is_some_and(|c| c.is_alphabetic() && c >= FIRST_NON_LATIN);
        self.is_non_latin_key = input.is_none() && is_non_latin;
        match typed.and_then(|typed| self.column_named(typed)) {
            Some(letter) => self.press_column(letter, input),
            None => self.take(input),
        }
    }

    /// Runs the command of a column's letter, once no digit has come in time.
    pub(super) fn release_letter_if_due(&mut self) {
        let Some(mut letter) = self.letter else { return };
        if let Some(action) = letter.held_action()
            && letter.due().is_some_and(|due| due <= self.context.now)
        {
            self.take([Input::Action(action)]);
            letter.state =
                if self.overlay.is_some() { LetterState::Asked } else { LetterState::Ran };
            self.letter = Some(letter);
        }
    }

    pub(super) fn read_key(&self, key: Key, typed: Option<char>) -> Option<Input> {
        let is = |code| key == Key::new(code, false, false);
        let is_on_a_place = self.overlay.is_none() && self.stack.top().place().is_some();
        match (typed, self.typing()) {
            // Enter and Esc always end a text, even if their actions are bound to letters.
            (_, Typing::Text) if is(KeyCode::Enter) => Some(Input::Action(Action::Place)),
            (_, Typing::Text | Typing::Key) if is(KeyCode::Esc) => {
                Some(Input::Action(Action::Back))
            }
            (_, Typing::Key) => Some(Input::Key(key)),
            (Some(digit @ '0'..='9'), Typing::No) if is_on_a_place => {
                Place::of_digit(digit).map(Input::Go)
            }
            (Some(c), Typing::Text) | (Some(c @ ('0'..='9' | ',')), _) => Some(Input::Typed(c)),
            // People part a row from a column with a space, and keypads have only a full stop.
            (Some(' ' | '.'), Typing::Column) => Some(Input::Typed(',')),
            _ if key == Key::ERASE => Some(Input::Erase),
            _ => match self.context.settings.keys.action(key) {
                None if key == Key::OLD_ERASE => Some(Input::Erase),
                action => action.map(Input::Action),
            },
        }
    }

    /// `typed` as a column's letter, if a move could begin with it now.
    fn column_named(&self, typed: char) -> Option<char> {
        if self.overlay.is_some() || self.layout.is_none() {
            return None;
        }
        as_column(typed, self.stack.top().notation()?)
    }

    /// A letter with no command to run is a column at once. `input` is its other meaning.
    fn press_column(&mut self, letter: char, input: Option<Input>) {
        let labels = self.labels();
        if let Some(Input::Action(action)) = input
            && let Some(label) = label_of(&labels, action)
            && label.listing != Listing::Palette
        {
            self.letter = Some(ColumnLetter::new(letter, action, label, self.context.now));
        } else {
            self.take([Input::Column(letter)]);
        }
    }
}
