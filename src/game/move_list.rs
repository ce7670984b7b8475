//! Reads a list of moves, and checks it by playing the moves.

use super::{Board, Cell, Game, IllegalMove, Notation, Position};

/// Why a move list is not a game. The message names the move at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {reason}")]
pub struct MoveListError {
    number: usize,
    reason: String,
}

impl Board {
    /// Reads moves separated by white space, and checks that they are a game.
    /// Moves by letter may also be numbered, or run together: `1. h8i9`.
    ///
    /// ```
    /// use inarow::Board;
    ///
    /// assert_eq!(Board::CUBE.parse_moves("14 1 2")?.len(), 3);
    /// let error = Board::CUBE.parse_moves("14 1 14").unwrap_err();
    /// assert_eq!(error.to_string(), "move 3: 14 is taken");
    /// # Ok::<(), inarow::MoveListError>(())
    /// ```
    pub fn parse_moves(self, list: &str) -> Result<Vec<Cell>, MoveListError> {
        Ok(Game::from_moves(self, list)?.moves())
    }
}

impl Position {
    /// The position after a list of moves separated by white space.
    pub fn from_moves(board: Board, list: &str) -> Result<Position, MoveListError> {
        Ok(Game::from_moves(board, list)?.position().clone())
    }
}

impl Game {
    /// The game that a move list describes, with the cursor after the last move.
    pub(crate) fn from_moves(board: Board, list: &str) -> Result<Game, MoveListError> {
        Game::from_moves_in(Notation::numbers(board), list)
    }

    /// Like [`from_moves`](Game::from_moves). The moves may be in any notation, and an error is in this.
    pub(crate) fn from_moves_in(notation: Notation, list: &str) -> Result<Game, MoveListError> {
        let mut game = Game::new(notation.board);
        game.explore_in(notation, moves_in(list), Game::explore)?;
        Ok(game)
    }

    /// Follows the moves that a record names, from the cursor. A forbidden move loses. After an
    /// error, the cursor stays at the last move that could be made.
    pub(crate) fn explore_named<'a>(
        &mut self,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), MoveListError> {
        self.explore_in(Notation::numbers(self.board()), names, Game::explore_or_lose)
    }

    fn explore_in<'a>(
        &mut self,
        notation: Notation,
        names: impl IntoIterator<Item = &'a str>,
        explore: fn(&mut Game, Cell) -> Result<(), IllegalMove>,
    ) -> Result<(), MoveListError> {
        for (name, number) in names.into_iter().zip(1..) {
            let fault = |reason: String| MoveListError { number, reason };
            let cell = notation.read(name).map_err(fault)?;
            explore(self, cell).map_err(|error| fault(error.in_notation(notation).to_string()))?;
        }
        Ok(())
    }
}

/// Splits a list into the text of each move. White space separates moves in any notation. Moves
/// by letter may also be separated by commas or by nothing, and be numbered: `1. h8i9, 2.g7`.
pub fn moves_in(list: &str) -> Vec<&str> {
    let is_letter = |character: char| character.is_ascii_alphabetic();
    if !list.contains(is_letter) {
        return list.split_whitespace().collect();
    }
    let mut moves = Vec::new();
    for word in list.split_whitespace().map(without_move_number) {
        if word.trim_start_matches(',').starts_with(is_letter) {
            for part in word.split(',').filter(|part| !part.is_empty()) {
                moves.extend(split_joined_moves(part));
            }
        } else if !word.is_empty() && word != "," {
            moves.push(word);
        }
    }
    moves
}

/// Drops a leading move number, such as the `2.` of `2.g7`.
fn without_move_number(word: &str) -> &str {
    match word.split_once('.') {
        Some((number, rest)) if number.parse::<u16>().is_ok() => rest,
        _ => word,
    }
}

/// Splits `h8i9` into `h8` and `i9`: a new move starts wherever a letter follows a digit.
fn split_joined_moves(mut text: &str) -> Vec<&str> {
    let is_boundary = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
    let mut moves = Vec::new();
    while let Some(last_digit) = text.as_bytes().windows(2).position(is_boundary) {
        let (first_move, rest) = text.split_at(last_digit + 1);
        moves.push(first_move);
        text = rest;
    }
    moves.push(text);
    moves
}
