//! The counts of games, puzzles and lessons that the statistics show.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{GameResult, History, LessonTally, PastGame, PlayerRating, PuzzleTally};
use crate::{
    game::{Board, Mark},
    setup::Seat,
    store::Journal,
};

/// How many results the chart shows.
const RECENT_GAMES: usize = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ResultTally {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub assisted: usize,
}

#[derive(Debug, Default)]
pub struct Stats {
    pub finished: usize,
    pub unfinished: usize,
    /// The finished games, by board and opponent.
    pub rows: BTreeMap<(Board, Seat), ResultTally>,
    /// The games between people, by their two names in sorted order. Wins and losses are
    /// those of the first name.
    pub pairs: BTreeMap<[String; 2], ResultTally>,

    pub against_computer: ResultTally,
    /// The current run of wins against the computer.
    pub streak: usize,
    pub best_streak: usize,
    /// The last results against the computer, the oldest first.
    pub recent: Vec<GameResult>,
    pub ratings: BTreeMap<Board, PlayerRating>,
    pub puzzles: PuzzleTally,
    pub lessons: LessonTally,
}

impl Stats {
    pub fn of(history: &History, journal: &Journal) -> Stats {
        let mut stats = Stats {
            ratings: PlayerRating::on_each_board(history),
            puzzles: journal.puzzles(&jiff::ZonedDateTime::now()),
            lessons: journal.lessons(),
            ..Stats::default()
        };
        for game in history.games.iter().rev() {
            stats.count(game);
        }
        stats.recent.drain(..stats.recent.len().saturating_sub(RECENT_GAMES));
        stats
    }

    /// Adds one game. Games must be added in the order in which they were played.
    fn count(&mut self, game: &PastGame) {
        let record = game.record();
        let Some((result, outcome)) = game.result().zip(record.game.outcome()) else {
            self.unfinished += 1;
            return;
        };
        let setup = &record.setup;
        self.finished += 1;
        let row = self.rows.entry((setup.board, game.opponent().clone()));
        row.or_default().count(result, record.assisted);
        if !setup.has_computer() {
            let mut marks = Mark::BOTH;
            marks.sort_by_key(|&mark| setup.raw_name(mark));
            let pair = self.pairs.entry(marks.map(|mark| setup.raw_name(mark)));
            pair.or_default().count(GameResult::of(marks[0], outcome), record.assisted);
        } else if setup.own_mark().is_some() {
            self.against_computer.count(result, record.assisted);
            self.streak = if result == GameResult::Win { self.streak + 1 } else { 0 };
            self.best_streak = self.best_streak.max(self.streak);
            self.recent.push(result);
        }
    }
}

impl ResultTally {
    fn count(&mut self, result: GameResult, assisted: bool) {
        self.games += 1;
        if assisted {
            self.assisted += 1;
        }
        match result {
            GameResult::Win => self.wins += 1,
            GameResult::Draw => self.draws += 1,
            GameResult::Loss => self.losses += 1,
        }
    }
}
