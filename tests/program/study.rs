//! A club player's work in line mode and from the command line.

use serde_json::json;

use crate::support::Home;

const LIBRARY: &str = "(;GN[Openings]LB[hh:start];B[hh]LB[hg:A][ig:B]\
    (;W[hg];B[ig]C[Direct.];W[aa])(;W[ig]TE[1];B[hg])(;W[gh];B[gg];W[oo]))";
const BOOK: &str = "(;SZ[9]AB[cc:ec]AW[aa]PL[B]C[Make an open four.];B[fc]C[Both ends are free.];W[gc];B[bc])\
    (;SZ[9]AW[cc:ec][aa]AB[ii]PL[W])(;SZ[9];B[zz])(;SZ[9]AB[ee];W[dd]C[Diagonal.])";

fn only_study(home: &Home) -> String {
    home.run("history --studies --json", "").json()[0]["file"].as_str().unwrap().replace('\\', "/")
}

#[test]
fn what_is_annotated_is_saved_listed_and_exported() {
    let home = Home::new();
    let words = "h8\ncomment The centre.\ncomment It is free.\nlabel i9 A\nmark h8 square\njudge !?\n\
                 title Club night\ninfo x Ada\ninfo result X by resignation\nexport game\n";
    home.run("study --board gomoku --letters", words).says(&[
        "X plays h8",
        "h8!? is an interesting move.",
        "Exported to",
        "Saved as",
    ]);
    let sgf = "(;FF[4]GM[4]CA[UTF-8]SZ[15]PB[Ada]GN[Club night]RE[B+R];B[hh]C[The centre.\n\
               It is free.]IT[]LB[ig:A]SQ[hh])\n";
    assert_eq!(std::fs::read_to_string(home.path("game.sgf")).unwrap(), sgf);
    assert_eq!(home.run(&format!("convert '{}' --to sgf", only_study(&home)), "").out, sgf);
    home.run("history --studies", "").says(&["Title", "Club night  15x15  1"]);
    home.run("history", "").says(&["No games yet"]);
}

#[test]
fn an_export_asks_before_it_replaces_a_file_and_names_what_it_loses() {
    let home = Home::new();
    home.write("mine.psq", "precious");
    let study = |words: &str| home.run("study --board gomoku --moves h8", words);
    study("export mine.psq\nn\nexport a.doc\nexport no/a.sgf\n").says(&[
        "mine.psq exists. Replace it?",
        "Nothing was written.",
        "must end in .sgf",
        "There is no folder",
    ]);
    assert_eq!(std::fs::read(home.path("mine.psq")).unwrap(), b"precious");
    study("comment Hello\nexport mine.psq\ny\n")
        .says(&["PSQ has no place for 1 comment. Exported"]);
    assert!(std::fs::read(home.path("mine.psq")).unwrap().starts_with(b"Piskvorky"));
}

#[test]
fn a_deletion_is_undone_with_all_that_it_took_and_a_study_that_is_as_it_was_is_not_saved() {
    let home = Home::new();
    home.write("lib.sgf", LIBRARY);
    let output = home.run("study lib.sgf", "first\nnext\ndelete\nundo\nredo\nundo\nundo\ncopy\n");
    output.says(&[
        "Deleted 8,8 and all after it.",
        "Undid a deletion.",
        "Redid",
        "no change to undo",
    ]);
    assert!(output.out.contains(&home.run("convert lib.sgf --to sgf", "").out));
    assert!(!home.path("data/inarow/studies").exists());
}

#[test]
fn a_library_shows_its_next_moves_and_its_tree_and_finds_a_turned_position() {
    let home = Home::new();
    home.write("lib.sgf", LIBRARY);
    home.run("study lib.sgf --letters", "first\nnext\ntree\nh9\ni9\nfind\nfirst\nfind\n").says(&[
        "Next: h9:A, i9!:B, g8.",
        "2. h9:A, i9, a15\n2. i9!:B, h9\n2. g8, g9, o1",
        "Comment: Direct.",
        "The same position, turned: place 2 of 2.",
        "X plays g9",
        "nowhere else",
    ]);
}

#[test]
fn a_file_a_pasted_game_and_a_position_each_become_a_study_and_the_last_one_is_saved() {
    let home = Home::new();
    home.write("two games.sgf", "(;B[aa])(;SZ[9];B[bb];W[cc])");
    let words = "1,1\nopen nothing\nopen two games.sgf 2\npaste\n(;SZ[3]\nAB[aa][bb])\n.\n\
                 setup\nOO./.../... o\nsolve\ntake\n";
    home.run("study --board 5x5", words).says(&[
        "Saved as",
        "Study on 9×9",
        "Move 2, X to move",
        "Study on 3×3",
        "Move 0, O to move",
        "O has a forced win.",
        "Move 1, O wins",
    ]);
    assert_eq!(home.saved("studies").len(), 3);
}

