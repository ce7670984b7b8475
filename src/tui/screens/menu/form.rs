//! The choices of the menu, and the game they add up to.

use super::{
    row::{Row, cycle},
    shape::{EXACT_GOMOKU, Shape},
};
use crate::{
    coach::Puzzle,
    engine::{Level, Skill},
    game::Board,
    session::{Services, Syllabus},
    setup::{AllowedEngines, Name, Seat, Setup, Swap2, TimeControl},
    store::{Names, Remembered},
    text::{capitalised, printable},
};

const CLASSIC: Seat = Seat::Computer(Skill::Level(Level::Classic));
const CLOCKS: [TimeControl; 6] = [
    TimeControl::Off,
    TimeControl::new(1, 1),
    TimeControl::new(3, 2),
    TimeControl::new(5, 3),
    TimeControl::new(10, 5),
    TimeControl::new(20, 10),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Computer,
    People,
    Host,
    Watch,
}

#[derive(Debug)]
pub struct Form {
    shape: Shape,
    mode: Mode,
    /// `None` until the player has chosen one.
    level: Option<Seat>,
    against: Seat,
    /// The outside engines that the settings name.
    engines: Vec<Seat>,
    other_starts: bool,
    clock: TimeControl,
    /// `None` leaves it to the board.
    swap2: Option<bool>,
    pub names: Names,
    puzzle: PuzzleChoice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PuzzleChoice {
    Daily,
    Endless,
    Mistakes,
    Depth(u16),
}

impl Form {
    pub fn new(remembered: &Remembered, engines: &AllowedEngines) -> Form {
        let setup = remembered.choices.setup();
        let is_offered = |seat: &&Seat| seat.is_computer() && engines.allows(seat);
        let level = setup.seats.iter().find(is_offered).unwrap_or(&CLASSIC);
        Form {
            shape: Shape::new(setup.board),
            mode: [Mode::Watch, Mode::Computer, Mode::People][setup.people().len()],
            level: Some(level).filter(|&it| remembered.chose_level || *it != CLASSIC).cloned(),
            against: Some(&setup.seats[1]).filter(is_offered).unwrap_or(level).clone(),
            engines: engines.seats().to_vec(),
            other_starts: !setup.seats[0].is_here(),
            clock: setup.clock,
            swap2: None,
            names: remembered.names.clone(),
            puzzle: PuzzleChoice::Daily,
        }
    }

    pub fn board(&self) -> Board {
        self.shape.board()
    }

    pub fn chose_level(&self) -> bool {
        self.level.is_some()
    }

    fn level(&self) -> Seat {
        let is_first_game = [Board::FIVE, Board::CUBE].contains(&self.board());
        match &self.level {
            Some(level) => self.able(level),
            None if is_first_game || self.mode == Mode::Watch => CLASSIC,
            None => Seat::Computer(Skill::EvenRival),
        }
    }

    /// Everyone who can play this board for the computer.
    fn opponents(&self) -> Vec<Seat> {
        let all = Skill::all().into_iter().map(Seat::Computer).chain(self.engines.clone());
        all.filter(|seat| self.able(seat) == *seat).collect()
    }

    /// `seat`, or `master` in the place of an outside engine that cannot play this game.
    fn able(&self, seat: &Seat) -> Seat {
        let swap2 = self.has_swap2().then(Swap2::default);
        let setup = Setup { swap2, ..Setup::new(self.board(), Seat::Human, seat.clone()) };
        setup.check().map_or(Seat::Computer(Level::Master.into()), |()| seat.clone())
    }

    fn has_swap2(&self) -> bool {
        self.swap2.unwrap_or(self.board() == EXACT_GOMOKU)
    }

    pub fn setup(&self) -> Setup {
        self.setup_at(self.level())
    }

    /// What to remember. A level that was only proposed is left out, and so is
    /// hosting: no port should open because of what was chosen on another day.
    pub fn lasting_setup(&self) -> Setup {
        let level = self.level.clone().unwrap_or(CLASSIC);
        let mut setup = self.setup_at(level.clone());
        setup
            .seats
            .iter_mut()
            .filter(|seat| **seat == Seat::Friend)
            .for_each(|seat| *seat = level.clone());
        setup
    }

    fn setup_at(&self, computer: Seat) -> Setup {
        let (x, o) = match self.mode {
            Mode::Computer if self.other_starts => (computer, Seat::Human),
            Mode::Computer => (Seat::Human, computer),
            Mode::Host if self.other_starts => (Seat::Friend, Seat::Human),
            Mode::Host => (Seat::Human, Seat::Friend),
            Mode::People => (Seat::Human, Seat::Human),
            Mode::Watch => (computer, self.able(&self.against)),
        };
        let setup = Setup::new(self.board(), x, o);
        Setup {
            names: self.names.of(&setup),
            clock: self.clock,
            swap2: self.has_swap2().then(Swap2::default),
            ..setup
        }
    }

    pub fn puzzle(&self, services: &Services) -> Syllabus {
        let board = self.board();
        match self.puzzle {
            PuzzleChoice::Daily => Syllabus::Puzzle {
                board,
                depth: Puzzle::USUAL_DEPTH,
                seed: Puzzle::daily_seed((services.calendar)().date()),
            },
            PuzzleChoice::Endless => Syllabus::Endless(board),
            PuzzleChoice::Mistakes => Syllabus::Mistakes,
            PuzzleChoice::Depth(depth) => {
                Syllabus::Puzzle { board, depth, seed: (services.new_seed)() % 1_000_000 }
            }
        }
    }

