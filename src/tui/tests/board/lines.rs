//! Lines that are lit, that have won and that have scored.

use ratatui::layout::Position as Point;

use super::picture::{Picture, cell, colourless, dark, every_look, is_one_piece, position, view};
use crate::{game::Mark, tui::widgets::board::BoardView};

const ROOMS: [(u16, u16); 5] = [(40, 22), (50, 22), (80, 17), (110, 43), (160, 47)];

/// Each kind of board, with a mark on the cell through which lines are lit.
const MARKED: [(&str, &str); 5] =
    [("5x5", "3,3"), ("8x8", "4,4"), ("gomoku", "h8"), ("3x3x3", "14"), ("qubic", "22")];

#[test]
fn every_cell_of_a_lit_line_changes_on_any_board_and_in_shape_where_there_is_no_colour() {
    for (name, first) in MARKED {
        let played = position(name, first);
        let lines: Vec<_> = played.board().lines_through(cell(&played, first)).collect();
        for palette in every_look() {
            for (room, &line) in ROOMS.into_iter().zip(lines.iter().step_by(3).cycle()) {
                let plain = Picture::of_board(&view(&played), palette, room);
                let lit = BoardView { highlighted: vec![line], ..view(&played) };
                let lit = Picture::of_board(&lit, palette, room);
                assert!(!lit.text().contains(['»', '«']));
                for cell in line.cells() {
                    if palette.tints.is_some() {
                        assert_ne!(
                            lit.characters(cell),
                            plain.characters(cell),
                            "\n{}",
                            lit.text()
                        );
                    } else {
                        assert_ne!(lit.shape(cell), plain.shape(cell), "\n{}", lit.text());
                    }
                }
            }
        }
    }
}

#[test]
fn where_colours_can_be_mixed_a_lit_line_is_only_a_tint() {
    let played = position("5x5", "3,3");
    let highlighted = played.board().lines_through(cell(&played, "3,3")).collect();
    let lit = Picture::of_board(&BoardView { highlighted, ..view(&played) }, dark(), (50, 22));
    assert_eq!(lit.text(), Picture::of_board(&view(&played), dark(), (50, 22)).text());
    let tint = dark().tints.unwrap().lit;
    assert!(lit.characters(cell(&played, "1,1")).iter().all(|shown| shown.bg == tint));
    assert!(lit.characters(cell(&played, "1,2")).iter().all(|shown| shown.bg != tint));
}

#[test]
fn a_win_across_layers_in_two_rows_is_one_unbroken_line_from_mark_to_mark() {
    let inks = [dark().win.fg, dark().mark(Mark::X).fg];
    for moves in ["4 2 23 3 42 5 61", "13 2 26 3 39 5 52", "16 2 32 3 48 5 64"] {
        let won = position("qubic", moves);
        let small = Picture::of_board(&view(&won), dark(), (42, 15));
        let large = Picture::of_board(&view(&won), dark(), (82, 40));
        assert_eq!(small.text().matches('X').count(), 4, "\n{}", small.text());
        for picture in [small, large] {
            let [first, last] = won.winning_lines()[0].ends().map(|cell| picture.area(cell));
            assert!(last.top() > first.bottom(), "the layers are in one row");
            assert!(is_one_piece(picture.points_in(&inks)), "\n{}", picture.text());
        }
    }
}

#[test]
fn a_win_at_gomoku_is_one_unbroken_line_that_leaves_each_stone_its_colour() {
    let stone = dark().mark(Mark::X).fg;
    for five in ["f8 g8 h8 i8 j8", "h6 h7 h8 h9 h10", "f6 g7 h8 i9 j10", "f10 g9 h8 i7 j6"] {
        let replies = [" a1 ", " c1 ", " e1 ", " g1 ", ""];
        let moves: String = five.split(' ').zip(replies).flat_map(<[&str; 2]>::from).collect();
        let won = position("gomoku", &moves);
        for room in [(38, 16), (50, 22), (110, 43), (130, 47)] {
            let picture = Picture::of_board(&view(&won), dark(), room);
            assert!(
                is_one_piece(picture.points_in(&[dark().win.fg, stone])),
                "\n{}",
                picture.text()
            );
            for cell in won.winning_lines()[0].cells() {
                assert_eq!(Some(picture.buffer[picture.crossing(cell)].fg), stone);
            }
            for palette in colourless() {
                let unstruck = BoardView { stroke_progress: 0.0, ..view(&won) };
                let [before, after] =
                    [unstruck, view(&won)].map(|view| Picture::of_board(&view, palette, room));
                assert_ne!(before.text(), after.text());
            }
        }
    }
}

#[test]
fn each_line_that_has_scored_is_drawn_in_the_colour_of_its_scorer() {
    let games =
        [("5x5:3", "1,1 3,1 1,2 4,2 1,3 5,3", (50, 22)), ("3x3x3", "1 7 14 8 27 9", (80, 17))];
    for (name, moves, room) in games {
        let scored = position(&format!("{name}+most"), moves);
        let picture = Picture::of_board(&view(&scored), dark(), room);
        let lines = view(&scored).scored_lines();
        assert_eq!(lines.len(), 2);
        for (line, mark) in lines {
            let inks = [dark().mark(mark).fg, dark().distant(mark).fg];
            let areas: Vec<_> = line.cells().map(|cell| picture.area(cell)).collect();
            // The grid line after each mark but the last is crossed in the scorer's colour.
            for pair in areas.windows(2) {
                let mut rows = pair[0].top()..=pair[1].bottom();
                let is_crossed =
                    rows.any(|y| inks.contains(&Some(picture.buffer[(pair[0].right(), y)].fg)));
                assert!(is_crossed, "\n{}", picture.text());
            }
        }
    }
}

#[test]
fn a_line_that_has_scored_shows_in_every_look_and_on_the_cube() {
    // The same marks, on a board whose lines are too long for them to score.
    let [scored, unscored] =
        ["5x5:3+most", "5x5:4+most"].map(|name| position(name, "1,1 5,5 2,1 4,4 3,1"));
    let in_cube = position("3x3x3+most", "1 3 14 6 27");
    for palette in every_look() {
        for room in [(30, 8), (50, 22), (110, 43)] {
            let [with, without] =
                [&scored, &unscored].map(|marks| Picture::of_board(&view(marks), palette, room));
            assert_ne!(with.text(), without.text());
        }
    }
    let cube = Picture::of_cube(&view(&in_cube), dark(), (60, 40));
    let is_dotted =
        |point: &Point| ('⠁'..='⣿').any(|dots| cube.buffer[*point].symbol().contains(dots));
    let thread = cube.points_in(&[dark().mark(Mark::X).fg]).into_iter().filter(is_dotted);
    assert!(thread.count() > 20, "\n{}", cube.text());
}
