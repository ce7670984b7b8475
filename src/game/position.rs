//! The marks on a board: how a move changes them, and when they end the game.

use std::{cmp::Ordering, ops::RangeInclusive};

use super::{
    Board, Cell, Coords, Foul, IllegalMove, Line, Mark, Notation, Outcome,
    marks_view::{MarksView, Occupant},
};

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
    board: Board,
    marks: Vec<Option<Mark>>,
    ply: usize,
    side: Mark,
    /// The side that has completed a line, or whose opponent has played on a forbidden point.
    pub(super) winner: Option<Mark>,
}

impl Position {
    /// The empty board.
    pub fn new(board: Board) -> Position {
        Position::arranged(board, vec![None; board.cell_count()], Mark::X)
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
        if self.outcome().is_none() { Some(self.side) } else { None }
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(winner) = self.winner {
            return Some(Outcome::Win(winner));
        }
        if self.has_legal_move() { None } else { Some(self.outcome_without_a_move()) }
    }

    /// Whether the side to move can play, in a position that nobody has won.
    fn has_legal_move(&self) -> bool {
        if self.board.rule().restricts(self.side) {
            self.legal_moves().next().is_some()
        } else {
            self.ply < self.marks.len()
        }
    }

    /// The outcome when the board is full, or the rule forbids every empty cell to the side to
    /// move. The game is then a draw, unless lines are scored and one side has more of them.
    fn outcome_without_a_move(&self) -> Outcome {
        let Some([x_lines, o_lines]) = self.score() else { return Outcome::Draw };
        match x_lines.cmp(&o_lines) {
            Ordering::Greater => Outcome::Win(Mark::X),
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Win(Mark::O),
        }
    }