    /// The rows that matter to the choices made so far.
    pub fn rows(&self) -> Vec<Row> {
        let players: &[Row] = match self.mode {
            Mode::Computer => &[Row::Level, Row::Starter, Row::OwnName],
            Mode::Host => &[Row::Starter, Row::OwnName],
            Mode::People => &[Row::PairName(0), Row::PairName(1)],
            Mode::Watch => &[Row::Level, Row::Against],
        };
        [&self.shape.rows(), &[Row::Mode][..], players, &[Row::Clock, Row::Opening]].concat()
    }

    pub fn change(&mut self, row: Row, by: isize) {
        match row {
            Row::Mode => {
                self.mode =
                    cycle(&[Mode::Computer, Mode::People, Mode::Host, Mode::Watch], &self.mode, by)
            }
            Row::Level => self.level = Some(cycle(&self.opponents(), &self.level(), by)),
            Row::Against => self.against = cycle(&self.opponents(), &self.able(&self.against), by),
            Row::Starter => self.other_starts = !self.other_starts,
            Row::Clock => self.clock = cycle(&CLOCKS, &self.clock, by),
            Row::Opening => self.swap2 = Some(!self.has_swap2()),
            Row::Board => {
                self.swap2 = None;
                self.shape.change(row, by);
            }
            Row::Puzzle => {
                let kinds = [PuzzleChoice::Daily, PuzzleChoice::Endless, PuzzleChoice::Mistakes];
                self.puzzle = cycle(
                    &Vec::from_iter(
                        kinds.into_iter().chain(Puzzle::DEPTHS.map(PuzzleChoice::Depth)),
                    ),
                    &self.puzzle,
                    by,
                );
            }
            _ => self.shape.change(row, by),
        }
    }

    pub fn name(&mut self, row: Row) -> &mut Name {
        match row {
            Row::PairName(index) => &mut self.names.pair[index],
            _ => &mut self.names.own,
        }
    }

    pub fn value(&self, row: Row) -> String {
        match (row, self.mode) {
            (Row::Mode, Mode::Computer) => "vs computer".to_owned(),
            (Row::Mode, Mode::People) => "Two people".to_owned(),
            (Row::Mode, Mode::Host) => "Host a friend".to_owned(),
            (Row::Starter, Mode::Host) if self.other_starts => "Friend".to_owned(),
            (Row::Mode, Mode::Watch) => "Watch".to_owned(),
            (Row::Level, _) => self.level().title(),
            (Row::Against, _) => self.able(&self.against).title(),
            (Row::Starter, _) if self.other_starts => "Computer".to_owned(),
            (Row::Starter, _) => "You".to_owned(),
            (Row::Opening, _) => if self.has_swap2() { "Swap2" } else { "Free" }.to_owned(),
            (Row::Clock, _) => capitalised(&self.clock.to_string()),
            (Row::OwnName, _) => printable(self.names.own.given().unwrap_or("You")),
            (Row::PairName(index), _) => self.setup().name(crate::game::Mark::BOTH[index]),
            (Row::Puzzle, _) => match self.puzzle {
                PuzzleChoice::Daily => "Today's".to_owned(),
                PuzzleChoice::Endless => "Endless run".to_owned(),
                PuzzleChoice::Mistakes => "Your mistakes".to_owned(),
                PuzzleChoice::Depth(depth) => format!("Win in {depth}"),
            },
            _ => self.shape.value(row),
        }
    }

    /// A sentence about the choice on `row`.
    pub fn about(&self, row: Row) -> &'static str {
        match (row, self.mode) {
            (Row::Mode, Mode::Computer) => "You against the computer.",
            (Row::Mode, Mode::People) => "Take turns at this keyboard.",
            (Row::Mode, Mode::Watch) => "The computer plays itself.",
            (Row::Rule, _) => "What a line is worth.",
            (Row::Level, _) => summary(&self.level()),
            (Row::Against, _) => summary(&self.able(&self.against)),
            (Row::Starter, _) => "Whoever starts plays X. A rematch swaps.",
            (Row::Opening, _) => "Swap2: one sets out, the other picks a side.",
            (Row::Clock, _) => "Minutes each, plus seconds for every move.",
            (Row::OwnName | Row::PairName(_), _) => "Names go in the history and the statistics.",
            (Row::Lessons, _) => "From the first line to attacks in gomoku.",
            (Row::Progress, _) => "Your ratings, lessons and streaks.",
            (Row::Puzzle, _) if self.puzzle == PuzzleChoice::Mistakes => {
                "Wins you missed, and games you lost."
            }
            (Row::Puzzle, _) => "Find the forced win on the board shown.",
            (Row::Mode, Mode::Host) => "Invite a friend on another machine.",
            (Row::Join, _) => "Paste the invitation that a friend sent.",
            (Row::Study, _) => "Try moves for both sides, with the engine's help.",
            (Row::History, _) => "Your past games and studies.",
            _ => "",
        }
    }
}

fn summary(seat: &Seat) -> &'static str {
    seat.level().map_or("The outside engine that your settings name.", Skill::summary)
}
