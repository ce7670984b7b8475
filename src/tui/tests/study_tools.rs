//! A club player's work on the full screen: annotating, libraries, the engine, and files.

use super::*;
use crate::{
    game::Board,
    session::{Book, ExerciseSource},
};

const LIBRARY: &str = "(;LB[hh:start];B[hh]LB[hg:天元][ig:B]\
    (;W[hg];B[ig]C[Direct.];W[aa])(;W[ig]TE[1];B[hg])(;W[gh];B[gg];W[oo]))";

fn study(text: &str) -> Rig {
    let start =
        StudyStart { is_new_work: false, ..StudyStart::from_text(text, Board::GOMOKU).unwrap() };
    let rig = Rig::new(Start::Study(Box::new(start)));
    std::fs::create_dir(rig.home.path().join("home")).unwrap();
    rig
}

fn write(rig: &Rig, name: &str, text: &str) {
    let path = rig.home.path().join("home").join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

/// The study as SGF, after its size.
fn copied(rig: &mut Rig) -> String {
    rig.press("ctrl-y").until("Copied");
    rig.app.take_copy().unwrap().split_once("SZ[15]").unwrap().1.trim_end().to_owned()
}

#[test]
fn a_comment_is_written_and_edited_with_a_caret_and_every_key_types() {
    let mut rig = study("h8");
    rig.press(";").type_text("quiet mve").press("left left").type_text("o").press("end ctrl-j");
    rig.paste("two\nthree").press("up home delete").type_text("T").press("enter");
    rig.shows("Comment: quiet move").shows("unsaved");
    assert_eq!(copied(&mut rig), ";B[hh]C[quiet move\nTwo\nthree])");
    rig.press(";")
        .type_text("!")
        .press("esc")
        .shows("Give up what")
        .press("n enter")
        .shows("three!");
    rig.press("z").shows("Undid a change of comment.").hides("three!");
}

#[test]
fn a_comment_that_is_being_written_when_the_program_ends_is_kept() {
    let mut rig = study("h8");
    rig.press(";").type_text("half a thought");
    rig.restart(Start::Home)
        .press("4 right")
        .until("1 move")
        .press("enter")
        .shows("half a thought");
}

#[test]
fn points_are_labelled_and_marked_and_a_move_is_judged() {
    let mut rig = study("h8 i9");
    rig.press("right '")
        .type_text("A")
        .press("enter")
        .type_text("p3")
        .press("'")
        .shows("out of range");
    rig.type_text("n3").press("^ ^").shows("n3 is marked with a square.").shows("□");
    rig.press("! !").shows("i9? is a bad move.").shows("2. i9?");
    assert_eq!(copied(&mut rig), ";B[hh];W[ig]BM[1]LB[ih:A]SQ[nm])");
}

#[test]
fn the_information_is_edited_and_the_title_names_the_study() {
    let mut rig = study("h8");
    rig.press("ctrl-g enter").type_text("Club night").press("enter down down down enter");
    rig.type_text("maybe").press("enter").shows("Write X, O or draw").press("esc enter");
    rig.type_text("O resigned").press("enter esc").shows("Club night").shows("X wins: O resigned");
    rig.press("esc y 4 right").until("Club night");
}

#[test]
fn the_next_moves_are_drawn_and_the_tree_is_walked_and_clicked() {
    let mut rig = study(LIBRARY);
    rig.press("home r").shows("Next: h9:天").shows("i9!:B, g8").shows("◦");
    let centre = rig.find("◦");
    assert_eq!(rig.buffer[(centre.x + 2, centre.y - 1)].symbol(), "天");
    rig.press("ctrl-t").shows("├i9!:B›").press("right down").shows("O plays i9!");
    let other = rig.find("└g8");
    rig.click(other).shows("O plays g8").press("right").shows("also at 1 other place");
    rig.press("/").shows("The same position, turned").shows("Direct.").press("esc").shows("Study");
}

#[test]
fn a_position_that_is_set_up_is_found_in_the_study_or_begins_another() {
    let mut rig = study(LIBRARY);
    rig.press("home e enter down enter enter /").shows("place 1 of 2").shows("move 2 of");
    // The key that ends the setting up is a column too, and so is pressed twice.
    rig.press("home e e e")
        .hides("new study")
        .press("e up enter -")
        .shows("X to move")
        .press("e e");
    rig.shows("This is a new study").shows("X to move").press("esc n").shows("Next: h8:start");
}

#[test]
fn an_analysis_follows_the_cursor_until_it_is_stopped_and_a_line_can_be_played() {
    let mut rig = study("h8 i9");
    rig.press("*").until("Depth").shows("kN/s").press("] ]").shows("▸").shows("x1");
    rig.press(">").shows("Played ").until("Depth").press("z").until("Depth").shows("move 2 of 2");
    rig.press("*").hides("Depth").shows("* analyse");
}

#[test]
fn one_key_finds_a_forced_win_and_one_lists_the_defences() {
    let mut rig = study("h8 a1 i8 a3 j8");
    rig.press("ctrl-d").until("2 defences").shows("g8").shows("k8").press("esc").hides("defences");
    rig.type_text(":a5").press("enter ctrl-f").until("X has a forced win.").shows("x1");
    rig.press(">").shows("X wins").press("ctrl-f").shows("The game is over here");
}

#[test]
fn the_line_that_is_followed_is_the_one_on_show() {
    let mut rig = study("h8 a1 i8 a3 j8");
    rig.press("ctrl-d").until("2 defences").press("] f").shows("O plays g8");
    rig.press("] f").shows("O plays k8").press("> home r r r r r r").shows("O plays k8");
}

#[test]
fn a_defence_that_wins_is_marked_on_the_board_and_a_headline_that_is_cut_shows_it() {
    let mut rig = study("(;SZ[9]AB[cc:ec][ae]AW[be:de][ef][eg]PL[W])");
    rig.press("ctrl-d").until("W3");
    let mut rig = study("h8 a1 i8 a3 j8");
    rig.press("ctrl-d").until("2 defences").resize(44, 16).shows("X threatens").shows("2 defen…");
}

#[test]
fn an_export_asks_before_it_replaces_a_file() {
    let mut rig = study("h8");
    write(&rig, "study.sgf", "precious");
    let path = rig.home.path().join("home/study.sgf");
    rig.press("ctrl-e enter").until("study.sgf exists").press("n").type_text("x").press("enter");
    rig.until("must end in").press("backspace enter").until("study.sgf exists");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
    rig.press("y").until("Exported to");
    assert!(std::fs::read_to_string(&path).unwrap().contains(";B[hh]"));
}

#[test]
fn a_file_is_found_in_a_folder_and_one_of_its_games_is_opened() {
    let mut rig = study("h8");
    write(&rig, "club/notes.txt", "Dear Ada");
    write(&rig, "club/round 1.sgf", "(;PB[Ada];B[aa])(;GN[The final]RU[Pente];B[bb];W[cc])");
    rig.press("ctrl-o").until("club/").press("enter").until("notes.txt").press("down enter");
    rig.until("The format is unknown");
    rig.press(&["backspace"; 9].join(" "))
        .type_text("ROU")
        .press("enter")
        .until("The final · 2 moves");
    rig.press("down enter").until("The game's rule is \"Pente\"").shows("move 2 of 2");
    rig.press("esc").shows("move 1 of 1");
}

#[test]
fn a_pasted_game_opens_and_anything_else_is_refused() {
    let mut rig = study("h8");
    rig.paste("hello").until("That is no game").paste("(;SZ[9]\nGN[Pasted];B[aa])").until("Pasted");
    rig.shows("unsaved").press("esc n").shows("15×15").press("ctrl-v").type_text("h8 i9 j9");
    rig.press("enter").until("move 3 of 3").press("ctrl-k");
    assert_eq!(rig.app.take_copy().unwrap(), "h8 i9 j9");
}

#[test]
fn a_book_is_opened_from_the_puzzles_and_goes_on_where_it_was_left() {
    let mut rig = study("h8");
    write(
        &rig,
        "book.sgf",
        "(;SZ[3]AB[aa][ba]PL[B])(;SZ[3]AW[aa][ab]PL[W])(;SZ[3]AB[cc][bb]PL[B])",
    );
    let open = |rig: &mut Rig| {
        rig.type_text(":book of").press("enter").until("book.sgf").press("enter").until(" of 3");
    };
    open(&mut rig);
    rig.type_text("1,3").press("enter").until("Solved!").press("enter").until("2 of 3").press("]");
    rig.until("3 of 3");
    let mut rig = rig.restart(Start::Home);
    open(&mut rig);
    rig.shows("3 of 3").press("[").until("2 of 3").shows("O to move and win");
}

#[test]
fn a_library_is_followed_on_a_turned_board() {
    let mut rig = study("(;B[hh];W[hg]LB[ig:A];B[ig])");
    rig.press("home r").type_text("g8").press("enter").shows("Tried there: g7:A");
}

#[test]
fn a_deletion_of_more_than_a_bare_move_is_asked_about() {
    let mut rig = study("h8 i9 j10");
    rig.press("x").shows("Deleted j10.").shows("z undo");
    rig.press("u x").shows("all that follows it?").press("n").shows("move 1 of 2");
    rig.press("x y").shows("Deleted h8 and all after it.");
}

#[test]
fn a_text_takes_new_lines_and_is_cleared_as_in_a_shell() {
    let mut rig = study("h8");
    rig.press(";").type_text("one").press("alt-enter").type_text("slip").press("ctrl-u");
    rig.type_text("two").press("enter");
    assert_eq!(copied(&mut rig), ";B[hh]C[one\ntwo])");
}

#[test]
fn a_typed_name_replaces_the_suggestion_and_a_collection_is_not_replaced_by_surprise() {
    let mut rig = study("h8");
    write(&rig, "club.sgf", "(;B[aa])(;B[bb])(;B[cc])");
    rig.press("ctrl-e").type_text("club.sgf").press("enter").until("club.sgf holds 3 games");
}

#[test]
fn a_move_that_ignores_a_four_is_not_among_the_best() {
    study("h8 g8 i8 a1 j8 a3 k8").press("*").until("l8").hides("a15").hides("loses in 1");
}

#[test]
fn a_study_is_deleted_from_the_list_and_its_file_is_kept() {
    let mut rig = study("h8");
    let path = rig.press("w").until("Saved").app.screens().last().unwrap().file().unwrap();
    rig.press("esc 4 right").until("1 move");
    rig.press("x").shows("Delete Gomoku?").press("y").until("No studies");
    let kept = path.with_file_name("deleted").join(path.file_name().unwrap());
    assert!(kept.exists() && !path.exists());
}

#[test]
fn the_games_of_a_collection_are_offered_at_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.sgf");
    std::fs::write(&path, "(;GN[Semi];B[aa])(;GN[Final];B[hh]N[Centre])").unwrap();
    Rig::new(Start::Games(path)).until("Final").press("down enter").until("Centre");
}

#[test]
fn typing_on_a_field_of_the_information_edits_it() {
    study("h8").press("ctrl-g").type_text("quiz 1").press("enter esc").shows("quiz 1");
}

#[test]
fn a_problem_that_is_passed_over_is_shown() {
    let mut rig = study("h8");
    write(&rig, "book.sgf", "(;SZ[9]AB[cc:fc]AW[aa]PL[W])(;SZ[9]AB[cc:ec]AW[aa]PL[B])");
    let book = Book::open(&rig.home.path().join("home/book.sgf"), None).unwrap();
    rig = rig.restart(Start::Drill(ExerciseSource::Book(book.into(), None)));
    rig.until("Problem 1 is passed over").shows("9×9");
    assert_eq!(rig.screen().matches('●').count(), 4);
}
