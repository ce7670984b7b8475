//! The terminal is left as it was found.

use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Home, Pty};

#[test]
fn every_way_out_restores_the_terminal() {
    let home = Home::new();
    for way in [Ok("q"), Ok("\x03"), Err(Signal::TERM), Err(Signal::HUP), Err(Signal::INT)] {
        let mut pty = home.open("play");
        assert!(!pty.until("X to move").is_restored());
        match way {
            Ok(key) => drop(pty.send(key)),
            Err(signal) => kill_process(Pid::from_raw(pty.id() as i32).unwrap(), signal).unwrap(),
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
    pty.until("help").settle();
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
