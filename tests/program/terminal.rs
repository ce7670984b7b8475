//! The terminal is left as it was found.

use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Home, Output, Pty};

#[test]
fn every_way_out_restores_the_terminal() {
    let home = Home::new();
    for way in [Ok("q"), Ok("\x03"), Err(Signal::TERM), Err(Signal::HUP), Err(Signal::INT)] {
        let mut pty = home.open("play");
        assert!(!pty.until("X to move").is_restored());
        match way {
            Ok(key) => drop(pty.send(key)),
            Err(signal) => drop(pty.signal(signal)),
        }
        assert_eq!(pty.finish(), 0, "{way:?}");
        assert!(pty.is_restored(), "{way:?}");
    }
}

#[test]
fn the_program_ends_when_its_terminal_closes_with_or_without_sighup() {
    let home = Home::new();
    for gets_sighup in [true, false] {
        let mut command = home.builder(&home.program, "play");
        command.set_controlling_tty(gets_sighup);
        let mut pty = Pty::spawn(command, 80, 24);
        pty.until("X to move");
        let status = pty.hang_up("l").finish();
        assert!(status <= 1, "status {status} is a panic");
    }
}

#[test]
fn ctrl_z_gives_a_usable_shell_and_fg_redraws() {
    let home = Home::new();
    let mut shell = home.builder("sh", "-i");
    shell.env("PS1", "ready>");
    shell.env("GAME", &home.program);
    let mut pty = Pty::spawn(shell, 80, 24);
    pty.until("ready>")
        .send("\"$GAME\" play --o human\n")
        .until("X to move")
        .send("\r")
        .until("O to move");
    pty.send("\x1a")
        .until_screen("a second prompt", |screen| screen.contents().matches("ready>").count() == 2);
    assert!(!pty.screen().alternate_screen() && !pty.screen().hide_cursor());
    pty.send("echo $((6 * 7))\n")
        .until("42")
        .send("fg\n")
        .until("X played 3,3")
        .until("five in a row");
    pty.send("l\r").until("O played 3,4").send("q").until("ready>");
}

#[test]
fn an_idle_game_writes_nothing_and_never_wakes() {
    let home = Home::new();
    let mut pty = home.open("play");
    pty.until("help").send("\r").until("O played").settle();
    // Where there is a /proc, it counts how often each thread has been run.
    let threads = format!("/proc/{}/task", pty.id());
    let runs = || -> Vec<String> {
        let threads = std::fs::read_dir(&threads).into_iter().flatten().flatten();
        let statuses =
            threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("status")).ok());
        statuses
            .flat_map(|status| {
                status
                    .lines()
                    .filter(|line| line.contains("ctxt"))
                    .map(String::from)
                    .collect::<Vec<_>>()
            })
            .collect()
    };
    let before = runs();
    assert!(!pty.read(Duration::from_millis(1200)));
    assert_eq!(runs(), before);
}

const TWO_PEOPLE: &str = "play --board 3x3x3 --x human --o human";

/// A game with one variable set, played to a win that brings up the cube.
fn won_with(config: &str, variables: &[(&str, &str)]) -> String {
    let home = Home::with_config(config);
    let mut command = home.builder(&home.program, TWO_PEOPLE);
    variables.iter().for_each(|(name, value)| command.env(name, value));
    let mut pty = Pty::spawn(command, 80, 24);
    pty.until("X to move")
        .send("1\r2\r14\r3\rc=")
        .until("W1")
        .send("27\r")
        .until("close cube")
        .send("n")
        .until("Welcome")
        .send("q")
        .finish();
    String::from_utf8(std::mem::take(&mut pty.raw)).unwrap()
}

#[test]
fn a_locale_without_utf_8_or_with_wide_symbols_gets_ascii_unless_the_settings_differ() {
    for locale in ["C", "de_DE.ISO-8859-1", "ja_JP.UTF-8"] {
        let drawn = won_with("", &[("LC_ALL", locale)]);
        assert!(drawn.is_ascii() && drawn.contains("( O )"), "{locale}");
        let home = Home::new();
        let mut command = home.command(TWO_PEOPLE);
        command.env("LC_ALL", locale);
        assert!(
            Output::of(command, "1\n2\n14\n3\n27\n").says(&["3x3x3", "1-14-27"]).out.is_ascii()
        );
    }
    assert!(won_with("display.ascii = false", &[("LC_ALL", "C")]).contains('╭'));
}

#[test]
fn the_linux_console_gets_only_glyphs_that_its_font_has() {
    let drawn = won_with("", &[("TERM", "linux"), ("COLORTERM", "")]);
    let lacking =
        drawn.chars().find(|&c| !c.is_ascii() && !"«·»•←↑→↓─│┌┐└┘├┤┬┴┼═║█░■▲▼".contains(c));
    assert_eq!((lacking, drawn.contains('┼')), (None, true));
}

#[test]
fn sixteen_colours_get_their_own_codes_and_the_light_theme_has_no_yellow() {
    let drawn = won_with("display.theme = 'light'", &[("TERM", "xterm"), ("COLORTERM", "")]);
    for code in ["38;", "48;", "[33m", "[93m"] {
        assert!(!drawn.contains(code), "{code}");
    }
    assert!(["[31m", "[34m", "[107m"].iter().all(|code| drawn.contains(code)));
}

