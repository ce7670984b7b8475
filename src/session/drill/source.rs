//! Where a drill's exercises come from, and what is said when there are no more.

use std::sync::Arc;

use super::{book::Book, exercise::Exercise};
use crate::{
    coach::{self, Goal, Lesson, Problem, Puzzle, PuzzleError, PuzzleKind, SecondChance},
    engine::{Cancel, next_seed},
    formats::Import,
    game::{Board, Game},
    progress::History,
    session::Services,
    store::{Coordinates, ExerciseKind, Journal},
    text::{capitalised, counted},
};

/// Mistakes are looked for in this many games.
const RECENT_GAMES: usize = 100;
/// The seed of a next puzzle is under this, so that it is easy to type.
const SEED_LIMIT: u64 = 1_000_000;
/// The difficulty to aim for in a rush: at first, more for each puzzle, and at most.
const RUSH_START: usize = 750;
const RUSH_STEP: usize = 50;
const RUSH_TOP: usize = 2500;

const NO_MISTAKE: &str = "They come from the games that you finish, and one that you fail comes \
                          back on another day.";
const NO_SOUND_SLIP: &str = "These mistakes lie too deep to be judged as puzzles.";

#[derive(Clone, Debug)]
pub enum ExerciseSource {
    Puzzle {
        board: Board,
        kind: PuzzleKind,
        seed: u64,
    },
    /// Puzzles near the player's puzzle rating.
    Endless(Board),
    /// Ever harder puzzles, against the clock.
    Rush(Board),
    /// Positions in which the player went wrong, from many games.
    Mistakes,
    /// The slips that the review of one game has found. There is at least one.
    Review(Vec<SecondChance>),
    Lesson(Lesson),
    /// A book's problems, from the one at this index, or else from where the player left off.
    Book(Arc<Book>, Option<usize>),
    /// What comes after the last lesson.
    CourseFinished,
}

/// What is said in place of an exercise, when there is none.
#[derive(Clone, Debug)]
pub struct Closing {
    pub title: String,
    pub text: Vec<String>,
    /// What the player could go on to, in a word or two, and its source.
    pub sequel: Option<(&'static str, Box<ExerciseSource>)>,
    /// The game that the words are about, if they are about one.
    pub game: Option<Box<Game>>,
}

/// All that is needed to make one exercise on another thread.
pub(super) struct Order {
    pub source: ExerciseSource,
    /// How many exercises of the source come before this one.
    pub index: usize,
    pub journal: Arc<Journal>,
    /// The journal's name for the exercise on show, which is not to be set again.
    pub current: String,
    pub seed: u64,
    pub coordinates: Coordinates,
}

impl ExerciseSource {
    /// Today's puzzle on `board`.
    pub fn daily(board: Board, services: &Services) -> ExerciseSource {
        let seed = Puzzle::daily_seed((services.calendar)().date());
        ExerciseSource::Puzzle { board, kind: PuzzleKind::USUAL, seed }
    }

    /// Any puzzle of this kind.
    pub fn random(board: Board, kind: PuzzleKind, services: &Services) -> ExerciseSource {
        ExerciseSource::Puzzle { board, kind, seed: (services.new_seed)() % SEED_LIMIT }
    }

    /// The board to show until there is an exercise.
    pub(super) fn board(&self) -> Board {
        match self {
            ExerciseSource::Puzzle { board, .. }
            | ExerciseSource::Endless(board)
            | ExerciseSource::Rush(board) => *board,
            ExerciseSource::Lesson(lesson) => lesson.board(),
            ExerciseSource::Book(book, _) => book.usual_board(),
            ExerciseSource::Review(chances) => chances[0].game.board(),
            ExerciseSource::Mistakes | ExerciseSource::CourseFinished => Board::FIVE,
        }
    }

    /// The source and the index of the exercise that follows the one at `index`.
    pub(super) fn after(&self, index: usize) -> (ExerciseSource, usize) {
        match self {
            &ExerciseSource::Puzzle { board, kind, seed } => {
                (ExerciseSource::Puzzle { board, kind, seed: next_seed(seed) % SEED_LIMIT }, 0)
            }
            ExerciseSource::Lesson(lesson) if index + 1 == lesson.steps.len() => {
                (lesson.next().map_or(ExerciseSource::CourseFinished, ExerciseSource::Lesson), 0)
            }
            ExerciseSource::Book(book, problem) => {
                (ExerciseSource::Book(book.clone(), problem.map(|it| it + 1)), 0)
            }
            _ => (self.clone(), index + 1),
        }
    }
}

impl Closing {
    fn saying(title: &str, text: impl Into<String>) -> Closing {
        Closing { title: title.to_owned(), text: vec![text.into()], sequel: None, game: None }
    }

    /// The end of a book, and the way back to a problem that is still open.
    pub(super) fn of_book(book: &Arc<Book>, journal: &Journal) -> Closing {
        let unsolved = book.unsolved(journal);
        let problems = counted(book.count(), "problem");
        let text = format!("You have solved {} of its {problems}.", book.count() - unsolved.len());
        let (way_on, index) =
            unsolved.first().map_or(("begin again", 0), |&it| ("first unsolved", it));
        let sequel = Some((way_on, Box::new(ExerciseSource::Book(book.clone(), Some(index)))));
        Closing { sequel, ..Closing::saying("That is the end of the book", text) }
    }

