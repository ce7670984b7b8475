//! One Glicko-2 rating for puzzles on all boards. Each puzzle is an opponent, rated at its difficulty.

use std::collections::HashSet;

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use crate::{
    game::Board,
    store::{Grade, Journal, JournalEntry},
};

/// A new player is set the easiest puzzles first.
const FIRST_RATING: f64 = 1000.0;
const FIRST_DEVIATION: f64 = 200.0;
/// A difficulty is only an estimate.
const PUZZLE_DEVIATION: f64 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleRating {
    pub rating: u16,
    /// How many puzzles have gone into it.
    pub puzzles: usize,
}

impl Journal {
    /// Whether the player has done anything in the puzzle with this diagram, so that it has counted.
    pub fn has_tried(&self, board: Board, diagram: &str) -> bool {
        self.notes
            .iter()
            .chain(&self.entries)
            .any(|entry| entry.board == board && entry.name == diagram)
    }

    /// A puzzle counts once, by the first thing that the player did in it. A solution is a win, and
    /// a wrong try or a hint is a loss.
    pub fn puzzle_rating(&self) -> PuzzleRating {
        let mut entries: Vec<&JournalEntry> = self.notes.iter().chain(&self.entries).collect();
        entries.sort_by_key(|entry| entry.when);
        let mut own = Glicko2Rating {
            rating: FIRST_RATING,
            deviation: FIRST_DEVIATION,
            ..Glicko2Rating::new()
        };
        let mut seen = HashSet::new();
        let mut puzzles = 0;
        for entry in entries {
            let is_first = seen.insert((entry.board, &entry.name));
            if let Some(difficulty) = entry.difficulty
                && is_first
            {
                let puzzle = Glicko2Rating {
                    rating: difficulty.into(),
                    deviation: PUZZLE_DEVIATION,
                    ..Glicko2Rating::new()
                };
                let outcome =
                    if entry.result == Grade::Solved { Outcomes::WIN } else { Outcomes::LOSS };
                (own, _) = glicko2(&own, &puzzle, &outcome, &Glicko2Config::new());
                puzzles += 1;
            }
        }
        PuzzleRating { rating: own.rating.round() as u16, puzzles }
    }
}
