//! The config, themes, and the shell's manners.

use crate::support::{Home, Output};

const CLEAN: &str =
    "# Mine.\n[game]\nboard = \"5x5:4\"\no = \"master\"\n\n[display]\ntheme = \"dark\"\n";

fn check(config: impl AsRef<[u8]>) -> Output {
    Home::with_config(config).run("config check", "")
}

#[test]
fn the_default_file_is_the_settings_in_force_without_one() {
    let home = Home::new();
    let default = home.run("config default", "").out;
    assert_eq!(default, include_str!("../../config.toml"));
    assert_eq!(
        &check(default),
        home.run("config check", "").says(&["board = \"5x5\"", "theme = \"terminal\""])
    );
    home.run("config path", "").says(&[home.path("config").to_str().unwrap(), "config.toml"]);
}

#[test]
fn a_config_as_people_save_it_reads_like_the_clean_one() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let notepad = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let shouted = CLEAN.replace("5x5", "5X5").replace("master", "Master").replace("dark", "DARK");
    let clean = check(CLEAN);
    clean.says(&["5x5:4", "master", "dark"]);
    let wide = [
        utf16(&notepad, u16::to_le_bytes),
        utf16(&notepad, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
    ];
    for bytes in wide.into_iter().chain([notepad.into_bytes(), shouted.into_bytes()]) {
        assert_eq!(check(bytes), clean);
    }
}

#[test]
fn each_fault_names_the_file_the_line_and_the_key() {
    let faults: [(&[u8], &[&str]); 15] = [
        (b"[game]\n\nbaord = '5x5'", &["line 3", "baord", "did you mean `board`"]),
        (b"[game]\ntheme = 'dark'", &["line 2", "game.theme", "`theme` under [display]"]),
        (b"board = '5x5'", &["line 1", "`board` under [game]"]),
        (b"[Game]\nboard = '5x5'", &["line 1", "did you mean `game`"]),
        (b"[game]\nboard = '50x50'", &["line 2", "game.board", "3 to 20"]),
        (b"[game]\npause_ms = -1", &["line 2", "game.pause_ms"]),
        (b"[game]\npause_ms = '250'", &["line 2", "a whole number from 0, without quotes"]),
        (b"[game]\ncoach = 'yes'", &["line 2", "true or false"]),
        (b"[game]\nx =\xc2\xa0'human'", &["line 2", "x =\\u{a0}"]),
        (b"[game]\nx = human", &["line 2", "x = human"]),
        (b"[display]\ntheme = 'neon'", &["line 2", "neon", "monochrome"]),
        (b"[keys]\nhint = 'z'\nundo = ['Z']", &["line 3", "keys.undo", "keys.hint"]),
        (b"[game]\nclock = '5:00'", &["line 2", "game.clock", "5+3"]),
        (b"[keys]\nhint = '5'", &["line 2", "keys.hint", "type a move"]),
        (b"\n# caf\xe9", &["line 2", "UTF-8"]),
    ];
    for (config, parts) in faults {
        check(config).fails(2, &["config.toml"]).fails(2, parts);
    }
}

#[test]
fn a_huge_or_deeply_nested_file_is_refused() {
    check("# padding\n".repeat(110_000)).fails(2, &["1 MiB"]);
    for nested in [
        format!("a = {}", "[".repeat(400_000)),
        format!("a = {}", "{a=".repeat(300_000)),
        format!("{}b = 1", "a.".repeat(400_000)),
    ] {
        assert!(check(nested).fails(2, &["config.toml"]).err.len() < 400);
    }
}

#[test]
fn a_chosen_file_works_with_any_command_and_must_exist() {
    let home = Home::with_config("broken");
    home.write("mine.toml", CLEAN);
    home.run("--config mine.toml analyze --moves '3,3 1,2 2,2 1,1'", "").says(&["four in a row"]);
    home.run("config check mine.toml", "").says(&["5x5:4"]);
    home.run("stats --config missing.toml", "").fails(2, &["missing.toml"]);
    home.run("config default", "").says(&["[game]"]);
}

#[cfg(unix)]
#[test]
fn home_remembers_its_choices_and_a_linked_read_only_config_is_named_and_left_alone() {
    use std::{
        fs,
        os::unix::fs::{PermissionsExt, symlink},
    };
    let home = Home::new();
    let real = home.write("config/inarow/real.toml", CLEAN);
    fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
    symlink(&real, home.path("config/inarow/config.toml")).unwrap();

    home.open("")
        .until("four in a row")
        .send("h")
        .until("Layer 3")
        .send("6")
        .until("the file is read-only")
        .send("l")
        .until("Light")
        .send("q")
        .finish();
    home.open("").until("Layer 3").send("6").until("Dark");
    assert!(home.path("config/inarow/config.toml").is_symlink());
    assert_eq!(fs::read_to_string(real).unwrap(), CLEAN);
}

#[test]
fn a_user_can_add_a_theme_and_is_told_what_is_wrong_with_it() {
    let home = Home::with_config("display.theme = 'Mine'");
    home.write("config/inarow/themes/mine.toml", "x = '#ff8800'\no = 'cyan'");
    home.run("config check", "").says(&["theme = \"mine\""]);
    home.write("config/inarow/themes/mine.toml", "\nx = '#ff88é'");
    home.run("config check", "").fails(2, &["mine.toml, line 2", "not a colour"]);
}

#[test]
fn help_version_completions_and_the_manual_come_from_one_definition() {
    let home = Home::new();
    home.run("--help", "").says(&["analyze", "Examples:", "inarow play"]);
    home.run("--version", "").says(&[env!("CARGO_PKG_VERSION")]);
    home.run("man", "").says(&[".TH", "inarow play", "resume", "inarow config check"]);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        home.run(&format!("completions {shell}"), "").says(&["resume"]);
    }
}
