//! Checks the rules against brute force and known counts, and the parsers against any text.

use std::collections::HashSet;

use proptest::prelude::*;

use super::{
    marks_view::{MarksView, Occupant},
    *,
};
use crate::testing::{any_board, at, board, diagram, random_game, seeded};

/// Whether `mark` has a winning run, found by walking all 26 ways from every cell.
fn has_run_by_brute_force(position: &Position, mark: Mark) -> bool {
    let board = position.board();
    let [layers, rows, cols, run] =
        [board.layers(), board.rows(), board.cols(), board.run()].map(|n| n as i32);
    let holds = |mark: Mark, layer: i32, row: i32, col: i32| {
        (0..layers).contains(&layer)
            && (0..rows).contains(&row)
            && (0..cols).contains(&col)
            && position.mark(Cell::new(((layer * rows + row) * cols + col) as usize)) == Some(mark)
    };
    (0..layers * rows * cols).any(|index| {
        let [layer, row, col] = [index / cols / rows, index / cols % rows, index % cols];
        // A way is three digits in base 3, one for each axis. Way 13 stands still.
        (0..27).filter(|&way| way != 13).any(|way| {
            let [up, down, right] = [way / 9 - 1, way / 3 % 3 - 1, way % 3 - 1];
            let holds_at = |mark, n| holds(mark, layer + n * up, row + n * down, col + n * right);
            let is_exact = || !holds_at(mark, -1) && !holds_at(mark, run);
            (0..run).all(|n| holds_at(mark, n))
                && match board.rule() {
                    Rule::Freestyle | Rule::MostLines => true,
                    Rule::Exact => is_exact(),
                    Rule::Renju => mark == Mark::O || is_exact(),
                    Rule::Caro => is_exact() && !(holds_at(!mark, -1) && holds_at(!mark, run)),
                }
        })
    })
}

#[test]
fn the_named_boards_have_their_known_line_counts() {
    let known =
        [("5x5", 12), ("3x3x3", 49), ("3x3", 8), ("5x5:4", 28), ("qubic", 76), ("gomoku", 572)];
    for (name, lines) in known {
        assert_eq!(board(name).lines().count(), lines, "{name}");
    }
}

#[test]
fn exactly_49_cube_triples_win_and_25_of_them_cross_layers() {
    let mut triples = 0;
    let mut wins = Vec::new();
    for a in 0..27 {
        for b in a + 1..27 {
            for c in b + 1..27 {
                let mut spare = (0..27).filter(|n| ![a, b, c].contains(n));
                let moves = [a, spare.next().unwrap(), b, spare.next().unwrap(), c].map(Cell::new);
                triples += 1;
                if Position::new(Board::CUBE).after(&moves).outcome().is_some() {
                    wins.push([a + 1, b + 1, c + 1]);
                }
            }
        }
    }
    assert_eq!((triples, wins.len()), (2925, 49));
    assert_eq!(wins.iter().filter(|[a, _, c]| (a - 1) / 9 != (c - 1) / 9).count(), 25);
    assert!(!wins.contains(&[3, 4, 5]));
}

#[test]
fn a_win_on_the_last_cell_is_not_a_draw() {
    for (name, marks) in
        [("5x5", "XOXOX/XOX.O/OOXOO/XXOXO/XOXOX"), ("5x5:4", "OOOXX/XXOXO/O.OOX/XXXOX/OOXXO")]
    {
        let position = diagram(name, marks);
        let last: Vec<Cell> = position.legal_moves().collect();
        assert_eq!(position.after(&last).outcome(), Some(Outcome::Win(Mark::X)), "{name}");
    }
}

#[test]
fn a_gap_or_a_wrap_round_the_edge_is_no_win() {
    assert_eq!(diagram("5x5:4", "XX.XX/...../OO.O./...../.....").outcome(), None);
    assert_eq!(diagram("5x5", "..XXX/XX.../OO.../OO.../.....").outcome(), None);
}

