//! Every screen and kind of board at many sizes, with the cursor and a lit line on each edge.

use ratatui::{buffer::Buffer, layout::Rect};

use super::{snapshots::every_screen, *};
use crate::{
    engine::Value,
    game::{Board, Cell, Coords, Notation, Position as Marks},
    text::Glyphs,
    tui::{
        advice::value_note,
        canvas::{Canvas, FrameLayout, Target},
        styles::Palette,
        widgets::{
            board::BoardView,
            cube::Angle,
            page::{BoardPage, CubeRoom},
            panel::{MoveList, Panel},
        },
    },
};

/// Each way of drawing a board, at its least and its most.
const BOARDS: [&str; 17] = [
    "3x3",
    "5x5",
    "8x8",
    "3x20",
    "20x3",
    "8x20",
    "9x9",
    "gomoku",
    "7x7+renju",
    "9x20",
    "20x20",
    "3x3x3",
    "qubic",
    "5x5x5",
    "5x5:3+most",
    "9x9:3+most",
    "3x3x3+most",
];

/// Windows on both sides of each size at which a layout changes.
fn windows() -> impl Iterator<Item = (u16, u16)> {
    let widths = [0, 1, 29, 30, 31, 37, 45, 59, 60, 61, 79, 80, 100, 130, 160, 300];
    let heights = [0, 1, 9, 10, 11, 13, 16, 19, 20, 24, 30, 48, 100];
    widths.into_iter().flat_map(move |width| heights.map(|height| (width, height)))
}

/// The corners and the middles of the sides, in the first layer and the last.
fn edge_cells(board: Board) -> Vec<Cell> {
    let [layers, rows, cols] = [board.layers(), board.rows(), board.cols()].map(|n| n as i8 - 1);
    let is_wanted = |at: Coords| {
        [0, layers].contains(&at.layer)
            && [0, rows / 2, rows].contains(&at.row)
            && [0, cols / 2, cols].contains(&at.col)
            && (at.row, at.col) != (rows / 2, cols / 2)
    };
    board.cells().filter(|&cell| is_wanted(board.coords(cell))).collect()
}

#[test]
fn every_screen_is_drawn_at_every_size_and_is_the_same_afterwards() {
    for (name, mut rig) in every_screen() {
        let before = rig.screen();
        for (width, height) in windows() {
            rig.resize(width, height);
        }
        assert_eq!(rig.resize(80, 24).screen(), before, "{name}");
    }
}

#[test]
fn on_every_edge_the_cursor_is_in_the_window_with_its_lines_lit() {
    let themes = Themes::load(&Places::default());
    let keys = Settings::parse("", &themes).unwrap().keys;
    let dark = themes.get("dark").unwrap();
    for board in BOARDS.map(board) {
        let won = Marks::new(board).after(&testing::random_game(board, 1));
        let notation = Notation::letters(board);
        // Each window takes the next edge, and the variants change more slowly, so all of them meet.
        let edges = edge_cells(board);
        let cases = windows()
            .filter(|&(width, height)| width >= 30 && height >= 10)
            .flat_map(|window| edges.iter().map(move |&cell| (window, cell)));
        for (count, ((width, height), cell)) in cases.enumerate() {
            let variant = count + count / edges.len();
            let position = if variant.is_multiple_of(3) { won.clone() } else { Marks::new(board) };
            let glyphs = if variant.is_multiple_of(5) { Glyphs::Ascii } else { Glyphs::Unicode };
            let theme = if variant % 4 < 2 { dark } else { Default::default() };
            let palette = Palette::new(theme, ColourDepth::True, glyphs);
            let note = value_note(cell, Value::Win(23), board, &palette);
            let view = BoardView {
                cursor: Some(cell),
                last: Some(cell),
                highlighted: board.lines_through(cell).collect(),
                notes: if variant.is_multiple_of(2) { vec![note] } else { Vec::new() },
                ..BoardView::new(&position, notation)
            };
            let panel = Panel {
                inset: None,
                title: board.title(),
                corner: Vec::new(),
                players: Vec::new(),
                banner: None,
                status: Default::default(),
                message: Vec::new(),
                moves: MoveList::of(&testing::game(&board.to_string(), ""), notation),
                is_tall: false,
                is_wordy: false,
                chart: None,
            };
            let room = if variant.is_multiple_of(7) { CubeRoom::Wanted } else { CubeRoom::IfSpare };
            let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
            let mut canvas = Canvas {
                buffer: &mut buffer,
                palette,
                keys: &keys,
                layout: FrameLayout::default(),
            };
            BoardPage { board: view, cube: (Angle::USUAL, room), panel }
                .draw(&mut canvas, Rect::new(0, 0, width, height - 1));
            let is_shown = canvas
                .layout
                .targets()
                .iter()
                .any(|&(_, target)| target == Target::Cell(cell) || target == Target::Cube);
            assert!(is_shown, "{} of {board} at {width}x{height}", notation.cell(cell));
        }
    }
}

#[test]
fn the_cursor_has_both_its_brackets_in_the_last_column_of_a_large_board() {
    for (name, width, height) in [("gomoku", 160, 48), ("9x9", 100, 30), ("gomoku", 80, 24)] {
        let mut rig = Rig::new(game(name, "human", "human", ""));
        rig.resize(width, height).press(&["right"; 7].join(" ")).shows("[").shows("]");
    }
}

#[test]
fn the_coach_says_nothing_about_a_position_that_is_being_set_up() {
    let record = Record::new(testing::setup("3x3", "human", "human"), testing::game("3x3", ""));
    let mut rig = Rig::new(Start::Study(Box::new(StudyStart::of(record))));
    rig.press("c").until("draws").press("e enter").shows("Set up a position").hides("draws");
    rig.press("e").until("O to move").press("c up").until("loses in");
}
