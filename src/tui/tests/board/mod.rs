//! How the boards are drawn.

mod cubes;
mod lines;
mod picture;
mod stones;

use super::*;

/// The rows from the top of the grid to its bottom.
fn grid_height(rig: &Rig) -> u16 {
    rig.find("╰").y - rig.find("╭").y + 1
}

#[test]
fn at_80_by_24_the_first_two_boards_are_large_and_have_drawn_marks() {
    for (name, first, least) in [("5x5", "1,2", 16), ("3x3x3", "2", 10)] {
        let mut rig = Rig::new(game(name, "human", "human", first));
        assert!(grid_height(rig.shows("▀▄ ▄▀")) >= least, "{name}");
    }
}

#[test]
fn nothing_jumps_when_the_coach_or_a_message_appears() {
    for (name, moves) in [("5x5", "3,3"), ("3x3x3", "14"), ("qubic", "43")] {
        for (width, height) in [(80, 24), (160, 48)] {
            let mut rig = Rig::new(game(name, "human", "human", moves));
            let places =
                |rig: &mut Rig| ["╭", "╰", "O to move", "X Player 1"].map(|text| rig.find(text));
            let before = places(rig.resize(width, height));
            assert_eq!(places(rig.press("enter").shows("is taken")), before, "{name}");
            assert_eq!(places(rig.press("c =").until("Move to an empty")), before, "{name}");
        }
    }
}

#[test]
fn the_cursor_keeps_the_joints_of_the_grid() {
    let mut rig = Rig::new(game("5x5", "human", "human", ""));
    rig.shows("─╆━━━━━━━╅─").shows("─╄━━━━━━━╃─");
    rig.press("up up left left").shows("┏━━━━━━━┱─").shows("┡━━━━━━━╃─");
}

#[test]
fn a_mark_and_a_winning_stroke_are_drawn_over_time_and_then_the_screen_rests() {
    let start = || game("5x5", "human", "human", "3,1 1,1 3,2 1,2 3,3 1,3 3,4 1,4");
    let stroke = |rig: &mut Rig| rig.screen().matches('━').count();
    let mut rig = Rig::configured("display.animation = true", ColourDepth::True, start());
    assert!(stroke(rig.press("3 5 enter").shows("X wins")) < 25 && rig.app.deadline().is_some());
    let whole = stroke(rig.skip(1.0));
    assert!(whole > 25 && rig.app.deadline().is_none());

    let mut still = Rig::new(start());
    assert_eq!((stroke(still.press("3 5 enter")), still.app.deadline()), (whole, None));
}

#[test]
fn one_key_brings_up_the_cube_and_arrows_or_a_drag_turn_it() {
    for name in ["3x3x3", "qubic"] {
        let mut rig = Rig::new(game(name, "human", "human", "1"));
        let facing =
            rig.hides("close cube").press("p").shows("Layer 3").shows("close cube").screen();
        assert_ne!(rig.press("right").screen(), facing);
        assert_eq!(rig.press("left").screen(), facing);
        rig.click(Position::new(60, 10)).send(TerminalEvent::Drag(Position::new(65, 11)));
        assert_ne!(rig.screen(), facing);
        rig.press("2 enter").shows("O played 2").press("esc").shows("3D cube");
    }
}

#[test]
fn the_cube_comes_up_by_itself_only_for_a_win_across_layers() {
    let won = |moves, keys| Rig::new(game("3x3x3", "human", "human", moves)).press(keys).screen();
    assert!(won("1 2 14 3", "2 7 enter").contains("close cube"));
    assert!(!won("1 10 2 11", "3 enter").contains("close cube"));
    assert!(!won("1 2 14 3", "2 7 enter y").contains("close cube"));
}

#[test]
fn a_wide_board_has_letters_unless_the_settings_differ_and_the_prompt_takes_them() {
    let start = || game("gomoku", "human", "human", "");
    Rig::new(start()).shows("a  b  c").press(": h 9 enter").shows("X played h9").shows("●");
    Rig::configured("display.coordinates = 'numbers'", ColourDepth::True, start())
        .press(": h 9 enter")
        .shows("X played 7,8");
    Rig::configured(
        "display.coordinates = 'letters'",
        ColourDepth::True,
        game("5x5", "human", "human", ""),
    )
    .press("enter enter")
    .shows("c3 is taken");
}
