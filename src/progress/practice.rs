//! What follows from the journal: streaks, lessons done, and what to practise next.

use std::collections::{BTreeMap, HashSet};

use jiff::{Timestamp, ToSpan, ZonedDateTime, civil::Date};
use serde::Serialize;

use crate::{
    coach::Lesson,
    game::Board,
    store::{ExerciseKind, Grade, Journal, JournalEntry},
};

/// A mistake that was failed, and then solved, is set once more after this many days.
const DAYS_TO_REPEAT: i64 = 3;
const SECONDS_PER_DAY: i64 = 24 * 60 * 60;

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
    /// How many of those have been done without a hint.
    pub unaided: usize,
    pub total: usize,
}

/// An instant, with the local date that it counts for.
#[derive(Clone, Copy)]
struct DatedTime {
    day: Date,
    when: Timestamp,
}

impl Journal {
    /// Counts the puzzles. A puzzle counts once a day, by its first attempt on that day.
    pub fn puzzles(&self, now: &ZonedDateTime) -> PuzzleTally {
        let mut tally = PuzzleTally { solved: 0, failed: 0, streak: self.streak(now) };
        let mut seen = HashSet::new();
        for entry in self
            .entries
            .iter()
            .filter(|entry| !matches!(entry.kind, ExerciseKind::Lesson | ExerciseKind::Rush))
        {
            let is_first_attempt = seen.insert((entry.day, entry.board, &entry.name));
            if !is_first_attempt {
                continue;
            }
            if entry.result == Grade::Failed {
                tally.failed += 1;
            } else {
                tally.solved += 1;
            }
        }
        tally
    }

    /// The days in a row on which a daily puzzle was solved, or 0 if a day has been missed
    /// since.
    pub fn streak(&self, now: &ZonedDateTime) -> usize {
        let now = DatedTime { day: now.date(), when: now.timestamp() };
        // The first and the last time at which each day's puzzle was solved.
        let mut solved: BTreeMap<Date, (Timestamp, Timestamp)> = BTreeMap::new();
        for entry in &self.entries {
            if is_solved_daily(entry) {
                let (_, last) = solved.entry(entry.day).or_insert((entry.when, entry.when));
                *last = entry.when;
            }
        }
        // Someone who has flown east over the date line may have solved tomorrow's puzzle.
        let tomorrow = now.day.saturating_add(1.days());
        let mut streak_start = now;
        let mut streak = 0;
        for (&day, &(first, last)) in solved.range(..=tomorrow).rev() {
            if is_day_missed(DatedTime { day, when: last }, streak_start) {
                break;
            }
            streak_start = DatedTime { day, when: first };
            streak += 1;
        }
        streak
    }

    /// Whether the puzzle of `day` has been solved, on any board.
    pub fn has_solved_daily(&self, day: Date) -> bool {
        self.entries.iter().any(|entry| entry.day == day && is_solved_daily(entry))
    }

    /// The best grade that is still to be had for an exercise, after the hints and wrong tries
    /// since it was last solved. A mistake is meant to come back, so it starts clean each day.
    pub fn grade_so_far(&self, kind: ExerciseKind, board: Board, name: &str, today: Date) -> Grade {
        let last = self
            .entries
            .iter()
            .chain(&self.notes)
            .filter(|entry| is_for(entry, kind, board, name) && entry.result != Grade::Begun)
            .filter(|entry| kind != ExerciseKind::Mistake || entry.day == today)
            .max_by_key(|entry| entry.when);
        match last.map(|entry| entry.result) {
            Some(Grade::Failed) => Grade::Mended,
            Some(Grade::Hinted) => Grade::Helped,
            Some(Grade::Solved | Grade::Helped | Grade::Mended | Grade::Begun) | None => {
                Grade::Solved
            }
        }
    }

    /// Whether `lesson` has been finished at least once.
    pub fn has_done(&self, lesson: &Lesson) -> bool {
        entries_on(&self.entries, lesson).next().is_some()
    }

    /// Whether `lesson` has been finished at least once without a hint.
    pub fn has_done_unaided(&self, lesson: &Lesson) -> bool {
        entries_on(&self.entries, lesson).any(|entry| entry.result != Grade::Helped)
    }

    /// How many times the player has worked on `lesson`.
    pub fn visits(&self, lesson: &Lesson) -> usize {
        entries_on(&self.entries, lesson).count().max(entries_on(&self.notes, lesson).count())
    }

    pub fn lessons(&self) -> LessonTally {
        let all = Lesson::all();
        LessonTally {
            done: all.iter().filter(|lesson| self.has_done(lesson)).count(),
            unaided: all.iter().filter(|lesson| self.has_done_unaided(lesson)).count(),
            total: all.len(),
        }
    }

    /// The most puzzles that have been solved in one rush on `board`.
    pub fn best_rush(&self, board: Board) -> Option<u16> {
        self.entries
            .iter()
            .filter(|entry| entry.board == board)
            .filter_map(|entry| entry.score)
            .max()
    }

    /// The board of the last puzzle that the player chose a board for.
    pub fn last_puzzle_board(&self) -> Option<Board> {
        let is_chosen = |entry: &&JournalEntry| {
            !matches!(entry.kind, ExerciseKind::Lesson | ExerciseKind::Mistake | ExerciseKind::Book)
        };
        self.entries.iter().rfind(is_chosen).map(|entry| entry.board)
    }

    /// Whether the mistake with this diagram should be set today, by spaced repetition.
    pub fn is_due(&self, board: Board, diagram: &str, today: Date) -> bool {
        let mut attempts = self.entries.iter().rev().filter(|entry| {
            is_for(entry, ExerciseKind::Mistake, board, diagram) && entry.result != Grade::Mended
        });
        let Some(last) = attempts.next() else { return true };
        if last.result != Grade::Solved {
            return last.day < today;
        }
        let was_hard = attempts.next().is_some_and(|before| before.result != Grade::Solved);
        was_hard && last.day.saturating_add(DAYS_TO_REPEAT.days()) <= today
    }
}

fn entries_on<'a>(
    entries: &'a [JournalEntry],
    lesson: &'a Lesson,
) -> impl Iterator<Item = &'a JournalEntry> {
    entries.iter().filter(|entry| entry.kind == ExerciseKind::Lesson && entry.name == lesson.name)
}

fn is_solved_daily(entry: &JournalEntry) -> bool {
    entry.kind == ExerciseKind::Daily && entry.result != Grade::Failed
}

/// Whether `entry` is about the exercise of this kind, board and name.
fn is_for(entry: &JournalEntry, kind: ExerciseKind, board: Board, name: &str) -> bool {
    entry.kind == kind && entry.board == board && entry.name == name
}

/// Whether a whole day lies between two moments. A date that is skipped within 24 hours does
/// not count, since a flight west over the date line can skip one.
fn is_day_missed(earlier: DatedTime, later: DatedTime) -> bool {
    let seconds_between = later.when.as_second() - earlier.when.as_second();
    let allowed_days = if (1..=SECONDS_PER_DAY).contains(&seconds_between) { 2 } else { 1 };
    earlier.day.saturating_add(allowed_days.days()) < later.day
}
