//! The journey: one ladder of lessons, opponents and feats, from a first game to renju.
//!
//! Nothing about it is stored. A step is done if any saved game or lesson meets it, so earlier
//! games count, and the steps can be taken in any order.

use super::{
    History, PlayerRating,
    challenge::{Aim, Challenge},
};
use crate::{
    coach::Lesson,
    engine::{Level, Skill},
    game::{Board, Rule},
    setup::Setup,
    store::{Journal, Record},
};

const EASY: Skill = Skill::Level(Level::Easy);
const CLASSIC: Skill = Skill::Level(Level::Classic);
const HARD: Skill = Skill::Level(Level::Hard);
const MASTER: Skill = Skill::Level(Level::Master);

/// A step as the table below gives it.
enum Rung {
    /// The lesson of this name.
    Learn(&'static str),
    Play(Aim, Skill),
}

/// Each stage's name, board and steps. The opponents to beat rise in rating. On 5×5 they end at
/// `classic`, since careful play draws there.
const LADDER: [(&str, Board, &[Rung]); 7] = {
    use Aim::*;
    use Rung::{Learn, Play};
    use Skill::Rival;
    [
        (
            "5×5",
            Board::FIVE,
            &[
                Play(Finish, EASY),
                Learn("lines"),
                Learn("threats"),
                Learn("blocks"),
                Play(Beat, EASY),
                Learn("forks"),
                Play(Fork, EASY),
                Learn("dead-lines"),
                Play(Hold, MASTER),
                Learn("saving-threats"),
                Learn("beating-a-blocker"),
                Play(Beat, CLASSIC),
            ],
        ),
        (
            "The cube",
            Board::CUBE,
            &[
                Learn("straight-down"),
                Play(Beat, EASY),
                Learn("stairs"),
                Learn("corner-to-corner"),
                Play(AcrossLayers, EASY),
                Play(BeatAsO, EASY),
                Learn("the-centre"),
                Play(Beat, CLASSIC),
                Play(Beat, MASTER),
            ],
        ),
        (
            "Qubic",
            Board::QUBIC,
            &[
                Learn("rich-cells"),
                Play(Beat, EASY),
                Learn("planes"),
                Play(AcrossLayers, EASY),
                Play(Beat, Rival(2)),
                Learn("runs-of-threats"),
                Play(Beat, Rival(4)),
                Play(Beat, HARD),
                Play(Beat, Rival(7)),
            ],
        ),
        (
            "Gomoku",
            Board::GOMOKU,
            &[
                Learn("fours"),
                Play(Beat, EASY),
                Learn("threes"),
                Play(Beat, Rival(1)),
                Learn("double-threats"),
                Play(Beat, Rival(3)),
                Play(BeatAsO, Rival(3)),
                Learn("attacks"),
                Play(Beat, HARD),
                Play(Beat, Rival(7)),
            ],
        ),
        (
            "Renju",
            Board::RENJU,
            &[
                Learn("forbidden-points"),
                Play(Beat, Rival(2)),
                Learn("false-threes"),
                Play(Beat, Rival(4)),
                Learn("traps"),
                Play(BeatAsO, Rival(4)),
                Play(Beat, Rival(7)),
            ],
        ),
        ("Caro", Board::CARO, &[Learn("shut-fives"), Play(Beat, Rival(2)), Play(Beat, HARD)]),
        (
            "Most lines",
            Board::known(5, 1, 3).with_rule(Rule::MostLines),
            &[Learn("most-lines"), Play(Beat, Rival(2))],
        ),
    ]
};

#[derive(Clone, Debug)]
pub struct Journey {
    pub stages: Vec<Stage>,
    /// The board of the last game against the computer, among the boards of the stages.
    last_board: Option<Board>,
}

/// The steps on one board.
#[derive(Clone, Debug)]
pub struct Stage {
    pub name: &'static str,
    pub board: Board,
    pub steps: Vec<JourneyStep>,
    ratings: PlayerRating,
}

#[derive(Clone, Debug)]
pub struct JourneyStep {
    pub activity: Activity,
    pub is_done: bool,
    /// Whether the step is a lesson that has been done only with hints.
    pub needed_hints: bool,
}

#[derive(Clone, Debug)]
pub enum Activity {
    Lesson(Lesson),
    Game(Challenge),
}

impl Journey {
    pub fn of(history: &History, journal: &Journal) -> Journey {
        let lessons = Lesson::all();
        let stage = |(name, board, rungs)| Stage::new(name, board, rungs, &lessons, journal);
        let mut journey = Journey { stages: LADDER.map(stage).into(), last_board: None };
        for past in history.games.iter().rev() {
            journey.count(past.record());
        }
        journey
    }