#[test]
fn backspace_may_be_ctrl_h_and_the_keypad_types_digits_in_either_mode() {
    let home = Home::new();
    let mut pty = home.open(TWO_PEOPLE);
    pty.until("X to move").send("29\x085\r").until("X played 25");
    pty.send("\x1bOq\x1bOr\r").until("O played 12");
    assert!(pty.raw.windows(2).any(|bytes| bytes == b"\x1b>"));
}

#[test]
fn after_half_a_key_or_half_a_paste_a_resize_and_ctrl_c_still_work() {
    let home = Home::new();
    for stray in [&b"\x1b[E"[..], b"\x1b[", b"\xe9", b"\x1b[200~never ending"] {
        let mut pty = home.open(TWO_PEOPLE);
        pty.until("X to move").send(stray).resize(20, 4).until("30×10").send("\x03");
        assert_eq!((pty.finish(), pty.is_restored()), (0, true), "{stray:?}");
    }
}

/// A game under an interactive shell, and its process.
fn in_a_shell(home: &Home) -> (Pty, Pid) {
    let mut shell = home.builder("sh", "-i");
    shell.env("PS1", "ready>");
    shell.env("GAME", &home.program);
    let mut pty = Pty::spawn(shell, 80, 24);
    pty.until("ready>").send("sh -c 'echo $$ > pid; exec \"$GAME\" play'\n").until("X to move");
    let id = std::fs::read_to_string(home.path("pid")).unwrap().trim().parse().unwrap();
    (pty, Pid::from_raw(id).unwrap())
}

fn is_at_the_prompt(screen: &vt100::Screen) -> bool {
    !screen.alternate_screen() && screen.contents().matches("ready>").count() == 2
}

#[test]
fn a_suspended_game_ends_when_it_is_killed() {
    let home = Home::new();
    let (mut pty, game) = in_a_shell(&home);
    pty.send("\x1a").until_screen("the prompt", is_at_the_prompt);
    // This is what `kill %1` sends.
    [Signal::TERM, Signal::CONT].into_iter().for_each(|signal| kill_process(game, signal).unwrap());
    let gone = (0..100).any(|_| {
        pty.send("jobs\n").settle();
        rustix::process::test_kill_process(game).is_err()
    });
    assert!(gone && !pty.screen().alternate_screen());
}

#[test]
fn a_stop_signal_from_outside_gives_the_shell_a_clean_terminal() {
    let home = Home::new();
    let (mut pty, game) = in_a_shell(&home);
    kill_process(game, Signal::TSTP).unwrap();
    pty.until_screen("the prompt", is_at_the_prompt);
    assert_eq!(pty.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    pty.send("fg\n").until("X to move").send("q").until("ready>");
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_does_not_hang() {
    let home = Home::new();
    home.open(TWO_PEOPLE).until("X to move").send("\x1a").settle().send("\r").until("X played 14");
}

#[test]
fn a_window_that_claims_to_be_huge_is_drawn_within_a_cap() {
    let home = Home::new();
    let mut pty = home.open(TWO_PEOPLE);
    pty.until("X to move")
        .claim_size(u16::MAX)
        .settle()
        .resize(80, 24)
        .until("X to move")
        .send("q");
    assert_eq!((pty.finish(), pty.is_restored()), (0, true));
}

#[test]
fn a_click_is_a_click_on_a_terminal_without_sgr_reports() {
    let home = Home::new();
    let mut pty = Pty::spawn(home.builder(&home.program, TWO_PEOPLE), 120, 40);
    let [x, y] = pty.until("help").place_of("25").map(|n| n as u8 + 32);
    pty.send([0x1b, b'[', b'M', 32, x, y]).until("X played 25");
    // The column of this click is a `q`.
    pty.send(b"\x1b[M q!\x1b[M#q!");
    let [x, y] = pty.place_of("12");
    pty.send(format!("\x1b[32;{x};{y}M\x1b[35;{x};{y}M")).until("O played 12").until("2 moves");
}

#[test]
fn a_lone_esc_works_when_the_input_is_dev_tty() {
    let home = Home::new();
    let mut shell = home.builder("sh", "-c 'exec \"$0\" play < /dev/tty'");
    shell.arg(&home.program);
    Pty::spawn(shell, 80, 24).until("X to move").send("\x1b").until("Welcome");
}

#[test]
fn the_clock_stands_while_the_game_is_suspended() {
    for (mode, ready) in [("", "your turn"), ("--plain", "X to move")] {
        let home = Home::new();
        let mut shell = home.builder("sh", "-i");
        shell.env("PS1", "ready>");
        shell.env("GAME", &home.program);
        let mut pty = Pty::spawn(shell, 120, 40);
        let play = format!("\"$GAME\" play --board 3x3 --x human --o hard --clock 0.05+0 {mode}\n");
        pty.until("ready>")
            .send(play)
            .until(ready)
            .send("\x1a")
            .until_screen("the prompt", is_at_the_prompt);
        std::thread::sleep(Duration::from_secs(4));
        pty.send("fg\n");
        if mode.is_empty() {
            pty.until(ready);
        }
        pty.send("2,2\r").until("O play");
    }
}

#[test]
fn a_puzzle_that_takes_long_to_find_opens_its_screen_first() {
    let home = Home::new();
    home.open("puzzle --board 3x9:4 --depth 4")
        .until("Making a puzzle")
        .send("\x1b")
        .until("Welcome");
}
