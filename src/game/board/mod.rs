//! The shape of a game, and the cells and lines that follow from it.

mod description;
mod error;
mod name;

pub use self::error::ParseBoardError;
use super::{Cell, Coords, Line, Rule};

/// The shape of a game: its cells, and how many marks in a row win.
///
/// It is written `ROWSxCOLS[xLAYERS][:K]`, where K defaults to the smallest
/// of the rows, the columns and 5. With `+exact` after it, a run of more than K wins nothing.
/// With `+most`, the board is filled and the side with more lines wins. `+renju` and `+caro` name
/// those rules, which need a flat board and a K of 5.
///
/// ```
/// use inarow::Board;
///
/// let board: Board = "5x5:4".parse()?;
/// assert_eq!(board.cells().len(), 25);
/// assert_eq!(board.lines().count(), 28);
/// assert_eq!("Qubic".parse::<Board>()?.to_string(), "4x4x4");
/// # Ok::<(), inarow::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    layers: u8,
    rows: u8,
    cols: u8,
    run: u8,
    rule: Rule,
}

impl Board {
    /// `5x5`, five in a row.
    pub const FIVE: Board = Board::known(5, 1, 5);
    /// `3x3x3`, three in a row within or across three layers.
    pub const CUBE: Board = Board::known(3, 3, 3);
    pub(crate) const QUBIC: Board = Board::known(4, 4, 4);
    pub(crate) const GOMOKU: Board = Board::known(15, 1, 5);
    pub(crate) const RENJU: Board = Board::GOMOKU.with_rule(Rule::Renju);
    pub(crate) const CARO: Board = Board::GOMOKU.with_rule(Rule::Caro);

    pub(crate) const MIN_SIDE: usize = 3;
    pub(crate) const MAX_SIDE: usize = 20;
    pub(crate) const MAX_CUBE_SIDE: usize = 5;

    /// A square or cubic freestyle board, which the caller knows to be within the limits.
    pub(crate) const fn known(side: u8, layers: u8, run: u8) -> Board {
        Board { layers, rows: side, cols: side, run, rule: Rule::Freestyle }
    }

    /// A freestyle board of two or three `sides`, or the limit that it breaks. A `run` of
    /// `None` stands for the default K.
    pub(crate) fn new(sides: &[usize], run: Option<usize>) -> Result<Board, ParseBoardError> {
        let within = |side: usize, most: usize| (Board::MIN_SIDE..=most).contains(&side);
        let (rows, cols, layers) = match *sides {
            [rows, cols] if within(rows, Board::MAX_SIDE) && within(cols, Board::MAX_SIDE) => {
                (rows, cols, 1)
            }
            [_, _] => return Err(ParseBoardError::Side),
            [a, b, c] if a == b && b == c && within(a, Board::MAX_CUBE_SIDE) => (a, b, c),
            _ => return Err(ParseBoardError::Cube),
        };
        let run = run.unwrap_or(default_run(rows, cols));
        if !within(run, rows.max(cols)) {
            return Err(ParseBoardError::Run(rows.max(cols)));
        }
        Ok(Board {
            layers: layers as u8,
            rows: rows as u8,
            cols: cols as u8,
            run: run as u8,
            rule: Rule::Freestyle,
        })
    }

    /// The same shape under another rule, or the reason why that rule cannot be played on it.
    pub(crate) fn under(self, rule: Rule) -> Result<Board, ParseBoardError> {
        let is_five_in_a_row = !self.is_layered() && self.run == 5;
        match rule {
            Rule::Renju if !is_five_in_a_row => Err(ParseBoardError::Renju),
            Rule::Caro if !is_five_in_a_row => Err(ParseBoardError::Caro),
            Rule::Freestyle | Rule::Exact | Rule::MostLines | Rule::Renju | Rule::Caro => {
                Ok(self.with_rule(rule))
            }
        }
    }

    /// Like [`under`](Board::under), for a rule that the caller knows to suit the shape.
    pub(crate) const fn with_rule(self, rule: Rule) -> Board {
        Board { rule, ..self }
    }

    pub(crate) fn rule(self) -> Rule {
        self.rule
    }

    /// The number of rows in each layer.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns in each layer.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of layers: 1 on a flat board.
    pub fn layers(self) -> usize {
        self.layers.into()
    }

    /// K, the number of marks in a row that win.
    pub fn run(self) -> usize {
        self.run.into()
    }

