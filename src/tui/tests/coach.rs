//! The coach, hints, reviews and puzzles on the full screen.

use super::*;
use crate::coach::Puzzle;

const LOST_BY_O: &str = "2,2 1,2 1,1 3,3 2,1 3,1 2,3";

#[test]
fn the_coach_is_off_until_asked_and_then_follows_the_cursor() {
    let mut rig = Rig::new(game("3x3x3", "human", "classic", ""));
    rig.hides("W4")
        .press("c y")
        .until("W4")
        .shows("L5")
        .shows("14 · Starts 13 open lines. Wins in 4");
    rig.press("left").shows("13 · Loses in 5").press("c").hides("W4");
    Rig::configured("game.coach = true", ColourDepth::True, game("3x3x3", "human", "classic", ""))
        .until("W4");
}

#[test]
fn a_hint_gives_the_idea_then_the_line_then_the_cell() {
    let mut rig = Rig::new(game("3x3", "human", "classic", "1,1 2,2 3,3 1,2"));
    rig.press("t").until("O threatens to win").hides("3,2").hides("░");
    rig.press("t").shows("Look at column 2").shows("░").hides("3,2");
    rig.press("t").shows("Play 3,2").press("esc").hides("Play 3,2").shows("X to move");
}

#[test]
fn one_key_steps_through_the_live_lines_at_the_cursor() {
    let mut rig = Rig::new(game("3x3x3", "human", "human", "1 27"));
    rig.press("s")
        .shows("Line 1 of 12: 13–14–15")
        .shows("░")
        .press("s")
        .shows("Line 2 of 12: 11–14–17");
    rig.press("up").hides("Line 2");
}

#[test]
fn a_dead_game_may_be_ended_as_a_draw_or_played_on() {
    let dead = || Rig::new(game("3x3", "human", "human", "1,1 2,2 1,2 1,3 3,1 2,1 2,3 3,2"));
    dead()
        .shows("No line can be completed")
        .press("d")
        .shows("Draw ·")
        .shows("Play again?")
        .press("u")
        .shows("8 moves")
        .shows("X to move");
    dead().press("3 3 enter").shows("Draw ·").shows("9 moves");
}

#[test]
fn review_jumps_to_the_losing_move_and_offers_another_try() {
    let mut rig = Rig::new(game("3x3", "human", "human", LOST_BY_O));
    rig.press("v m").until("O plays 1,2. Loses in 3").shows("Better: 1,1 1,3 3,1 3,3");
    rig.press("right")
        .until("X plays 1,1. Threatens")
        .press("left enter")
        .shows("O to move")
        .shows("X Master");
}

#[test]
fn review_says_so_when_nobody_erred_and_returns_to_the_game() {
    Rig::new(game("3x3", "human", "human", "2,2 1,1"))
        .press("v m")
        .until("No move is known")
        .press("esc")
        .shows("X to move");
}

#[test]
fn a_wrong_try_is_refuted_and_the_hints_solve_the_puzzle() {
    let (board, depth, seed) = (board("5x5:4"), 3, 2);
    let puzzle = Puzzle::generate(board, depth, seed, &Default::default()).unwrap();
    let wrong =
        puzzle.game.position().legal_moves().find(|cell| !puzzle.solutions.contains(cell)).unwrap();
    let keys = |name: &str| name.chars().map(|c| format!("{c} ")).collect::<String>() + "enter";

    let mut rig = Rig::new(Start::Drill(ExerciseSource::Puzzle { board, depth, seed }));
    rig.until("win in 3").press(&keys(&board.cell_name(wrong))).until("Not that one").press("u");
    for goal in ["and win in 2", "and win in 1", "Solved!"] {
        let screen = rig.press("t t t").until("Play ").screen();
        rig.press(&keys(&screen.split("Play ").nth(1).unwrap()[..3])).until(goal);
    }
    rig.press("y").until("and win in 3");
}

#[test]
fn a_depth_that_the_board_cannot_offer_gets_a_message() {
    Rig::new(Start::Drill(ExerciseSource::Puzzle { board: board("3x3"), depth: 4, seed: 0 }))
        .until("offers no puzzle of depth 4");
}
