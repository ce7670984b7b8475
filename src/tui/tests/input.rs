//! Input does what it says: typed moves, the command palette, the help, and the questions before
//! what cannot be undone.

use super::*;
use crate::{
    keys::Action,
    tui::{command::Listing, input::Typing},
};

fn rated(name: &str) -> Rig {
    Rig::new(game(name, "human", "random", ""))
}

fn record_on_show(rig: &Rig) -> Record {
    rig.app.top().work().expect("the game has a move").0
}

#[test]
fn a_lettered_move_is_played_in_every_column_however_slowly_and_nothing_else_happens() {
    for pause in [0.0, 0.3, 5.0] {
        for letter in 'a'..='t' {
            let mut rig = rated("20x20");
            rig.type_text(&letter.to_string()).skip(pause).press("7 enter");
            assert!(!rig.has_quit, "{letter} after {pause} s");
            rig.until("O played")
                .shows("2 moves")
                .hides("unrated")
                .hides("(y/n)")
                .hides("declines");
            let record = record_on_show(&rig);
            assert_eq!(
                record.game.moves()[0],
                board("20x20").parse_cell(&format!("{letter}7")).unwrap()
            );
            assert!(!record.assisted && record.game.ending().is_none(), "{letter} after {pause} s");
        }
    }
}

#[test]
fn a_lettered_move_is_played_where_a_study_or_a_review_stands() {
    let record = || {
        Record::new(testing::setup("gomoku", "human", "human"), testing::game("gomoku", "h8 i9"))
    };
    for (letter, pause) in ('a'..='o').flat_map(|letter| [(letter, 0.0), (letter, 5.0)]) {
        for start in
            [Start::Review(Box::new(record())), Start::Study(Box::new(StudyStart::of(record())))]
        {
            let mut rig = Rig::new(start);
            rig.type_text(&letter.to_string())
                .skip(pause)
                .press("3 enter")
                .shows("move 3 of 3 · unsaved");
            rig.shows(&format!("X plays {letter}3"));
        }
    }
}

#[test]
fn a_slowly_typed_move_neither_offers_a_draw_nor_ends_a_set_up() {
    let mut rig = Rig::new(game("gomoku", "human", "human", "h8"));
    rig.press("d").skip(5.0).hides("accept").press("4 enter").shows("O played d4");
    let record =
        Record::new(testing::setup("gomoku", "human", "human"), testing::game("gomoku", ""));
    let mut rig = Rig::new(Start::Study(Box::new(StudyStart::of(record))));
    rig.press("e").skip(1.0).press("enter e").skip(5.0).press("5 enter").shows("Set up a position");
    assert!(!rig.press("q").shows("Give up the position").has_quit);
    assert!(rig.press("y").has_quit);
}

#[test]
fn a_click_beside_a_question_only_takes_the_question_away() {
    let mut rig = Rig::configured("display.theme = 'light'", ColourDepth::True, Start::Home);
    let other_row = rig.press("6").find("Auto");
    rig.press("x").shows("Reset Theme").click(other_row).hides("Reset Theme").shows("▸ Theme");
    assert_eq!(rig.app.context().settings.display.theme, "light");
}

#[test]
fn a_command_that_has_changed_under_the_palette_is_not_run() {
    let setup = crate::setup::Setup {
        clock: "0.1+0".parse().unwrap(),
        ..testing::setup("3x3", "human", "human")
    };
    let mut rig =
        Rig::new(Start::Game(Box::new(GameStart::new(setup, testing::game("3x3", "2,2"), 1))));
    rig.press("d").type_text(":decline").skip(7.0).press("enter").shows("Play again?");
}

#[test]
fn a_slip_in_a_typed_move_never_plays_the_cursors_cell() {
    for keys in ["b 2", "2 , b", "2 , x", "d 4", "g 4", "3 l", "2 , 2 left"] {
        let mut rig = Rig::new(game("5x5", "human", "easy", "1,1 5,5"));
        rig.press(keys).press("enter").shows("2 moves");
    }
    let mut rig = Rig::new(game("5x5", "human", "human", ""));
    rig.press("3 l enter").shows("confirms").press("enter").shows("X played 3,4");
    rig.press("3 esc l enter").shows("O played 3,5");
}

#[test]
fn a_letter_that_no_digit_follows_keeps_its_meaning() {
    let mut rig = Rig::new(game("gomoku", "human", "human", ""));
    rig.press("h k enter").shows("X played g9");
    rig.press("g").shows("Move: g_").hides("Resign this").skip(1.0).shows("Resign this game for");
    rig.press("n d")
        .shows("d again: offer a draw")
        .press("d n n")
        .shows("X declines")
        .press("g esc")
        .skip(1.0)
        .hides("Resign this");
    rig.press("l 8 , 8 enter").shows("O played h8").press("g y").shows("X resigned");
}

#[test]
fn a_mistyped_move_is_refused_in_the_boards_own_notation_and_esc_only_clears_that() {
    let mut rig = Rig::new(game("gomoku", "human", "human", ""));
    rig.press("p 3 enter").shows("p3 is out of range");
    rig.press("3 enter").shows("type the column and the row, such as h8");
    rig.press("esc").hides("is not a move").shows("X to move");
}

#[test]
fn a_move_that_is_typed_as_the_game_ends_is_not_taken_for_commands() {
    let mut rig = Rig::new(game("gomoku", "human", "classic", "a1 h8 a3 h9 a5 h10 a7 h11"));
    rig.press("a 9 enter").until("You lose").press("n 5 enter").shows("Play again?");
    rig.skip(3.0).press("n").shows("Welcome");
}

