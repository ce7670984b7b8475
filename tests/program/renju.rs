//! Renju and caro from the command line.

use serde_json::json;

use crate::support::Home;

/// These moves make h8, which is 8,8, a double three. O is to move, and can aim a four at it.
const OPENING: &str = "g8 g7 h7 f6 f8 e5 h6 i4 d4";

#[test]
fn analyze_lists_the_forbidden_points_whoever_is_to_move_and_only_legal_moves() {
    let home = Home::new();
    for (more, may_play_there) in [("", true), ("a1", false)] {
        let args = format!("analyze --board renju --moves '{OPENING} {more}' --time 0.05 --json");
        let analysis = &home.run(&args, "").json()[0];
        assert_eq!(analysis["board"], "15x15+renju");
        assert_eq!(analysis["forbidden"], json!([{"move": "8,8", "why": "double three"}]));
        let moves = analysis["moves"].as_array().unwrap();
        assert_eq!(moves.iter().any(|it| it["move"] == "8,8"), may_play_there);
    }
    let caro = home.run("analyze --board caro --moves h8 --time 0.05 --json", "").json();
    assert!(caro[0].get("forbidden").is_none());
}

#[test]
fn solve_finds_a_trap_and_its_line_runs_to_the_five() {
    let args = format!("solve --fours --board renju --moves '{OPENING}' --json");
    let solution = &Home::new().run(&args, "").json()[0];
    assert_eq!([&solution["line"][0], &solution["line"][2]], ["7,9", "8,8"]);
    assert_eq!(solution["plies"], 3);
    Home::new()
        .run(&args.replace("--json", "--letters"), "")
        .says(&["X may not block at h8: it makes a double three."]);
    // X's futile move leaves the point forbidden, so that the last picture still shows the trap.
    let moves = format!("{OPENING} i9 {}", solution["line"][1].as_str().unwrap());
    let args = format!("analyze --board renju --moves '{moves}' --time 0.05 --json");
    assert_eq!(Home::new().run(&args, "").json()[0]["forbidden"][0]["move"], "8,8");
}

#[test]
fn a_persons_forbidden_move_is_refused_with_the_reason() {
    let home = Home::new();
    let reason = "h8 is forbidden to X, since it makes a double three, on row 8 and column h";
    let args = format!("analyze --letters --board renju --moves '{OPENING} a1 h8'");
    home.run(&args, "").fails(2, &["move 11", reason]);

    let moves = format!("{OPENING} i9 h8 threats a1 h8 ").replace(' ', "\n");
    home.run("play --letters --board renju --x human --o human", moves).says(&[
        "# is forbidden to X",
        "X cannot block at h8",
        reason,
        "O wins",
    ]);
}

#[test]
fn a_review_says_how_x_was_trapped_and_does_not_blame_the_winning_move() {
    let home = Home::new();
    home.write("game.txt", format!("renju\n{OPENING} i9 h8"));
    home.run("review --letters game.txt", "").says(&[
        "O: no mistake",
        "forces X onto a forbidden point: h8 is a double three",
        "Is forbidden, as a double three",
    ]);
}

#[cfg(unix)]
#[test]
fn a_bots_forbidden_move_is_played_and_loses() {
    let home = Home::new();
    home.write_bot("ada.sh", "set -- f8 g8 h6 h7 h8; shift ${n:-0}; n=$((n + 1)); echo $1");
    let players = "--board renju --x 'bot:sh ada.sh' --o";
    home.run(&format!("play {players} human"), "a1\na3\na5\na7\n")
        .says(&["8,8 is forbidden to X", "O wins: forbidden move by X"]);
    let game = &home.run("history --json", "").json()[0];
    assert_eq!(
        [&game["cause"], &game["result"], &game["moves"][8]],
        ["forbidden", "o_wins", "8,8"]
    );

    let run = home.run(&format!("match {players} random --games 1 --seed 1 --json"), "");
    assert_eq!(run.fails(0, &["loses: 8,8 is forbidden"]).json()[0]["cause"], "forbidden");
}

#[cfg(unix)]
#[test]
fn the_program_plays_itself_over_gomocup_under_both_rules() {
    let engine = format!("engine:{} gomocup", env!("CARGO_BIN_EXE_inarow"));
    for board in ["9x9+renju", "9x9+caro"] {
        let args = format!("match --board {board} --x '{engine}' --o hard --games 2 --time 0.03");
        for game in Home::new().run(&format!("{args} --json"), "").json() {
            assert!(game["forfeit"].is_null() && game["cause"].is_null(), "{game}");
        }
    }
}
