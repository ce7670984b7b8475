//! The Play place, and the games that it starts.

use super::*;

#[test]
fn the_first_screen_names_both_games_the_mode_and_who_starts_and_one_key_plays() {
    for (width, height) in [(30, 10), (40, 12), (80, 24), (160, 48)] {
        let mut rig = Rig::new(Start::Home);
        rig.resize(width, height).shows("5×5  3×3×3").shows("vs computer").shows("Starts");
        rig.hides("Clock").hides("Opening").press("enter").shows("X to move");
    }
}

#[test]
fn the_form_sets_the_board_the_level_and_who_starts() {
    let mut rig = Rig::new(Start::Home);
    rig.press("right down down enter end enter up right enter")
        .until("X played 14")
        .shows("X Master")
        .shows("O You");
}

#[test]
fn home_can_be_worked_with_the_mouse() {
    let mut rig = Rig::new(Start::Home);
    for (text, then) in [("3×3×3", "Layer 3"), ("›", "Two people"), ("2 Learn", "Dead lines")] {
        rig.click(rig.find(text)).shows(then);
    }
    rig.click(rig.find("1 Play"));
    rig.click(rig.find("Start ]")).shows("X to move · Player 1");
}

#[test]
fn the_other_games_are_a_list_with_a_line_each_and_the_one_picked_joins_the_first_two() {
    let mut rig = Rig::new(Start::Home);
    rig.press("left enter").shows("Four in a row on four layers.").shows("Quick and sharp");
    rig.press("down down").shows("Gomoku, 15×15").press("enter").shows("5×5  3×3×3  Gomoku");
    rig.restart(Start::Home).shows("5×5  3×3×3  Gomoku").press("enter").shows("Gomoku, 15×15");
}

#[test]
fn the_levels_are_one_list_by_rating_with_the_record_against_each() {
    let mut rig =
        Rig::after_games(&["3x3x3 human easy 1 2 14 3 27", "3x3x3 easy human 1 2 14 3 27"]);
    rig.press("right down down enter").shows("Easy       885      1     0    1  A beginner");
    let rows =
        ["Random", "Easy", "Rival 1 ", "Hard", "Classic", "Master"].map(|name| rig.find(name).y);
    assert!(rows.is_sorted(), "{}", rig.screen());
}

#[test]
fn a_newcomer_is_shown_where_to_start_and_a_player_what_is_next() {
    Rig::new(Start::Home).shows("Welcome! Enter starts a game.").shows("New here?").shows("Lines");
    let mut rig = Rig::after_games(&["3x3x3 human hard 1 2 14 3 27", "5x5:4 human easy 3,3 1,1"]);
    rig.shows("Welcome back").hides("New here").shows("2 of 52 steps").shows("Beat Easy as O");
    rig.shows("▸ Continue").press("up up enter").until("O to move").shows("X Easy");
}

#[test]
fn a_solved_daily_puzzle_shows_at_home_with_its_streak() {
    let mut rig = Rig::new(Start::Home);
    rig.shows("Today's").press("end enter").until("Today's puzzle");
    super::progress::solve(&mut rig, &["and win in 2", "and win in 1", "Solved!"]);
    rig.press("esc").shows("Solved · 1-day streak");
}

#[test]
fn a_game_left_for_home_continues_and_then_opens_from_the_list_of_games() {
    let mut rig = Rig::new(game("3x3", "human", "human", "1,1 2,1 1,2"));
    rig.press("enter t")
        .until("Complete a line")
        .press("esc esc")
        .shows("▸ Continue")
        .press("enter")
        .shows("4 moves");
    rig.press("1 3 enter").shows("X wins").press("n").hides("Continue");
    rig.press("4").shows("X wins").shows("with help").press("enter").shows("Review · summary");
}

#[test]
fn a_game_comes_back_from_the_list_as_it_was_left_but_assisted_by_the_review() {
    for way_back in ["esc enter", "y"] {
        let mut rig = Rig::new(game("3x3", "human", "human", "1,1 2,1 1,2 2,2"));
        rig.press("1 3 enter y enter 1 1 enter u esc 4").shows("Unfinished");
        rig.press("v esc").press(way_back).shows("X Player 2").shows("1 won");
        rig.press("r").shows("O played 1,1");
    }
    let mut rig = Rig::new(game("3x3", "human", "human", ""));
    rig.press("enter esc 4").shows("Unfinished").hides("with help");
    rig.press("v esc enter g y n").shows("X wins").shows("with help").hides("Unfinished");
}

#[test]
fn a_name_is_typed_straight_onto_its_row_and_none_of_its_letters_is_a_command() {
    let mut rig = Rig::new(Start::Home);
    rig.press("down right down").type_text("Quinn 2?").shows("Quinn 2?_");
    assert!(!rig.has_quit);
    rig.restart(Start::Home).press("enter").shows("X to move · Quinn 2?");
}

#[test]
fn names_and_a_clock_are_set_at_home_and_a_clock_is_never_in_force_unseen() {
    let mut rig = Rig::new(Start::Home);
    rig.press("down right down q u i x backspace p enter").paste("Zoë\n");
    rig.press("enter down enter right esc").shows("clock 1+1");
    rig.press("up enter").shows("X to move · quip").shows("O Zoë").shows("1:00");
    rig.skip(30.2).shows("0:30").press("enter").skip(59.0).press("esc").skip(600.0).press("enter");
    rig.shows("O to move").skip(1.0).shows("X wins · O ran out of time");
}

#[test]
fn home_says_what_the_player_is_in_for() {
    Rig::new(Start::Home).shows("A draw with careful play").press("right").shows("can force a win");
}

#[test]
fn beyond_the_first_two_boards_the_rival_is_proposed_until_a_level_is_chosen() {
    let mut rig = Rig::new(Start::Home);
    rig.shows("Classic").press("right").shows("Classic").press("right enter enter").shows("Rival");
    rig.press("enter")
        .until("O Rival 4")
        .press("g y")
        .until("Your rating here is")
        .press("y")
        .until("X Rival");
    rig.hides("Rival 4").press("esc");
    Rig::new(Start::Home).press("down down left right up up left enter enter").shows("Classic");
}

#[test]
fn backspace_takes_a_whole_flag_or_accented_letter_off_a_name() {
    let mut rig = Rig::new(Start::Home);
    rig.press("down down down down down enter down down")
        .paste("Ann🇫🇷e\u{301}")
        .press("backspace backspace enter");
    assert_eq!(rig.app.context().form.names.own.given(), Some("Ann"));
}
