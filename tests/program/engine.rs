//! `analyze` and `match`.

use serde_json::json;

use crate::support::Home;

#[test]
fn analyze_gives_every_move_its_outcome_and_distance() {
    let report = &Home::new().run("analyze --board 3x3x3 --json", "").json()[0];
    assert_eq!(
        [&report["board"], &report["to_move"], &report["status"], &report["best"]],
        ["3x3x3", "x", "playing", "14"]
    );
    assert_eq!(report["exact"], true);
    assert_eq!(report["moves"].as_array().unwrap().len(), 27);
    assert_eq!(report["moves"][0], json!({"move": "1", "outcome": "loss", "plies": 10}));
    assert_eq!(report["moves"][13], json!({"move": "14", "outcome": "win", "plies": 7}));
}

#[test]
fn a_finished_game_has_no_moves_and_nobody_to_move() {
    let reports = Home::new().run("analyze --board 3x3 --diagram XXX/OO./... --json", "").json();
    let over = json!({"board": "3x3", "to_move": null, "status": "x_wins", "exact": true, "best": null, "moves": [], "candidates": []});
    assert_eq!(reports, [over]);
}

#[test]
fn analyze_draws_the_values_on_the_board() {
    let output = Home::new().run("analyze --board 3x3 --moves '2,2 1,2'", "");
    output.says(&[" 1 W3  O W3", " 3 W3  = W3", "X to move", "wins in 3", "you fork at"]);
}

