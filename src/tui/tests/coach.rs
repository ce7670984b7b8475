//! The coach, hints and reviews on the full screen.

use super::*;

const LOST_BY_O: &str = "2,2 1,2 1,1 3,3 2,1 3,1 2,3";

#[test]
fn the_coach_is_off_until_asked_and_every_value_is_one_key_away() {
    let mut rig = Rig::new(game("3x3x3", "human", "classic", ""));
    rig.hides("force a win")
        .press("c y")
        .until("You can force a win")
        .shows("◆")
        .hides("L5")
        .hides("░");
    rig.press("=").until("W4").shows("L5").shows("14 · Starts 13 live lines").hides("░");
    rig.press("left").shows("13 · Loses against best play").press("=").hides("W4").shows("◆");
    rig.press("c").hides("◆");
    Rig::configured("game.coach = true", ColourDepth::True, game("3x3x3", "human", "classic", ""))
        .until("You can force a win")
        .shows("unrated");
}

#[test]
fn the_coach_names_an_open_three_and_marks_only_the_points_that_stop_it() {
    let mut rig = Rig::new(game("gomoku", "human", "classic", "h8 g9 i9 g7 j8 g8"));
    rig.type_text(":coach").press("enter").until("O has an open three on column g.").hides("L2");
    assert_eq!(rig.screen().matches('◆').count(), 3, "two points, and the legend");
    rig.press("g 1 0 enter").until("Good: that stops the three.");
}

#[test]
fn after_a_slip_the_coach_shows_the_punishment_and_the_computer_waits() {
    let slip = || {
        let mut rig = Rig::new(game("3x3", "human", "master", "1,1 2,2 3,3 1,2"));
        rig.press("c 1 3 enter")
            .until("That leaves O's column 2 unblocked: O completes a line at 3,2.");
        rig.shows("o1").shows("Take it back? (y/n)").skip(5.0).shows("5 moves");
        rig
    };
    slip().press("y").shows("4 moves").until("O threatens to complete column 2.");
    slip().press("n").until("You lose");
    slip().press("c").until("You lose");
}

#[test]
fn a_weak_quiet_move_is_told_with_what_the_better_one_would_have_done() {
    let mut rig = Rig::new(game("gomoku", "human", "human", "h8 i9"));
    rig.type_text(":coach")
        .press("enter a 1 enter")
        .until("To X: That starts 3 live lines, but is weak");
    rig.shows("Better was").hides("Take it back?");
}

#[test]
fn a_small_window_scrolls_to_what_the_coach_objects_to() {
    let mut rig = Rig::new(game("gomoku", "human", "classic", "h8 g9 i9 g7 j8 g8"));
    rig.resize(40, 12)
        .type_text(":coach")
        .press("enter a 1 enter")
        .until("take it back")
        .shows("○");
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
fn a_review_opens_on_its_summary_and_has_a_move_list_and_a_labelled_chart() {
    for (name, moves) in [("3x3", LOST_BY_O), ("3x3x3", "14 1 2 26 3 25 5 27")] {
        let mut rig = Rig::new(game(name, "human", "human", moves));
        rig.press("v")
            .until("no mistake in")
            .shows("1 mistake in")
            .shows("Move ")
            .shows("Lesson: ");
        rig.press("m").until("Better was").shows("X wins│").shows("O wins│").shows("move 1");
        rig.shows(if name == "3x3" { "2. 1,2?" } else { "5. 3?" }).press("c").shows("summary");
    }
}

#[test]
fn learning_from_mistakes_sets_them_as_puzzles_and_comes_back_to_the_review() {
    let mut rig = Rig::new(game("3x3", "human", "human", LOST_BY_O));
    rig.press("v")
        .until("Learn from your mistakes")
        .press("enter")
        .until("At move 2, O played 1,2.");
    rig.press("1 2 enter").until("Not that one").press("u 1 1 enter").until("Solved!");
    rig.shows("back to the review").press("enter").shows("Review · summary");
    rig.press("y").until("Watch · 1 of").press("esc").shows("Review · summary");
}

#[test]
fn review_jumps_to_the_losing_move_and_offers_another_try() {
    let mut rig = Rig::new(game("3x3", "human", "human", LOST_BY_O));
    rig.press("v m").until("O plays 1,2. Allows a run of threats").shows("Better was");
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
