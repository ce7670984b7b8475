//! The Settings place, and what the settings do to the other screens.

use std::fs;

use ratatui::style::Color;

use super::*;
use crate::{store::Setting, tui::styles::Palette};

fn file_of(rig: &Rig) -> String {
    fs::read_to_string(rig.home.path().join("config/config.toml")).unwrap_or_default()
}

/// Opens the settings from any screen, with the focus on the setting that has `label`.
fn go_to<'r>(rig: &'r mut Rig, label: &str) -> &'r mut Rig {
    rig.type_text(":go to settings").press("enter");
    for _ in Setting::all() {
        if rig.has(&format!("▸ {label}  ")) || rig.has(&format!("▸ {label} ‹")) {
            return rig;
        }
        rig.press("down");
    }
    panic!("{label} is not a setting")
}

#[test]
fn every_setting_and_key_is_on_the_screen_with_its_description() {
    let mut rig = Rig::new(Start::Home);
    rig.resize(80, 24).press("6");
    let mut unseen = Setting::all();
    for _ in 0..unseen.len() {
        unseen.retain(|setting| !rig.has(&setting.description));
        rig.press("down");
    }
    assert_eq!(unseen, []);
}

#[test]
fn a_theme_shows_at_once_and_only_its_line_is_written() {
    let paper = |rig: &Rig| rig.buffer[(0, 0)].bg;
    let mine = "# Mine.\n[game]\ncoach   = false # for now\n";
    let mut rig = Rig::configured(mine, ColourDepth::True, Start::Home);
    assert_eq!(paper(&rig), Color::Reset);
    let dark = paper(rig.press("6 right").shows("Dark"));
    assert_ne!(dark, Color::Reset);
    assert_eq!(file_of(&rig), format!("{mine}\n[display]\ntheme = \"dark\"\n"));
    assert_eq!(paper(&rig.restart(Start::Home)), dark);
}

#[test]
fn a_theme_that_the_old_menu_remembered_stands_until_another_is_chosen() {
    let rig = Rig::new(Start::Home);
    let choices = |theme| format!("board = '5x5'\nx = 'human'\no = 'classic'\ntheme = '{theme}'\n");
    let memory =
        format!("format = 2\n[chosen]\n{}[configured]\n{}", choices("dark"), choices("terminal"));
    fs::write(rig.home.path().join("menu.toml"), memory).unwrap();
    let mut rig = rig.restart(Start::Home);
    rig.press("6").shows("Dark").press("left");
    rig.restart(Start::Home).press("6").shows("Terminal").hides("Dark");
}

#[test]
fn a_setting_reaches_the_game_that_lies_underneath() {
    let mut rig = Rig::new(game("5x5", "human", "human", "3,3"));
    go_to(&mut rig, "Coordinates").press("left esc").shows("X played c3");
}

#[test]
fn a_typed_value_is_checked_and_the_board_setting_reaches_home() {
    let mut rig = Rig::new(Start::Home);
    go_to(&mut rig, "Board").press("enter").type_text("q").press("enter").shows("is not a board");
    assert_eq!(file_of(&rig), "");
    rig.press("backspace").type_text(":4").press("enter esc enter").shows("5×5, four in a row");
    assert_eq!(file_of(&rig), "[game]\nboard = \"5x5:4\"\n");
}

#[test]
fn a_key_is_added_taken_from_another_action_on_a_second_press_and_reset() {
    let mut rig = Rig::new(game("5x5", "human", "human", "3,3"));
    go_to(&mut rig, "Undo").press("enter i").shows("i  u  F5");
    rig.press("enter t")
        .shows("t is the key for hint")
        .press("t esc")
        .shows("t undo")
        .shows("F3 hint");
    assert_eq!(file_of(&rig), "[keys]\nundo = [\"t\", \"i\", \"u\", \"f5\"]\n");
    go_to(&mut rig, "Undo").press("x y esc").shows("u undo").shows("t hint");
}

#[test]
fn no_change_of_a_key_can_leave_the_player_without_a_way_back() {
    let mut rig = Rig::configured("keys.back = 'z'", ColourDepth::True, Start::Home);
    go_to(&mut rig, "Undo").press("enter z z").shows("without a key");
    rig.press("enter 5").shows("is needed to type a move").press("esc z").shows("Welcome");
    assert_eq!(file_of(&rig), "keys.back = 'z'");
}

#[test]
fn a_damaged_file_is_said_and_left_alone_and_the_change_lasts_for_the_run() {
    let mut rig = Rig::configured("# Mine.", ColourDepth::True, Start::Home);
    fs::write(rig.home.path().join("config/config.toml"), "[game").unwrap();
    rig.press("6").shows("Changes last only until you quit").shows("line 1");
    rig.press("right").shows("Dark").shows("? help");
    assert_eq!(file_of(&rig), "[game");
}

#[test]
fn with_confirm_on_a_move_takes_a_second_choice_of_the_same_cell() {
    let mut rig = Rig::configured(
        "game.confirm = true",
        ColourDepth::True,
        game("5x5", "human", "human", ""),
    );
    rig.press("enter").shows("Play 3,3?").shows("0 moves").press("esc").hides("Play 3,3?");
    rig.press("enter up enter")
        .shows("Play 2,3?")
        .shows("0 moves")
        .press("enter")
        .shows("X played 2,3");
    rig.press("1 1 enter").shows("Play 1,1?").press("enter").shows("O played 1,1");
}

#[test]
fn the_bell_rings_once_when_the_computer_has_moved_and_only_if_it_is_on() {
    for (config, o, rings) in [
        ("game.bell = true", "classic", true),
        ("game.bell = true", "human", false),
        ("friends.bell = true", "classic", false),
    ] {
        let mut rig = Rig::configured(config, ColourDepth::True, game("5x5", "human", o, ""));
        assert!(!rig.app.take_bell());
        rig.press("enter").until(if o == "human" { "X played" } else { "O played" });
        assert_eq!(rig.app.take_bell(), rings, "{config} against {o}");
        assert!(!rig.press("up").app.take_bell());
    }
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
fn a_step_away_from_a_value_of_ones_own_can_be_stepped_back() {
    let mut rig = Rig::configured("game.clock = '7+2'", ColourDepth::True, Start::Home);
    rig.type_text(":setting clock").press("enter right").hides("7+2").press("left").shows("7+2");
}

#[test]
fn a_reset_says_whose_key_it_takes() {
    let mut rig = Rig::configured("keys.hint = ['u']", ColourDepth::True, Start::Home);
    rig.press("6");
    while !rig.has("▸ Undo") {
        rig.press("down");
    }
    rig.press("x").shows("That takes u from hint.");
}

#[test]
fn a_change_of_theme_leaves_the_choices_for_the_next_game() {
    let mut rig = Rig::new(Start::Home);
    rig.app.context_mut().form.change(crate::tui::form::Field::Opening, 1);
    rig.press("6 right esc").shows("swap2");
}
