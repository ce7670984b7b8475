//! Moves as gomoku players write them: `h8` is the eighth column from the left,
//! and the eighth row from the bottom.

use super::{Board, Cell, Coords, Game, Line};

/// How a text names the cells of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub board: Board,
    by_letter: bool,
}

impl Notation {
    /// The notation of JSON, records and line mode.
    pub fn numbers(board: Board) -> Notation {
        Notation { board, by_letter: false }
    }

    /// A layered board has only its numbers.
    pub fn letters(board: Board) -> Notation {
        Notation { board, by_letter: !board.is_layered() }
    }

    pub fn is_by_letter(self) -> bool {
        self.by_letter
    }

    pub fn cell(self, cell: Cell) -> String {
        let at = self.board.coords(cell);
        if self.by_letter { self.column(at) + &self.row(at) } else { self.board.cell_name(cell) }
    }

    pub fn cells(self, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
        cells.into_iter().map(|cell| self.cell(cell)).collect()
    }

    pub fn row(self, at: Coords) -> String {
        (if self.by_letter { self.board.rows() as i8 - at.row } else { at.row + 1 }).to_string()
    }

    pub fn column(self, at: Coords) -> String {
        if self.by_letter {
            char::from(b'a' + at.col as u8).into()
        } else {
            (at.col + 1).to_string()
        }
    }

    /// A line by its cells: `1–14–27` on a layered board, `3,1–3,5` on a flat one.
    pub fn line(self, line: Line) -> String {
        match self.board.is_layered() {
            true => self.cells(line.cells()).join("–"),
            false => self.cells(line.ends()).join("–"),
        }
    }

    /// What the last move of `game` did that the marks alone do not show, and the lines concerned.
    pub fn remark(self, game: &Game) -> Option<(String, Vec<Line>)> {
        let (position, cell) = (game.position(), game.last_move()?);
        if let Some(tally) = position.tally() {
            let mark = !position.side();
            let lines = Vec::from_iter(
                self.board.lines_through(cell).filter(|&it| position.is_complete(it, mark)),
            );
            let what = match lines[..] {
                [] => return None,
                [line] => self.line(line),
                _ => format!("{} lines", lines.len()),
            };
            return Some((format!("{mark} scores {what}: {tally}."), lines));
        }
        let run = position.overline_through(cell).filter(|_| game.ending().is_none())?;
        let sentence =
            format!("{} is an overline: {} in a row win nothing.", self.line(run), run.length);
        Some((sentence, vec![run]))
    }

    /// A line as a sentence calls it: `row 3`, `diagonal 1,1–5,5`, `line 1–14–27`.
    pub fn phrase(self, line: Line) -> String {
        let start = self.board.coords(line.first);
        match line.direction {
            _ if self.board.is_layered() => format!("line {}", self.line(line)),
            Coords { row: 0, .. } => format!("row {}", self.row(start)),
            Coords { col: 0, .. } => format!("column {}", self.column(start)),
            _ => format!("diagonal {}", self.line(line)),
        }
    }
}

/// The column and the digits of the row, if `text` is a letter and a number.
pub(super) fn split(text: &str) -> Option<(usize, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    Some((usize::from(letter.to_ascii_lowercase() - b'a'), &text[1..]))
}

/// The moves of a list. White space parts any, and moves by letter may also be
/// parted by commas or by nothing, and be numbered: `1. h8i9, 2.g7`.
pub fn moves_in(list: &str) -> Vec<&str> {
    if !list.contains(|c: char| c.is_ascii_alphabetic()) {
        return list.split_whitespace().collect();
    }
    let mut moves = Vec::new();
    for word in list.split_whitespace() {
        let is_count = |(count, _): &(&str, &str)| count.parse::<u16>().is_ok();
        let word = word.split_once('.').filter(is_count).map_or(word, |(_, rest)| rest);
        if !word.trim_start_matches(',').starts_with(|c: char| c.is_ascii_alphabetic()) {
            moves.extend(Some(word).filter(|word| !matches!(*word, "" | ",")));
            continue;
        }
        for mut rest in word.split(',').filter(|part| !part.is_empty()) {
            let ends_move = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
            while let Some(last) = rest.as_bytes().windows(2).position(ends_move) {
                moves.push(&rest[..=last]);
                rest = &rest[last + 1..];
            }
            moves.push(rest);
        }
    }
    moves
}
