//! The lessons, which are read from `assets/lessons`. CONTRIBUTING.md has their format.

#[cfg(test)]
mod tests;

use serde::Deserialize;

use super::{Goal, Reason};
use crate::game::{Board, Cell, Game, Notation, Symmetry};

/// The files, in the order of the course.
const FILES: [&str; 8] = [
    include_str!("../../../assets/lessons/basics.toml"),
    include_str!("../../../assets/lessons/five.toml"),
    include_str!("../../../assets/lessons/cube.toml"),
    include_str!("../../../assets/lessons/qubic.toml"),
    include_str!("../../../assets/lessons/gomoku.toml"),
    include_str!("../../../assets/lessons/renju.toml"),
    include_str!("../../../assets/lessons/caro.toml"),
    include_str!("../../../assets/lessons/scoring.toml"),
];

/// Why reading a lesson cannot fail.
const CHECKED_BY_A_TEST: &str = "a test reads every lesson";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// The lesson's identifier, on the command line and in the journal. It can never change.
    pub name: String,
    pub topic: String,
    pub title: String,
    /// Whether the lesson helps on every board, and not only on those of its steps.
    #[serde(default)]
    pub suits_any_board: bool,
    demonstration: Demonstration,
    /// The exercises, the easiest first, and last a game to play out.
    pub steps: Vec<LessonStep>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Demonstration {
    board: String,
    moves: String,
    scenes: Vec<WrittenScene>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenScene {
    /// The moves that are added to those of the scene before.
    #[serde(default)]
    play: String,
    /// The lines to light, each by its two ends.
    #[serde(default)]
    light: Vec<String>,
    say: String,
}

/// One picture of a demonstration, with its words.
#[derive(Clone, Debug)]
pub struct Scene {
    pub game: Game,
    pub reason: Reason,
}

/// One exercise of a lesson: a position, a goal, and the text around them.
#[derive(Clone, Debug, Deserialize)]
pub struct LessonStep {
    board: String,
    moves: String,
    goal: String,
    say: String,
    done: String,
    /// Every right first move.
    #[cfg(test)]
    answers: Option<String>,
}

#[derive(Deserialize)]
struct LessonFile {
    lessons: Vec<Lesson>,
}

impl Lesson {
    pub fn all() -> Vec<Lesson> {
        let read = |text| toml::from_str::<LessonFile>(text).expect(CHECKED_BY_A_TEST).lessons;
        FILES.into_iter().flat_map(read).collect()
    }

    pub fn named(name: &str) -> Option<Lesson> {
        Lesson::all().into_iter().find(|lesson| lesson.name == name)
    }

    /// The lesson after this one in the course.
    pub fn next(&self) -> Option<Lesson> {
        Lesson::all().into_iter().skip_while(|other| other.name != self.name).nth(1)
    }

    /// Whether the lesson teaches something of use on `board`.
    pub fn suits(&self, board: Board) -> bool {
        self.suits_any_board || self.steps.iter().any(|step| step.board() == board)
    }

    /// The board of the demonstration.
    pub fn board(&self) -> Board {
        self.demonstration.board.parse().expect(CHECKED_BY_A_TEST)
    }

    /// The demonstration that the lesson begins with. `notation` is for its [`board`](Lesson::board).
    pub fn scenes(&self, notation: Notation) -> Vec<Scene> {
        let board = self.board();
        let cells = |text: &str| cells_in(text, board);
        let line_between = |ends: &String| {
            let ends = cells(ends);
            let mut lines = board.lines_through(ends[0]);
            lines
                .find(|line| ends.iter().all(|end| line.ends().contains(end)))
                .expect(CHECKED_BY_A_TEST)
        };
        let mut game = Game::new(board).after(&cells(&self.demonstration.moves));
        let mut scenes = Vec::new();
        for scene in &self.demonstration.scenes {
            game = game.after(&cells(&scene.play));
            let reason = Reason {
                sentence: with_cells_named(&scene.say, Symmetry::default(), notation),
                lines: scene.light.iter().map(line_between).collect(),
                play: cells(&scene.play),
            };
            scenes.push(Scene { game: game.clone(), reason });
        }
        scenes
    }
}

impl LessonStep {
    pub fn board(&self) -> Board {
        self.board.parse().expect(CHECKED_BY_A_TEST)
    }

    pub fn goal(&self) -> Goal {
        self.goal.parse().expect(CHECKED_BY_A_TEST)
    }

    /// The game up to the step's position, turned or mirrored by `symmetry`.
    pub fn game(&self, symmetry: Symmetry) -> Game {
        let board = self.board();
        let moves = cells_in(&self.moves, board);
        let turned: Vec<Cell> = moves.into_iter().map(|cell| symmetry.apply(cell, board)).collect();
        Game::new(board).after(&turned)
    }

    /// The text that sets the exercise, and the one that is shown once it is solved.
    pub fn texts(&self, symmetry: Symmetry, notation: Notation) -> [String; 2] {
        [&self.say, &self.done].map(|text| with_cells_named(text, symmetry, notation))
    }
}

fn cells_in(names: &str, board: Board) -> Vec<Cell> {
    names.split_whitespace().map(|name| board.parse_cell(name).expect(CHECKED_BY_A_TEST)).collect()
}

/// `text`, with each cell in braces turned by `symmetry` and named in `notation`.
fn with_cells_named(text: &str, symmetry: Symmetry, notation: Notation) -> String {
    let board = notation.board;
    let name = |written| {
        let cell = board.parse_cell(written).expect(CHECKED_BY_A_TEST);
        notation.cell(symmetry.apply(cell, board))
    };
    let parts = text.split(['{', '}']).enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { name(part) } else { part.to_owned() }).collect()
}
