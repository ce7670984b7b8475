//! A sentence on what the rule made of the last move, where the marks alone do not show it.

use super::{Cell, Game, Line, Notation, Position, Rule};

impl Notation {
    /// A sentence on the lines that the last move of `game` scored, or on the overline that it
    /// made, together with those lines. Returns `None` if the move needs no note.
    pub fn rule_note(self, game: &Game) -> Option<(String, Vec<Line>)> {
        let cell = game.last_move()?;
        match game.board().rule() {
            Rule::Freestyle => None,
            Rule::Exact if game.ending().is_some() => None,
            Rule::Exact => self.overline_note(game.position(), cell),
            Rule::MostLines => self.scoring_note(game.position(), cell),
        }
    }

    fn overline_note(self, position: &Position, cell: Cell) -> Option<(String, Vec<Line>)> {
        let run = overline_through(position, cell)?;
        let sentence =
            format!("{} is an overline: {} in a row win nothing.", self.line(run), run.length);
        Some((sentence, vec![run]))
    }

    fn scoring_note(self, position: &Position, cell: Cell) -> Option<(String, Vec<Line>)> {
        let mover = !position.side();
        let lines: Vec<Line> = self
            .board
            .lines_through(cell)
            .filter(|&line| position.is_complete(line, mover))
            .collect();
        let scored = match lines[..] {
            [] => return None,
            [line] => self.line(line),
            _ => format!("{} lines", lines.len()),
        };
        Some((format!("{mover} scores {scored}: {}.", position.score_text()?), lines))
    }
}

/// The whole of a run through `cell` that is too long to win, if there is one.
fn overline_through(position: &Position, cell: Cell) -> Option<Line> {
    let board = position.board();
    let mark = position.mark(cell)?;
    let is_own = |cell: Cell| position.mark(cell) == Some(mark);
    let mut run = board
        .lines_through(cell)
        .find(|&line| position.is_filled(line, mark) && !position.rule_counts(line, mark))?;
    // The run grows by one cell at a time, until neither end touches another of the same marks.
    loop {
        match board.beyond(run) {
            [Some(before), _] if is_own(before) => run.first = before,
            [_, Some(after)] if is_own(after) => {}
            _ => return Some(run),
        }
        run.length += 1;
    }
}
