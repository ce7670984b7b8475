//! The counts of games, puzzles and lessons that the statistics show.

use std::{cmp::Reverse, collections::BTreeMap};

use jiff::ZonedDateTime;
use serde::Serialize;

use super::{
    GameResult, History, Journey, LessonTally, PastGame, PlayerRating, PuzzleRating, PuzzleTally,
    Weakness,
};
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

#[derive(Debug)]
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
    pub puzzle_rating: PuzzleRating,
    pub has_solved_daily: bool,
    pub lessons: LessonTally,
    pub journey: Journey,
    pub weakness: Option<Weakness>,
}

impl Stats {
    pub fn of(history: &History, journal: &Journal, now: &ZonedDateTime) -> Stats {
        let mut stats = Stats {
            finished: 0,
            unfinished: 0,
            rows: BTreeMap::new(),
            pairs: BTreeMap::new(),
            against_computer: ResultTally::default(),
            streak: 0,
            best_streak: 0,
            recent: Vec::new(),
            ratings: PlayerRating::on_each_board(history),
            puzzles: journal.puzzles(now),
            puzzle_rating: journal.puzzle_rating(),
            has_solved_daily: journal.has_solved_daily(now.date()),
            lessons: journal.lessons(),
            journey: Journey::of(history, journal),
            weakness: Weakness::of(history),
        };
        for game in history.games.iter().rev() {
            stats.count(game);
        }
        stats.recent.drain(..stats.recent.len().saturating_sub(RECENT_GAMES));
        stats
    }

    /// Whether the player has yet to play a game, a lesson or a puzzle.
    pub fn is_blank(&self) -> bool {
        let PuzzleTally { solved, failed, .. } = self.puzzles;
        self.finished + self.unfinished + self.lessons.done + solved + failed == 0
    }

    /// Each board with a finished game against someone who was not at this keyboard, the most
    /// played first.
    pub fn boards(&self) -> Vec<Board> {
        let mut boards: Vec<Board> = self.rows.keys().map(|&(board, _)| board).collect();
        boards.dedup();
        let games =
            |board| self.results_on(board).iter().map(|(_, tally)| tally.games).sum::<usize>();
        boards.retain(|&board| games(board) > 0);
        boards.sort_by_cached_key(|&board| Reverse(games(board)));
        boards
    }

    /// The results on `board` against each opponent who was not at this keyboard: the levels
    /// from the weakest up, and then friends and other programs.
    pub fn results_on(&self, board: Board) -> Vec<(&Seat, ResultTally)> {
        let rows = self.rows.iter().filter(|((other, seat), _)| *other == board && !seat.is_here());
        let mut results: Vec<_> = rows.map(|((_, seat), &tally)| (seat, tally)).collect();
        if let Some(standing) = self.ratings.get(&board) {
            let rating = |seat: &Seat| seat.skill().and_then(|skill| standing.anchor(skill));
            results.sort_by_key(|(seat, _)| rating(seat).map_or(i32::MAX, |rating| rating as i32));
        }
        results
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
    /// The results that there are: `3 won, 1 lost`.
    pub fn in_words(self) -> String {
        let counts = [(self.wins, "won"), (self.draws, "drawn"), (self.losses, "lost")];
        let given = counts.into_iter().filter(|&(count, _)| count > 0);
        given.map(|(count, word)| format!("{count} {word}")).collect::<Vec<_>>().join(", ")
    }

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
