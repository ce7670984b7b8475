//! The counts that follow from a history.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Fate, History, LessonTally, PuzzleTally, Standing};
use crate::{
    game::{Board, Mark},
    setup::Seat,
    store::Journal,
};

/// How many results the chart shows.
const RECENT: usize = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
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
    /// By board and opponent.
    pub rows: BTreeMap<(Board, Seat), Tally>,
    /// Games between people, by their names in order, counted for the first.
    pub pairs: BTreeMap<[String; 2], Tally>,
    /// This, the streaks and `recent` count games against the computer only.
    pub against_computer: Tally,
    pub streak: usize,
    pub best_streak: usize,
    /// The oldest first.
    pub recent: Vec<Fate>,
    pub ratings: BTreeMap<Board, Standing>,
    pub puzzles: PuzzleTally,
    pub lessons: LessonTally,
}

impl Stats {
    pub fn of(history: &History, journal: &Journal) -> Stats {
        let mut stats = Stats {
            ratings: Standing::on_each_board(history),
            puzzles: journal.puzzles(&jiff::ZonedDateTime::now()),
            lessons: journal.lessons(),
            ..Stats::default()
        };
        for game in history.games.iter().rev() {
            let record = game.record();
            let Some((fate, outcome)) = game.fate().zip(record.game.outcome()) else {
                stats.unfinished += 1;
                continue;
            };
            let (setup, assisted) = (&record.setup, record.assisted);
            stats.finished += 1;
            let row = stats.rows.entry((setup.board, game.opponent().clone()));
            row.or_default().count(fate, assisted);
            if !setup.has_computer() {
                let mut marks = Mark::BOTH;
                marks.sort_by_key(|&mark| setup.player(mark));
                let pair = stats.pairs.entry(marks.map(|mark| setup.player(mark)));
                pair.or_default().count(Fate::of(marks[0], outcome), assisted);
            } else if setup.own_mark().is_some() {
                stats.against_computer.count(fate, assisted);
                stats.streak = if fate == Fate::Win { stats.streak + 1 } else { 0 };
                stats.best_streak = stats.best_streak.max(stats.streak);
                stats.recent.push(fate);
            }
        }
        stats.recent.drain(..stats.recent.len().saturating_sub(RECENT));
        stats
    }
}

impl Tally {
    fn count(&mut self, fate: Fate, assisted: bool) {
        self.games += 1;
        self.assisted += usize::from(assisted);
        *match fate {
            Fate::Win => &mut self.wins,
            Fate::Draw => &mut self.draws,
            Fate::Loss => &mut self.losses,
        } += 1;
    }
}
