//! However the program ends, a study is kept or its loss is told.

use std::fs;

use rustix::process::Signal;

use crate::support::{Home, Output, Pty};

fn home_without_studies() -> Home {
    let home = Home::new();
    home.write("data/inarow/studies", "a file where the folder should be");
    home
}

#[test]
fn ctrl_c_or_a_signal_saves_a_study_in_line_mode_as_on_the_full_screen() {
    for (mode, played) in [("", "X plays 2,2"), ("--plain", "O to move")] {
        for signal in [None, Some(Signal::TERM), Some(Signal::HUP)] {
            let home = Home::new();
            let mut pty = home.open(&format!("study --board 3x3 {mode}"));
            pty.until("X to move").send("2,2\r").until(played);
            match signal {
                Some(signal) => pty.signal(signal).finish(),
                None => pty.send("\x03").finish(),
            };
            assert!(
                matches!(&home.saved("studies")[..], [study] if study.contains("\"2,2\"")),
                "{mode} {signal:?}"
            );
        }
    }
}

#[test]
fn quitting_a_study_that_cannot_be_saved_offers_another_place_first() {
    for (mode, [played, quit, yes]) in
        [("", ["X plays 2,2", "q", "y"]), ("--plain", ["O to move", "quit\r", "y\r"])]
    {
        let home = home_without_studies();
        let mut pty = home.open(&format!("study --board 3x3 {mode}"));
        pty.until("X to move").send("2,2\r").until(played).send(quit).until("elsewhere?");
        assert_eq!(pty.send(yes).until("new file").send("~/kept\r").until("Saved as").finish(), 0);
        home.run("convert kept.toml --to moves", "").says(&["3x3\n2,2"]);
    }
}

#[test]
fn with_nobody_to_ask_the_study_goes_to_a_temporary_file_and_the_status_is_1() {
    let home = home_without_studies();
    let output = home.run("study --board 3x3", "2,2\nsave\n");
    assert!(
        !output
            .fails(1, &["not saved", "a file is in the way", "was put in"])
            .out
            .contains("Saved")
    );
    let copy = fs::read_dir(home.path("tmp")).unwrap().next().unwrap().unwrap().path();
    assert!(output.err.contains(copy.to_str().unwrap()));
    home.run(&format!("convert {} --to moves", copy.display()), "").says(&["3x3\n2,2"]);
}

#[test]
fn a_limit_on_file_size_is_told_as_a_full_disk_is_and_the_terminal_is_restored() {
    let home = Home::new();
    Output::of(home.limited("-f 0", "study --board 3x3"), "2,2\n")
        .fails(1, &["could not be saved anywhere"]);

    let mut shell = home.builder("sh", "-c 'ulimit -f 0; exec \"$0\" study --board 3x3'");
    shell.arg(&home.program);
    let mut pty = Pty::spawn(shell, 80, 24);
    pty.until("X to move")
        .send("\rq")
        .until("Not saved")
        .send("\x03")
        .until("could not be saved anywhere");
    assert_eq!((pty.finish(), pty.is_restored()), (1, true));
}
