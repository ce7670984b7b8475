use super::{Board, Cell, Game, Line, Mark, MoveListError, Outcome};

/// The marks on a board. Every position can be reached by a legal game.
///
/// ```
/// use inarow::{Board, Mark, Outcome, Position};
///
/// let mut position = Position::from_moves(Board::CUBE, "1 2 14 3")?;
/// assert_eq!(position.to_move(), Some(Mark::X));
/// position.play(Board::CUBE.parse_cell("27")?)?;
/// assert_eq!(position.outcome(), Some(Outcome::Win(Mark::X)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) board: Board,
    pub(super) marks: Vec<Option<Mark>>,
    pub(super) ply: usize,
    pub(super) side: Mark,
    pub(super) winner: Option<Mark>,
}

/// Why a move cannot be played. Each variant holds the move, in notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The cell holds a mark.
    #[error("{0} is taken")]
    Taken(String),
    /// The cell belongs to a larger board.
    #[error("{0} is out of range")]
    OutOfRange(String),
    /// The game has ended.
    #[error("{0} comes after the end of the game")]
    GameOver(String),
    /// The cell is empty, but the board's rule does not let this side play there.
    #[error("{cell} is forbidden")]
    #[non_exhaustive]
    Forbidden {
        /// The move, in notation.
        cell: String,
    },
}

impl Position {
    /// The empty board.
    pub fn new(board: Board) -> Position {
        Position::arranged(board, vec![None; board.cell_count()], Mark::X)
    }

    /// The position after a list of moves separated by white space.
    pub fn from_moves(board: Board, list: &str) -> Result<Position, MoveListError> {
        Ok(Game::from_moves(board, list)?.position().clone())
    }

    /// The board that the game is played on.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The mark on `cell`, if any.
    pub fn mark(&self, cell: Cell) -> Option<Mark> {
        self.marks.get(cell.index()).copied().flatten()
    }

    /// The side to move, or `None` once the game is over.
    pub fn to_move(&self) -> Option<Mark> {
        self.outcome().is_none().then(|| self.side())
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.winner {
            Some(mark) => Some(Outcome::Win(mark)),
            None if self.ply < self.marks.len() => None,
            None => Some(match self.score() {
                Some([x, o]) if x != o => Outcome::Win(if x > o { Mark::X } else { Mark::O }),
                _ => Outcome::Draw,
            }),
        }
    }