#[test]
fn a_run_longer_than_needed_wins_as_one_line() {
    let position = at("7x7:4", "1,1 7,1 1,2 7,3 1,4 7,5 1,5 7,7 1,3");
    let lines = position.winning_lines();
    assert_eq!(lines.len(), 1);
    assert_eq!(position.board().line_name(lines[0]), "1,1–1,5");
}

#[test]
fn a_position_is_dead_once_no_side_has_the_turns_to_finish_a_line() {
    assert!(!at("3x3", "").is_dead());
    assert!(!diagram("3x3", "XOX/.O./.X.").is_dead());
    assert!(diagram("3x3", "XOX/XOO/OX.").is_dead());
    // Row 2 is open to O, who has one turn left and needs two.
    let row = board("3x3").lines().nth(1).unwrap();
    assert!(!diagram("3x3", "XOX/.O./OXX").is_live(row, Mark::O));
}

#[test]
fn boards_past_the_limits_are_refused_with_the_limit() {
    let refused = [
        ("2x5", "3 to 20"),
        ("21x3", "3 to 20"),
        ("99999999999999999999999x3", "3 to 20"),
        ("3x3x4", "cube"),
        ("6x6x6", "3 to 5"),
        ("5x5:2", "from 3"),
        ("5x7:8", "longest side, 7"),
        ("5", "not a board"),
    ];
    for (name, limit) in refused {
        let error = name.parse::<Board>().unwrap_err().to_string();
        assert!(error.contains(limit), "{name}: {error}");
    }
    assert_eq!(board(" 5×5:5"), board("5X5"));
    assert_eq!(board("GOMOKU").run(), 5);
}

#[test]
fn every_spelling_of_a_flat_move_is_the_same_cell() {
    for text in ["3,4", "3 4", "3, 4", "(3,4)", "34", " ( 3 , 4 ) "] {
        assert_eq!(Board::FIVE.parse_cell(text), Ok(Cell::new(13)), "{text}");
    }
    assert!(matches!(Board::GOMOKU.parse_cell("34"), Err(ParseCellError::Unreadable { .. })));
    for text in ["0 0", "-1", "6,1", "66", "1,999999999999999999999999999999"] {
        assert!(
            matches!(Board::FIVE.parse_cell(text), Err(ParseCellError::OutOfRange { .. })),
            "{text}"
        );
    }
}

#[test]
fn diagrams_that_no_game_reaches_are_refused_with_the_cause() {
    let refused = [
        ("3x3", "XX./.../...", "2 X and 0 O"),
        ("3x3", "XXX/OOO/...", "O has moved after X completed 1,1–1,3"),
        ("3x3", "OOO/XX./XX.", "X has moved after O"),
        ("5x5:3", "XXX../OO.OO/...../O..../XXX..", "no one move"),
        ("3x3", "X../.?./...", "cell 2,2"),
        ("3x3", "X../../...", "row 2"),
        ("3x3x3", "X../.../...", "layers"),
    ];
    for (name, marks, cause) in refused {
        let error = Position::from_diagram(board(name), marks).unwrap_err().to_string();
        assert!(error.contains(cause), "{marks}: {error}");
    }
}