#[test]
fn the_engine_lists_lines_and_defences_and_a_line_can_be_played() {
    let home = Home::new();
    let study = "study --board gomoku --letters --moves 'h8 a1 i8 a3 j8'";
    home.run(study, "defences\ntake 2\n").says(&[
        "X threatens to win in 2",
        "2 defences, which all lose:",
        "Played k8 ",
        "X wins",
    ]);
    home.run(study, "analyse 0.2\n").says(&["Depth ", "kN/s", "1. ", "%, then "]);
    home.run(study, "fours\ntake\n").says(&["O has no win by fours", "no such line"]);
}

#[test]
fn solve_gives_a_line_to_the_winning_mark_and_says_none_only_with_a_proof() {
    let home = Home::new();
    let solve = |args: &str| home.run(&format!("solve --json {args}"), "").json().remove(0);
    let failure = |outcome| json!({"outcome": outcome, "line": [], "plies": null});
    let three = "--board gomoku --moves 'h8 a1 i8 a3 j8 a5'";
    for flag in ["", "--fours"] {
        let win = solve(&format!("{three} {flag}"));
        assert_eq!((&win["outcome"], &win["plies"]), (&json!("win"), &json!(3)));
    }
    assert_eq!(solve("--board gomoku --moves 'h8 i9' --fours"), failure("none"));
    assert_eq!(solve("--board gomoku --moves 'h8 i9' --time 0.05"), failure("unknown"));
    assert_eq!(solve("--board 3x3"), failure("none"));
    assert_eq!(solve("--board 3x3x3")["plies"], 7);
    home.run(&format!("solve {three} --letters"), "")
        .says(&["X has a forced win.", "wins in at most 2: g8 "]);
    home.run("solve --board 3x3x3", "").says(&["It wins in 4: "]);
}

#[test]
fn a_diagram_may_have_any_numbers_of_marks_if_the_side_to_move_is_given() {
    let home = Home::new();
    let diagram = "--board 3x3 --diagram OO./.../...";
    home.run(&format!("analyze {diagram}"), "").fails(2, &["0 X and 2 O"]);
    let analysis = home.run(&format!("analyze {diagram} --to-move o --json"), "").json().remove(0);
    assert_eq!((&analysis["to_move"], &analysis["best"]), (&json!("o"), &json!("1,3")));
    home.run("solve --moves 1,1 --to-move o", "").fails(2, &["--to-move"]);
    home.run("solve --board 3x3 --diagram OOO/.../... --to-move o", "")
        .fails(2, &["no game gets here"]);
}

#[test]
fn letters_are_printed_in_text_and_never_in_json_or_records() {
    let home = Home::new();
    let play = "play --board 3x3 --x human --o human --letters";
    let output = home.run(play, "a1\na1\ncolumn a\nb1\na2\nb2\na3\nquit\n");
    output.says(&["a  b  c", "X plays a1", "a1 is taken", "Column a has 1 mark", "line: a3–a1"]);
    assert!(home.saved("games")[0].contains("\"3,1\""));
    assert_eq!(home.run("history --letters --json", "").json()[0]["moves"][0], "3,1");
    home.write("game.sgf", "(;B[hh];W[ig])");
    assert_eq!(home.run("convert game.sgf --to moves --letters", "").out, "15x15\nh8 i9\n");
    home.run("analyze --board gomoku --moves 'h8 h8' --letters", "").fails(2, &["h8 is taken"]);
}

#[test]
fn a_book_is_worked_through_and_the_place_in_it_is_kept() {
    let home = Home::new();
    home.write("book.sgf", BOOK);
    let book = |words: &str| home.run("puzzle --file book.sgf --letters", words);
    book("a1\nf7\nb7\n").says(&[
        "book · 1 of 4",
        "Make an open four.",
        "Try again.",
        "The book: Both ends are free.",
        "Solved!",
        "book · 2 of 4",
    ]);
    // This one has no solution of its own, and two first moves win.
    assert!(!book("").says(&["2 of 4", "O to move and win"]).out.contains("1 of 4"));
    book("skip\ny\n").says(&["Problem 3 is passed over", "[zz]", "4 of 4", "O to move:"]);
    book("a1\nhint\nhint\nhint\nd6\ny\n").says(&[
        "4 of 4",
        "The book has another move.",
        "Play d6",
        "You have solved 2 of its 4 problems.",
        "2 of 4",
    ]);
    home.run("puzzle --file book.sgf --problem 5", "").fails(2, &["holds 4 problems"]);
    home.run("puzzle --file book.sgf --problem 2", "back\n").says(&["2 of 4", "1 of 4"]);
}

