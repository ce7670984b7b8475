//! Hints, `review` and `puzzle`, in line mode and as JSON.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::json;

use crate::support::{Home, Output};

/// Runs a drill in which every move is the one that the third hint names.
fn follow_hints(home: &Home, args: &str) -> Output {
    let mut command = home.command(args);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut out) = (child.stdin.take().unwrap(), String::new());
    let hints = "hint\nhint\nhint\n";
    input.write_all(hints.as_bytes()).unwrap();
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap).take(2000)
    {
        if let Some(rest) = line.strip_prefix("Hint 3 of 3: Play ") {
            let _ = write!(input, "{}\n{hints}", rest.split(", which").next().unwrap());
        }
        out += &(line + "\n");
    }
    drop(input);
    Output { code: child.wait().unwrap().code().unwrap(), out, err: String::new() }
}

#[test]
fn the_coach_speaks_first_at_the_prompt_and_by_ear_and_offers_the_move_back() {
    for flags in ["", "--speech"] {
        let args =
            format!("play --board 3x3 --x human --o master --moves '1,1 2,2 3,3 1,2' {flags}");
        let output = Home::new().run(&args, "coach on\n1,3\ny\n1,3\nn\n");
        output.says(&[
            "Coach: O threatens to complete column 2.",
            "Coach: That leaves O's column 2 unblocked: O completes a line at 3,2.\nTake it back? (y/n)",
            "Taken back.",
            "Coach: Better was 3,2, which blocks O's column 2",
            "O wins",
        ]);
    }
}

#[test]
fn the_prompt_comes_back_when_the_coach_has_nothing_to_say() {
    let output = Home::new()
        .run("play --board 5x5 --x human --o classic --seed 1", "coach on\n3,3\nresign\n");
    assert!(
        !output.says(&["The coach is on.", "X plays 3,3", "X resigned"]).out.contains("Coach:")
    );
}

#[test]
fn a_listener_is_told_the_result_of_every_move() {
    let args = "play --speech --board 5x5:4 --x human --o human --moves '1,1 3,3'";
    Home::new()
        .run(args, "coach\nquit\n")
        .says(&["Drawing: 2,2; 2,4; 4,2; 4,4.", "Losing: the other 19 moves."]);
}

#[test]
fn the_coach_speaks_of_points_that_are_wasted_in_a_game_of_most_lines() {
    let args = "play --board 3x3x3+most --x human --o human --moves '1 14 21 19 2 25'";
    Home::new()
        .run(args, "coach on\n4\nquit\n")
        .says(&["makes and denies fewer lines than it could"]);
}

#[test]
fn the_coachs_setting_asks_a_script_nothing() {
    let args = "play --board 3x3 --x human --o master --moves '1,1 2,2 3,3 1,2'";
    assert!(
        !Home::with_config("game.coach = true")
            .run(args, "1,3\n")
            .says(&["O wins"])
            .out
            .contains("Coach")
    );
}

#[cfg(unix)]
#[test]
fn a_review_at_the_prompt_opens_on_its_summary_and_sets_the_mistakes_as_puzzles() {
    let home = Home::new();
    let mut pty = home.open("review --speech --board 3x3 --moves '1,1 2,2 1,2 3,3 1,3'");
    pty.until("Move 4: O's 3,3 leaves X's row 1 unblocked.").until("or quit:").send("learn\r");
    pty.until("Find a move that holds.").send("1,3\r").until("Solved!").send("moves\r");
    assert_eq!(pty.until("5. X 1,3").send("quit\r").finish(), 0);
}

