//! Leaving does not undo a hint, a wrong try or a lost game.

use crate::support::Home;

const PUZZLE: &str = "puzzle --board 3x3 --depth 2 --seed 1";

/// What each attempt in the journal came to, in the order of the alphabet.
fn results(home: &Home) -> Vec<String> {
    let entries =
        home.saved("progress").into_iter().map(|text| text.parse::<toml::Table>().unwrap());
    let mut results =
        Vec::from_iter(entries.map(|entry| entry["result"].as_str().unwrap().to_owned()));
    results.sort();
    results
}

#[test]
fn a_hint_or_a_wrong_try_still_counts_after_quitting_but_only_until_the_puzzle_is_solved() {
    // The moves of a clean solution are the last word of each full hint.
    let home = Home::new();
    let mut solution = String::new();
    for _ in 0..2 {
        let told = home.run(PUZZLE, format!("{solution}hint\nhint\nhint\nquit\n")).out;
        solution += &format!("{}\n", &told.split("3 of 3: Play ").nth(1).unwrap()[..3]);
    }
    assert_eq!(results(&home), ["hinted"]);
    for results_then in [&["helped", "hinted"][..], &["helped", "hinted", "solved"]] {
        home.run(PUZZLE, solution.clone()).says(&["Solved!"]);
        assert_eq!(results(&home), results_then);
    }

    let (home, puzzle) = (Home::new(), &home.run(&format!("{PUZZLE} --json"), "").json()[0]);
    let cells = (1..=3).flat_map(|row| (1..=3).map(move |col| format!("{row},{col}")));
    let wrong = cells
        .into_iter()
        .find(|cell| !puzzle.to_string().contains(&format!("\"{cell}\"")))
        .unwrap();
    home.run(PUZZLE, format!("{wrong}\nquit\n")).says(&["Try again"]);
    home.run(PUZZLE, solution).says(&["Solved!"]);
    assert_eq!(results(&home), ["failed", "mended"]);
}

#[test]
fn a_hint_in_the_journal_is_read_and_is_no_attempt() {
    let home = Home::new();
    home.write("data/inarow/progress/hint.toml", include_str!("../data/progress-2.toml"));
    let output = home.run("stats --json", "");
    assert_eq!(
        (output.json()[0]["puzzles"]["solved"].as_u64(), output.err.as_str()),
        (Some(0), "")
    );
}

#[test]
fn a_game_left_in_a_proved_loss_is_rated_as_one_once_another_is_begun_on_that_board() {
    let left = |moves: &str| {
        let home = Home::new();
        let record =
            format!("format = 1\nboard = '3x3x3'\nx = 'master'\no = 'human'\nmoves = [{moves}]");
        home.write("data/inarow/games/left.toml", record);
        home
    };
    let rating =
        |home: &Home| home.run("stats --json", "").json()[0]["ratings"][0]["rating"].as_i64();
    let another = "play --board 3x3x3 --x human --o rival";

    let home = left("'14'");
    home.run("play --board 5x5 --x human --o rival", "quit\n");
    home.run("play --resume", "quit\n");
    assert_eq!(rating(&home), None);
    home.run(another, "quit\n").says(&["rated as a loss"]);
    let lower = rating(&home).unwrap();
    assert!(lower < 1500 && !home.run(another, "quit\n").out.contains("as a loss"));
    assert!(!home.run("play --resume", "resign\n").says(&["X wins"]).out.contains("rating"));
    assert_eq!(rating(&home), Some(lower));

    let still_winning = left("'1'");
    still_winning.run(another, "quit\n");
    assert_eq!(rating(&still_winning), None);
}
