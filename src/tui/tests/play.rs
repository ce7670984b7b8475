//! A game on the full screen.

use super::*;

fn two_people(name: &str, moves: &str) -> Rig {
    Rig::new(game(name, "human", "human", moves))
}

#[test]
fn left_and_right_cross_panes_and_tab_keeps_the_cell() {
    two_people("3x3x3", "").press("right right enter").shows("X played 22");
    two_people("3x3x3", "").press("left left left left left up up enter").shows("X played 1.");
    two_people("3x3x3", "").press("tab tab enter").shows("X played 5");
    two_people("3x3x3", "").press("shift-tab shift-tab enter").shows("X played 23");
}

#[test]
fn a_typed_move_may_use_a_comma_a_space_or_neither() {
    for keys in [
        "2 , 4 enter",
        "2 space 4 enter",
        "2 . 4 enter",
        "2 4 space",
        "2 , space 5 backspace 4 enter",
    ] {
        two_people("5x5", "3,3").press(keys).shows("O played 2,4");
    }
}

#[test]
fn a_refused_move_names_the_cell_and_keeps_the_turn() {
    let mut rig = two_people("3x3x3", "14");
    rig.press("enter").shows("14 is taken").shows("O to move");
    rig.press("2 8 enter").shows("28 is out of range").shows("O to move");
}

#[test]
fn escape_drops_a_half_typed_move_before_it_leaves_the_game() {
    two_people("5x5", "3,3")
        .press("2 esc")
        .shows("O to move")
        .hides("Move:")
        .press("esc")
        .shows("Continue");
}

#[test]
fn the_finished_screen_ignores_enter_and_a_rematch_swaps_who_starts() {
    let mut rig = Rig::new(game("3x3x3", "human", "classic", "1 2 14 3"));
    rig.press("2 7 enter enter").shows("X wins · 1–14–27").shows("Play again? (y/n)");
    rig.press("y").until("O to move").shows("X Classic    0 won").shows("O You    1 won");
}

#[test]
fn a_loss_can_be_undone_and_redone() {
    let mut rig = Rig::new(game("3x3", "human", "classic", "1,1 2,1 1,2 2,2 3,3"));
    rig.until("O wins").press("u").shows("X to move").shows("4 moves").press("r").shows("O wins");
}

#[test]
fn a_click_hits_the_cell_under_the_pointer_and_a_border_hits_nothing() {
    for (width, height) in [(40, 12), (80, 24), (200, 60)] {
        let mut rig = two_people("3x3x3", "1");
        let point = rig.resize(width, height).find("26");
        rig.click(point).shows("O played 26");
    }
    let mut rig = two_people("3x3x3", "");
    let (border, outside) = (rig.find("┬"), Position::new(0, 1));
    rig.click(border).click(outside).shows("0 moves");
}

#[test]
fn the_footer_can_be_clicked() {
    let mut rig = two_people("5x5", "3,3");
    let undo = rig.find("u undo");
    rig.click(undo).shows("0 moves");
}

#[test]
fn no_key_places_a_mark_while_the_window_is_too_small() {
    two_people("5x5", "")
        .resize(20, 5)
        .shows("30×10")
        .press("enter")
        .resize(80, 24)
        .shows("0 moves");
}

#[test]
fn the_cursor_the_last_move_and_the_winning_line_show_without_colour() {
    let mut rig =
        Rig::configured("", ColourDepth::None, game("3x3", "human", "human", "1,1 2,1 1,2 3,3"));
    rig.resize(40, 12).shows("[·]").shows("(O)").press("1 3 enter").shows("X━━X━━X");
}

#[test]
fn resigning_is_asked_about_first() {
    let mut rig = two_people("5x5", "3,3");
    rig.press("g").shows("Resign this game").press("enter").shows("O to move").hides("Resign this");
    rig.press("g y").shows("X wins · O resigned");
}

#[test]
fn a_draw_can_be_offered_to_a_person_or_the_computer() {
    let mut rig = two_people("5x5", "3,3");
    rig.press("d")
        .shows("O offers a draw")
        .press("n")
        .shows("X declines")
        .press("d y")
        .shows("Draw · by agreement");
    Rig::new(game("5x5", "human", "master", "")).press("d y").until("O declines the draw");
}

#[test]
fn in_a_small_window_old_news_never_hides_a_question() {
    let mut rig = Rig::new(Start::Game(Box::new(GameStart::new(
        crate::setup::Setup {
            clock: "0.1+0".parse().unwrap(),
            ..testing::setup("5x5", "human", "human")
        },
        testing::game("5x5", "3,3"),
        1,
    ))));
    rig.resize(40, 12)
        .press("d n")
        .shows("declines")
        .skip(7.0)
        .shows("Play again?")
        .hides("declines");
}

#[test]
fn a_result_speaks_to_the_player_in_large_letters() {
    let mut won = Rig::new(game("5x5", "human", "classic", "3,1 1,1 3,2 1,2 3,3 1,3 3,4 2,4"));
    won.press("3 5 enter").shows("You win  X wins").shows("█ █ █▀█ █ █   █   █ █ █▄ █");
    won.resize(40, 12).shows("You win");
    Rig::new(game("5x5", "human", "classic", "")).press("g y").shows("You lose  O wins");
    two_people("5x5", "").press("g y").shows("O wins").hides("You");
}

#[test]
fn a_dead_position_shows_the_other_sides_move_beside_its_notice() {
    let mut rig = two_people("3x3", "1,1 2,2 1,2 1,3 3,1 2,1 2,3 3,2");
    for (width, height) in [(80, 24), (40, 12)] {
        rig.resize(width, height).shows("O played 3,2.").shows("No line can be completed");
    }
}

#[test]
fn a_forbidden_point_is_marked_and_to_try_it_shows_what_forbids_it() {
    let mut rig = two_people("renju", "f8 a1 g8 a3 h6 a5 h7 a7");
    rig.type_text("h8").press("enter").shows("[×]");
    rig.shows("h8 is forbidden to X").shows("double three").shows("X to move");
}