#[test]
fn a_prescribed_opening_is_left_out_of_a_review_where_the_file_says_so() {
    let home = Home::new();
    home.write("timed.psq", "Piskvorky 3x3, 1:1, 0\n2,2,2\n2,1,0\n2,3,0\n1,1,310\n");
    home.write("untimed.psq", "Piskvorky 3x3, 1:1, 0\n2,2,0\n2,1,0\n2,3,0\n1,1,0\n");
    home.write(
        "match.sgf",
        "(;SZ[3];B[bb]C[opening move];W[ba]C[opening move];B[bc]C[opening move];W[aa]C[31ms])",
    );
    for (file, set, blamed) in [("timed.psq", 3, 0), ("match.sgf", 3, 0), ("untimed.psq", 0, 2)] {
        let remarks = home.run(&format!("review {file} --json"), "").json();
        let count = |key, none| remarks.iter().filter(|remark| remark[key] != none).count();
        assert_eq!(
            [count("opening", json!(false)), count("better", json!([]))],
            [set, blamed],
            "{file}"
        );
    }
}

#[test]
fn a_rush_at_the_prompt_ends_after_three_misses_and_a_stored_best_is_kept() {
    let home = Home::new();
    home.write("data/inarow/progress/best.toml", include_str!("../data/progress-3.toml"));
    let every_cell: String =
        (1..=5).flat_map(|row| (1..=5).map(move |col| format!("{row}{col}\n"))).collect();
    home.run("puzzle --rush --speech", every_cell.repeat(20)).says(&[
        "2 of 3 misses",
        "That is a miss.",
        "Three misses.",
        "Your best is 7.",
    ]);
    assert_eq!(home.run("stats --json", "").json()[0]["puzzle_rating"], json!(null));
}

#[test]
fn a_defence_and_a_long_run_can_be_asked_for_and_have_a_theme_and_a_difficulty() {
    let home = Home::new();
    let puzzle = |flags| home.run(&format!("puzzle --seed 1 --json {flags}"), "").json().remove(0);
    let [defence, run] = ["--defence", "--board qubic --depth 7"].map(puzzle);
    assert_eq!([&defence["theme"], &run["depth"]], [&json!("find the defence"), &json!(7)]);
    assert!(defence["difficulty"].as_u64() < run["difficulty"].as_u64());
    follow_hints(&home, "puzzle --seed 1 --board qubic --depth 7").says(&[
        "Right: ",
        "Your puzzle rating is",
        "Solved!",
    ]);
}

#[test]
fn hints_and_the_coach_are_words_at_the_prompt() {
    let output = Home::new().run(
        "play --board 3x3x3 --x human --o classic",
        "hint\nhint\nhint\ncoach\n1\nreview\nquit\n",
    );
    output.says(&[
        "wins in 4",
        "Look at line",
        "Play 14",
        "L5",
        "X plays 1",
        "(win to loss)",
        "Better was to win with 14",
    ]);
}

#[test]
fn a_dead_game_is_announced_and_can_be_ended() {
    let args = "play --board 3x3 --x human --o human --moves '1,1 2,2 1,2 1,3 3,1 2,1'";
    let output = Home::new().run(args, "draw\n2,3\ndraw\n");
    assert!(
        output
            .says(&["can still be completed", "No line can be completed"])
            .out
            .ends_with("Draw\n")
    );
}

#[test]
fn review_gives_one_object_for_each_move() {
    let remarks = Home::new().run("review --board 3x3x3 --moves '1 14' --json", "").json();
    let fields =
        |n: usize| ["move", "by", "before", "after", "better"].map(|key| remarks[n][key].clone());
    assert_eq!(json!(fields(0)), json!(["1", "x", "win", "loss", ["14"]]));
    assert_eq!(json!(fields(1)), json!(["14", "o", "win", "win", []]));
    assert!(remarks[0]["reason"].as_str().unwrap().starts_with("Lies on only 7 live lines"));
}

#[test]
fn a_seed_gives_one_puzzle_and_line_mode_plays_it() {
    let home = Home::new();
    let args = "puzzle --board 3x3x3 --depth 2 --seed 9";
    let puzzle = &home.run(&format!("{args} --json"), "").json()[0];
    assert_eq!((&puzzle["board"], &puzzle["depth"]), (&json!("3x3x3"), &json!(2)));

    let solution = puzzle["solutions"][0].as_str().unwrap();
    let every_cell: String = (1..=27).map(|cell| format!("{cell}\n")).collect();
    home.run(args, format!("hint\n{solution}\nundo\n{solution}\n{every_cell}")).says(&[
        "two threats",
        "win in 1",
        "Taken back",
        "Solved!",
    ]);
}