#[test]
fn the_palette_leads_to_games_friends_and_settings_from_any_screen() {
    for (query, then) in [
        ("gomoku", "rated · 0 moves"),
        ("3x3x3", "Layer 2"),
        ("invite", "[ Invite a friend ]"),
        ("dark", "▸ Theme"),
        ("confirm", "▸ Confirm a move"),
        ("daily", "5×5"),
    ] {
        for start in [Start::Home, game("4x4", "human", "human", "1,1")] {
            Rig::new(start).type_text(&format!(":{query}")).press("enter").shows(then);
        }
    }
}

#[test]
fn where_q_is_a_column_quitting_takes_it_twice() {
    let mut rig = rated("20x20");
    assert!(!rig.press("q").skip(5.0).shows("q again: quit").has_quit);
    assert!(rig.press("q").has_quit && rated("20x20").press("f10").has_quit);
    assert!(rated("gomoku").press("q").has_quit);
}

#[test]
fn the_palette_finds_a_command_by_its_name_its_purpose_or_a_misspelling_and_shows_its_key() {
    for query in ["resign", "RES", "give up", "resing"] {
        let mut rig = Rig::new(game("5x5", "human", "human", "3,3"));
        rig.type_text(&format!(":{query}")).shows("Resign             g ");
        rig.press("enter").shows("Resign this game for");
    }
    Rig::new(Start::Home).type_text(":history").press("enter").shows("Your games");
}

#[test]
fn the_palette_finds_every_command_that_has_one_key() {
    for (name, mut rig) in super::snapshots::every_screen() {
        if rig.app.receiver() != rig.app.top().name() || rig.app.typing() != Typing::No {
            continue;
        }
        for label in rig.app.labels() {
            let [action] = label.actions[..] else { continue };
            if label.listing >= Listing::Help && action != Action::Prompt {
                let key = rig.app.context().settings.keys.label(action);
                let entry = format!("{:18} {key}", crate::text::capitalised(label.description));
                rig.type_text(&format!(":{}", label.description));
                assert!(rig.has(&entry), "{entry:?} on {name}:\n{}", rig.screen());
                rig.press("esc");
            }
        }
    }
}

#[test]
fn the_palette_takes_a_move_and_says_what_is_wrong_with_a_bad_one() {
    let mut rig = Rig::new(game("gomoku", "human", "human", ""));
    rig.press(": enter").shows("0 moves").type_text(":z99").shows("out of range").press("esc");
    rig.type_text(":8 9").shows("Move: i8").press("enter").shows("X played i8");
}

#[test]
fn help_in_a_rated_game_is_asked_about_first_and_only_a_yes_costs_the_rating() {
    for key in ["t", "c", "=", "u", "v"] {
        let mut rig = rated("5x5");
        rig.press("enter").until("O played").press(key).shows("makes this game unrated. Go on?");
        rig.press(key).hides("Go on?");
        assert!(!record_on_show(&rig).assisted, "{key}");
        rig.press(key).press(if key == "v" { "y esc" } else { "y" }).shows("unrated ·");
        rig.press("t").hides("Go on?");
    }
}

#[test]
fn a_review_of_a_saved_rated_game_is_asked_about_and_reaches_the_game_that_is_parked() {
    let mut rig = rated("5x5");
    rig.press("enter").until("O played").press("esc 4 v").shows("A review makes this game unrated");
    rig.press("n").hides("with help").press("v y esc").shows("with help");
    rig.press("y").shows("unrated ·");

    let rig = Rig::after_games(&["5x5 human easy 3,3 1,1"]);
    let saved = testing::store_in(rig.home.path()).games().newest_first().next().unwrap().unwrap();
    let mut rig = rig.restart(Start::RatedGameReview(Box::new(saved)));
    rig.shows("A review makes this game unrated").press("y").shows("Review · summary");
}

#[test]
fn no_single_key_ends_a_rated_game_or_costs_its_rating() {
    let keymap = rated("5x5").app.context().settings.keys.clone();
    for key in keymap.bindings().flat_map(|(_, keys)| keys) {
        let mut rig = rated("5x5");
        rig.press("enter").until("O played").press(&key.to_string()).skip(1.0);
        let saved =
            testing::store_in(rig.home.path()).games().newest_first().next().unwrap().unwrap();
        assert!(!saved.record.assisted && saved.record.game.ending().is_none(), "{key}");
        rig.hides("You have offered").hides("declines");
    }
}

#[test]
fn a_question_goes_when_the_game_ends_under_it() {
    let setup = crate::setup::Setup {
        clock: "0.1+0".parse().unwrap(),
        ..testing::setup("5x5", "human", "human")
    };
    let mut rig =
        Rig::new(Start::Game(Box::new(GameStart::new(setup, testing::game("5x5", "3,3"), 1))));
    rig.press("g")
        .shows("Resign this game for")
        .skip(7.0)
        .hides("Resign this")
        .shows("ran out of time");
}

#[test]
fn the_help_is_in_groups_and_lists_only_keys_that_do_something_now() {
    let mut rig = Rig::new(game("5x5", "human", "human", ""));
    rig.press("?").shows("Move  ").shows("Anywhere").shows("resign");
    for idle in ["undo", "redo", "review", "rematch", "accept", "follow", "layer"] {
        rig.hides(idle);
    }
    rig.press("esc enter ?").shows("undo").shows("review").hides("redo");
    rig.press("esc g y ?").shows("rematch").hides("resign ").hides("hint");
}