    /// Counts the newest game, and returns the challenges that it is the first to meet.
    pub fn count(&mut self, record: &Record) -> Vec<Challenge> {
        let board = record.setup.board;
        let Some(stage) = self.stages.iter_mut().find(|stage| stage.board == board) else {
            return Vec::new();
        };
        if record.setup.has_computer() {
            self.last_board = Some(board);
        }
        let mut met = Vec::new();
        for step in &mut stage.steps {
            if let Some(challenge) = step.open_challenge()
                && challenge.is_met_by(record, &stage.ratings)
            {
                step.is_done = true;
                met.push(challenge);
            }
        }
        met
    }

    pub fn steps(&self) -> impl Iterator<Item = &JourneyStep> {
        self.stages.iter().flat_map(|stage| &stage.steps)
    }

    /// How many steps are done, and how many there are.
    pub fn tally(&self) -> (usize, usize) {
        (self.steps().filter(|step| step.is_done).count(), self.steps().count())
    }

    /// The first lesson that is not done.
    pub fn next_lesson(&self) -> Option<&Lesson> {
        self.steps().find_map(|step| match &step.activity {
            Activity::Lesson(lesson) if !step.is_done => Some(lesson),
            _ => None,
        })
    }

    /// The first step that is not done after `challenge`, or else the first of all.
    pub fn step_after(&self, challenge: Challenge) -> Option<&Activity> {
        let is_it = |step: &JourneyStep| matches!(step.activity, Activity::Game(other) if other == challenge);
        let mut in_turn = self.steps().skip_while(|step| !is_it(step)).chain(self.steps());
        in_turn.find(|step| !step.is_done).map(|step| &step.activity)
    }

    /// The open challenges that are tried in a game of `setup`.
    pub fn at_stake_in(&self, setup: &Setup) -> Vec<Challenge> {
        let open = self.steps().filter_map(JourneyStep::open_challenge);
        open.filter(|challenge| challenge.is_tried_in(setup)).collect()
    }

    /// The first open challenge on the board that was last played, or else the first of all.
    pub fn next_challenge(&self) -> Option<Challenge> {
        let open = || self.steps().filter_map(JourneyStep::open_challenge);
        open().find(|challenge| Some(challenge.board) == self.last_board).or_else(|| open().next())
    }
}

impl Activity {
    /// The step as it is named away from the ladder.
    pub fn full_title(&self) -> String {
        match self {
            Activity::Lesson(lesson) => format!("the lesson \"{}\"", lesson.title),
            Activity::Game(challenge) => challenge.full_title(),
        }
    }
}

impl Stage {
    fn new(
        name: &'static str,
        board: Board,
        rungs: &[Rung],
        lessons: &[Lesson],
        journal: &Journal,
    ) -> Stage {
        let step = |rung: &Rung| match *rung {
            Rung::Learn(name) => {
                let lesson = lessons.iter().find(|lesson| lesson.name == name);
                let lesson = lesson.expect("a test finds every lesson of the ladder");
                JourneyStep {
                    is_done: journal.has_done(lesson),
                    needed_hints: journal.has_done(lesson) && !journal.has_done_unaided(lesson),
                    activity: Activity::Lesson(lesson.clone()),
                }
            }
            Rung::Play(aim, opponent) => JourneyStep {
                is_done: false,
                needed_hints: false,
                activity: Activity::Game(Challenge { board, aim, opponent }),
            },
        };
        Stage {
            name,
            board,
            steps: rungs.iter().map(step).collect(),
            ratings: PlayerRating::new(board),
        }
    }

    pub fn steps_done(&self) -> usize {
        self.steps.iter().filter(|step| step.is_done).count()
    }
}

impl JourneyStep {
    fn open_challenge(&self) -> Option<Challenge> {
        match self.activity {
            Activity::Game(challenge) if !self.is_done => Some(challenge),
            _ => None,
        }
    }
}
