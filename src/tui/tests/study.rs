//! A study on the full screen.

use super::*;

fn opened(name: &str, moves: &str, start: fn(Record) -> Start) -> Rig {
    Rig::new(start(Record::new(testing::setup(name, "human", "hard"), testing::game(name, moves))))
}

fn review(name: &str, moves: &str) -> Rig {
    opened(name, moves, |record| Start::Review(Box::new(record)))
}

fn study(name: &str, moves: &str) -> Rig {
    opened(name, moves, |record| Start::Study(Box::new(StudyStart::of(record))))
}

#[test]
fn a_review_opens_on_a_summary_and_calls_only_the_person_you() {
    let mut rig = review("3x3", "1,2 2,2 3,2 1,1 3,3 3,1 2,1 1,3");
    rig.until("Move 3: your 3,2 allows a run of threats.").shows("Practise");
    rig.press("home right right right right").until("you must block").hides("X must");
}

#[test]
fn a_line_of_play_is_numbered_on_the_board_and_can_be_followed() {
    let mut rig = review("3x3x3", "14");
    rig.press("left").until("Wins in 4").shows("o1").shows("x6");
    rig.press("f f")
        .shows("Step 2 of 6")
        .shows("which threatens")
        .press("esc")
        .hides("Step 2")
        .shows("Review");

    let mut rig = Rig::new(game("3x3x3", "human", "classic", "1 2"));
    rig.press("=")
        .until("follows the line")
        .shows("O played 2")
        .press("f")
        .shows("You play 14")
        .shows("x1");
}

#[test]
fn the_better_move_that_a_remark_names_is_the_one_that_is_marked() {
    let mut rig = review("gomoku", "h8 i9 h9 i8 h10 a1");
    rig.press("f12").until("Better was h");
    let (screen, mark) = (rig.screen(), rig.find("◆"));
    assert_eq!((screen.matches('◆').count(), mark.x), (1, rig.find("h  i").x));
}

#[test]
fn where_nothing_is_proved_the_chances_are_called_an_opinion() {
    review("gomoku", "h8 i9").press("left").until("opinion: ").shows("░").shows("▲");
    study("gomoku", "h8 i9").until("◆ Opinion:").shows("%");
}

#[test]
fn the_help_of_a_review_lists_only_its_own_keys() {
    review("3x3", "2,2").press("?").shows("mistake").hides("hint").hides("resign").hides("rematch");
}

#[test]
fn variations_can_be_walked_promoted_deleted_and_saved() {
    let mut rig = review("3x3", "2,2 1,2");
    rig.press("left left a 1 1 enter")
        .shows("Variations: 1,2 [1,1]")
        .press("+")
        .press("b")
        .shows("1,1 [1,2]");
    rig.press("x")
        .shows("Deleted 1,2.")
        .press("z")
        .shows("O plays 1,2")
        .press("x r")
        .shows("O plays 1,1")
        .hides("Variations");
    rig.press("esc").shows("Save this study?").press("y 4 right").until("2 moves");
    rig.press("enter").shows("O plays 1,1").press("o").shows("X to move · your turn");
}

#[test]
fn a_position_can_be_set_up_by_hand_and_marks_can_show_their_numbers() {
    let mut rig = study("3x3", "");
    rig.press("e enter up enter")
        .shows("O to move")
        .press("enter e")
        .until("X to move · wins in 3");
    rig.resize(40, 12).press("left enter").shows("[X]").press("#").shows("[1]");
}

#[test]
fn a_review_counts_moves_and_the_length_of_a_win_in_one_way() {
    let mut rig = review("3x3", "1,2 2,2 3,2 1,1 3,3 3,1 2,1 1,3");
    rig.resize(140, 44).until("Move 3: your 3,2").shows(" 3. 3,2");
    review("3x3x3", "14")
        .press("left")
        .until("Wins in 4")
        .shows("X has a forced win")
        .hides("loses in");
}

#[test]
fn a_long_comment_scrolls_to_its_last_word() {
    let mut record =
        Record::new(testing::setup("3x3", "human", "human"), testing::game("3x3", "2,2"));
    record.game.add_comment(&format!("{} finis", "word ".repeat(1500)));
    let mut rig = Rig::new(Start::Study(Box::new(StudyStart::of(record))));
    for (width, height) in [(80, 24), (40, 12)] {
        rig.resize(width, height).press("#").hides("finis");
        let mut pages = 0..400;
        while !rig.has("finis") {
            assert!(pages.next().is_some(), "{}", rig.screen());
            rig.press("pagedown");
        }
    }
    rig.resize(80, 24).press("#").shows("PgDn more");
}