    /// The cells that the side to move may play, in rising order, or none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        self.board.cells().filter(|&cell| self.is_legal(cell))
    }

    /// Whether the side to move may play on `cell`, which is on the board.
    #[inline]
    pub(crate) fn is_legal(&self, cell: Cell) -> bool {
        self.winner.is_none() && self.mark(cell).is_none() && self.foul(cell, self.side).is_none()
    }

    /// Why the rule would not let `mark` play on `cell`, if that cell is empty and forbidden.
    #[inline]
    pub(crate) fn foul(&self, cell: Cell, mark: Mark) -> Option<Foul> {
        if self.mark(cell).is_some() { None } else { self.board.rule().foul(self, cell, mark) }
    }

    /// The points that are forbidden to X, whoever is to move. There are none once a side has won.
    pub(crate) fn forbidden_points(&self) -> Vec<(Cell, Foul)> {
        if self.winner.is_some() {
            return Vec::new();
        }
        self.board.cells().filter_map(|cell| Some((cell, self.foul(cell, Mark::X)?))).collect()
    }

    /// Whether the last move was on a forbidden point, and so has lost the game.
    pub(crate) fn is_lost_by_foul(&self) -> bool {
        self.winner == Some(self.side)
    }

    /// Places the mark of the side to move. An error leaves the position as it was.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if let Some(foul) = self.check(cell)? {
            return Err(IllegalMove::forbidden(cell, foul, Notation::numbers(self.board)));
        }
        self.place(cell);
        Ok(())
    }

    /// Like [`play`](Position::play), but a move on a forbidden point is made, and loses the game.
    /// That is how a move is taken that cannot be sent back: a program's, or one in a file.
    pub(crate) fn play_or_lose(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let foul = self.check(cell)?;
        self.place(cell);
        if foul.is_some() {
            self.winner = Some(self.side);
        }
        Ok(())
    }

    /// Fails if no mark can be placed on `cell`, and otherwise gives any foul that one would make.
    fn check(&self, cell: Cell) -> Result<Option<Foul>, IllegalMove> {
        let is_on_board = cell.index() < self.marks.len();
        if is_on_board && self.is_legal(cell) {
            return Ok(None);
        }
        let name = self.board.cell_name(cell);
        if self.outcome().is_some() {
            Err(IllegalMove::GameOver(name))
        } else if !is_on_board {
            Err(IllegalMove::OutOfRange(name))
        } else if self.mark(cell).is_some() {
            Err(IllegalMove::Taken(name))
        } else {
            Ok(self.foul(cell, self.side))
        }
    }

    fn place(&mut self, cell: Cell) {
        let mark = self.side;
        self.marks[cell.index()] = Some(mark);
        self.ply += 1;
        self.side = !mark;
        if !self.board.is_scored()
            && self.has_full_run(cell, mark)
            && self.board.lines_through(cell).any(|line| self.is_complete(line, mark))
        {
            self.winner = Some(mark);
        }
    }

    /// Whether `mark` has K in a row through `cell`. This is much quicker than to try each line.
    fn has_full_run(&self, cell: Cell, mark: Mark) -> bool {
        let run = |direction, sign: i8| {
            let is_own =
                |&steps: &i8| self.look(cell, direction, sign * steps) == Occupant::Mark(mark);
            (1..).take_while(is_own).count()
        };
        let mut directions = self.board.directions();
        directions.any(|direction| 1 + run(direction, 1) + run(direction, -1) >= self.board.run())
    }

    /// The winner's lines. A run longer than the board asks for is one line.
    /// In a game of most lines no line wins, so the list is empty.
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

    /// A position of any `marks` with `side` to move, whether or not a game can reach it.
    /// The position has no winner, even if the marks hold a complete line.
    pub(crate) fn arranged(board: Board, marks: Vec<Option<Mark>>, side: Mark) -> Position {
        Position { board, ply: marks.iter().flatten().count(), marks, side, winner: None }
    }

    /// A copy in which each cell holds what `change` returns for that cell and its old mark.
    /// As with [`arranged`](Position::arranged), nothing is checked.
    pub(crate) fn edited(&self, change: impl Fn(Cell, Option<Mark>) -> Option<Mark>) -> Position {
        let marks = self.board.cells().map(|cell| change(cell, self.mark(cell)));
        Position::arranged(self.board, marks.collect(), self.side)
    }

    /// The same marks with the other side to move, to see what that side threatens.
    pub(crate) fn passed(&self) -> Position {
        Position { side: !self.side, ..self.clone() }
    }

    /// Undoes the last move, which was played on `cell`.
    pub(super) fn take_back(&mut self, cell: Cell) {
        self.marks[cell.index()] = None;
        self.ply -= 1;
        self.side = !self.side;
        self.winner = None;
    }

    /// The position before the move on `cell`, which was the last.
    pub(crate) fn before(&self, cell: Cell) -> Position {
        let mut earlier = self.clone();
        earlier.take_back(cell);
        earlier
    }

    /// The position after `moves`, which the caller knows to be a game's.
    pub(crate) fn after(&self, moves: &[Cell]) -> Position {
        let mut next = self.clone();
        for &cell in moves {
            next.play_or_lose(cell).expect("the moves were checked before");
        }
        next
    }

    /// How many lines X and O have completed, or `None` if the rule does not score lines.
    pub(crate) fn score(&self) -> Option<[usize; 2]> {
        if !self.board.is_scored() {
            return None;
        }
        let lines = |mark| self.board.lines().filter(|&line| self.is_complete(line, mark)).count();
        Some(Mark::BOTH.map(lines))
    }

    /// The score in words: `X 3, O 2`.
    pub(crate) fn score_text(&self) -> Option<String> {
        self.score().map(|[x, o]| format!("X {x}, O {o}"))
    }

    /// The game as a screen names it, with the score if there is one.
    pub(crate) fn title(&self) -> String {
        match self.score_text() {
            Some(tally) => format!("{}: {tally}", self.board.rule().title()),
            None => self.board.title(),
        }
    }

    /// The number of marks on the board.
    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    /// The side whose turn it is, or would be if the game went on.
    pub(crate) fn side(&self) -> Mark {
        self.side
    }

    /// Whether `mark` holds every cell of `line`, and the rule counts the line.
    pub(super) fn is_complete(&self, line: Line, mark: Mark) -> bool {
        self.is_filled(line, mark) && self.rule_counts(line, mark)
    }

    /// Whether `mark` holds every cell of `line`.
    pub(super) fn is_filled(&self, line: Line, mark: Mark) -> bool {
        line.cells().all(|cell| self.mark(cell) == Some(mark))
    }

    /// Whether the rule would count `line` for `mark`, if `mark` filled it.
    pub(super) fn rule_counts(&self, line: Line, mark: Mark) -> bool {
        self.board.rule().counts(self, line, mark)
    }
}

impl MarksView for Position {
    fn look(&self, from: Cell, direction: Coords, steps: i8) -> Occupant {
        let place = self.board.coords(from).advance(direction, steps);
        let Some(cell) = self.board.cell_at(place) else { return Occupant::OffBoard };
        self.mark(cell).map_or(Occupant::Empty, Occupant::Mark)
    }

    fn line_along(&self, from: Cell, direction: Coords, steps: RangeInclusive<i8>) -> Line {
        let start = self.board.coords(from).advance(direction, *steps.start());
        let line = self.board.line_of_length(steps.len() as u8, start, direction);
        line.expect("the caller has seen the cells")
    }
}