#[test]
fn the_diagrams_accepted_on_3x3_are_its_5478_reachable_positions() {
    let marks = |code: usize| {
        (0..9).map(move |i| [None, Some(Mark::X), Some(Mark::O)][code / 3usize.pow(i) % 3])
    };
    let accepted = (0..3usize.pow(9)).filter(|&code| {
        Position::from_diagram(
            board("3x3"),
            &Position::arranged(board("3x3"), marks(code).collect(), Mark::X).to_string(),
        )
        .is_ok()
    });
    assert_eq!(accepted.count(), 5478);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_game_ends_exactly_when_brute_force_finds_a_run(board in any_board(), seed: u64) {
        prop_assume!(!board.is_scored());
        let moves = random_game(board, seed);
        let before = Position::new(board).after(&moves[..moves.len() - 1]);
        let end = Position::new(board).after(&moves);
        for mark in Mark::BOTH {
            prop_assert!(!has_run_by_brute_force(&before, mark));
            prop_assert_eq!(has_run_by_brute_force(&end, mark), end.outcome() == Some(Outcome::Win(mark)));
        }
    }

    #[test]
    fn a_game_goes_on_exactly_while_there_is_a_legal_move(board in any_board(), seed: u64) {
        let mut position = Position::new(board);
        for cell in random_game(board, seed) {
            position.play(cell).unwrap();
            prop_assert_eq!(position.outcome().is_none(), position.legal_moves().next().is_some());
        }
    }

    #[test]
    fn the_lines_through_a_cell_are_the_lines_that_contain_it(board in any_board(), pick: usize) {
        let cell = Cell::new(pick % board.cell_count());
        let containing: HashSet<Line> = board.lines().filter(|line| line.contains(cell)).collect();
        prop_assert_eq!(board.lines_through(cell).collect::<HashSet<_>>(), containing);
    }

    #[test]
    fn what_is_printed_parses_back_the_same(board in any_board(), seed: u64, cut: usize) {
        let game = random_game(board, seed);
        let moves = &game[..=cut % game.len()];
        let position = Position::new(board).after(moves);
        prop_assert_eq!(board.to_string().parse(), Ok(board));
        prop_assert_eq!(board.parse_moves(&board.cell_names(moves.to_vec()).join(" ")), Ok(moves.to_vec()));
        prop_assert_eq!(Position::from_diagram(board, &position.to_string()), Ok(position));
    }
}

proptest! {
    #![proptest_config(seeded(4096))]

    #[test]
    fn any_text_is_refused_or_read_as_something_that_prints_back(
        on in any_board(),
        text in r"(?s).{0,12}|[0-9xX×:,() \-]{0,8}|[a-dH1-3., ]{0,9}|([XO.]{3}/){2}[XO.]{3}",
    ) {
        if let Ok(parsed) = text.parse::<Board>() {
            prop_assert_eq!(parsed.to_string().parse(), Ok(parsed));
        }
        if let Ok(cell) = on.parse_cell(&text) {
            prop_assert_eq!(on.parse_cell(&on.cell_name(cell)), Ok(cell));
        }
        if let Ok(moves) = on.parse_moves(&text) {
            prop_assert_eq!(on.parse_moves(&Notation::letters(on).cells(moves.clone()).join(" ")), Ok(moves));
        }
        if let Ok(position) = Position::from_diagram(board("3x3"), &text) {
            prop_assert_eq!(position.to_string(), text);
        }
    }
}

#[test]
fn a_game_keeps_what_was_taken_back_and_a_new_move_becomes_the_main_line() {
    let mut game = crate::testing::game("3x3x3", "14 1 2");
    assert!(game.back());
    assert!(game.back());
    assert_eq!(game.position(), &at("3x3x3", "14"));
    game.play(Cell::new(4)).unwrap();
    assert!(!game.forward());
    assert!(game.back());
    assert!(game.forward());
    let lines = game.lines().into_iter().map(|line| {
        (line.from, line.after, game.board().cell_names(game.cells(&line.nodes)).join(" "))
    });
    assert_eq!(lines.collect::<Vec<_>>(), [(0, 0, "14 5".to_owned()), (0, 1, "1 2".to_owned())]);
}

#[test]
fn a_declared_ending_must_fit_its_cause_and_holds_only_where_it_came() {
    let mut game = crate::testing::game("3x3", "2,2");
    let ending = |outcome, cause| Ending { outcome, cause };
    assert!(game.declare(ending(Outcome::Draw, Cause::Dead)).is_err());
    assert!(game.declare(ending(Outcome::Draw, Cause::Resignation)).is_err());
    assert!(game.declare(ending(Outcome::Win(Mark::X), Cause::Line)).is_err());
    game.declare(ending(Outcome::Win(Mark::X), Cause::Resignation)).unwrap();
    assert_eq!(game.ending().unwrap().to_string(), "X wins: O resigned");
    assert!(game.play(Cell::new(0)).is_err());
    assert!(game.back());
    assert!(game.ending().is_none());
}