    /// The end of the course, and what to do next.
    pub(super) fn of_course(journal: &Journal) -> Closing {
        let lessons = Lesson::all();
        let tally = journal.lessons();
        if let Some(open) = lessons.iter().find(|lesson| !journal.has_done(lesson)) {
            let left = counted(tally.total - tally.done, "lesson");
            let text = format!("You have {left} still to do. The first is \"{}\".", open.title);
            let sequel = Some(("begin it", Box::new(ExerciseSource::Lesson(open.clone()))));
            return Closing { sequel, ..Closing::saying("That was the last lesson", text) };
        }
        let done = format!(
            "You have done all {} lessons, {} of them without a hint.",
            tally.total, tally.unaided
        );
        let onward = "From here, climb the journey's opponents, review the games that you lose, and \
                      raise your puzzle rating. A lesson that you take again comes turned or mirrored.";
        Closing {
            title: "The course is complete!".to_owned(),
            text: vec![done, onward.to_owned()],
            sequel: Some(("rated puzzles", Box::new(ExerciseSource::Endless(Board::FIVE)))),
            game: None,
        }
    }
}

impl From<PuzzleError> for Closing {
    fn from(why: PuzzleError) -> Closing {
        Closing::saying("No puzzle", capitalised(&why.to_string()) + ".")
    }
}

impl Order {
    /// Makes the exercise. This may read the disk, and may search.
    pub fn fill(&self, services: &Services, cancel: &Cancel) -> Result<Exercise, Closing> {
        let Order { index, coordinates, .. } = *self;
        Ok(match &self.source {
            &ExerciseSource::Puzzle { board, kind, seed } => {
                let puzzle = Puzzle::generate(board, kind, seed, cancel)?;
                if seed == Puzzle::daily_seed((services.calendar)().date()) {
                    Exercise::of_puzzle(
                        puzzle,
                        ExerciseKind::Daily,
                        vec!["Today's puzzle".to_owned()],
                    )
                } else {
                    Exercise::of_puzzle(
                        puzzle,
                        ExerciseKind::Puzzle,
                        vec![format!("Puzzle {seed}")],
                    )
                }
            }
            &ExerciseSource::Endless(board) => {
                let puzzle =
                    Puzzle::near(board, self.journal.puzzle_rating().rating, self.seed, cancel)?;
                let heading = vec!["Endless run".to_owned(), (index + 1).to_string()];
                Exercise::of_puzzle(puzzle, ExerciseKind::Endless, heading)
            }
            &ExerciseSource::Rush(board) => {
                let difficulty = (RUSH_START + RUSH_STEP * index).min(RUSH_TOP) as u16;
                let puzzle = Puzzle::near(board, difficulty, self.seed, cancel)?;
                Exercise::of_puzzle(
                    puzzle,
                    ExerciseKind::Rush,
                    vec!["Rush".to_owned(), (index + 1).to_string()],
                )
            }
            ExerciseSource::Mistakes => self.due_mistake(services, cancel)?,
            ExerciseSource::Review(chances) => {
                let sound = Vec::from_iter(
                    chances.iter().filter(|chance| chance.is_sound(cancel) == Ok(true)),
                );
                if index >= sound.len() {
                    return Err(Closing::saying("No puzzle", NO_SOUND_SLIP));
                }
                Exercise::of_slip(&sound, index, coordinates)
            }
            ExerciseSource::Lesson(lesson) => {
                Exercise::of_lesson(lesson, index, self.journal.visits(lesson), coordinates)
            }
            ExerciseSource::Book(book, problem) => {
                self.problem(book, problem.unwrap_or(0), cancel)?
            }
            ExerciseSource::CourseFinished => return Err(Closing::of_course(&self.journal)),
        })
    }

    fn problem(
        &self,
        book: &Arc<Book>,
        index: usize,
        cancel: &Cancel,
    ) -> Result<Exercise, Closing> {
        if index >= book.count() {
            return Err(Closing::of_book(book, &self.journal));
        }
        let passed_over = |why: &str| Closing {
            sequel: Some(("next problem", Box::new(self.source.after(0).0))),
            ..Closing::saying(&format!("Problem {} is passed over", index + 1), format!("{why}."))
        };
        let Import { record, notes } = book.read(index).map_err(|why| passed_over(&why))?;
        let remarks = record.title().into_iter().chain(notes).map(|it| capitalised(&it) + ".");
        let label = remarks.reduce(|all, remark| format!("{all} {remark}"));
        let problem = Problem::of(record.game.clone(), cancel)
            .map_err(|why| Closing { game: Some(Box::new(record.game)), ..passed_over(why) })?;
        let heading = vec![book.name(), format!("{} of {}", index + 1, book.count())];
        Ok(Exercise::of_problem(problem, heading, label))
    }

    /// The newest of the player's mistakes that is due for practice.
    fn due_mistake(&self, services: &Services, cancel: &Cancel) -> Result<Exercise, Closing> {
        let history = History::load(&services.store.games());
        let today = (services.calendar)().date();
        // An unfinished game is left alone, since an exercise from it would be help with it.
        let finished = history.games.iter().filter(|past| past.result().is_some());
        for past in finished.take(RECENT_GAMES) {
            let record = past.record();
            let Some(own) = record.setup.own_mark() else { continue };
            for (game, goal) in
                coach::mistakes(&record.game, own, cancel).map_err(PuzzleError::from)?
            {
                let name = game.position().to_string();
                if name == self.current || !self.journal.is_due(game.board(), &name, today) {
                    continue;
                }
                let slip = match goal {
                    Goal::Hold => "went wrong here. Find a move that holds",
                    _ => "missed a win here. Find it",
                };
                let task =
                    format!("Against {} on {}, you {slip}.", record.setup.name(!own), past.date());
                return Ok(Exercise::new(
                    ExerciseKind::Mistake,
                    game,
                    goal,
                    vec!["Your mistakes".to_owned()],
                    task,
                ));
            }
        }
        Err(Closing::saying("No mistake is due", NO_MISTAKE))
    }
}
