//! Renju and caro, against known positions.

use std::collections::BTreeSet;

use super::*;
use crate::testing::{board, diagram, game, set_up};

/// The forbidden points, as `tests/data/forbidden.tsv` lists them.
fn forbidden(position: &Position) -> BTreeSet<String> {
    let point = |(cell, foul): (Cell, Foul)| {
        format!("{} {}", position.board().cell_name(cell), foul.kind.name())
    };
    position.forbidden_points().into_iter().map(point).collect()
}

/// What an X on h8 would make, among the marks `crosses` and `noughts`.
fn foul_at_centre(crosses: &str, noughts: &str) -> Option<String> {
    let position = set_up("renju", crosses, noughts, Mark::X);
    let foul = position.foul(Board::RENJU.centre(), Mark::X)?;
    let lines = foul.lines.iter().map(|&line| Notation::letters(Board::RENJU).line(line));
    Some(format!("{} {}", foul.kind.name(), Vec::from_iter(lines).join(" ")))
}

#[test]
fn renju_and_caro_are_named_and_need_five_in_a_row_on_a_flat_board() {
    for (text, name) in [("Renju", "15x15+renju"), ("caro", "15x15+caro"), ("6x9+caro", "6x9+caro")]
    {
        assert_eq!(board(text).to_string(), name);
    }
    for text in ["4x4+renju", "5x5x5+renju", "renju:4", "qubic+caro", "9x9:6+caro"] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.contains("needs a flat board and five in a row"), "{text}: {error}");
    }
    assert!("renju+exact".parse::<Board>().is_err());
}

#[test]
fn every_forbidden_point_of_the_known_positions_is_found_with_its_reason() {
    let rows = include_str!("../../tests/data/forbidden.tsv").lines().skip(1);
    assert_eq!(rows.clone().count(), 100);
    for (marks, points) in rows.map(|row| row.split_once('\t').unwrap_or((row, ""))) {
        let points = points.split_terminator("; ").map(String::from).collect();
        assert_eq!(forbidden(&diagram("renju", marks)), points, "{marks}");
    }
}

#[test]
fn a_foul_names_its_lines_and_a_five_is_never_one() {
    for (crosses, noughts, foul) in [
        ("f8 g8 h6 h7", "", Some("double three f8–h8 h8–h6")),
        ("e8 g8 h6 h7", "", Some("double three e8–h8 h8–h6")),
        ("f8 g8 h6 h7", "e8", None),
        ("e8 f8 g8 h6 h7", "", None),
        ("e8 f8 g8 h6 h7 f6 g7", "", Some("double three h8–h6 h8–f6")),
        ("e8 f8 g8 h5 h6 h7", "d8 h4", Some("double four e8–h8 h8–h5")),
        // Two fours on one line are two.
        ("e8 g8 i8 k8", "", Some("double four e8–i8 g8–k8")),
        ("d8 e8 g8 j8 k8", "", Some("double four d8–h8 g8–k8")),
        ("e8 f8 g8 i8 j8", "", Some("overline e8–j8")),
        ("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", None),
        // The row could become a four only with an overline at one end.
        ("f8 g8 k8 h6 h7", "d8", None),
        // The row's one way to a straight four, at i8, is a double four.
        ("f8 g8 h6 h7 i9 i10 i11", "d8", None),
        // That way makes five, which leaves no straight four to play.
        ("f8 g8 h6 h7 i9 i10 i11 i12", "d8", None),
    ] {
        assert_eq!(foul_at_centre(crosses, noughts).as_deref(), foul, "{crosses} / {noughts}");
    }
}

#[test]
fn a_forbidden_move_is_refused_with_its_reason_or_else_loses() {
    let mut game = game("renju", "f8 a1 g8 a3 h6 a5 h7 a7");
    let (centre, notation) = (Board::RENJU.centre(), Notation::letters(Board::RENJU));
    let reason = "h8 is forbidden to X, since it makes a double three, on row 8 and column h";
    assert_eq!(game.play(centre).unwrap_err().in_notation(notation).to_string(), reason);
    assert!(game.explore(centre).is_err() && game.length() == 8);

    game.play_or_lose(centre).unwrap();
    let lost = Ending { outcome: Outcome::Win(Mark::O), cause: Cause::Forbidden };
    assert_eq!(game.ending(), Some(lost));
    assert_eq!(notation.rule_note(&game).unwrap().0, format!("{reason}."));
    assert!(game.back() && game.ending().is_none() && game.forward());
    assert_eq!(game.ending(), Some(lost));
}

#[test]
fn under_renju_an_overline_wins_for_o_and_a_forbidden_block_is_pointed_out() {
    let position = set_up("renju", "", "e8 f8 g8 i8 j8", Mark::O);
    assert_eq!(position.after(&[Board::RENJU.centre()]).outcome(), Some(Outcome::Win(Mark::O)));

    let game = game("renju", "f8 g7 g8 f6 h6 e5 h7 a1 c3 d4");
    assert_eq!(game.position().blocks(), []);
    assert_eq!(
        Notation::letters(Board::RENJU).rule_note(&game).unwrap().0,
        "X cannot block at h8, since that would make a double three, on row 8 and column h."
    );
}

#[test]
fn if_every_empty_point_is_forbidden_to_x_the_game_is_a_draw() {
    let marks = "XXX.XX/OOXOOX/XXOXXO/OOXOOX/XXOXXO/OOXOOX";
    let for_side = |side| Position::from_diagram_for(board("6x6+renju"), marks, Some(side));
    assert_eq!(for_side(Mark::X).unwrap().outcome(), Some(Outcome::Draw));
    assert_eq!(for_side(Mark::O).unwrap().outcome(), None);

    let one_earlier = marks.replacen('O', ".", 1);
    let start = Position::from_diagram_for(board("6x6+renju"), &one_earlier, Some(Mark::O));
    let game = Game::starting_at(start.unwrap()).after(&[Cell::new(6)]);
    let (note, _) = Notation::numbers(game.board()).rule_note(&game).unwrap();
    assert_eq!(note, "Every empty point is forbidden to X, who cannot move.");
}

#[test]
fn under_caro_a_five_wins_unless_it_is_shut_at_both_ends_or_is_longer() {
    for (crosses, noughts, last, wins) in [
        ("e8 f8 g8 i8", "d8", "h8", true),
        ("e8 f8 g8 i8", "d8 j8", "h8", false),
        ("e8 f8 g8 i8 j8", "", "h8", false),
        ("a8 b8 c8 d8", "f8", "e8", true),
    ] {
        let last = Board::CARO.parse_cell(last).unwrap();
        let position = set_up("caro", crosses, noughts, Mark::X).after(&[last]);
        assert_eq!(position.outcome().is_some(), wins, "{crosses} / {noughts}");
    }
    let game = game("caro", "e8 d8 f8 j8 g8 a1 i8 a3 h8");
    let (note, _) = Notation::letters(Board::CARO).rule_note(&game).unwrap();
    assert_eq!(note, "e8–i8 is shut at both ends, and wins nothing.");
}

#[test]
fn under_caro_a_four_can_have_two_blocks_and_one_mark_can_stop_a_straight_four() {
    for (noughts, blocks) in [("d8", "i8 j8"), ("", ""), ("j8", "d8"), ("c8 j8", "d8 i8")] {
        let blocks_found = set_up("caro", "e8 f8 g8 h8", noughts, Mark::O).blocks();
        assert_eq!(Notation::letters(Board::CARO).cells(blocks_found).join(" "), blocks);
    }
}
