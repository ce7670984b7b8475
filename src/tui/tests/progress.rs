//! The journey and the Progress place, and what a puzzle counts for.

use std::sync::{Arc, Mutex};

use jiff::ZonedDateTime;

use super::*;
use crate::{
    coach::Puzzle,
    store::{Grade, Journal},
};

/// Solves the puzzle on show by its hints. `goals` are what the screen says after each move.
pub fn solve(rig: &mut Rig, goals: &[&str]) {
    rig.press("t").shows("counts as a miss").press("y esc");
    for goal in goals {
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
        kind: PuzzleKind::Win(2),
        seed: Puzzle::daily_seed(opened.date()),
    };
    let calendar = now.clone();
    let mut rig = Rig::with("", ColourDepth::True, Start::Drill(puzzle), |services| Services {
        calendar: Arc::new(move || calendar.lock().unwrap().clone()),
        ..services
    });
    rig.until("Today's puzzle");
    *now.lock().unwrap() = at("2027-01-02T00:01");
    solve(&mut rig, &["and win in 1", "Solved!"]);
    let journal = Journal::load(&testing::store_in(rig.home.path()));
    assert_eq!(
        Vec::from_iter(journal.entries.iter().map(|it| (it.day, it.result))),
        [(opened.date(), Grade::Helped)]
    );
    assert_eq!(journal.streak(&at("2027-01-02T09:00")), 1);
    rig.shows("a streak of 1 day");
}

#[test]
fn a_lesson_is_taken_from_home_and_shows_on_the_ladder_and_in_the_progress() {
    let mut rig = Rig::new(Start::Home);
    rig.press("up up up enter")
        .take_lesson("lines", false)
        .press("n")
        .shows("Threats")
        .shows("1 of 52 steps");
    rig.press("2").shows("✓ Lines").press("5").shows("Lessons: 1 of 23 done");
}

#[test]
fn the_ladder_locks_nothing() {
    Rig::new(Start::Home).press("2 end up up enter").shows("Caro, 15×15").shows("O Hard");
}

#[test]
fn a_game_that_does_a_step_of_the_journey_says_so_and_names_the_next() {
    let mut rig = Rig::after_games(&["3x3x3 human easy 1 2 14 3"]);
    rig.press("enter 2 7 enter esc").until("Journey step done: Win across three layers. Next:");
    rig.shows("o next step").press("o").until("O to move").shows("X Easy");
    rig.until("Journey: Beat Easy as O.");
}

#[test]
fn a_step_of_the_journey_goes_on_with_the_game_that_was_left_and_leads_to_a_lesson() {
    let mut rig = Rig::after_games(&["5x5 human easy 3,3 1,1"]);
    rig.press("2 enter").shows("O played 1,1").until("Journey: Play a first game; Beat Easy");
    rig.press("g").shows("It is rated as a loss.").press("y").until("Next: the lesson");
    rig.press("o").until("Lines");
}

#[test]
fn progress_has_labelled_axes_names_as_people_say_them_and_what_to_practise() {
    let lost = "5x5:4 human rival:7 1,1 3,1 1,2 3,2 5,5 3,3 5,1 3,4";
    let mut rig = Rig::after_games(&[lost, lost]);
    rig.press("5")
        .shows("You left a threat unblocked in 2 of")
        .shows("Rating")
        .shows("1600│")
        .shows("1300│")
        .shows("Rated games");
    rig.press("right").shows("5×5, four in a row").shows("Rival 7: 2 lost");
    for jargon in ["5x5", "rival:", "+/-", "*"] {
        rig.hides(jargon);
    }
    rig.press("left enter").until("Blocks");
}
