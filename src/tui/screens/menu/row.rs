//! The rows that the menu can have.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Continue,
    Board,
    Layers,
    Rows,
    Columns,
    Run,
    Rule,
    Mode,
    Level,
    /// The level of O, when the computer plays itself.
    Against,
    Starter,
    Clock,
    Opening,
    OwnName,
    /// The name of the first or the second of two people.
    PairName(usize),
    Start,
    Join,
    Lessons,
    Puzzle,
    Study,
    Theme,
    Progress,
    History,
}

/// How a row is worked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Button,
    /// Left and Right change it.
    Choice,
    /// Enter opens it for typing.
    Text,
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
            Row::Rule => "Rule",
            Row::Mode => "Mode",
            Row::Level => "Level",
            Row::Against => "Against",
            Row::Starter => "Starts",
            Row::Clock => "Clock",
            Row::Opening => "Opening",
            Row::OwnName => "Name",
            Row::PairName(0) => "X is",
            Row::PairName(_) => "O is",
            Row::Start => "Start",
            Row::Join => "Join a friend",
            Row::Lessons => "Lessons",
            Row::Progress => "Progress",
            Row::Puzzle => "Puzzle",
            Row::Study => "Study",
            Row::Theme => "Theme",
            Row::History => "History",
        }
    }

    pub fn control(self) -> Control {
        match self {
            Row::Continue
            | Row::Start
            | Row::Join
            | Row::Lessons
            | Row::Progress
            | Row::Study
            | Row::History => Control::Button,
            Row::OwnName | Row::PairName(_) => Control::Text,
            Row::Board
            | Row::Layers
            | Row::Rows
            | Row::Columns
            | Row::Run
            | Row::Rule
            | Row::Mode
            | Row::Level
            | Row::Against
            | Row::Starter
            | Row::Clock
            | Row::Opening
            | Row::Puzzle
            | Row::Theme => Control::Choice,
        }
    }

    /// What Enter does on this row.
    pub fn verb(self) -> &'static str {
        match (self, self.control()) {
            (Row::Continue, _) => "continue",
            (Row::Puzzle, _) => "solve",
            (Row::Start, _) | (_, Control::Choice) => "start",
            (_, Control::Button) => "open",
            (_, Control::Text) => "type a name",
        }
    }
}

/// The option `by` places after `current`, going round at the ends.
pub fn cycle<T: Clone + PartialEq>(options: &[T], current: &T, by: isize) -> T {
    let place = options.iter().position(|option| option == current);
    let place = place.map_or(0, |place| place as isize + by);
    options[place.rem_euclid(options.len() as isize) as usize].clone()
}
