//! Outside engines as seats. Each is a short shell script.

use std::{fs, os::unix::fs::PermissionsExt, process::Stdio, thread, time::Duration};

use crate::support::Home;

/// Writes an engine that logs what it hears, and runs `on_turn` when asked for a move.
fn engine(home: &Home, on_turn: &str) {
    let cases = format!(
        "*START*) echo MESSAGE hello; echo OK;;\nBEGIN*|TURN*|DONE*) n=$((n + 1)); {on_turn};;"
    );
    script(home, "bot", &cases);
}

/// Writes an engine at `path`, with these cases of a shell's `case` for the lines that it hears.
fn script(home: &Home, path: &str, cases: &str) {
    let script = format!(
        "#!/bin/sh\nn=0\nwhile read -r line; do\n echo \"$line\" >> heard\n case $line in\n\
         END*) exit;;\n{cases}\n esac\ndone\n"
    );
    // A file that this process had open for writing could be busy, if another test forked meanwhile.
    let text = home.write("bot.txt", script);
    assert!(
        std::process::Command::new("cp").arg(text).arg(home.path(path)).status().unwrap().success()
    );
    fs::set_permissions(home.path(path), fs::Permissions::from_mode(0o755)).unwrap();
}

fn heard(home: &Home) -> String {
    fs::read_to_string(home.path("heard")).unwrap_or_default()
}

/// Whether `condition` comes to hold within half a minute.
fn comes_true(condition: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| condition() || (thread::sleep(Duration::from_millis(10)), false).1)
}

/// Whether the process whose number is in the file `pid` ends.
pub fn is_cleaned_up(home: &Home) -> bool {
    let pid = fs::read_to_string(home.path("pid")).unwrap();
    let number = rustix::process::Pid::from_raw(pid.trim().parse().unwrap()).unwrap();
    let stat = format!("/proc/{}/stat", pid.trim());
    let is_zombie = || fs::read_to_string(&stat).is_ok_and(|stat| stat.contains(") Z "));
    comes_true(|| rustix::process::test_kill_process(number).is_err() || is_zombie())
}

#[test]
fn an_engine_is_told_the_rule_the_time_and_the_stones_and_its_moves_are_played() {
    let home = Home::new();
    engine(&home, "printf 'DEBUG 1,1\\r\\n%s,1\\r\\n' $n");
    let args = "play --board 9x12+exact --x human --o engine:./bot --moves '5,5 9,12 5,7'";
    home.run(args, "7,1\n7,3\n7,5\n7,7\n").says(&["O plays 2,2", "O plays 2,6", "O wins"]);
    let start = "RECTSTART 12,9\nINFO timeout_match 0\nINFO max_memory 268435456\nINFO rule 1\n\
        INFO thread_num 1\nINFO timeout_turn 1000\nINFO time_left 2147483647\nBOARD\n4,4,2\n11,8,1\n6,4,2\nDONE\n\
        INFO timeout_turn 1000\nINFO time_left 2147483647\nTURN 0,6\n";
    assert!(heard(&home).starts_with(&start.replace('\n', "\r\n")), "{}", heard(&home));
    home.run("stats", "").says(&["Against Bot"]);
}

#[test]
fn an_engine_that_crashes_hangs_or_cheats_loses_and_is_cleaned_up() {
    for (on_turn, why) in [
        ("kill -9 $$", "stopped running"),
        ("sleep 600", "no answer within 1.1 s"),
        ("yes MESSAGE thinking", "no answer within 1.1 s"),
        ("echo nonsense", "no answer within 1.1 s"),
        ("echo 3,3", "taken"),
        ("echo 15,-1", "off the board"),
        ("echo ERROR out of memory", "out of memory"),
    ] {
        let home = Home::new();
        engine(&home, &format!("sleep 600 > /dev/null & echo $! > pid; {on_turn}"));
        let args = "match --board gomoku --x engine:./bot --o easy --games 1 --time 0.1 --json";
        let output = home.run(args, "");
        let game = &output.fails(0, &["game 1: engine:./bot forfeits", why]).json()[0];
        assert!(game["result"] == "o_wins" && game["forfeit"].as_str().unwrap().contains(why));
        assert!(is_cleaned_up(&home), "{on_turn}");
    }
    let missing =
        Home::new().run("match --board gomoku --x easy --o engine:no-such-bot --games 2", "");
    missing.fails(0, &["no-such-bot could not be started"]).says(&["O lost 2 by forfeit"]);
}

#[test]
fn an_engine_ends_even_if_the_match_is_killed() {
    let home = Home::new();
    engine(&home, "echo $$ > number; mv number pid; exec sleep 600");
    let args = "match --board gomoku --x engine:./bot --o easy --games 1 --time 600";
    let mut child = home.command(args).stdout(Stdio::null()).spawn().unwrap();
    assert!(comes_true(|| home.path("pid").exists()));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(is_cleaned_up(&home));
}

