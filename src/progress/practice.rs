//! What follows from the journal: streaks, lessons done, and what to practise next.

use std::collections::{BTreeMap, HashSet};

use jiff::{Timestamp, ToSpan, ZonedDateTime, civil::Date};
use serde::Serialize;

use crate::{
    coach::{Lesson, Puzzle},
    game::Board,
    store::{ExerciseKind, Grade, Journal, JournalEntry},
};

/// Clean solutions that lead to the next depth of an endless run. A failure takes back two.
const RUNGS: u16 = 3;
/// A mistake that was failed, and then solved, comes once more after this many days.
const REFRESHER: i64 = 3;
const SECONDS_A_DAY: i64 = 24 * 60 * 60;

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

impl Journal {
    /// A puzzle counts once a day, by its first attempt.
    pub fn puzzles(&self, now: &ZonedDateTime) -> PuzzleTally {
        let mut seen = HashSet::new();
        let firsts = self.entries.iter().filter(|it| {
            it.kind != ExerciseKind::Lesson && seen.insert((it.day, it.board, &it.name))
        });
        let (failed, solved): (Vec<&JournalEntry>, _) =
            firsts.partition(|it| it.result == Grade::Failed);
        let streak = self.streak(now, false);
        PuzzleTally { solved: solved.len(), failed: failed.len(), streak }
    }

    /// The days in a row on which a daily puzzle was solved, if today's can still add to
    /// them. With `counts_today`, today's is taken to be solved.
    pub fn streak(&self, now: &ZonedDateTime, counts_today: bool) -> usize {
        let solved = self
            .entries
            .iter()
            .filter(|it| it.kind == ExerciseKind::Daily && it.result != Grade::Failed);
        // The first and the last time at which each day's puzzle was solved.
        let mut days: BTreeMap<Date, [Timestamp; 2]> = BTreeMap::new();
        for entry in solved {
            days.entry(entry.day).or_insert([entry.when; 2])[1] = entry.when;
        }
        let (today, now) = (now.date(), now.timestamp());
        if counts_today {
            days.entry(today).or_insert([now; 2]);
        }
        // Someone who has flown east over the date line may have solved tomorrow's.
        let latest = today.saturating_add(1.days());
        let (mut later, mut streak) = ((today, now), 0);
        for (&day, &[first, last]) in days.range(..=latest).rev() {
            if is_day_missed((day, last), later) {
                break;
            }
            (later, streak) = ((day, first), streak + 1);
        }
        streak
    }

    /// The best grade that is still to be had for an exercise, after the hints and wrong
    /// tries since it was last solved. A mistake is meant to come back, so each day it starts clean.
    pub fn grade_so_far(&self, kind: ExerciseKind, board: Board, name: &str, today: Date) -> Grade {
        let is_it = |it: &&JournalEntry| {
            (it.kind, it.board, it.name.as_str()) == (kind, board, name)
                && (kind != ExerciseKind::Mistake || it.day == today)
        };
        match self.entries.iter().chain(&self.hints).filter(is_it).max_by_key(|it| it.when) {
            Some(last) if last.result == Grade::Failed => Grade::Mended,
            Some(last) if last.result == Grade::Hinted => Grade::Helped,
            _ => Grade::Solved,
        }
    }

    pub fn has_done(&self, lesson: &Lesson) -> bool {
        self.entries.iter().any(|it| it.kind == ExerciseKind::Lesson && it.name == lesson.name)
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
        let run =
            self.entries.iter().filter(|it| it.kind == ExerciseKind::Endless && it.board == board);
        let rung = run.fold(0, |rung: u16, entry| match entry.result {
            Grade::Solved => (rung + 1).min((most - least + 1) * RUNGS - 1),
            Grade::Failed => rung.saturating_sub(2),
            Grade::Helped | Grade::Mended | Grade::Hinted => rung,
        });
        least + rung / RUNGS
    }

    /// Whether the mistake with this diagram should be set today.
    pub fn is_due(&self, board: Board, diagram: &str, today: Date) -> bool {
        let is_it = |it: &&JournalEntry| {
            it.kind == ExerciseKind::Mistake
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

/// Whether a whole day lies between two moments, each with its local date. A flight
/// west over the date line skips a date in less than a day.
fn is_day_missed((day, when): (Date, Timestamp), (next_day, next_when): (Date, Timestamp)) -> bool {
    let is_within_a_day = (1..=SECONDS_A_DAY).contains(&(next_when.as_second() - when.as_second()));
    day.saturating_add(if is_within_a_day { 2 } else { 1 }.days()) < next_day
}
