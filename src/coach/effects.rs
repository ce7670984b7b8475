//! What a move does, as far as the board's lines show it without any search.

use crate::game::{Cell, Line, Mark, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effects {
    /// The line that the move completes.
    pub completes: Option<Line>,
    /// The opponent's line that was one move from done on this cell.
    pub blocks: Option<Line>,
    /// The mover's threats afterwards, one for each cell. Two make a fork.
    pub threats: Vec<(Cell, Line)>,
    /// The threats that the opponent would have made by taking the cell.
    pub denied: Vec<(Cell, Line)>,
    /// The live lines of the mover through the cell, the fullest first.
    pub builds: Vec<Line>,
    /// Likewise those of the opponent, which the move ends.
    pub spoils: Vec<Line>,
}

impl Effects {
    /// `cell` is a legal move in `position`.
    pub fn new(position: &Position, cell: Cell) -> Effects {
        let (us, them) = (position.side(), !position.side());
        let through = || position.board().lines_through(cell);
        let needing = |mark: Mark, need| {
            through().filter(move |&line| position.need(line, mark) == Some(need))
        };
        let live = |mark: Mark| {
            let mut lines: Vec<Line> =
                through().filter(|&line| position.is_live(line, mark)).collect();
            lines.sort_by_key(|&line| position.need(line, mark));
            lines
        };
        let other_gap = |line: Line| {
            line.cells()
                .find(|&other| other != cell && position.mark(other).is_none())
                .map(|gap| (gap, line))
        };
        Effects {
            completes: needing(us, 1).next(),
            blocks: needing(them, 1).next(),
            threats: one_for_each_cell(position.after(&[cell]).threats(us)),
            denied: one_for_each_cell(needing(them, 2).filter_map(other_gap)),
            builds: live(us),
            spoils: live(them),
        }
    }

    pub fn is_fork(&self) -> bool {
        self.threats.len() > 1
    }

    pub fn stops_fork(&self) -> bool {
        self.denied.len() > 1
    }
}

fn one_for_each_cell(threats: impl Iterator<Item = (Cell, Line)>) -> Vec<(Cell, Line)> {
    let mut threats: Vec<_> = threats.collect();
    threats.sort_by_key(|&(cell, _)| cell);
    threats.dedup_by_key(|&mut (cell, _)| cell);
    threats
}
