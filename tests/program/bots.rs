//! Bots as seats, in a game and in a match. Each is a short shell script.

use std::{fs, path::Path, process::Command};

use crate::{
    outside::is_cleaned_up,
    support::{FIRST_EMPTY, Home},
};

const ONE_GAME: &str = "match --board 3x3x3 --x classic --o 'bot:sh ada.sh' --games 1 --seed 1";

#[test]
fn a_bot_is_sent_the_whole_state_and_its_remarks_go_to_the_log() {
    let home = Home::new();
    home.write_bot("ada.sh", &format!("echo '# thinking'; echo hm >&2; {FIRST_EMPTY}"));
    let args = format!("{ONE_GAME} --time 0.5 --log talk.txt --json");
    assert_eq!(home.run(&args, "").json()[0]["moves"][1], "1");
    let log = fs::read_to_string(home.path("talk.txt")).unwrap();
    for line in [
        "game 1 on 3x3x3: X is classic, O is bot:sh ada.sh",
        "O > 3x3x3 O .../.../...|.../.X./...|.../.../... 500",
        "O < # thinking",
        "O ! hm",
        "O < 1",
        "X wins",
    ] {
        assert!(log.lines().any(|logged| logged == line), "{line:?} is missing from\n{log}");
    }
}

#[test]
fn a_bot_plays_every_kind_of_board_and_rule() {
    let home = Home::new();
    home.write_bot("ada.sh", FIRST_EMPTY);
    for flags in ["5x5", "qubic", "3x7", "gomoku+exact", "3x3x3+most", "9x9 --opening swap2"] {
        let args = format!("match --x 'bot:sh ada.sh' --o easy --games 2 --json --board {flags}");
        let games = home.run(&args, "").json();
        assert!(games.len() == 2 && games.iter().all(|it| it["forfeit"].is_null()), "{games:?}");
    }
}

#[test]
fn a_bot_may_answer_once_and_exit() {
    let home = Home::new();
    home.write_bot("ada.sh", &format!("echo started >> starts; {FIRST_EMPTY}; exit"));
    let args = "play --board 3x3 --x human --o 'bot:sh ada.sh'";
    home.run(args, "3,1\n3,2\n3,3\n").says(&["O plays 1,1", "O plays 1,2", "X wins"]);
    assert_eq!(fs::read_to_string(home.path("starts")).unwrap(), "started\nstarted\n");
}

#[test]
fn no_shell_runs_the_command() {
    let home = Home::new();
    home.write("my bots/ada.sh", "printf '%s\\n' \"$@\" > words; echo 1");
    let seat = r#"'bot:sh "my bots/ada.sh" $HOME "a b" ; >out'"#;
    home.run(&format!("match --board 3x3x3 --x {seat} --o easy --games 1"), "").says(&[]);
    assert_eq!(fs::read_to_string(home.path("words")).unwrap(), "$HOME\na b\n;\n>out\n");
}

#[test]
fn a_crash_shows_the_position_the_exchange_and_the_end_of_stderr() {
    let home = Home::new();
    home.write_bot("ada.sh", "seq 1000 >&2; echo 'IndexError: out of range' >&2; exit 1");
    let diagram = ".../.../...|.../.X./...|.../.../...";
    let told = [
        "it has stopped running (exit status: 1)",
        &format!("position  {diagram}"),
        &format!("sent      3x3x3 O {diagram} 1000"),
        "received  (nothing)",
        "1000\n",
        "IndexError: out of range",
    ];
    let output = home.run(ONE_GAME, "");
    assert!(!output.fails(0, &told).err.contains("900"));
    let output = home.run("play --board 3x3x3 --x human --o 'bot:sh ada.sh'", "14\n");
    output.says(&told);
}

#[test]
fn a_bot_that_hangs_floods_or_cheats_loses_that_game_and_is_cleaned_up() {
    for (on_turn, why) in [
        ("sleep 600", "Did it flush its output?"),
        ("printf 1; sleep 600", "Did it end its answer with a newline"),
        ("yes '# thinking'", "no answer within 1.1 s"),
        ("yes | tr -d '\\n'", "forfeits"),
        ("yes >&2", "no answer within 1.1 s"),
        ("exit", "stopped running (exit status: 0)"),
        ("echo 14", "its move 14 is taken"),
        ("echo 0", "counted from 1"),
        ("printf '1\\n1\\n'", "it printed another line after its move"),
        ("echo I play 1", "must start with #"),
        ("printf '\\033[2J\\377\\n'; printf '\\033]0;title\\007' >&2", "not a move"),
    ] {
        let home = Home::new();
        home.write_bot("ada.sh", &format!("sleep 600 & echo $! > pid; {on_turn}"));
        let output = home.run(&format!("{ONE_GAME} --time 0.1 --log talk.txt --json"), "");
        assert_eq!(output.fails(0, &[why]).json()[0]["result"], "x_wins", "{on_turn}");
        let log = fs::read_to_string(home.path("talk.txt")).unwrap();
        assert!(output.err.len() < 10_000 && log.len() < 2_000_000, "{on_turn}");
        for text in [output.out, output.err, log] {
            assert!(!text.contains(['\x1b', '\x07']), "{on_turn}");
        }
        assert!(is_cleaned_up(&home), "{on_turn}");
    }
}

#[test]
fn a_bot_of_the_settings_is_on_the_menu_and_its_failure_is_explained_there() {
    let home = Home::with_config("[game]\no = 'bot:sh ada.sh'\n");
    home.write_bot("ada.sh", "echo 'NameError: cels' >&2; exit 1");
    let mut pty = home.open("");
    pty.until("Ada").send("\r").until("X to move").send("\r");
    pty.until("O forfeits").until("NameError: cels").send("\x1b");
    pty.until("why it failed").until("X wins");
}

#[test]
fn a_record_names_its_bot_and_never_starts_it() {
    let home = Home::new();
    home.write_bot("ada.sh", &format!("echo started >> starts; {FIRST_EMPTY}"));
    home.write("data/inarow/games/bot.toml", include_str!("../data/format-3-bot.toml"));
    home.run("play --resume", "").fails(2, &["never starts a program", "--o"]);
    home.run("review", "").says(&[]);
    assert!(!home.path("starts").exists());
    home.run("play --resume --o 'bot:sh ada.sh'", "27\nquit\n").says(&["O plays 2"]);
    assert!(home.saved("games")[0].starts_with("format = 3\n"));
}

#[test]
fn a_command_that_cannot_run_is_refused_with_its_cause() {
    for (seat, why) in [
        ("bot:", "write the bot's command"),
        ("bot:sh \"ada", "a quote that is not closed"),
        ("bot:./none 3", "there is no such file as ./none"),
    ] {
        Home::new().run(&format!("play --board 5x5 --x human --o '{seat}'"), "").fails(2, &[why]);
    }
}

#[test]
fn the_starter_in_rust_plays_legal_moves_and_the_manual_shows_the_one_in_python() {
    let home = Home::new();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/bots/starter.rs");
    let built = Command::new("rustc").arg(source).arg("-o").arg(home.path("starter")).status();
    assert!(built.unwrap().success());
    for board in ["3x7", "3x3x3"] {
        let args = format!("match --board {board} --x bot:./starter --o easy --games 2 --json");
        assert!(home.run(&args, "").json().iter().all(|game| game["forfeit"].is_null()));
    }
    let manual = include_str!("../../docs/bots.md");
    assert!(manual.contains(include_str!("../../examples/bots/starter.py")));
}