#[test]
fn a_flat_board_takes_moves_by_letter_with_rows_from_the_bottom() {
    let named = |list| {
        Board::GOMOKU.parse_moves(list).map(|cells| Board::GOMOKU.cell_names(cells).join(" "))
    };
    assert_eq!(named("h8 A1 o15 i9").unwrap(), "8,8 15,1 1,15 7,9");
    for list in ["h8i9g7", "H8, I9,G7", "1. h8 i9 2.g7", "h8 7,9 , g7"] {
        assert_eq!(named(list).unwrap(), "8,8 7,9 9,7", "{list}");
    }
    for (list, fault) in
        [("h8 p1", "move 2: p1 is out of range"), ("h0", "a to o"), ("h8 ix", "\"ix\" is not")]
    {
        assert!(named(list).unwrap_err().to_string().contains(fault), "{list}");
    }
    assert!(Board::CUBE.parse_cell("a1").is_err());
}

#[test]
fn under_the_exact_rule_an_overline_is_named_and_wins_nothing() {
    let moves = "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1";
    assert_eq!(at("gomoku", moves).outcome(), Some(Outcome::Win(Mark::X)));
    let game = crate::testing::game("Gomoku + Exact", moves);
    assert_eq!((game.board().to_string(), game.outcome()), ("15x15+exact".to_owned(), None));
    let (remark, _) = Notation::letters(game.board()).rule_note(&game).unwrap();
    assert_eq!(remark, "a1–f1 is an overline: 6 in a row win nothing.");
}

#[test]
fn every_rule_is_listed_and_is_offered_in_place_of_an_unknown_one() {
    // A new variant needs an arm here, and the arm compiles only once `ALL` has grown.
    let listed = |rule| match rule {
        Rule::Freestyle => Rule::ALL[0],
        Rule::Exact => Rule::ALL[1],
        Rule::MostLines => Rule::ALL[2],
        Rule::Renju => Rule::ALL[3],
        Rule::Caro => Rule::ALL[4],
    };
    assert_eq!(Rule::ALL.map(listed), Rule::ALL);
    let error = "5x5+chess".parse::<Board>().unwrap_err().to_string();
    assert!(Rule::ALL.iter().all(|rule| error.contains(rule.suffix())), "{error}");
}

#[test]
fn a_rule_can_tell_marks_empty_cells_and_the_edge_apart() {
    let position = diagram("3x3", "XO./.../...");
    let top_middle = Cell::new(1);
    let along_the_row =
        [-2, -1, 0, 1, 2].map(|steps| position.look(top_middle, Coords::new(0, 0, 1), steps));
    let [x, o] = Mark::BOTH.map(Occupant::Mark);
    assert_eq!(along_the_row, [Occupant::OffBoard, x, o, Occupant::Empty, Occupant::OffBoard]);
    assert_eq!(position.look(top_middle, Coords::new(1, 0, 0), 1), Occupant::OffBoard);
}

#[test]
fn under_most_lines_four_in_a_row_score_two_and_only_a_full_board_ends_the_game() {
    let game = crate::testing::game("3x4+most", "1,1 2,1 1,2 2,2 1,4 3,1 1,3");
    assert_eq!((game.position().score(), game.outcome()), (Some([2, 0]), None));
    assert_eq!(
        Notation::numbers(game.board()).rule_note(&game).unwrap().0,
        "X scores 2 lines: X 2, O 0."
    );
    let game = game.after(&board("3x4").parse_moves("2,3 2,4 3,2 3,3 3,4").unwrap());
    assert_eq!(game.position().score(), Some([2, 1]));
    assert_eq!(game.ending(), Some(Ending { outcome: Outcome::Win(Mark::X), cause: Cause::Full }));
}
