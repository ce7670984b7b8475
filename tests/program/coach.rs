//! Hints, `review` and `puzzle`, in line mode and as JSON.

use serde_json::json;

use crate::support::Home;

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
        "Better: 14",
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
    assert!(remarks[0]["reason"].as_str().unwrap().starts_with("Loses in 5"));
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
    home.run("puzzle --board gomoku", "").fails(2, &["too large to solve"]);
}
