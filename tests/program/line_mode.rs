use std::{io::Write, process::Stdio};

use crate::support::Home;

const TWO_PEOPLE: &str = "play --board 5x5 --x human --o human";
const X_TAKES_ROW_1: &str = "1,1\n2 1\n12\n(2,2)\n1, 3\n2,3\n1,4\n2,4\n1,5\n";

#[test]
fn two_people_play_5x5_to_the_end() {
    let output = Home::new().run("", format!("5x5\nh\n{X_TAKES_ROW_1}"));
    output.says(&["(h/c)", "X plays 1,1", "O plays 2,4", "X plays 1,5", " 1  X  X  X  X  X"]);
    assert!(output.out.ends_with("X wins\n") && !output.out.contains('\x1b'));
}

#[test]
fn the_computer_starts_when_you_do_not() {
    Home::new().run("play --board 5x5", "c\nn\nquit\n").says(&["go first", "X plays", "O to move"]);
}

#[test]
fn the_cube_greets_shows_its_numbers_and_can_be_declined() {
    let output = Home::new().run("play --board 3x3x3", "n\n");
    output.says(&["Welcome", "1  2  3  | 10 11 12  | 19 20 21", "Start? (y/n):"]);
    assert!(!output.out.contains("to move"));
}

#[test]
fn the_cube_is_played_to_the_end_against_the_computer() {
    let every_cell: String = (1..=27).map(|cell| format!("{cell}\n")).collect();
    Home::new().run("play --board 3x3x3", format!("y\n{every_cell}")).says(&[
        "X plays 1",
        "O plays 14",
        "O wins",
    ]);
}

#[test]
fn a_full_board_without_a_line_is_a_draw() {
    let output = Home::new()
        .run("play --board 3x3 --x human --o human", "11\n12\n13\n22\n21\n23\n32\n31\n33\n");
    assert!(output.says(&["X plays 3,3"]).out.ends_with("Draw\n"));
}

