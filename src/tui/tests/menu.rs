//! The menu, and the games that it starts.

use ratatui::style::Color;

use super::*;
use crate::tui::styles::Palette;

#[test]
fn the_form_sets_the_board_the_level_and_who_starts() {
    let mut rig = Rig::new(Start::Menu);
    rig.press("right down down right right down right enter")
        .until("X played 14")
        .shows("X Master")
        .shows("O You");
}

#[test]
fn the_menu_can_be_worked_with_the_mouse() {
    let mut rig = Rig::new(Start::Menu);
    let (next, start) = (rig.find("›"), rig.find("Start ]"));
    rig.click(next).shows("Layer 3").click(start).shows("X to move");
}

#[test]
fn a_theme_shows_as_soon_as_it_is_chosen() {
    let paper = |rig: &Rig| rig.buffer[(0, 0)].bg;
    let mut rig = Rig::new(Start::Menu);
    assert_eq!(paper(&rig), Color::Reset);
    assert_eq!(paper(rig.press("up up right").shows("Dark")), Color::Rgb(0x12, 0x15, 0x1f));
}

#[test]
fn on_fewer_colours_every_theme_keeps_its_marks_apart_and_visible() {
    let themes = Themes::load(&Places::default());
    for name in ["terminal", "dark", "light", "colour-blind"] {
        for depth in [ColourDepth::Ansi16, ColourDepth::Ansi256] {
            let palette =
                Palette::new(themes.get(name).unwrap(), depth, crate::text::Glyphs::Unicode);
            let [x, o] = crate::game::Mark::BOTH.map(|mark| palette.mark(mark));
            assert_ne!(x.fg, o.fg, "{name} at {depth:?}");
            for style in [
                x,
                o,
                palette.text,
                palette.faint,
                palette.grid,
                palette.accent,
                palette.win,
                palette.loss,
            ] {
                let is_shown = |colour| match colour {
                    Some(Color::Rgb(..)) => false,
                    Some(Color::Indexed(index)) => index < 16 || depth == ColourDepth::Ansi256,
                    _ => true,
                };
                assert!(is_shown(style.fg) && is_shown(style.bg), "{name} at {depth:?}");
                assert!(
                    style.fg != style.bg || style.fg == Some(Color::Reset),
                    "{name} at {depth:?}"
                );
            }
        }
    }
}

#[test]
fn the_footer_and_the_help_show_the_keys_really_bound() {
    let mut rig = Rig::configured(
        "[keys]\nundo = 'Ctrl-B'",
        ColourDepth::True,
        game("5x5", "human", "human", "3,3"),
    );
    rig.shows("Ctrl-b undo").press("u").shows("1 move").press("?").shows("Ctrl-b ").hides("F5");
    rig.press("esc ctrl-b").shows("0 moves");
}

#[test]
fn a_game_left_for_the_menu_continues_and_then_opens_from_the_history() {
    let mut rig = Rig::new(game("3x3", "human", "human", "1,1 2,1 1,2"));
    rig.press("enter t")
        .until("Complete a line")
        .press("esc esc")
        .shows("▸ [ Continue ]")
        .press("enter")
        .shows("4 moves");
    rig.press("1 3 enter").shows("X wins").press("n").hides("Continue");
    rig.press("up enter").until("X wins*").press("enter").shows("Review · move 5 of 5");
}

#[test]
fn a_game_comes_back_from_the_history_as_it_was_left_but_assisted_by_the_review() {
    for way_back in ["esc down enter", "y"] {
        let mut rig = Rig::new(game("3x3", "human", "human", "1,1 2,1 1,2 2,2"));
        rig.press("1 3 enter y enter 1 1 enter u esc up enter").until("Unfinished");
        rig.press("enter esc").press(way_back).shows("X Player 2").shows("1 won");
        rig.press("r").shows("O played 1,1");
    }
    let mut rig = Rig::new(game("3x3", "human", "human", ""));
    rig.press("enter esc up enter").until("Unfinished").hides("Unfinished*");
    rig.press("enter esc y g y n enter").until("X wins*").hides("Unfinished");
}

#[test]
fn names_and_a_clock_are_set_in_the_menu() {
    let mut rig = Rig::new(Start::Menu);
    rig.press("down right down enter q u i x backspace p enter enter")
        .paste("Zoë\n")
        .press("enter right");
    rig.shows("1+1").press("enter").shows("X to move · quip").shows("O Zoë").shows("1:00");
    rig.skip(30.2).shows("0:30").press("enter").skip(59.0).press("esc").skip(600.0).press("enter");
    rig.shows("O to move").skip(1.0).shows("X wins · O ran out of time");
}

#[test]
fn the_menu_says_what_the_player_is_in_for() {
    Rig::new(Start::Menu).shows("A draw with careful play").press("right").shows("can force a win");
}

#[test]
fn beyond_the_first_two_boards_the_menu_proposes_the_rival_until_a_level_is_chosen() {
    let mut rig = Rig::new(Start::Menu);
    rig.shows("Classic").press("right").shows("Classic").press("right").shows("Rival");
    rig.press("enter")
        .until("O Rival 4")
        .press("g y")
        .until("Your rating here is")
        .press("y")
        .until("X Rival");
    rig.hides("Rival 4").press("esc");
    Rig::new(Start::Menu).press("down down left right up up right right").shows("Classic");
}

#[test]
fn a_lesson_is_taken_from_the_menu_and_shows_in_the_progress() {
    let mut rig = Rig::new(Start::Menu);
    rig.press("up up up up up up enter enter")
        .until("Finish the top row")
        .press("3 3 enter")
        .until("Not that one");
    for keys in ["u 1 3 enter", "3 3 enter"] {
        rig.press(keys).until("Go on?").press("y").until("to move");
    }
    rig.press("4 4 enter").until("Lesson done!").press("n").until("1 of 19 done");
    rig.press("esc down down down enter").until("Lessons: 1 of 19 done");
}

#[test]
fn backspace_takes_a_whole_flag_or_accented_letter_off_a_name() {
    let mut rig = Rig::new(Start::Menu);
    rig.press("down down down down enter")
        .paste("Ann🇫🇷e\u{301}")
        .press("backspace backspace enter");
    assert_eq!(rig.app.context().remembered.names.own.given(), Some("Ann"));
}
