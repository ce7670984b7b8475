//! Qubic's layers, and the cube in perspective.

use std::collections::HashSet;

use ratatui::{buffer::Cell, layout::Position as Point};

use super::picture::{Picture, dark, every_look, is_one_piece, position, view};
use crate::{
    game::Mark,
    tui::tests::{Rig, game},
};

/// The top row of a drawn X, of three rows and of two.
const DRAWN_X: [&str; 2] = ["▀▄ ▄▀", "▀▄▄▀"];

#[test]
fn qubic_has_drawn_marks_where_there_is_room_with_or_without_the_cube() {
    for (width, height, keys) in [(160, 48, "left"), (160, 48, "p"), (100, 40, "left")] {
        let mut rig = Rig::new(game("qubic", "human", "human", "1 2"));
        let layer = rig.resize(width, height).press(keys).find("╭");
        let screen = rig.screen();
        let first_row = screen.lines().nth(usize::from(layer.y) + 1).unwrap();
        let first_cell: String = first_row.chars().skip(usize::from(layer.x)).take(8).collect();
        assert!(DRAWN_X.iter().any(|top| first_cell.contains(top)), "\n{screen}");
    }
}

#[test]
fn a_mark_in_the_cube_is_drawn_as_on_the_board_and_is_larger_when_it_is_near() {
    let inks = [dark().mark(Mark::X).fg, dark().distant(Mark::X).fg];
    let [far, near] = ["18", "30"]
        .map(|name| Picture::of_cube(&view(&position("qubic", name)), dark(), (78, 47)));
    assert!(near.text().contains(DRAWN_X[0]), "\n{}", near.text());
    assert!(far.text().contains(DRAWN_X[1]), "\n{}", far.text());
    assert!(near.points_in(&inks).len() > far.points_in(&inks).len());
}

#[test]
fn the_back_of_a_layer_looks_other_than_its_front_in_every_look() {
    let empty = position("3x3x3", "");
    for palette in every_look() {
        let picture = Picture::of_cube(&view(&empty), palette, (38, 22));
        let first_digit_of = |name: &str| -> &Cell {
            let text = picture.text();
            let before = text[..text.find(name).unwrap()].chars().filter(|&symbol| symbol != '\n');
            &picture.buffer.content[before.count()]
        };
        assert_ne!(first_digit_of("11").style(), first_digit_of("17").style());
        if palette.tints.is_some() {
            assert_ne!(first_digit_of("11").bg, first_digit_of("17").bg);
        }
    }
}

#[test]
fn a_win_is_one_unbroken_line_through_the_cube() {
    let won = position("qubic", "1 2 22 3 43 5 64");
    let picture = Picture::of_cube(&view(&won), dark(), (38, 22));
    let stroke: HashSet<Point> = picture.points_in(&[dark().win.fg]);
    let rows: HashSet<u16> = stroke.iter().map(|point| point.y).collect();
    assert!(rows.len() >= 20 && is_one_piece(stroke), "\n{}", picture.text());
    assert_eq!(picture.text().matches('X').count(), 4);
}
