//! On a lettered board, `g` is both a column and a command's key. What follows it decides: a digit
//! makes it a column, and any other key, or a moment's wait, makes it the command.
//!
//! A slow typist loses nothing, since the letter is still a column once its command has run or has
//! asked its question. A command whose [`Harm`] would last, and which asks nothing, is run only by a
//! second press. A harmless one does not wait at all.

use std::time::{Duration, Instant};

use super::{
    command::{CommandLabel, Harm},
    input::Input,
};
use crate::{game::Board, keys::Action};

/// How long a command waits to see whether its letter begins a move.
const WAIT: Duration = Duration::from_secs(1);

/// A column's letter that was the last key pressed.
#[derive(Clone, Copy)]
pub struct ColumnLetter {
    pub letter: char,
    pub state: LetterState,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LetterState {
    /// The letter's command has yet to run. If it is never due, it takes a second press.
    Held { action: Action, description: &'static str, due: Option<Instant> },
    /// The command has only asked its question.
    Asked,
    /// The command has run.
    Ran,
}

/// Whether `board` has a column with this lower-case `letter`.
pub fn is_column(letter: char, board: Board) -> bool {
    ('a'..='z').take(board.cols()).any(|column| column == letter)
}

impl ColumnLetter {
    /// The letter has been pressed, and is also the key of `action`, whose command has `label`.
    pub fn new(letter: char, action: Action, label: &CommandLabel, now: Instant) -> ColumnLetter {
        let due = match label.harm {
            Harm::None => Some(now),
            Harm::Lasting if label.question.is_none() => None,
            Harm::Slight | Harm::Lasting => Some(now + WAIT),
        };
        ColumnLetter {
            letter,
            state: LetterState::Held { action, description: label.description, due },
        }
    }

    /// The action that is waiting to be run.
    pub fn held_action(self) -> Option<Action> {
        match self.state {
            LetterState::Held { action, .. } => Some(action),
            LetterState::Asked | LetterState::Ran => None,
        }
    }

    /// When the waiting action is to be run, if nothing else is pressed.
    pub fn due(self) -> Option<Instant> {
        match self.state {
            LetterState::Held { due, .. } => due,
            LetterState::Asked | LetterState::Ran => None,
        }
    }

    /// The inputs that begin a move, now that `digit` has followed the letter.
    pub fn into_move(self, digit: char) -> Vec<Input> {
        let mut inputs = if self.state == LetterState::Ran { vec![Input::Retract] } else { vec![] };
        inputs.extend([Input::Column(self.letter), Input::Typed(digit)]);
        inputs
    }

    /// What stands in the footer while the action waits: the move so far, and the two ways on.
    pub fn prompt(self) -> Option<(String, String)> {
        let LetterState::Held { description, due, .. } = self.state else { return None };
        let letter = self.letter;
        let or_else = if due.is_some() { "wait:".to_owned() } else { format!("{letter} again:") };
        Some((format!("Move: {letter}_"), format!("a row, or {or_else} {description}")))
    }
}
