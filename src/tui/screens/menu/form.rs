//! The choices of the menu, and the game they add up to.

use super::{
    row::{Row, cycle},
    shape::{BoardChoice, EXACT_GOMOKU},
};
use crate::{
    coach::Puzzle,
    engine::{Level, Skill},
    game::{Board, Mark},
    session::{ExerciseSource, Services},
    setup::{AllowedPrograms, Name, Opening, Seat, Setup, TimeControl},
    store::{MenuState, Names},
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
enum PlayMode {
    Computer,
    People,
    Host,
    Watch,
}

#[derive(Debug)]
pub struct Form {
    shape: BoardChoice,
    mode: PlayMode,
    /// `None` until the player has chosen one.
    level: Option<Seat>,
    /// Who plays O, when the computer plays itself.
    against: Seat,
    /// The outside engines that the settings name.
    engines: Vec<Seat>,
    other_starts: bool,
    clock: TimeControl,
    /// `None` until the player has chosen one. The board then has its usual opening.
    opening: Option<Opening>,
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
    pub fn new(remembered: &MenuState, engines: &AllowedPrograms) -> Form {
        let setup = remembered.choices.setup();
        let is_offered = |seat: &&Seat| seat.is_computer() && engines.allows(seat);
        let level = setup.seats.iter().find(is_offered).unwrap_or(&CLASSIC);
        let o = setup.seat(Mark::O);
        Form {
            shape: BoardChoice::new(setup.board),
            mode: match setup.people().len() {
                0 => PlayMode::Watch,
                1 => PlayMode::Computer,
                _ => PlayMode::People,
            },
            level: (remembered.chose_level || *level != CLASSIC).then(|| level.clone()),
            against: if is_offered(&o) { o.clone() } else { level.clone() },
            engines: engines.seats().to_vec(),
            other_starts: !setup.seats[0].is_here(),
            clock: setup.clock,
            opening: None,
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

    fn opponent(&self) -> Seat {
        let is_first_game = [Board::FIVE, Board::CUBE].contains(&self.board());
        match &self.level {
            Some(level) => self.or_master(level),
            None if is_first_game || self.mode == PlayMode::Watch => CLASSIC,
            None => Seat::Computer(Skill::EvenRival),
        }
    }

    /// Everyone who can play this board for the computer.
    fn opponents(&self) -> Vec<Seat> {
        let all = Skill::all().into_iter().map(Seat::Computer).chain(self.engines.clone());
        all.filter(|seat| self.can_play(seat)).collect()
    }

    /// `seat`, or `master` in the place of an outside engine that cannot play this game.
    fn or_master(&self, seat: &Seat) -> Seat {
        if self.can_play(seat) { seat.clone() } else { Seat::Computer(Level::Master.into()) }
    }

    fn can_play(&self, seat: &Seat) -> bool {
        let setup = Setup::new(self.board(), Seat::Human, seat.clone());
        Setup { opening: self.opening(), ..setup }.check_outside_engine().is_ok()
    }

    fn opening(&self) -> Opening {
        let usual = if self.board() == EXACT_GOMOKU { Opening::TOURNAMENT } else { Opening::Free };
        self.opening.unwrap_or(usual)
    }

    pub fn setup(&self) -> Setup {
        self.setup_at(self.opponent())
    }

    /// The setup that the menu opens with next time. A level that was only proposed is left out.
    /// So is hosting, since no port should open because of what was chosen on another day.
    pub fn setup_to_remember(&self) -> Setup {
        let level = self.level.clone().unwrap_or(CLASSIC);
        let mut setup = self.setup_at(level.clone());
        for seat in &mut setup.seats {
            if *seat == Seat::Friend {
                *seat = level.clone();
            }
        }
        setup
    }

    fn setup_at(&self, computer: Seat) -> Setup {
        let (x, o) = match self.mode {
            PlayMode::Computer if self.other_starts => (computer, Seat::Human),
            PlayMode::Computer => (Seat::Human, computer),
            PlayMode::Host if self.other_starts => (Seat::Friend, Seat::Human),
            PlayMode::Host => (Seat::Human, Seat::Friend),
            PlayMode::People => (Seat::Human, Seat::Human),
            PlayMode::Watch => (computer, self.or_master(&self.against)),
        };
        let setup = Setup::new(self.board(), x, o);
        Setup { names: self.names.of(&setup), clock: self.clock, opening: self.opening(), ..setup }
    }

    pub fn puzzle(&self, services: &Services) -> ExerciseSource {
        let board = self.board();
        match self.puzzle {
            PuzzleChoice::Daily => ExerciseSource::Puzzle {
                board,
                depth: Puzzle::USUAL_DEPTH,
                seed: Puzzle::daily_seed((services.calendar)().date()),
            },
            PuzzleChoice::Endless => ExerciseSource::Endless(board),
            PuzzleChoice::Mistakes => ExerciseSource::Mistakes,
            PuzzleChoice::Depth(depth) => {
                ExerciseSource::Puzzle { board, depth, seed: (services.new_seed)() % 1_000_000 }
            }
        }
    }

    /// The rows that matter to the choices made so far.
    pub fn rows(&self) -> Vec<Row> {
        let players: &[Row] = match self.mode {
            PlayMode::Computer => &[Row::Level, Row::Starter, Row::OwnName],
            PlayMode::Host => &[Row::Starter, Row::OwnName],
            PlayMode::People => &[Row::PairName(0), Row::PairName(1)],
            PlayMode::Watch => &[Row::Level, Row::Against],
        };
        [&self.shape.rows(), &[Row::Mode][..], players, &[Row::Clock, Row::Opening]].concat()
    }

    pub fn change(&mut self, row: Row, by: isize) {
        match row {
            Row::Mode => {
                self.mode = cycle(
                    &[PlayMode::Computer, PlayMode::People, PlayMode::Host, PlayMode::Watch],
                    &self.mode,
                    by,
                )
            }
            Row::Level => self.level = Some(cycle(&self.opponents(), &self.opponent(), by)),
            Row::Against => {
                self.against = cycle(&self.opponents(), &self.or_master(&self.against), by)
            }
            Row::Starter => self.other_starts = !self.other_starts,
            Row::Clock => self.clock = cycle(&CLOCKS, &self.clock, by),
            Row::Opening => self.opening = Some(cycle(&Opening::ALL, &self.opening(), by)),
            Row::Board => {
                self.opening = None;
                self.shape.change(row, by);
            }
            Row::Puzzle => {
                let mut kinds =
                    vec![PuzzleChoice::Daily, PuzzleChoice::Endless, PuzzleChoice::Mistakes];
                kinds.extend(Puzzle::DEPTHS.map(PuzzleChoice::Depth));
                self.puzzle = cycle(&kinds, &self.puzzle, by);
            }
            Row::Layers | Row::Rows | Row::Columns | Row::Run | Row::Rule => {
                self.shape.change(row, by)
            }
            // The form holds no choice for these rows.
            Row::Continue
            | Row::OwnName
            | Row::PairName(_)
            | Row::Start
            | Row::Join
            | Row::Lessons
            | Row::Study
            | Row::Theme
            | Row::Progress
            | Row::History => {}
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
            (Row::Mode, PlayMode::Computer) => "vs computer".to_owned(),
            (Row::Mode, PlayMode::People) => "Two people".to_owned(),
            (Row::Mode, PlayMode::Host) => "Host a friend".to_owned(),
            (Row::Starter, PlayMode::Host) if self.other_starts => "Friend".to_owned(),
            (Row::Mode, PlayMode::Watch) => "Watch".to_owned(),
            (Row::Level, _) => self.opponent().title(),
            (Row::Against, _) => self.or_master(&self.against).title(),
            (Row::Starter, _) if self.other_starts => "Computer".to_owned(),
            (Row::Starter, _) => "You".to_owned(),
            (Row::Opening, _) => self.opening().title().to_owned(),
            (Row::Clock, _) => capitalised(&self.clock.to_string()),
            (Row::OwnName, _) => printable(self.names.own.given().unwrap_or("You")),
            (Row::PairName(index), _) => self.setup().name(Mark::BOTH[index]),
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
    pub fn about(&self, row: Row) -> Option<&'static str> {
        Some(match (row, self.mode) {
            (Row::Mode, PlayMode::Computer) => "You against the computer.",
            (Row::Mode, PlayMode::People) => "Take turns at this keyboard.",
            (Row::Mode, PlayMode::Watch) => "The computer plays itself.",
            (Row::Rule, _) => "What a line is worth.",
            (Row::Level, _) => summary(&self.opponent()),
            (Row::Against, _) => summary(&self.or_master(&self.against)),
            (Row::Starter, _) => "Whoever starts plays X. A rematch swaps.",
            (Row::Opening, _) => Opening::SUMMARY,
            (Row::Clock, _) => "Minutes each, plus seconds for every move.",
            (Row::OwnName | Row::PairName(_), _) => "Names go in the history and the statistics.",
            (Row::Lessons, _) => "From the first line to attacks in gomoku.",
            (Row::Progress, _) => "Your ratings, lessons and streaks.",
            (Row::Puzzle, _) if self.puzzle == PuzzleChoice::Mistakes => {
                "Wins you missed, and games you lost."
            }
            (Row::Puzzle, _) => "Find the forced win on the board shown.",
            (Row::Mode, PlayMode::Host) => "Invite a friend on another machine.",
            (Row::Join, _) => "Paste the invitation that a friend sent.",
            (Row::Study, _) => "Try moves for both sides, with the engine's help.",
            (Row::History, _) => "Your past games and studies.",
            _ => return None,
        })
    }
}

fn summary(seat: &Seat) -> &'static str {
    seat.skill().map_or("The outside engine that your settings name.", Skill::summary)
}
