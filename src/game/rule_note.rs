//! A sentence on what the rule made of the last move, where the marks alone do not show it.

use super::{Cell, Foul, Game, IllegalMove, Line, Notation, Position, Rule};

impl Notation {
    /// A sentence on what the last move of `game` has scored, failed to win or run into, together
    /// with the lines that it is about. Returns `None` if the move needs no note.
    pub fn rule_note(self, game: &Game) -> Option<(String, Vec<Line>)> {
        let (cell, position) = (game.last_move()?, game.position());
        match game.board().rule() {
            Rule::Freestyle => None,
            Rule::Renju if position.is_lost_by_foul() => {
                self.losing_foul(game).map(|(why, lines)| (format!("{why}."), lines))
            }
            Rule::Renju
                if position.to_move().is_none() && !position.forbidden_points().is_empty() =>
            {
                Some((
                    "Every empty point is forbidden to X, who cannot move.".to_owned(),
                    Vec::new(),
                ))
            }
            Rule::Exact | Rule::Renju | Rule::Caro if game.ending().is_some() => None,
            Rule::Exact | Rule::Caro => self.void_line_note(position, cell),
            Rule::Renju => self.forbidden_block_note(position),
            Rule::MostLines => self.scoring_note(position, cell),
        }
    }

    /// Why the last move of `game` is forbidden, if it is, with the lines that make it so.
    pub fn losing_foul(self, game: &Game) -> Option<(IllegalMove, Vec<Line>)> {
        let cell = game.last_move()?;
        let before = game.position().before(cell);
        let foul = before.foul(cell, before.side())?;
        Some((IllegalMove::forbidden(cell, foul.clone(), self), foul.lines))
    }

    /// A foul with its place: `a double three, on row 8 and column h`.
    pub fn foul(self, foul: &Foul) -> String {
        format!("{}, on {}", foul.kind, self.phrases(&foul.lines))
    }

    fn forbidden_block_note(self, position: &Position) -> Option<(String, Vec<Line>)> {
        let (cell, foul) = position.forbidden_block()?;
        let (cell, why) = (self.cell(cell), self.foul(&foul));
        Some((format!("X cannot block at {cell}, since that would make {why}."), foul.lines))
    }

    /// The note on a line that `cell` has filled, and that does not count.
    fn void_line_note(self, position: &Position, cell: Cell) -> Option<(String, Vec<Line>)> {
        let run = void_run_through(position, cell)?;
        let name = self.line(run);
        let sentence = if usize::from(run.length) > self.board.run() {
            format!("{name} is an overline: {} in a row win nothing.", run.length)
        } else {
            format!("{name} is shut at both ends, and wins nothing.")
        };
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

/// The whole of a run through `cell` that fills a line and still does not win, if there is one.
fn void_run_through(position: &Position, cell: Cell) -> Option<Line> {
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
