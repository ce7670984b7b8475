//! What to suggest after three results of one kind: a stronger opponent, a deeper game or a lesson.

use super::{GameResult, PlayerRating};
use crate::{
    coach::Lesson,
    engine::{Level, Skill},
    game::Board,
    store::Journal,
};

/// A run of this many equal results earns one suggestion. A longer run earns no more.
const RUN_LENGTH: usize = 3;

impl PlayerRating {
    /// One next step, if the last game has completed a run. `is_rival_adaptive` says that the
    /// opponent is the rival whose step follows the rating. A run then counts across its
    /// steps, and the next step is not worth suggesting.
    pub fn suggestion(&self, journal: &Journal, is_rival_adaptive: bool) -> Option<String> {
        let last = self.games.last()?;
        let run = self.games.iter().rev().take_while(|game| {
            game.result == last.result && (is_rival_adaptive || game.opponent == last.opponent)
        });
        if run.count() != RUN_LENGTH {
            return None;
        }
        let lesson = || suggest_lesson(self.board, journal);
        let deeper_game = || suggest_deeper_game(self.board);
        match last.result {
            GameResult::Win => {
                suggest_opponent(last.opponent, is_rival_adaptive).or_else(deeper_game)
            }
            GameResult::Draw if last.opponent == Level::Classic.into() => {
                lesson().or_else(deeper_game)
            }
            GameResult::Draw => deeper_game(),
            GameResult::Loss => lesson(),
        }
    }
}

/// Suggests the first lesson that suits `board` and has not been done.
fn suggest_lesson(board: Board, journal: &Journal) -> Option<String> {
    let lesson = Lesson::all()
        .into_iter()
        .find(|lesson| lesson.suits(board) && !journal.has_done(lesson))?;
    Some(format!("The lesson \"{}\" may help.", lesson.title))
}

/// Suggests a harder board, if `board` is one of the small ones.
fn suggest_deeper_game(board: Board) -> Option<String> {
    if board.cell_count() > 27 {
        return None;
    }
    let name = if board.is_layered() {
        "Qubic"
    } else if board.run() < board.rows() {
        "gomoku"
    } else {
        "5×5 with four in a row"
    };
    Some(format!("For a deeper game, try {name}."))
}

/// Suggests an opponent who is stronger than the `beaten` one.
fn suggest_opponent(beaten: Skill, is_rival_adaptive: bool) -> Option<String> {
    let name = match beaten {
        Skill::Level(Level::Random | Level::Easy | Level::Classic) => {
            "the rival, who matches your rating".to_owned()
        }
        Skill::Level(Level::Hard) | Skill::Rival(10) => Skill::from(Level::Master).title(),
        Skill::Rival(step) if !is_rival_adaptive => Skill::Rival(step + 1).title(),
        _ => return None,
    };
    Some(format!("Three wins in a row: try {name}."))
}
