//! What a key means now.

use super::state::App;
use crate::{
    game::{Board, Notation},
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
        let letter = typed.filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase());
        match (letter, self.flat_board_in_view()) {
            (Some(letter), Some(notation)) if notation.is_by_letter() => {
                self.press_letter(letter, notation.board, input);
            }
            (Some(letter), Some(notation)) if is_column(letter, notation.board) => {
                self.press_unshown_letter(letter, input);
            }
            _ => self.take(input),
        }
    }

    /// Runs the command of a column's letter, once no digit has come in time.
    pub(super) fn release_letter_if_due(&mut self) {
        let Some(letter) = self.letter else { return };
        if let Some(action) = letter.held_action()
            && letter.due().is_some_and(|due| due <= self.context.now)
        {
            self.take([Input::Action(action)]);
            let ran = ColumnLetter { state: LetterState::Ran, ..letter };
            self.letter = self.offer_row(letter.letter).or(Some(ran));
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

    /// How the board is labelled, if a move could begin with a letter now.
    fn flat_board_in_view(&self) -> Option<Notation> {
        let notation = self.stack.top().notation()?;
        let is_in_view = self.overlay.is_none() && self.layout.is_some();
        (is_in_view && !notation.board.is_layered()).then_some(notation)
    }

    /// On a board that shows numbers, a command never waits. But a letter that has none begins a
    /// move, and so does one whose question is answered with a digit.
    fn press_unshown_letter(&mut self, letter: char, input: Option<Input>) {
        match input {
            Some(Input::Action(action)) if label_of(&self.labels(), action).is_some() => {
                self.take(input);
                self.letter = self.offer_row(letter);
            }
            _ => self.take([Input::Column(letter)]),
        }
    }

    /// If the command of `letter` has asked a question, says there that a row would do as well.
    fn offer_row(&mut self, letter: char) -> Option<ColumnLetter> {
        let Some(Overlay::Question(question)) = &mut self.overlay else { return None };
        question.note = format!("or a row of column {letter}");
        Some(ColumnLetter { letter, state: LetterState::Asked })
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