#[test]
fn only_a_flag_or_the_settings_start_a_program() {
    let home = Home::new();
    engine(&home, "echo $n,$(wc -l < heard | awk '{ print $1 % 7 }')");
    home.run("play --board gomoku --x human --o engine:./bot", "15,15\nquit\n").says(&["O plays"]);
    fs::remove_file(home.path("heard")).unwrap();
    let choices = "board = '15x15'\nx = 'engine:./bot'\no = 'human'\ntheme = 'terminal'\n";
    let configured = "board = '5x5'\nx = 'human'\no = 'classic'\ntheme = 'terminal'\n";
    let memory = format!("format = 2\n[chosen]\n{choices}[configured]\n{configured}");
    home.write("data/inarow/menu.toml", memory);

    home.run("play --resume", "15,13\n").fails(2, &["never starts a program", "--o"]);
    home.run("play --resume --o engine:./other", "").fails(2, &["O is engine:./bot"]);
    home.run("review", "").says(&[]);
    let mut menu = home.open("");
    assert!(!menu.until("Start").screen().contents().contains("Continue"));
    menu.send("\r").until("Rival");
    assert_eq!(heard(&home), "");

    home.run("play --resume --o engine:./bot", "15,13\nquit\n").says(&["O plays"]);
    home.write("config/inarow/config.toml", "[game]\nboard = 'gomoku'\no = 'engine:./bot'\n");
    home.open("").until("Continue").until("Bot");
}

#[test]
fn a_missing_engine_and_a_game_that_the_protocol_cannot_describe_are_refused() {
    for (args, why) in [
        ("play --board qubic --x human --o engine:x", "five in a row on a flat board"),
        ("match --board 9x9:4 --x easy --o engine:x", "not 9x9:4"),
        ("match --board gomoku --x easy --o engine:x --opening swap2", "cannot play swap2"),
        ("play --o engine:", "path"),
        ("play --board gomoku --x human --o engine:./none", "./none: there is no such file"),
    ] {
        Home::new().run(args, "").fails(2, &[why]);
    }
}

#[test]
fn an_engine_may_suggest_its_move_and_end_its_lines_with_cr_alone() {
    let home = Home::new();
    script(
        &home,
        "bot",
        r"START*) printf 'OK\r';; TURN*) printf 'SUGGEST 2,3\r';; PLAY?2,3*) printf '2,3\r';;",
    );
    home.run("play --board gomoku --x human --o engine:./bot --clock 1+0", "8,8\nquit\n")
        .says(&["O plays 4,3"]);
    let left =
        heard(&home).lines().find_map(|line| line.strip_prefix("INFO time_left ")?.parse().ok());
    assert!(matches!(left, Some(30_000..=60_000)), "{left:?}");
}

#[test]
fn an_engine_that_does_not_know_rectstart_forfeits_with_that_cause() {
    let home = Home::new();
    script(&home, "bot", "*) echo UNKNOWN command;;");
    let output = home.run("match --board 9x12 --x engine:./bot --o easy --games 1", "");
    output.fails(0, &["does not know \"RECTSTART 12,9\"", "square board"]);
}

#[test]
fn an_engine_is_found_under_the_home_folder_and_runs_beside_its_files() {
    let home = Home::new();
    home.write("bin/move.txt", "2,3\n");
    script(&home, "bin/e", "START*) echo OK;; TURN*) cat move.txt;;");
    for path in ["~/bin/e", "bin/e"] {
        home.run(&format!("play --board gomoku --x human --o engine:{path}"), "8,8\nquit\n")
            .says(&["O plays 4,3"]);
    }
}

#[test]
fn each_seat_of_a_match_keeps_its_own_time_when_the_sides_are_swapped() {
    for (flags, time) in [
        ("--x engine:./bot --o random --x-time 3 --o-time 9 --x-threads 2", "3000"),
        ("--x random --o engine:./bot --time 7 --o-time 9", "9000"),
        ("--x random --o engine:./bot --time 7 --x-time 3", "7000"),
    ] {
        let home = Home::new();
        engine(&home, "echo $n,1");
        home.write("openings", "9,9 9,8");
        let args = format!("match --board 9x9 --openings openings --threads 1 {flags}");
        home.run(&args, "").says(&[" s a move)", "2 games"]);
        let heard = heard(&home);
        let times = heard.lines().filter_map(|line| line.strip_prefix("INFO timeout_turn "));
        let times: Vec<&str> = times.map(str::trim).collect();
        assert!(times.len() >= 2 && times.iter().all(|&told| told == time), "{flags}: {times:?}");
    }
}