#[test]
fn the_fixtures_of_an_annotated_record_and_of_a_place_in_a_book_open_whole() {
    let home = Home::new();
    let record = include_str!("../data/format-3-annotated.toml").replace('\r', "");
    home.write("record.toml", &record);
    let parsed = |text: &str| text.replace(")\n(", ") (").parse::<toml::Table>().unwrap();
    assert_eq!(parsed(&home.run("convert record.toml --to toml", "").out), parsed(&record));
    home.run("convert record.toml --to sgf", "").says(&[
        "PB[Ada]AB[gh][hh]PL[W]GN[A problem]BR[3d]RE[W+1]C[White to play.]KM[0]LB[ig:天元]TR[ii]",
        "(;W[ig]IT[]XT[1200];B[ii]\n(;)\n(;W[];B[aa]))",
        "(;W[ih]XE[resignation:x]C[No}.]BM[2])",
    ]);
    home.write("data/inarow/progress/1.toml", include_str!("../data/progress-3-book.toml"));
    assert_eq!(home.run("stats --json", "").json()[0]["puzzles"]["solved"], 1);
}

#[test]
fn a_paste_that_the_input_ends_is_read_and_copied_whole() {
    let home = Home::new();
    home.run("study --board gomoku", "paste\n(;B[hh]N[Centre]C[a\tb])\n").says(&["Named: Centre"]);
    home.run(&format!("study '{}'", only_study(&home)), "copy\n").says(&["C[a\tb]"]);
    home.run("study --board gomoku", "paste\nh8 h8\n.\n").says(&["h8 is taken"]);
}

#[test]
fn a_result_is_typed_in_the_words_of_sgf_and_stays_with_its_line() {
    let words = "info result W+R\nback 2\na1\npromote\nback\nnext 9\n";
    Home::new()
        .run("study --board gomoku --letters --moves 'h8 i9 j10'", words)
        .says(&["O wins: X resigned", "The result stays with the old one."]);
}

#[test]
fn a_library_is_followed_on_a_turned_board() {
    let home = Home::new();
    home.write("library.sgf", "(;B[hh];W[hg]LB[ig:A];B[ig])");
    home.run("study library.sgf --letters", "back 2\nh7\n").says(&["Tried there: "]).says(&["7:A"]);
}

#[cfg(unix)]
#[test]
fn an_export_is_as_open_to_others_as_any_new_file() {
    let home = Home::new();
    home.write("other", "");
    home.run("study --board gomoku", "export game.sgf\n").says(&["Exported"]);
    let permissions = |name| home.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions("game.sgf"), permissions("other"));
}

#[test]
fn a_lost_problem_is_passed_over_and_a_delay_does_not_hold() {
    let home = Home::new();
    let lost = "(;SZ[9]AB[cc:fc]AW[aa]PL[W])";
    let open_three = "(;SZ[9]AB[cc:ec][ai]AW[bi:di][dd]PL[W])";
    home.write("book.sgf", format!("{lost}{open_three}"));
    home.run("puzzle --file book.sgf --problem 1", "").says(&["no win and no defence"]);
    home.run("puzzle --file book.sgf --problem 2 --letters", "e1\nf7\n").says(&[
        "Find a move that holds.",
        "e1 is blocked at f1, and the threat is still there.",
        "Right: f7",
    ]);
}

#[test]
fn the_defences_own_up_to_what_is_not_proved_and_name_a_win_that_comes_first() {
    let study =
        "study --board gomoku+exact --letters --moves j11h10i10j10h9k10i9g9k9g8h8j7g7k6j6i5l6j5";
    Home::new().run(study, "defences\n").says(&[
        "1. l7 wins in at most",
        "may hold",
        "i13 but loses in",
        "X has a forced win, from ",
    ]);
}

#[test]
fn a_four_that_begins_a_win_by_fours_is_a_defence() {
    let home = Home::new();
    home.write("race.sgf", "(;SZ[9]AB[cc:ec][ae]AW[be:de][ef][eg]PL[W])");
    home.run("study race.sgf --letters", "defences\n")
        .says(&["1. e5 wins in at most 3", "b7 holds"]);
}

#[test]
fn every_move_that_completes_a_line_is_listed_as_a_win_before_the_block() {
    let home = Home::new();
    home.write("race.sgf", "(;SZ[9]AB[aa:da]AW[ce:fe]PL[W])");
    home.run("study race.sgf --letters", "defences\n").says(&[
        "b5 wins in 1",
        "g5 wins in 1",
        "3. e9",
    ]);
}