#[test]
fn each_bad_line_gets_its_reason_and_the_question_again() {
    let lines: [(&[u8], &str); 8] = [
        (b"abc", "not a move"),
        (b"", "not a move"),
        (b"0 0", "0,0 is out of range"),
        (b"-1", "-1 is out of range"),
        (b"123456789012345678901234567890", "not a move"),
        (b"\xff\xfe", "not valid UTF-8"),
        (b"\x1b[2J", "\\u{1b}[2J"),
        (b"3,3", "3,3 is taken"),
    ];
    for (line, reason) in lines {
        let output =
            Home::new().run(TWO_PEOPLE, [b"3,3\r\n", line, b"\r\n1,1\r\nquit\r\n"].concat());
        output.says(&["O to move", reason, "O to move", "O plays 1,1"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_100_mb_line_is_refused_in_bounded_memory() {
    let home = Home::new();
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", &format!("ulimit -v 90000; exec \"$0\" {TWO_PEOPLE}")])
        .arg(&home.program)
        // Otherwise glibc may set aside 64 MB of addresses for a thread, which uses none of them.
        .env("MALLOC_ARENA_MAX", "1")
        .envs(home.variables());
    let input = [&vec![b'7'; 100 << 20], b"\n".as_slice(), X_TAKES_ROW_1.as_bytes()].concat();
    crate::support::Output::of(limited, input).says(&["too long", "X wins"]);
}

#[test]
fn input_that_ends_first_gets_one_line_and_status_1() {
    let output = Home::new().run(TWO_PEOPLE, "3,3\n");
    assert_eq!(output.fails(1, &["input ended"]).err.lines().count(), 1);
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    let home = Home::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut child = home
        .command(TWO_PEOPLE)
        .stdin(Stdio::piped())
        .stdout(writer)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let _ = child.stdin.take().unwrap().write_all(X_TAKES_ROW_1.as_bytes());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn undo_and_redo_are_words_at_the_prompt() {
    let output = Home::new()
        .run("play --board 3x3x3 --x human --o classic", "undo\n1\nUNDO\nredo\n14\nhelp\nquit\n");
    output.says(&[
        "nothing to undo",
        "O plays 14",
        "Taken back",
        "Played again",
        "14 is taken",
        "Type quit to leave",
    ]);
}

#[test]
fn the_same_seed_gives_the_same_game() {
    let play = |seed| {
        Home::new().run(&format!("play --board 5x5 --x classic --o random --seed {seed}"), "")
    };
    assert_eq!(play(7), play(7));
    assert_ne!(play(7), play(8));
}

#[test]
fn bad_arguments_get_their_cause_and_status_2() {
    let home = Home::new();
    home.run("play --board 21x21", "").fails(2, &["3 to 20"]);
    home.run("play --x wizard", "").fails(2, &["wizard", "classic"]);
    home.run("play --board 5x5 --moves '3,3 3,3'", "").fails(2, &["move 2", "3,3 is taken"]);
}

#[test]
fn flags_beat_the_config_which_beats_the_defaults() {
    let home = Home::with_config("[game]\nboard = \"3x3\"\no = \"random\"\n");
    home.run("", "\nc\ny\nquit\n").says(&["3×3", "O is random"]);
    home.run("play --board 4x4 --o classic", "quit\n").says(&["4×4", "O is classic"]);
}

#[test]
fn every_seat_that_is_given_is_honoured() {
    let play = |args: &str, input| Home::new().run(&format!("play --plain {args}"), input);
    play("--board 3x3x3 --x master", "quit\n").says(&["X is master, O is human", "X plays 14"]);
    play("--board 3x3x3 --o human", "quit\n").says(&["X is classic, O is human"]);
    play("--board 5x5 --o human", "c\nquit\n").says(&["X is classic, O is human"]);
    play("--board 5x5 --x human", "h\nquit\n").says(&["X is human, O is human"]);
}

#[test]
fn a_game_can_be_resigned_or_agreed_drawn() {
    let home = Home::new();
    assert!(home.run(TWO_PEOPLE, "33\nresign\n").says(&[]).out.ends_with("X wins: O resigned\n"));
    let output = home.run(TWO_PEOPLE, "accept\noffer\ndecline\noffer\naccept\n");
    output.says(&["Nobody has offered", "O, type accept", "O declines", "Draw: by agreement"]);
    home.run("play --board 5x5 --o master", "offer\n11\nquit\n").says(&["O declines", "O plays"]);
    let causes =
        home.run("history --json", "").json().into_iter().map(|game| game["cause"].to_string());
    assert_eq!(Vec::from_iter(causes), ["null", "\"agreement\"", "\"resignation\""]);
}

#[test]
fn a_flag_falls_while_nobody_types() {
    let home = Home::new();
    let mut command = home.command(&format!("{TWO_PEOPLE} --clock 0.005+0"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _open = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stdout.ends_with(b"\nO wins: X ran out of time\n"));
}

#[test]
fn the_computer_keeps_to_its_clock() {
    let output = Home::new().run("play --board gomoku --x master --o master --clock 0.05+0.05", "");
    assert!(!output.says(&["O plays"]).out.contains("time"), "{}", output.out);
}

#[test]
fn a_game_can_be_played_by_ear_from_short_sentences() {
    let input = "h8\n1,1\nh9\n1,2\nh10\n1,3\nh11\nboard\nmoves\nthreats\nrow 1\ncolumn 2\nrow 16\ncoach\n1,4\nh12\n";
    let output = Home::new().run("play --board gomoku --x human --o human --speech", input);
    output.says(&[
        "15 by 15",
        "X plays 8,8",
        "The board has 7 marks.\nX is on 5,8, 6,8, 7,8 and 8,8.",
        "Turn 2: X 7,8, then O 1,2.",
        "X threatens to win at 4,8 and 9,8.",
        "Row 1 has 3 marks.\nO is on 1,1, 1,2 and 1,3.",
        "Column 2 has 1 mark.",
        "from 1 to 15",
        "4,8 to 8,8\nX wins",
    ]);
    assert!(
        output.out.lines().all(|line| line.len() < 90 && !line.contains(" . ")),
        "{}",
        output.out
    );

    let home = Home::with_config("display.speech = true");
    home.run("play --board 3x3x3 --o classic", "1\nlayer 2\nboard\nquit\n").says(&[
        "O plays 14: layer 2, row 2, column 2",
        "Layer 2 has 1 mark.\nO is on 14.",
        "X is on 1.",
        "Layer 3 is empty.",
    ]);
}

/// A quiet game of 60 scattered stones, which the coach needs many seconds to review.
fn long_game() -> String {
    let moves = (0..60).map(|n| format!("{},{}", 1 + n / 7 * 2, 1 + n % 7 * 3));
    format!("--board 20x20 --moves '{}' --plain", Vec::from_iter(moves).join(" "))
}

#[test]
fn a_flag_falls_while_the_coach_thinks() {
    for word in ["hint", "coach", "review"] {
        let args = format!("play --x human --o human --clock 0.001+0 {}", long_game());
        let output = Home::new().run(&args, format!("{word}\n"));
        let (_, after) = output.says(&[]).out.rsplit_once("X to move:").unwrap();
        assert_eq!(after.trim(), "O wins: X ran out of time", "{word}");
    }
}

#[cfg(unix)]
#[test]
fn at_a_terminal_the_coach_is_stopped_by_enter_by_a_move_or_by_ctrl_c() {
    let home = Home::new();
    for command in ["play --x human --o human", "study"] {
        let command = home.builder(&home.program, &format!("{command} {}", long_game()));
        let mut pty = crate::support::Pty::spawn(command, 80, 100);
        pty.until("X to move");
        for (count, then) in [(1, "\r"), (2, "20,20\r"), (3, "\x03")] {
            let is_thinking = |screen: &vt100::Screen| {
                screen.contents().matches("Enter stops it").count() == count
            };
            pty.send("review\r").until_screen("a thought", is_thinking).send(then);
        }
        pty.finish();
        let told = pty.screen().contents();
        assert!(told.contains("X plays 20,20") && !told.contains("1. X 1,1"), "{told}");
    }
}
