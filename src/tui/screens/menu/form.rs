//! The choices of the menu, and the game they add up to.

use super::shape::Shape;
use crate::{
    coach::Puzzle,
    engine::{Level, Solver},
    game::Board,
    store::{Seat, Setup},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Continue,
    Board,
    Layers,
    Rows,
    Columns,
    Run,
    Mode,
    Level,
    /// The level of O, when the computer plays itself.
    Rival,
    Starter,
    Theme,
    Start,
    Puzzle,
    History,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Computer,
    People,
    Watch,
}

#[derive(Debug)]
pub struct Form {
    shape: Shape,
    mode: Mode,
    level: Level,
    rival: Level,
    computer_starts: bool,
    /// The depth of a fresh puzzle, or `None` for the puzzle of the day.
    puzzle_depth: Option<u16>,
}

impl Row {
    pub fn label(self) -> &'static str {
        match self {
            Row::Continue => "Continue",
            Row::Board => "Board",
            Row::Layers => "Shape",
            Row::Rows => "Rows",
            Row::Columns => "Columns",
            Row::Run => "To win",
            Row::Mode => "Mode",
            Row::Level => "Level",
            Row::Rival => "Against",
            Row::Starter => "Starts",
            Row::Start => "Start",
            Row::Puzzle => "Puzzle",
            Row::Theme => "Theme",
            Row::History => "History",
        }
    }

    pub fn has_value(self) -> bool {
        !matches!(self, Row::Continue | Row::Start | Row::History)
    }

    /// What Enter does on this row.
    pub fn verb(self) -> &'static str {
        match self {
            Row::Continue => "continue",
            Row::Puzzle => "solve",
            Row::History => "open",
            _ => "start",
        }
    }
}

impl Form {
    pub fn new(setup: Setup) -> Form {
        let mode = match (setup.has_human(), setup.level()) {
            (true, Some(_)) => Mode::Computer,
            (true, None) => Mode::People,
            (false, _) => Mode::Watch,
        };
        let level = setup.level().unwrap_or(Level::Classic);
        Form {
            shape: Shape::new(setup.board),
            mode,
            level,
            rival: setup.o.level().unwrap_or(level),
            computer_starts: setup.x != Seat::Human,
            puzzle_depth: None,
        }
    }

    pub fn setup(&self) -> Setup {
        let computer = Seat::Computer(self.level);
        let (x, o) = match self.mode {
            Mode::Computer if self.computer_starts => (computer, Seat::Human),
            Mode::Computer => (Seat::Human, computer),
            Mode::People => (Seat::Human, Seat::Human),
            Mode::Watch => (computer, Seat::Computer(self.rival)),
        };
        Setup { board: self.shape.board(), x, o }
    }

    /// The board, depth and seed of the chosen puzzle.
    pub fn puzzle(&self) -> (Board, u16, u64) {
        match self.puzzle_depth {
            Some(depth) => (self.puzzle_board(), depth, rand::random_range(0..1_000_000)),
            None => (
                self.puzzle_board(),
                Puzzle::USUAL_DEPTH,
                Puzzle::daily_seed(jiff::ZonedDateTime::now().date()),
            ),
        }
    }

    pub fn puzzle_board(&self) -> Board {
        Some(self.shape.board()).filter(|&board| Solver::covers(board)).unwrap_or(Board::FIVE)
    }

    /// The rows that matter to the choices made so far.
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = self.shape.rows();
        rows.push(Row::Mode);
        match self.mode {
            Mode::Computer => rows.extend([Row::Level, Row::Starter]),
            Mode::People => {}
            Mode::Watch => rows.extend([Row::Level, Row::Rival]),
        }
        rows
    }

    pub fn change(&mut self, row: Row, by: isize) {
        match row {
            Row::Mode => {
                self.mode = cycle(&[Mode::Computer, Mode::People, Mode::Watch], self.mode, by)
            }
            Row::Level => self.level = cycle(&Level::ALL, self.level, by),
            Row::Rival => self.rival = cycle(&Level::ALL, self.rival, by),
            Row::Starter => self.computer_starts = !self.computer_starts,
            Row::Puzzle => {
                let depths: Vec<_> = [None].into_iter().chain(Puzzle::DEPTHS.map(Some)).collect();
                self.puzzle_depth = cycle(&depths, self.puzzle_depth, by);
            }
            _ => self.shape.change(row, by),
        }
    }

    pub fn value(&self, row: Row) -> String {
        match (row, self.mode) {
            (Row::Mode, Mode::Computer) => "vs computer".to_owned(),
            (Row::Mode, Mode::People) => "Two people".to_owned(),
            (Row::Mode, Mode::Watch) => "Watch".to_owned(),
            (Row::Level, _) => self.level.title(),
            (Row::Rival, _) => self.rival.title(),
            (Row::Starter, _) if self.computer_starts => "Computer".to_owned(),
            (Row::Starter, _) => "You".to_owned(),
            (Row::Puzzle, _) => {
                self.puzzle_depth.map_or("Today's".to_owned(), |depth| format!("Win in {depth}"))
            }
            _ => self.shape.value(row),
        }
    }

    /// A sentence about the choice on `row`.
    pub fn about(&self, row: Row) -> &'static str {
        match (row, self.mode) {
            (Row::Mode, Mode::Computer) => "You against the computer.",
            (Row::Mode, Mode::People) => "Take turns at this keyboard.",
            (Row::Mode, Mode::Watch) => "The computer plays itself.",
            (Row::Level, _) => self.level.summary(),
            (Row::Rival, _) => self.rival.summary(),
            (Row::Starter, _) => "Whoever starts plays X. A rematch swaps.",
            (Row::Puzzle, _) => "Find the forced win on the board shown.",
            (Row::History, _) => "Your past games and your statistics.",
            _ => "",
        }
    }
}

/// The option `by` places after `current`, going round at the ends.
pub fn cycle<T: Copy + PartialEq>(options: &[T], current: T, by: isize) -> T {
    let place =
        options.iter().position(|&option| option == current).map_or(0, |place| place as isize + by);
    options[place.rem_euclid(options.len() as isize) as usize]
}