    /// The cells that the side to move may play, in rising order, or none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        self.board.cells().filter(|&cell| {
            self.winner.is_none()
                && self.mark(cell).is_none()
                && self.board.rule().allows(self, cell, self.side)
        })
    }

    /// Places the mark of the side to move. An error leaves the position as it was.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let name = || self.board.cell_name(cell);
        let mark = self.to_move().ok_or_else(|| IllegalMove::GameOver(name()))?;
        match self.marks.get(cell.index()) {
            None => return Err(IllegalMove::OutOfRange(name())),
            Some(Some(_)) => return Err(IllegalMove::Taken(name())),
            Some(None) if !self.board.rule().allows(self, cell, mark) => {
                return Err(IllegalMove::Forbidden { cell: name() });
            }
            Some(None) => self.marks[cell.index()] = Some(mark),
        }
        (self.ply, self.side) = (self.ply + 1, !mark);
        if !self.board.is_scored()
            && self.board.lines_through(cell).any(|line| self.is_complete(line, mark))
        {
            self.winner = Some(mark);
        }
        Ok(())
    }

    /// The winner's lines. A run longer than the board asks for is one line.
    /// In a game of most lines no line wins, and there are none.
    pub fn winning_lines(&self) -> Vec<Line> {
        let mut runs: Vec<Line> = Vec::new();
        let Some(winner) = self.winner else { return runs };
        for line in self.board.lines().filter(|&line| self.is_complete(line, winner)) {
            let overlaps =
                |run: &&mut Line| run.direction == line.direction && run.contains(line.first);
            match runs.iter_mut().find(overlaps) {
                Some(run) => run.length += 1,
                None => runs.push(line),
            }
        }
        runs
    }

    /// Any marks, with `side` to move, whether or not a game can reach them.
    /// A line that is complete already goes unnoticed.
    pub(crate) fn arranged(board: Board, marks: Vec<Option<Mark>>, side: Mark) -> Position {
        Position { board, ply: marks.iter().flatten().count(), marks, side, winner: None }
    }

    /// The [arrangement](Position::arranged) in which `change` has given each cell its mark.
    pub(crate) fn edited(&self, change: impl Fn(Cell, Option<Mark>) -> Option<Mark>) -> Position {
        let marks = self.board.cells().map(|cell| change(cell, self.mark(cell)));
        Position::arranged(self.board, marks.collect(), self.side)
    }

    /// Lifts `cell`, which was the last move.
    pub(super) fn take_back(&mut self, cell: Cell) {
        self.marks[cell.index()] = None;
        (self.ply, self.side, self.winner) = (self.ply - 1, !self.side, None);
    }

    /// The position after `moves`, which the caller knows to be legal.
    pub(crate) fn after(&self, moves: &[Cell]) -> Position {
        let mut next = self.clone();
        for &cell in moves {
            next.play(cell).expect("the moves were checked before");
        }
        next
    }

    /// The lines of X and of O, if the game is one of most lines.
    pub(crate) fn score(&self) -> Option<[usize; 2]> {
        let lines = |mark| self.board.lines().filter(|&line| self.is_complete(line, mark)).count();
        self.board.is_scored().then(|| Mark::BOTH.map(lines))
    }

    /// The score in words: `X 3, O 2`.
    pub(crate) fn tally(&self) -> Option<String> {
        self.score().map(|[x, o]| format!("X {x}, O {o}"))
    }

    /// The game as a screen names it, with the score if there is one.
    pub(crate) fn title(&self) -> String {
        let scored = |tally| format!("Most lines: {tally}");
        self.tally().map_or_else(|| self.board.title(), scored)
    }

    /// The number of marks on the board.
    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    /// The side whose turn it is, or would be if the game went on.
    pub(crate) fn side(&self) -> Mark {
        self.side
    }

    /// How many more marks `mark` needs on `line`, or `None` if it is blocked or spoilt.
    pub(crate) fn need(&self, line: Line, mark: Mark) -> Option<usize> {
        let need = line.cells().try_fold(0, |need, cell| match self.mark(cell) {
            None => Some(need + 1),
            Some(owner) => (owner == mark).then_some(need),
        });
        need.filter(|_| !self.is_spoilt(line, mark))
    }

    /// The run through `cell` that is too long to win, if there is one.
    pub(crate) fn overline_through(&self, cell: Cell) -> Option<Line> {
        let mark = self.mark(cell)?;
        let is_own = |cell: &Cell| self.mark(*cell) == Some(mark);
        let mut lines = self.board.lines_through(cell);
        let mut run =
            lines.find(|&line| line.cells().all(|it| is_own(&it)) && self.is_spoilt(line, mark))?;
        loop {
            match self.board.beyond(run).map(|end| end.filter(is_own)) {
                [None, None] => return Some(run),
                [before, _] => {
                    run = Line { first: before.unwrap_or(run.first), length: run.length + 1, ..run }
                }
            }
        }
    }

    /// The lines that `mark` is one move from completing, each with that move.
    pub(crate) fn threats(&self, mark: Mark) -> impl Iterator<Item = (Cell, Line)> {
        self.board.lines().filter(move |&line| self.need(line, mark) == Some(1)).filter_map(
            |line| line.cells().find(|&cell| self.mark(cell).is_none()).map(|cell| (cell, line)),
        )
    }

    /// The cells on which `mark` would complete a line, in rising order.
    pub(crate) fn winning_cells(&self, mark: Mark) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.threats(mark).map(|(cell, _)| cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether `mark` is unblocked on `line` and has the turns left to fill it.
    pub(crate) fn is_live(&self, line: Line, mark: Mark) -> bool {
        let turns = (self.marks.len() - self.ply + usize::from(mark == self.side())) / 2;
        self.need(line, mark).is_some_and(|need| need <= turns)
    }

    /// Whether `mark` could still win, with the other side's help.
    pub(crate) fn can_win(&self, mark: Mark) -> bool {
        let to_beat = self.score().map_or(0, |score| score[(!mark).index()]);
        self.board.lines().filter(|&line| self.is_live(line, mark)).nth(to_beat).is_some()
    }

    /// Whether it is a draw whatever is played, since no line can be completed any more.
    pub(crate) fn is_dead(&self) -> bool {
        !self.can_win(Mark::X) && !self.can_win(Mark::O)
    }

    pub(super) fn is_complete(&self, line: Line, mark: Mark) -> bool {
        line.cells().all(|cell| self.mark(cell) == Some(mark)) && !self.is_spoilt(line, mark)
    }

    fn is_spoilt(&self, line: Line, mark: Mark) -> bool {
        !self.board.rule().counts(self, line, mark)
    }
}
