//! What each side can still make of a position's lines: its threats, and its live lines.

use super::{Cell, Foul, Line, Mark, Position};

impl Position {
    /// How many more marks `mark` needs on `line`. Returns `None` if the other side has a mark
    /// on the line, or if the rule would not count the line.
    pub(crate) fn need(&self, line: Line, mark: Mark) -> Option<usize> {
        let mut empty_cells = 0;
        for cell in line.cells() {
            match self.mark(cell) {
                None => empty_cells += 1,
                Some(owner) if owner == mark => {}
                Some(_) => return None,
            }
        }
        if self.rule_counts(line, mark) { Some(empty_cells) } else { None }
    }

    /// The lines that `mark` is one move from completing, each with that move.
    pub(crate) fn threats(&self, mark: Mark) -> impl Iterator<Item = (Cell, Line)> {
        let one_short = self.board().lines().filter(move |&line| self.need(line, mark) == Some(1));
        one_short.filter_map(|line| {
            let gap = line.cells().find(|&cell| self.mark(cell).is_none())?;
            Some((gap, line))
        })
    }

    /// The cells on which `mark` would complete a line, in rising order.
    pub(crate) fn winning_cells(&self, mark: Mark) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.threats(mark).map(|(cell, _)| cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The legal moves after which the other side has no threat left, if it has one now. A block
    /// in a threat's own line comes before one that shuts the line from beyond its end.
    pub(crate) fn blocks(&self) -> Vec<Cell> {
        let them = !self.side();
        let threats: Vec<(Cell, Line)> = self.threats(them).collect();
        let Some(&(gap, line)) = threats.first() else { return Vec::new() };
        let stops_all = |&cell: &Cell| {
            let next = self.after(&[cell]);
            threats.iter().all(|&(_, line)| next.need(line, them).is_none())
        };
        let cells = [gap].into_iter().chain(self.board().beyond(line).into_iter().flatten());
        cells.filter(|&cell| self.is_legal(cell)).filter(stops_all).collect()
    }

    /// The moves that answer the other side's threats: the [`blocks`](Position::blocks), or failing
    /// those the legal moves that stop one threat of several.
    pub(crate) fn answers_to_threats(&self) -> Vec<Cell> {
        let mut cells = self.winning_cells(!self.side());
        let blocks = if cells.is_empty() { Vec::new() } else { self.blocks() };
        cells.retain(|&cell| self.is_legal(cell));
        if blocks.is_empty() { cells } else { blocks }
    }

    /// The cell that would block the other side's one threat, with the reason why it is forbidden
    /// to the side to move. It is `None` if the side to move has a line of its own to complete.
    pub(crate) fn forbidden_block(&self) -> Option<(Cell, Foul)> {
        let us = self.side();
        if !self.board().rule().restricts(us) || self.outcome().is_some() {
            return None;
        }
        let [cell] = self.winning_cells(!us)[..] else { return None };
        let foul = self.foul(cell, us)?;
        self.winning_cells(us).is_empty().then_some((cell, foul))
    }

    /// Whether `mark` is unblocked on `line` and has enough turns left to fill it.
    pub(crate) fn is_live(&self, line: Line, mark: Mark) -> bool {
        self.need(line, mark).is_some_and(|need| need <= self.turns_left(mark))
    }

    /// The lines through `cell` that are [live](Position::is_live) for `mark`.
    pub(crate) fn live_lines(&self, cell: Cell, mark: Mark) -> impl Iterator<Item = Line> {
        self.board().lines_through(cell).filter(move |&line| self.is_live(line, mark))
    }

    /// Whether `mark` could still win, with the other side's help.
    pub(crate) fn can_win(&self, mark: Mark) -> bool {
        let lines_to_beat = self.score().map_or(0, |score| score[(!mark).index()]);
        let live_lines = self.board().lines().filter(|&line| self.is_live(line, mark));
        // Counting stops as soon as there are enough.
        live_lines.take(lines_to_beat + 1).count() > lines_to_beat
    }

    /// Whether the game has been won by a line that does not lie within one layer.
    pub(crate) fn is_won_across_layers(&self) -> bool {
        self.winning_lines().iter().any(|line| line.direction().layer != 0)
    }

    /// Whether the game is a draw whatever is played, because neither side can win any more.
    pub(crate) fn is_dead(&self) -> bool {
        !self.can_win(Mark::X) && !self.can_win(Mark::O)
    }

    /// How many more moves `mark` makes if the game goes on until the board is full.
    fn turns_left(&self, mark: Mark) -> usize {
        let empty_cells = self.board().cell_count() - self.ply();
        if mark == self.side() { empty_cells.div_ceil(2) } else { empty_cells / 2 }
    }
}
