//! What follows from the journal: streaks, lessons done, and what to practise next.

use std::collections::HashSet;

use jiff::{ToSpan, civil::Date};
use serde::Serialize;

use crate::{
    coach::{Lesson, Puzzle},
    game::Board,
    store::{Entry, Grade, Journal, Kind},
};

/// Clean solutions that lead to the next depth of an endless run. A failure takes back two.
const RUNGS: u16 = 3;
/// A mistake that was failed, and then solved, comes once more after this many days.
const REFRESHER: i64 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct PuzzleTally {
    pub solved: usize,
    pub failed: usize,
    /// Days in a row, up to today or yesterday, on which a daily puzzle was solved.
    pub streak: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct LessonTally {
    pub done: usize,
    pub total: usize,
}

pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

impl Journal {
    /// A puzzle counts once a day, by its first attempt.
    pub fn puzzles(&self, today: Date) -> PuzzleTally {
        let mut seen = HashSet::new();
        let firsts = self
            .entries
            .iter()
            .filter(|it| it.kind != Kind::Lesson && seen.insert((it.day, it.board, &it.name)));
        let (failed, solved): (Vec<&Entry>, _) = firsts.partition(|it| it.result == Grade::Failed);
        let streak =
            self.streak_until(today).max(today.yesterday().map_or(0, |day| self.streak_until(day)));
        PuzzleTally { solved: solved.len(), failed: failed.len(), streak }
    }

    /// The days in a row, ending with `last`, on which a daily puzzle was solved.
    pub fn streak_until(&self, last: Date) -> usize {
        let dailies =
            self.entries.iter().filter(|it| it.kind == Kind::Daily && it.result != Grade::Failed);
        let days: HashSet<Date> = dailies.map(|it| it.day).collect();
        std::iter::successors(Some(last), |day| day.yesterday().ok())
            .take_while(|day| days.contains(day))
            .count()
    }

    pub fn has_done(&self, lesson: &Lesson) -> bool {
        self.entries.iter().any(|it| it.kind == Kind::Lesson && it.name == lesson.name)
    }

    pub fn lessons(&self) -> LessonTally {
        let all = Lesson::all();
        LessonTally {
            done: all.iter().filter(|lesson| self.has_done(lesson)).count(),
            total: all.len(),
        }
    }

    /// The depth of the next puzzle of an endless run.
    pub fn endless_depth(&self, board: Board) -> u16 {
        let (least, most) = Puzzle::DEPTHS.into_inner();
        let run = self.entries.iter().filter(|it| it.kind == Kind::Endless && it.board == board);
        let rung = run.fold(0, |rung: u16, entry| match entry.result {
            Grade::Solved => (rung + 1).min((most - least + 1) * RUNGS - 1),
            Grade::Failed => rung.saturating_sub(2),
            Grade::Helped | Grade::Mended => rung,
        });
        least + rung / RUNGS
    }

    /// Whether the mistake with this diagram should be set today.
    pub fn is_due(&self, board: Board, diagram: &str, today: Date) -> bool {
        let is_it = |it: &&Entry| {
            it.kind == Kind::Mistake
                && it.board == board
                && it.name == diagram
                && it.result != Grade::Mended
        };
        let mut latest = self.entries.iter().rev().filter(is_it);
        match (latest.next(), latest.next()) {
            (None, _) => true,
            (Some(last), _) if last.result != Grade::Solved => last.day < today,
            (Some(last), Some(before)) if before.result != Grade::Solved => {
                last.day.saturating_add(REFRESHER.days()) <= today
            }
            _ => false,
        }
    }
}
