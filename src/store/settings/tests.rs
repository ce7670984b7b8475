//! A change to a setting leaves the rest of the user's file as it was.

use std::{fs, io};

use tempfile::TempDir;

use super::*;
use crate::{
    keys::Action,
    store::{Places, Themes},
    testing,
};

fn themes() -> Themes {
    Themes::load(&Places::default())
}

/// The change that `line`, such as `game.coach = true`, stands for.
fn change(line: &str) -> SettingChange {
    let (path, value) = line.split_once(" = ").unwrap();
    let (section, key) = path.split_once('.').unwrap();
    let is_it = |setting: &Setting| setting.section == section && setting.key == key;
    Setting::all()
        .into_iter()
        .find(is_it)
        .unwrap()
        .changed_to(value.parse::<toml::Value>().unwrap())
}

fn edited(text: &str, line: &str) -> String {
    change(line).apply_to(text, &Settings::parse(text, &themes()).unwrap(), &themes()).unwrap().0
}

/// A home whose settings are `text`, and those settings as the program has loaded them.
fn home_with(text: &str) -> (TempDir, SettingsFile) {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("config")).unwrap();
    fs::write(home.path().join("config/config.toml"), text).unwrap();
    let (file, _) = SettingsFile::load(None, &testing::places(home.path()), &themes()).unwrap();
    (home, file)
}

fn save(file: &SettingsFile, line: &str) -> io::Result<()> {
    file.save(&change(line), &themes())
}

fn text_of(file: &SettingsFile) -> String {
    fs::read_to_string(file.path.as_ref().unwrap()).unwrap()
}

#[test]
fn every_setting_and_key_has_a_label_and_a_description() {
    let all = Setting::all();
    let defaults = Settings::parse("", &themes()).unwrap().to_table();
    let count: usize = defaults.values().map(|section| section.as_table().unwrap().len()).sum();
    assert_eq!(all.len(), count);
    for setting in &all {
        assert!(setting.label.len() <= 20 && setting.description.ends_with('.'), "{setting:?}");
        let value = setting.value_in(&defaults);
        assert_eq!(setting.action().is_some(), value.is_array(), "{setting:?}");
        assert_eq!(setting.syntax.is_empty(), value.is_array() || value.is_bool(), "{setting:?}");
    }
}

#[test]
fn a_changed_value_keeps_its_place_its_spacing_and_its_comments() {
    let text = "# Mine.\n\n[display]  # looks\n  theme   =  'dark'   # at night\nmouse=false\n";
    assert_eq!(edited(text, "display.theme = 'light'"), text.replace("'dark'", "\"light\""));
    let whole = edited(Settings::DEFAULT, "game.confirm = true");
    assert_eq!(whole, Settings::DEFAULT.replace("confirm = false", "confirm = true"));
}

#[test]
fn a_new_setting_joins_its_table_in_the_style_that_the_user_chose() {
    let cases = [
        ("", "[game]\nbell = true\n"),
        ("# Only a note.\n", "# Only a note.\n\n[game]\nbell = true\n"),
        ("game.coach = true\n", "game.coach = true\ngame.bell = true\n"),
        ("[game]\ncoach = true\n\n[keys]\n", "[game]\ncoach = true\nbell = true\n\n[keys]\n"),
        ("[keys]\n# undo = 'z'", "[keys]\n# undo = 'z'\n\n[game]\nbell = true\n"),
    ];
    for (before, after) in cases {
        assert_eq!(edited(before, "game.bell = true"), after);
    }
    let inline = edited("game = { coach = true }\n", "game.bell = true");
    assert!(
        inline.starts_with("game = {") && Settings::parse(&inline, &themes()).unwrap().game.bell
    );
}

#[test]
fn a_value_that_is_in_force_already_is_not_written() {
    assert_eq!(edited("# Mine.", "game.coach = false"), "# Mine.");
}

#[test]
fn a_setting_that_returns_to_its_default_loses_its_line_unless_that_has_a_comment() {
    let mine = "[display]\nmouse = false\n";
    assert_eq!(edited(&edited(mine, "game.bell = true"), "game.bell = false"), mine);
    for commented in [
        "[game]\n# Ding.\nbell = true\n",
        "game.bell = true # Ding.\n",
        "# Ding.\ngame.bell = true\n",
    ] {
        assert_eq!(edited(commented, "game.bell = false"), commented.replace("true", "false"));
    }
}

#[test]
fn a_key_is_taken_from_the_action_that_had_it() {
    assert_eq!(edited("", "keys.hint = ['u']"), "[keys]\nhint = [\"u\"]\n");
    let text = edited("[keys]\nundo = ['u', 'z'] # both\n", "keys.hint = ['u']");
    assert_eq!(text, "[keys]\nundo = [\"z\"] # both\nhint = [\"u\"]\n");
    let keys = Settings::parse(&text, &themes()).unwrap().keys;
    assert_eq!(keys.action("u".parse().unwrap()), Some(Action::Hint));
}

#[test]
fn a_bad_value_is_refused_with_its_cause() {
    let fault = change("game.clock = 'soon'")
        .apply_to("", &Settings::parse("", &themes()).unwrap(), &themes())
        .unwrap_err();
    assert!(fault.message.contains("\"soon\" is not a clock"), "{fault:?}");
}

#[test]
fn a_save_keeps_windows_line_ends_and_an_edit_made_by_hand_meanwhile() {
    let (_home, file) = home_with("");
    fs::write(file.path.as_ref().unwrap(), "[game]\r\ncoach = true\r\n").unwrap();
    save(&file, "game.bell = true").unwrap();
    assert_eq!(text_of(&file), "[game]\r\ncoach = true\r\nbell = true\r\n");
}

#[test]
fn a_damaged_or_read_only_file_is_named_and_left_alone() {
    let (_home, file) = home_with("");
    let path = file.path.as_ref().unwrap();
    for damage in ["[game\n", "[game]\nbored = 1\n"] {
        fs::write(path, damage).unwrap();
        let error = save(&file, "game.bell = true").unwrap_err().to_string();
        assert!(error.contains("config.toml, line "), "{error}");
        assert_eq!(text_of(&file), damage);
    }
    fs::write(path, "# Mine.\n").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    assert!(save(&file, "game.bell = true").unwrap_err().to_string().ends_with("is read-only"));
    assert_eq!(text_of(&file), "# Mine.\n");
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_stays_a_link_and_its_file_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (home, file) = home_with("# Mine.\n");
    let link = file.path.as_ref().unwrap();
    let real = home.path().join("dotfile.toml");
    fs::rename(link, &real).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o664)).unwrap();
    symlink("../dotfile.toml", link).unwrap();
    save(&file, "game.bell = true").unwrap();
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap().contains("bell = true"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn a_table_stays_for_a_setting_that_is_commented_out_in_it() {
    let text = "[game]\nbell = true\n# coach = true\n";
    assert_eq!(edited(text, "game.bell = false"), "[game]\n# coach = true\n");
}