#[test]
fn analyze_answers_every_line_of_stdin_even_a_bad_one() {
    let output = Home::new().run("analyze --board 3x3 --stdin --json", "\r\n2,2 2,2\n2,2\n");
    let lines: Vec<&str> = output.fails(2, &["line 2", "2,2 is taken"]).out.lines().collect();
    assert!(
        matches!(lines[..], [a, b, c] if a.contains(r#""x""#) && b.contains("error") && c.contains(r#""o""#))
    );
}

#[test]
fn illegal_move_lists_and_impossible_diagrams_are_refused_with_the_fault() {
    let home = Home::new();
    home.run("analyze --board 3x3x3 --moves '1 4 2 5 3 6'", "")
        .fails(2, &["move 6", "after the end"]);
    home.run("analyze --moves '1,1 6,1'", "").fails(2, &["move 2", "6,1 is out of range"]);
    home.run("analyze --board 3x3 --diagram XXX/OOO/...", "").fails(2, &["1,1–1,3"]);
    home.run("analyze --moves 1,1 --stdin", "").fails(2, &["cannot be used with"]);
    home.run("analyze --time -1", "").fails(2, &["seconds"]);
}

#[test]
fn a_match_is_repeatable_varied_and_legal() {
    let home = Home::new();
    let play =
        || home.run("match --board 5x5 --x master --o hard --games 4 --seed 3 --json", "").json();
    let games = play();
    assert_eq!((games.len(), &games), (4, &play()));
    assert_ne!(games[0], games[1]);
    let alone = "match --board 5x5 --x master --o hard --games 4 --seed 3 --json --threads 1";
    assert_eq!(home.run(alone, "").json(), games);
    for game in games {
        let moves: Vec<&str> =
            game["moves"].as_array().unwrap().iter().map(|cell| cell.as_str().unwrap()).collect();
        let end = home.run(&format!("analyze --json --moves '{}'", moves.join(" ")), "").json();
        assert_eq!(end[0]["status"], game["result"]);
    }
    assert!(!home.path("data").exists(), "a match stores nothing");
}

#[test]
fn a_match_ends_with_a_table_of_shares_and_intervals() {
    let output = Home::new().run("match --board 3x3x3 --x master --o hard --games 10", "");
    output.says(&[
        "10 games, seed",
        "95%",
        "X wins",
        "10",
        "100.0%",
        "72.2% to 100.0%",
        "Draw",
        "O wins",
        "X scores 100.0%",
        "Elo needs games in which each seat starts",
    ]);
    assert!(!output.out.contains("accepted"));
}

#[test]
fn elo_and_the_sequential_test_come_from_games_with_both_colours() {
    let home = Home::new();
    let against_itself = "match --board 5x5:4 --x hard --o hard --sprt 0,20 --seed 1";
    assert!(
        !home.run(against_itself, "").says(&["Sequential test"]).out.contains("+20 is accepted")
    );
    let games = home.run(&format!("{against_itself} --games 2 --json"), "").json();
    assert_eq!([&games[0]["swapped"], &games[1]["swapped"]], [false, true]);

    let sweep =
        home.run("match --board 3x3x3 --x random --o master --games 2 --seed 1 --sprt 0,20", "");
    assert!(!sweep.says(&["X scores 0.0%", "at most +"]).out.contains("inf"));
}

#[test]
fn each_opening_is_played_with_both_colours_and_counted_by_seat() {
    let home = Home::new();
    home.write("two.txt", "# The centre wins.\n14 1\n\n14 2 # So it does here.\n");
    let args = "match --board 3x3x3 --x master --o master --openings two.txt";
    let games = home.run(&format!("{args} --json"), "").json();
    let told =
        games.iter().map(|it| format!("{} {} {}", it["moves"][1], it["swapped"], it["result"]));
    let expected = ["1 false", "1 true", "2 false", "2 true"].map(|it| format!("{it} x_wins"));
    assert_eq!(Vec::from_iter(told.map(|it| it.replace('"', ""))), expected);
    home.run(args, "").says(&["4 games", "X wins         2", "X scores 50.0%", "+0 Elo"]);

    for (text, fault) in
        [("14\n1 1\n", "1 is taken"), ("1 4 2 5 3", "ends the game"), ("#", "no opening")]
    {
        home.write("two.txt", text);
        home.run(args, "").fails(2, &["two.txt", fault]);
    }
}

#[test]
fn a_sequential_test_stops_a_match_at_the_same_game_on_any_number_of_threads() {
    let args = "match --board 5x5:4 --x hard --o classic --games 5000 --seed 1 --sprt 0,50";
    let [one, four] = [1, 4].map(|n| Home::new().run(&format!("{args} --threads {n}"), ""));
    assert_eq!(one.says(&["+50 is accepted"]), &four);
    assert!(!one.out.contains("5000 games"));
    Home::new().run("match --x hard --o hard --sprt 5,0", "").fails(2, &["the lower first"]);
}

#[test]
fn a_large_board_is_analysed_with_proofs_and_no_guesses() {
    let analyse =
        |args: &str| Home::new().run(&format!("analyze --json {args}"), "").json().remove(0);
    let outcomes = |report: &serde_json::Value, outcome: &str| -> Vec<String> {
        let moves = report["moves"].as_array().unwrap().iter();
        let named = moves.filter(|found| found["outcome"] == outcome);
        named
            .map(|found| format!("{} {}", found["move"].as_str().unwrap(), found["plies"]))
            .collect()
    };
    let open_three = analyse("--board gomoku --moves '8,7 1,1 8,8 1,15 8,9 15,1'");
    assert_eq!(open_three["exact"], false);
    assert!(
        ["8,6 3", "8,10 3"]
            .iter()
            .all(|win| outcomes(&open_three, "win").contains(&win.to_string()))
    );

    let hurried = analyse("--board qubic --moves '1 64 2 63 3' --time 0.000001");
    assert_eq!((&hurried["best"], outcomes(&hurried, "loss").len()), (&"4".into(), 58));
    assert_eq!(outcomes(&analyse("--board 20x20 --time 0.05"), "unknown").len(), 400);
}

#[test]
fn gomocup_needs_no_settings_and_starts_by_itself_under_a_brains_name() {
    let commands = "START 20\r\nINFO timeout_turn 100\r\nBOARD\r\n0,1,2\r\n0,2,2\r\n0,0,2\r\n0,3,2\r\nDONE\r\nEND\r\n";
    let mut home = Home::with_config("broken");
    assert_eq!(home.run("gomocup", commands).says(&[]).out, "OK\n0,4\n");

    home.program = link_as_a_brain(&home);
    assert_eq!(home.run("", commands).says(&[]).out, "OK\n0,4\n");
}

#[test]
fn our_own_engine_can_be_the_outside_one() {
    let home = Home::new();
    link_as_a_brain(&home);
    let args = "match --board 9x9 --x engine:./pbrain-inarow --o random --games 2 --time 0.1";
    let output = home.run(&format!("{args} --x-threads 2"), "");
    assert_eq!(output.says(&["X wins         2"]).err, "");
}

/// Gives the program the name `pbrain-inarow` in the home folder.
fn link_as_a_brain(home: &Home) -> std::path::PathBuf {
    let brain = home.path("pbrain-inarow").with_extension(std::env::consts::EXE_EXTENSION);
    #[cfg(unix)]
    std::os::unix::fs::symlink(&home.program, &brain).unwrap();
    #[cfg(not(unix))]
    std::fs::copy(&home.program, &brain).unwrap();
    brain
}