#[test]
fn a_puzzle_that_cannot_be_had_gets_a_clear_message() {
    let home = Home::new();
    home.run("puzzle --depth 7", "").fails(2, &["2, 3 or 4"]);
    home.run("puzzle --board 3x3 --depth 4", "").fails(2, &["3x3 offers no puzzle of depth 4"]);
}

#[test]
fn analyze_ranks_the_best_moves_with_chances_and_a_line() {
    let analyse =
        |args: &str| Home::new().run(&format!("analyze --json {args}"), "").json().remove(0);
    let open = analyse("--board gomoku --moves 'h8 i9' --top 5");
    let candidates = open["candidates"].as_array().unwrap();
    let chances: Vec<f64> = candidates.iter().map(|it| it["chances"].as_f64().unwrap()).collect();
    assert!(
        chances.len() == 5 && chances.is_sorted_by(|a, b| a >= b) && chances[0] < 1.0,
        "{chances:?}"
    );
    assert_eq!([&candidates[0]["move"], &candidates[0]["line"][0]], [&open["best"]; 2]);

    let won = analyse("--board 3x3 --moves '1,1 2,1 1,2 2,2'");
    assert_eq!(won["candidates"][0], json!({"move": "1,3", "chances": 1.0, "line": ["1,3"]}));
}

#[test]
fn a_bound_is_never_said_as_exact_and_a_line_is_given_move_by_move() {
    let args = "play --board gomoku --x human --o human --moves h8a1i8o1j9a15j10o15";
    Home::new().run(args, "coach\nline\nquit\n").says(&[
        "which wins in at most 3",
        "With best play X wins in at most 3:",
        "1. You play 8,10, which makes a double three.",
        "5. You play",
        "and wins.",
    ]);
}

#[test]
fn a_study_has_variations_is_saved_and_can_be_played_on() {
    let home = Home::new();
    let input = "2,2\n1,2\nback\n1,1\n3,3\nback\npromote\nother\ndelete\nlast\nsave\n";
    let output = home.run("study --board 3x3", input);
    output.says(&[
        "Variations here: 1,2 and 1,1",
        "main line",
        "Variations here: 1,1 and 1,2",
        "Deleted",
        "X plays 3,3",
    ]);
    let path = output.out.split("Saved as ").nth(1).unwrap().lines().next().unwrap();
    assert_eq!(home.run(&format!("convert {path} --to moves"), "").out, "3x3\n2,2 1,1 3,3\n");
    assert_eq!(home.run("history --json", "").out, "");

    home.run(&format!("study {path}"), "1,3\nquit\n").says(&[path]);
    home.run("study --board 3x3", "setup\nXX./.../...\nXX./OO./...\nplay\n1,3\n").says(&[
        "2 X and 0 O",
        "O is master",
        "X wins",
    ]);
    assert_eq!(home.run("history --json", "").json()[0]["assisted"], true);
}

#[test]
fn other_programs_files_are_told_by_their_content_and_their_text_is_only_shown() {
    let home = Home::new();
    home.write("game.psq", "(;SZ[9]RU[Pente]PB[\x1b[2J];B[ee]C[\x07bell];W[dd])(;B[aa])");
    home.run("review game.psq", "").fails(0, &["first of 2 games", "Pente"]).says(&[
        "no mistake",
        "1. X 5,5",
        "2. O 4,4",
    ]);
    assert!(
        !home.run("study game.psq", "back\n").says(&["Comment: \\u{7}bell"]).out.contains('\x07')
    );
    home.run("convert game.psq --game 2 --to psq", "").says(&["Piskvorky 15x15", "1,1,0"]);
    home.write("huge.sgf", " ".repeat(17 << 20));
    home.run("convert huge.sgf --to toml", "").fails(2, &["16 MiB"]);
}