    /// Every cell, row by row and then layer by layer.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.cell_count()).map(Cell::new)
    }

    /// Every winning line. Each has exactly [`run`](Board::run) cells.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        self.directions().flat_map(move |direction| {
            self.cells().filter_map(move |cell| self.line_from(self.coords(cell), direction))
        })
    }

    /// The winning lines that pass through `cell`.
    pub fn lines_through(self, cell: Cell) -> impl Iterator<Item = Line> {
        let at = self.coords(cell);
        self.directions().flat_map(move |direction| {
            (0..self.run as i8)
                .rev()
                .filter_map(move |back| self.line_from(at.advance(direction, -back), direction))
        })
    }

    /// Every straight run of cells from edge to edge that is long enough for a line.
    pub(crate) fn rays(self) -> impl Iterator<Item = Vec<Cell>> {
        let lines_from_an_edge = self.lines().filter(move |&line| self.beyond(line)[0].is_none());
        lines_from_an_edge.map(move |Line { first, direction, .. }| {
            (0..)
                .map_while(|steps| self.cell_at(self.coords(first).advance(direction, steps)))
                .collect()
        })
    }

    /// Whether each line scores a point, so that no line ends the game.
    pub(crate) fn is_scored(self) -> bool {
        self.rule.is_scored()
    }

    /// Whether a run of more than K marks fits on the board.
    pub(crate) fn has_room_for_overline(self) -> bool {
        self.run < self.rows.max(self.cols)
    }

    /// The cell before `line` and the cell after it. Each is `None` at the edge of the board.
    pub(crate) fn beyond(self, line: Line) -> [Option<Cell>; 2] {
        let start = self.coords(line.first);
        [-1, line.length as i8].map(|steps| self.cell_at(start.advance(line.direction, steps)))
    }

    pub(crate) fn cell_count(self) -> usize {
        self.layers() * self.rows() * self.cols()
    }

    /// Whether the board is a cube rather than flat.
    pub(crate) fn is_layered(self) -> bool {
        self.layers > 1
    }

    pub(crate) fn centre(self) -> Cell {
        Cell::new(
            (self.layers() / 2 * self.rows() + self.rows() / 2) * self.cols() + self.cols() / 2,
        )
    }

    pub(crate) fn coords(self, cell: Cell) -> Coords {
        // A stacked row is counted through all the layers, from the top of the first.
        let stacked_row = cell.index() / self.cols();
        let col = cell.index() % self.cols();
        Coords::new((stacked_row / self.rows()) as i8, (stacked_row % self.rows()) as i8, col as i8)
    }

    /// The cell at the coordinates, or `None` if they are off the board.
    pub(crate) fn cell_at(self, at: Coords) -> Option<Cell> {
        let within = |n: i8, side: u8| usize::try_from(n).ok().filter(|&n| n < side.into());
        let stacked_row = within(at.layer, self.layers)? * self.rows() + within(at.row, self.rows)?;
        Some(Cell::new(stacked_row * self.cols() + within(at.col, self.cols)?))
    }

    pub(crate) fn distance_squared(self, from: Cell, to: Cell) -> i32 {
        let step = self.coords(to).advance(self.coords(from), -1);
        [step.layer, step.row, step.col].into_iter().map(|n| i32::from(n).pow(2)).sum()
    }

    /// The cells that touch `cell`, diagonally and across layers too.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let at = self.coords(cell);
        self.directions()
            .flat_map(move |direction| [at.advance(direction, 1), at.advance(direction, -1)])
            .filter_map(move |next| self.cell_at(next))
    }

    pub(super) fn directions(self) -> impl Iterator<Item = Coords> {
        let directions =
            if self.is_layered() { Coords::DIRECTIONS } else { Coords::FLAT_DIRECTIONS };
        directions.iter().copied()
    }

    /// The line of K cells that begins at `start`, or `None` if it does not fit on the board.
    fn line_from(self, start: Coords, direction: Coords) -> Option<Line> {
        self.line_of_length(self.run, start, direction)
    }

    /// Like [`line_from`](Board::line_from), for any `length` of two or more.
    #[inline]
    pub(super) fn line_of_length(
        self,
        length: u8,
        start: Coords,
        direction: Coords,
    ) -> Option<Line> {
        let first = self.cell_at(start)?;
        self.cell_at(start.advance(direction, length as i8 - 1))?;
        let second = self.cell_at(start.advance(direction, 1))?;
        Some(Line { first, stride: (second.index() - first.index()) as u8, length, direction })
    }
}

/// The K of a board whose name gives none.
fn default_run(rows: usize, cols: usize) -> usize {
    rows.min(cols).min(5)
}
