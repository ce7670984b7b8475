//! What a key means now.

use super::state::App;
use crate::{
    game::Board,
    keys::{Action, Key, KeyCode},
    tui::{
        column_letter::{ColumnLetter, LetterState, is_column},
        command::{Listing, label_of},
        input::{Input, Typing},
        navigation::Place,
        overlay::Overlay,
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
            if let Some(held) = letter.held_action() {
                match self.read_key(key, typed) {
                    Some(Input::Erase | Input::Action(Action::Back)) => return,
                    _ if letter.due().is_some() => {
                        self.take([Input::Action(held)]);
                        self.poll();
                    }
                    Some(Input::Action(again)) if again == held => {
                        return self.take([Input::Action(held)]);
                    }
                    _ => {}
                }
            }
        }
        let input = self.read_key(key, typed);
        let is_non_latin = typed.is_some_and(|c| c.is_alphabetic() && c >= FIRST_NON_LATIN);
        self.is_non_latin_key = input.is_none() && is_non_latin;
        match (typed, self.lettered_board()) {
            (Some(letter), Some(board)) if letter.is_ascii_alphabetic() => {
                self.press_letter(letter.to_ascii_lowercase(), board, input);
            }
            _ => self.take(input),
        }
    }

    /// Runs the command of a column's letter, once no digit has come in time.
    pub(super) fn release_letter_if_due(&mut self) {
        let Some(mut letter) = self.letter else { return };
        if let Some(action) = letter.held_action()
            && letter.due().is_some_and(|due| due <= self.context.now)
        {
            self.take([Input::Action(action)]);
            letter.state = LetterState::Ran;
            if let Some(Overlay::Question(question)) = &mut self.overlay {
                question.note = format!("or a row of column {}", letter.letter);
                letter.state = LetterState::Asked;
            }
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
            (_, Typing::Text) if key == Key::CLEAR => Some(Input::Clear),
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

    /// The board, if a move could begin with a letter now.
    fn lettered_board(&self) -> Option<Board> {
        let notation = self.stack.top().notation()?;
        let is_in_view = self.overlay.is_none() && self.layout.is_some();
        (is_in_view && notation.is_by_letter()).then_some(notation.board)
    }

    /// `input` is what the letter's key means apart from moves. A letter that has no command
    /// begins a move at once, even if it is past the last column, so that the error can say that.
    fn press_letter(&mut self, letter: char, board: Board, input: Option<Input>) {
        let labels = self.labels();
        let command = match input {
            Some(Input::Action(action)) => label_of(&labels, action).map(|label| (action, label)),
            _ => None,
        };
        match command {
            Some(_) if !is_column(letter, board) => self.take(input),
            Some((action, label)) if label.listing != Listing::Palette => {
                self.letter = Some(ColumnLetter::new(letter, action, label, self.context.now));
            }
            _ => self.take([Input::Column(letter)]),
        }
    }
}
