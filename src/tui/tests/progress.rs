//! What a puzzle counts for.

use std::sync::{Arc, Mutex};

use jiff::ZonedDateTime;

use super::*;
use crate::{
    coach::Puzzle,
    store::{Grade, Journal},
};

/// Solves the puzzle on show, which is a win in two, by its hints.
fn solve(rig: &mut Rig) {
    for goal in ["and win in 1", "Solved!"] {
        let screen = rig.press("t t t").until("Play ").screen();
        let keys: String = screen
            .split("Play ")
            .nth(1)
            .unwrap()
            .chars()
            .take(3)
            .map(|c| format!("{c} "))
            .collect();
        rig.press(&(keys + "enter")).until(goal);
    }
}

#[test]
fn a_daily_puzzle_that_is_solved_after_midnight_counts_for_its_own_day() {
    let at = |time: &str| format!("{time}Z[UTC]").parse::<ZonedDateTime>().unwrap();
    let (opened, now) = (at("2027-01-01T23:59"), Arc::new(Mutex::new(at("2027-01-01T23:59"))));
    let puzzle = ExerciseSource::Puzzle {
        board: board("3x3"),
        depth: 2,
        seed: Puzzle::daily_seed(opened.date()),
    };
    let calendar = now.clone();
    let mut rig = Rig::with("", ColourDepth::True, Start::Drill(puzzle), |services| Services {
        calendar: Arc::new(move || calendar.lock().unwrap().clone()),
        ..services
    });
    rig.until("Today's puzzle");
    *now.lock().unwrap() = at("2027-01-02T00:01");
    solve(&mut rig);
    let journal = Journal::load(&testing::store_in(rig.home.path()));
    assert_eq!(
        Vec::from_iter(journal.entries.iter().map(|it| (it.day, it.result))),
        [(opened.date(), Grade::Helped)]
    );
    assert_eq!(journal.streak(&at("2027-01-02T09:00"), true), 2);
}
