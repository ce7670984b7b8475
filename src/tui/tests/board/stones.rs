//! Boards with stones.

use ratatui::style::Modifier;

use super::picture::{Picture, cell, colourless, dark, every_look, position, view};
use crate::{
    game::Mark,
    tui::{
        canvas::Target,
        tests::{Rig, game},
        widgets::board::{BoardView, CellNote},
    },
};

/// Room for gomoku at each of its four scales.
const ROOMS: [(u16, u16); 4] = [(38, 16), (50, 22), (110, 43), (130, 47)];

#[test]
fn from_a_window_of_140_by_44_a_stone_is_as_wide_and_as_high_as_its_point() {
    for (name, width, height) in [("gomoku", 140, 44), ("gomoku", 160, 48), ("20x20", 140, 44)] {
        let mut rig = Rig::new(game(name, "human", "human", "2,2 3,5"));
        let centre = rig.resize(width, height).find("▲");
        let stone = rig.buffer[centre].fg;
        let is_stone = |x: u16, y: u16| rig.buffer[(x, y)].fg == stone;
        assert!((centre.x - 2..=centre.x + 2).all(|x| is_stone(x, centre.y)), "{name}");
        assert!((centre.y - 1..=centre.y + 1).all(|y| is_stone(centre.x, y)), "{name}");
    }
}

#[test]
fn gomoku_is_played_on_wood_with_five_star_points() {
    let empty = position("gomoku", "");
    let picture = Picture::of_board(&view(&empty), dark(), (110, 43));
    let crossing = |name| &picture.buffer[picture.crossing(cell(&empty, name))];
    assert_eq!(["d4", "d12", "h8", "l4", "l12"].map(|name| crossing(name).symbol()), ["●"; 5]);
    assert_eq!(picture.text().matches('●').count(), 5);
    assert_eq!(crossing("e5").symbol(), "┼");
    assert_eq!(crossing("e5").bg, dark().tints.unwrap().wood);
    assert_ne!(Some(crossing("e5").bg), dark().text.bg);
}

#[test]
fn the_two_sides_and_the_last_move_differ_in_shape_at_every_size() {
    let played = position("gomoku", "c3 f3 c6 f6");
    let [x, o, last] = ["c3", "f3", "f6"].map(|name| cell(&played, name));
    for palette in every_look() {
        for room in ROOMS {
            let view = BoardView { last: Some(last), ..view(&played) };
            let picture = Picture::of_board(&view, palette, room);
            assert_ne!(picture.shape(x), picture.shape(o), "\n{}", picture.text());
            assert_ne!(picture.shape(o), picture.shape(last), "\n{}", picture.text());
        }
    }
}

#[test]
fn without_colour_the_last_of_the_small_stones_is_on_a_tile() {
    let played = position("gomoku", "c3 f3");
    let last = cell(&played, "f3");
    for palette in colourless() {
        let picture =
            Picture::of_board(&BoardView { last: Some(last), ..view(&played) }, palette, (50, 22));
        assert!(
            picture
                .characters(last)
                .iter()
                .all(|shown| shown.modifier.contains(Modifier::REVERSED))
        );
    }
}

#[test]
fn stones_that_touch_keep_their_colours_and_a_gap() {
    let played = position("gomoku", "h8 h9 h7");
    let picture = Picture::of_board(&view(&played), dark(), (110, 43));
    let middle = picture.crossing(cell(&played, "h8"));
    let above = &picture.buffer[(middle.x, middle.y - 1)];
    assert_eq!(above.symbol(), "▀");
    assert_eq!(
        [Some(above.fg), Some(above.bg)],
        [Mark::O, Mark::X].map(|mark| dark().mark(mark).fg)
    );
    assert_eq!(picture.buffer[(middle.x, middle.y + 1)].symbol(), "━");
}

#[test]
fn notes_the_cursor_and_clicks_work_among_stones_of_every_size() {
    let played = position("gomoku", "h8 i9 g9 h10");
    let [between, stone, cursor] = ["h9", "h8", "j9"].map(|name| cell(&played, name));
    for palette in every_look() {
        for room in ROOMS {
            let notes = vec![
                CellNote {
                    short_text: "W".to_owned(),
                    ..CellNote::new(between, "W2".to_owned(), palette.win)
                },
                CellNote::new(stone, "7".to_owned(), palette.text),
            ];
            let view = BoardView { notes, cursor: Some(cursor), ..view(&played) };
            let picture = Picture::of_board(&view, palette, room);
            let symbol = |cell| picture.buffer[picture.crossing(cell)].symbol();
            assert!(["2", "W"].contains(&symbol(between)), "\n{}", picture.text());
            assert_eq!([symbol(stone), symbol(cursor)], ["7", "╋"]);
            assert!(['W', '[', ']'].iter().all(|&sign| picture.text().contains(sign)));
            assert_eq!(picture.layout.target(picture.crossing(stone)), Some(Target::Cell(stone)));
        }
    }
}

#[test]
fn a_preview_that_is_too_small_shows_the_middle_of_the_board() {
    let played = position("gomoku", "h8 i9");
    let text = Picture::of_board(&view(&played), dark(), (30, 8)).text();
    assert!(text.contains('●') && text.contains('○'), "\n{text}");
}
