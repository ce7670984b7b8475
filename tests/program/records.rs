//! Saved games: nothing is lost.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Stdio},
};

use crate::support::{Home, Output};

const TWO_PEOPLE: &str = "play --board 3x3x3 --x human --o human";
const FORMAT_1: &str = include_str!("../data/format-1.toml");

fn files(home: &Home) -> Vec<PathBuf> {
    let paths =
        fs::read_dir(home.path("data/inarow/games")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml")).collect()
}

/// The moves of each record.
fn saved(home: &Home) -> Vec<String> {
    let moves = |path| {
        let record: toml::Table = fs::read_to_string(path).unwrap().parse().unwrap();
        record["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|cell| cell.as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut games: Vec<String> = files(home).into_iter().map(moves).collect();
    games.sort();
    games
}

fn unfinished() -> String {
    FORMAT_1.replace(", \"8\"", "")
}

fn until(is_ready: impl Fn() -> bool) {
    assert!((0..1000).any(|_| is_ready()));
}

fn start(home: &Home, args: &str) -> Child {
    home.command(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

/// Types `input`, and reads until a line holds `text`.
fn converse(child: &mut Child, input: &str, text: &str) {
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    assert!(
        BufReader::new(child.stdout.as_mut().unwrap())
            .lines()
            .any(|line| line.unwrap().contains(text))
    );
}

#[test]
fn a_game_is_saved_after_each_move_then_resumed_reviewed_and_counted() {
    let home = Home::new();
    home.run("play --resume", "").fails(1, &["no unfinished game"]);
    home.run(TWO_PEOPLE, "1\n2\n14\n").fails(1, &[]);
    assert_eq!(saved(&home), ["1 2 14"]);
    assert_eq!(home.run("stats --json", "").json()[0]["games"], 0);

    home.run("play --resume", "4\nundo\n3\n27\n").says(&["O to move", "X wins"]);
    assert_eq!(saved(&home), ["1 2 14 3 27"]);
    assert_eq!(home.run("review --json", "").json().len(), 5);
    let stats = &home.run("stats --json", "").json()[0];
    assert_eq!([&stats["games"], &stats["by_board"][0]["assisted"]], [1, 1]);
}

#[test]
fn a_game_ended_as_a_draw_is_finished_and_a_game_without_a_person_is_not_kept() {
    let home = Home::new();
    home.run("play --board 3x3 --x human --o human", "11\n22\n12\n13\n31\n21\n23\ndraw\n")
        .says(&["Draw"]);
    home.run("play --board 3x3 --x hard --o easy", "").says(&["plays"]);
    assert_eq!(files(&home).len(), 1);
    home.run("stats", "").says(&["1 game finished, 0 unfinished"]);
}

#[cfg(unix)]
#[test]
fn after_kill_9_home_offers_to_continue() {
    let home = Home::new();
    let mut pty = home.open(TWO_PEOPLE);
    pty.until("X to move").send("\r7\r").until("O played 7").settle();
    pty.signal(rustix::process::Signal::KILL).finish();
    home.open("").until("Continue").send("\r").until("O played 7").until("X to move");
}

#[test]
fn a_kill_in_the_middle_of_saving_leaves_a_whole_record() {
    let home = Home::new();
    home.run(TWO_PEOPLE, "1\nquit\n").says(&[]);
    for round in 0..30 {
        let mut child = start(&home, "play --resume");
        converse(&mut child, &"2\nundo\n".repeat(300), "Taken back");
        std::thread::sleep(std::time::Duration::from_micros(70 * round));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(
            matches!(&saved(&home)[..], [game] if game == "1" || game == "1 2"),
            "{:?}",
            saved(&home)
        );
        if saved(&home) != ["1"] {
            home.run("play --resume", "undo\nquit\n").says(&[]);
        }
    }
}

#[test]
fn two_copies_that_resume_one_game_both_keep_their_moves() {
    let home = Home::new();
    home.run(TWO_PEOPLE, "14\nquit\n").says(&[]);
    let mut copies = [start(&home, "play --resume"), start(&home, "play --resume")];
    copies.iter_mut().for_each(|copy| converse(copy, "", "or help"));
    for (copy, moves) in copies.iter_mut().zip(["1\n2\n", "3\n4\n"]) {
        copy.stdin.take().unwrap().write_all(moves.as_bytes()).unwrap();
    }
    copies.iter_mut().for_each(|copy| _ = copy.wait().unwrap());
    assert_eq!(saved(&home), ["14 1 2", "14 3 4"]);
}

#[test]
fn damaged_and_newer_records_are_reported_and_left_alone_while_the_others_open() {
    let home = Home::new();
    let utf16: Vec<u8> = format!("\u{feff}{}", FORMAT_1.replace("classic", "Classic"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    home.write("data/inarow/games/good.toml", utf16);
    let bad = [
        ("cut.toml", FORMAT_1[..70].to_owned()),
        ("empty.toml", String::new()),
        ("illegal.toml", FORMAT_1.replace("\"26\"", "\"14\"")),
        ("newer.toml", "format = 4\nboard = [1]".to_owned()),
    ];
    for (name, text) in &bad {
        home.write(&format!("data/inarow/games/{name}"), text);
    }
    let stats = home.run("stats --json", "");
    stats.fails(
        0,
        &["cut.toml", "empty.toml", "illegal.toml, line 5", "14 is taken", "newer inarow"],
    );
    assert_eq!([&stats.json()[0]["games"], &stats.json()[0]["damaged"]], [1, 4]);
    assert_eq!(home.run("review --json", "").json().len(), 7);
    home.run("review data/inarow/games/newer.toml", "").fails(2, &["format 4"]);
    for (name, text) in bad {
        assert_eq!(fs::read_to_string(home.path("data/inarow/games").join(name)).unwrap(), text);
    }
}

#[cfg(unix)]
#[test]
fn control_characters_in_a_name_or_a_text_never_reach_the_terminal() {
    let home = Home::new();
    home.write("data/inarow/games/\x1b]0;owned\x07.toml", FORMAT_1.replace("3x3x3", "\\u001b[2J"));
    assert!(
        !home
            .run("stats", "")
            .fails(0, &["\\u{1b}]0;owned", "\\u{1b}[2J"])
            .err
            .contains(['\x1b', '\x07'])
    );
    let mut pty = home.open("");
    pty.until("cannot be read")
        .send("4")
        .until("Damaged")
        .send("jj")
        .until("\\u{1b}[2J")
        .until("owned");
    assert!(!pty.raw.contains(&0x07));
}

fn plays_on_and_warns_once(command: std::process::Command) {
    let output = Output::of(command, "1\n2\n14\n3\n27\n");
    assert_eq!(
        output.says(&["X wins"]).err.matches("not being saved").count(),
        1,
        "{}",
        output.err
    );
}

#[test]
fn with_a_data_folder_that_cannot_be_written_the_game_plays_on() {
    let home = Home::new();
    home.write("data/inarow", "a file where the folder should be");
    plays_on_and_warns_once(home.command(TWO_PEOPLE));
    #[cfg(unix)]
    {
        let mut pty = home.open(TWO_PEOPLE);
        pty.until("X to move")
            .send("\r")
            .until("not being saved")
            .send("1\r")
            .until("2 moves · not saved");
        assert_eq!(pty.send("q").until("The game was put in").finish(), 0);
    }
}

#[cfg(unix)]
#[test]
fn without_a_home_folder_the_game_plays_on() {
    let home = Home::new();
    let mut command = home.command(TWO_PEOPLE);
    // Left unset, HOME would be looked up, and that would be the real one.
    command.env("HOME", "nowhere").env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
    plays_on_and_warns_once(command);
}

#[cfg(unix)]
#[test]
fn on_a_full_disk_the_game_plays_on_and_the_old_record_stays_whole() {
    let home = Home::new();
    home.run(TWO_PEOPLE, "1\nquit\n").says(&[]);
    plays_on_and_warns_once(home.limited("-f 0", "play --resume"));
    assert_eq!(saved(&home), ["1"]);
}

#[test]
fn names_are_remembered_counted_by_pair_and_shown_as_text() {
    let home = Home::new();
    let (ann, bob) = ("Ann\x1b[2J", "Bob");
    let first = home.run(&format!("{TWO_PEOPLE} --x-name {ann} --o-name {bob}"), "1\nresign\n");
    first.says(&["X is Ann\\u{1b}[2J (human), O is Bob"]);
    home.run(&format!("{TWO_PEOPLE} --x-name {bob}"), "1\nresign\n").says(&["O is Ann"]);
    let stats = &home.run("stats --json", "").json()[0];
    let pair = serde_json::json!([{"players": [ann, bob], "games": 2, "wins": [1, 1], "draws": 0}]);
    assert_eq!((&stats["by_pair"], &stats["by_board"][0]["wins"]), (&pair, &2.into()));
    for command in ["stats", "history"] {
        assert!(!home.run(command, "").says(&["Ann", "Bob"]).out.contains('\x1b'));
    }
}

#[test]
fn history_lists_the_games_newest_first() {
    let home = Home::new();
    home.run("history", "").says(&["No games yet"]);
    let old = home.write("data/inarow/games/old.toml", FORMAT_1.replace("2026", "2020"));
    home.run(TWO_PEOPLE, "1\nquit\n");
    let games = home.run("history --json", "").json();
    let fields = |n: usize| {
        ["board", "x", "o", "result", "cause"].map(|key| games[n][key].to_string()).join(" ")
    };
    assert_eq!(fields(0), r#""3x3x3" "human" "human" "playing" null"#);
    assert_eq!(fields(1), r#""3x3x3" "human" "classic" "x_wins" "line""#);
    assert_eq!([&games[1]["file"], &games[1]["moves"][6]], [old.to_str().unwrap(), "8"]);
    home.run("history", "").says(&["Unfinished", "2020-12-2", "X wins*", "old.toml"]);
}

#[test]
fn a_set_position_or_a_review_before_the_end_makes_a_game_assisted() {
    let assisted =
        |home: &Home| home.run("stats --json", "").json()[0]["by_board"][0]["assisted"].clone();
    let home = Home::new();
    home.run("play --board 3x3 --o master --moves '1,1 2,1 1,2 2,2'", "1,3\n").says(&["X wins"]);
    assert_eq!(assisted(&home), 1);

    // The review comes from another terminal, while the game stays open.
    let home = Home::new();
    let mut game = start(&home, TWO_PEOPLE);
    converse(&mut game, "1\n", "X plays 1");
    until(|| home.run("review --json", "").code == 0);
    converse(&mut game, "resign\n", "X wins");
    game.wait().unwrap();
    assert_eq!((assisted(&home), files(&home).len()), (1.into(), 1));
}

#[test]
fn records_dated_tomorrow_do_not_hide_the_game_just_played() {
    let home = Home::new();
    let tomorrow = std::time::SystemTime::now() + std::time::Duration::from_secs(86_400);
    for number in 0..60 {
        let path = home.write(&format!("data/inarow/games/{number}.toml"), unfinished());
        fs::File::options().write(true).open(path).unwrap().set_modified(tomorrow).unwrap();
    }
    home.run("play --board 4x4 --x human --o human", "11\nquit\n");
    home.run("play --resume", "quit\n").says(&["4×4"]);
}

#[test]
fn a_game_with_every_move_undone_is_not_counted() {
    let home = Home::new();
    home.run(TWO_PEOPLE, "1\nundo\nquit\n").says(&["Taken back"]);
    assert_eq!(home.run("stats --json", "").json()[0]["unfinished"], 0);
    home.run("play --resume", "").fails(1, &["no unfinished game"]);
}

#[test]
fn a_resumed_game_keeps_its_redo_its_clock_and_its_one_file() {
    let home = Home::new();
    home.run(&format!("{TWO_PEOPLE} --clock 5+60"), "1\n2\nundo\nquit\n");
    home.run("play --resume", "redo\nquit\n").says(&["X has 6:0", "Played again"]);
    assert_eq!(saved(&home), ["1 2"]);

    let home = Home::new();
    home.write("data/inarow/games/odd.toml", unfinished() + "rating = nan\n");
    home.run("play --resume", "undo\nredo\nquit\n").says(&["Played again"]);
    assert_eq!(files(&home).len(), 1);
}

#[cfg(unix)]
#[test]
fn play_goes_on_and_is_saved_while_another_process_holds_the_lock() {
    let home = Home::new();
    let lock = fs::File::open(home.write("data/inarow/games.lock", "")).unwrap();
    lock.lock().unwrap();
    let mut pty = home.open(TWO_PEOPLE);
    assert_eq!(pty.until("X to move").send("\r1\r").until("O played 1").send("\x03").finish(), 0);
    assert_eq!(saved(&home), ["14 1"]);
}

#[test]
fn a_lock_that_cannot_be_had_is_reported_and_the_game_is_still_saved() {
    let home = Home::new();
    home.write("data/inarow/games.lock/in-the-way", "");
    let output = home.run(TWO_PEOPLE, "1\n2\n3\nquit\n");
    assert_eq!(output.err.matches("cannot be locked").count(), 1, "{}", output.err);
    assert_eq!(saved(&home), ["1 2 3"]);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_among_the_files_is_reported_and_skipped() {
    let home = Home::new();
    home.write("data/inarow/games/good.toml", FORMAT_1);
    let pipe = home.path("data/inarow/menu.toml");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::os::unix::fs::symlink(&pipe, home.path("data/inarow/games/pipe.toml")).unwrap();
    home.run("stats", "")
        .fails(0, &["pipe.toml: this is not a regular"])
        .says(&["1 game finished"]);
    home.run(TWO_PEOPLE, "quit\n").fails(0, &["menu.toml: this is not a regular"]);
    fs::remove_file(home.path("data/inarow/games/pipe.toml")).unwrap();
    assert_eq!(home.open("").until("menu.toml").send("lq").finish(), 0);
    assert!(!pipe.is_file());
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_written_through_and_new_folders_are_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = Home::new();
    home.run(TWO_PEOPLE, "1\nquit\n");
    for folder in ["data", "data/inarow", "data/inarow/games"] {
        assert_eq!(home.path(folder).metadata().unwrap().permissions().mode() & 0o777, 0o700);
    }
    symlink("../../dotfiles/menu.toml", home.path("data/inarow/menu.toml")).unwrap();
    home.run(&format!("{TWO_PEOPLE} --x-name Ada"), "quit\n");
    assert!(home.path("data/inarow/menu.toml").is_symlink());
    assert!(fs::read_to_string(home.path("dotfiles/menu.toml")).unwrap().contains("Ada"));
}

#[test]
fn drafts_that_kills_left_behind_are_swept_but_not_one_in_use() {
    let home = Home::new();
    let [stale, busy] = [".tmpAAAAAA", ".tmpBBBBBB"]
        .map(|name| home.write(&format!("data/inarow/games/{name}"), "format"));
    let in_use = fs::File::open(&busy).unwrap();
    in_use.lock().unwrap();
    home.run(TWO_PEOPLE, "1\nquit\n");
    assert_eq!([stale.exists(), busy.exists()], [false, true]);
}

#[test]
fn json_escapes_what_a_terminal_would_obey_and_reads_back_the_same() {
    let (home, name) = (Home::new(), "A\u{9b}2J\u{202e}\u{7f}é");
    home.run(&format!("{TWO_PEOPLE} --x-name {name}"), "1\nresign\n");
    for command in ["history --json", "stats --json"] {
        home.run(command, "").says(&[r"A\u009b2J\u202e\u007fé"]);
    }
    assert_eq!(home.run("history --json", "").json()[0]["x_name"], name);
}