#[test]
fn a_rating_follows_unassisted_games_and_undoing_a_loss_does_not_erase_it() {
    let home = Home::new();
    let rating = || home.run("stats --json", "").json()[0]["ratings"][0]["rating"].as_i64();
    home.run("play --board 5x5:4 --o rival", "hint\nresign\n").says(&["O is rival:4"]);
    assert_eq!(rating(), None);
    let told = home.run("play --board 5x5:4 --o rival", "resign\n");
    let lower = rating().unwrap();
    assert!(
        lower < 1400
            && told.out.contains(&format!("is {lower} (-"))
            && told.out.ends_with("resigned\n")
    );
    #[cfg(unix)]
    {
        let mut pty = home.open("play --board 5x5:4 --o rival");
        pty.until("X to move")
            .send("\rgy")
            .until("Your rating")
            .send("u")
            .until("to move")
            .send("q")
            .finish();
        assert!(rating().unwrap() < lower);
    }
}

#[test]
fn lessons_and_puzzles_leave_a_trace_and_a_damaged_one_is_reported() {
    let home = Home::new();
    home.write("data/inarow/progress/old.toml", include_str!("../data/progress-1.toml"));
    follow_hints(&home, "learn --speech").says(&[
        "First watch",
        "Lines",
        "Lesson done, with hints.",
    ]);
    home.run("learn --list", "").says(&["Lines (done) with hints", "Threats\n", "Gomoku"]);
    home.run("learn", "quit\n").says(&["Threats"]);
    home.run("learn nonsense", "").fails(2, &["--list"]);

    let daily = "puzzle --board 3x3 --depth 2";
    let first = home.run(&format!("{daily} --json"), "").json()[0]["solutions"][0]
        .as_str()
        .unwrap()
        .to_owned();
    let every_cell: String =
        (1..=3).flat_map(|row| (1..=3).map(move |col| format!("{row}{col}\n"))).collect();
    home.run(daily, format!("{first}\n{every_cell}")).says(&["a streak of 1 day", "Solved!"]);
    home.write("data/inarow/progress/bad.toml", "format = 4");
    let stats = home.run("stats --json", "");
    let report = &stats.fails(0, &["bad.toml", "newer inarow"]).json()[0];
    let tried = report["puzzles"]["solved"].as_u64().unwrap()
        + report["puzzles"]["failed"].as_u64().unwrap();
    assert_eq!(
        (tried, &report["puzzles"]["streak"], &report["lessons"]["done"]),
        (2, &json!(1), &json!(1))
    );
}

#[test]
fn a_lost_game_comes_back_as_a_puzzle_once_a_day() {
    let home = Home::new();
    home.run("puzzle --mistakes", "").says(&["No mistake is due"]);
    let moves = "['1,1', '2,1', '1,2', '2,2', '3,3', '2,3']";
    home.write(
        "data/inarow/games/lost.toml",
        format!("format = 1\nboard = '3x3'\nx = 'human'\no = 'easy'\nmoves = {moves}"),
    );
    home.run("puzzle --mistakes", "3,1\n1,3\nn\n").says(&[
        "you missed a win",
        "Try again",
        "Solved!",
    ]);
    assert!(!home.run("puzzle --mistakes", "quit\n").says(&[]).out.contains("win in 1"));
}

#[test]
fn in_a_game_of_most_lines_the_coach_and_the_json_count_lines() {
    let (home, game) = (Home::new(), "--board 3x4+most --moves '1,1 2,1 1,2 2,2 1,4 3,1 1,3'");
    let report = home.run(&format!("analyze {game} --json"), "").json();
    assert_eq!(
        [&report[0]["lines"], &report[0]["exact"]],
        [&json!({"x": 2, "o": 0}), &json!(true)]
    );
    home.run(&format!("review {game}"), "").says(&["makes and denies", "Makes 2 lines"]);
    home.run(&format!("play {game} --x human --o human"), "2,3\n2,4\n3,2\n3,3\n3,4\n").says(&[
        "O scores 2,1–2,3: X 2, O 1.",
        "Lines: X 2, O 1.",
        "X wins",
    ]);
    home.run("puzzle --board 3x3x3+most", "").fails(2, &["most lines has no puzzles"]);
}
