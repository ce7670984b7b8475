//! The swap2 opening, in line mode and in matches.

use crate::support::Home;

#[test]
fn an_opening_is_saved_and_resumed_at_every_stage_and_the_players_change_seats() {
    let home = Home::new();
    let args = "play --board 3x3 --x human --o human --x-name Ada --o-name Bo --opening swap2";
    home.run(args, "1,1\n2,2\nx\nquit\n").says(&["Place an X: 3 to go", "That cannot be chosen"]);
    home.run("play --resume", "1,2\n3,3\nundo\ntwo\n2,1\nquit\n").says(&[
        "Pick a side first",
        "nothing to undo",
        "adds two",
    ]);
    home.run("play --resume", "1,3\n2,3\ntwo\no\nundo\nquit\n").says(&[
        "may not win",
        "Type x or o",
        "That cannot be chosen",
        "X: Bo. O: Ada.",
        "nothing to undo",
    ]);
    home.run("play --resume", "1,3\nquit\n").says(&["X is Bo (human), O is Ada", "O plays 1,3"]);
}

#[test]
fn the_computer_takes_the_winning_side_and_plays_it() {
    let args = "play --board 3x3x3 --x human --o master --opening swap2";
    Home::new().run(args, "14\n1\n2\n26\nquit\n").says(&[
        "X: Master. O: You.",
        "O plays 26",
        "X plays",
    ]);
}

#[test]
fn on_a_board_without_draws_whoever_picks_the_side_wins() {
    let args =
        "match --board 3x3x3 --x master --o master --games 12 --seed 1 --opening swap2 --json";
    let games = Home::new().run(args, "").json();
    for game in &games {
        assert_eq!(
            game["result"],
            if game["swapped"] == true { "x_wins" } else { "o_wins" },
            "{game}"
        );
    }
    assert!(games.iter().any(|game| game["swapped"] == true));
}
