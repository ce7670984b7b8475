//! A terminal's screen as SVG. Blocks and braille are drawn as shapes, since a font leaves gaps.

use std::{collections::BTreeMap, fmt::Write};

use vt100::{Color, Screen};

/// The size of a character, in pixels.
const WIDTH: u16 = 8;
const HEIGHT: u16 = 16;
const MARGIN: u16 = 12;

/// A rectangle within a character: its left, its top, its width and its height.
type Shape = [u16; 4];

/// Letters in one style that stand side by side.
struct TextRun {
    style: String,
    places: Vec<u16>,
    letters: String,
}

/// A picture of `screen` as it stands.
pub fn still(screen: &Screen) -> String {
    let rows: String =
        (0..rows_and_columns(screen).0).map(|index| row(screen, index) + "\n").collect();
    document(screen, &rows)
}

/// A picture with the size and the background of `screen`, which holds `content`.
pub fn document(screen: &Screen, content: &str) -> String {
    let (rows, columns) = rows_and_columns(screen);
    let width = columns * WIDTH + 2 * MARGIN;
    let height = rows * HEIGHT + 2 * MARGIN;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-{MARGIN} -{MARGIN} {width} {height}' \
         width='{width}' font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='13.3'>\n\
         <rect x='-{MARGIN}' y='-{MARGIN}' width='100%' height='100%' rx='8' fill='{}'/>\n\
         {content}</svg>\n",
        hex(paper(screen))
    )
}

pub fn row(screen: &Screen, row: u16) -> String {
    let y = row * HEIGHT;
    // The outlines of the backgrounds, and of the shapes upon them, by colour.
    let mut grounds: BTreeMap<String, String> = BTreeMap::new();
    let mut shapes: BTreeMap<String, String> = BTreeMap::new();
    let mut runs: Vec<TextRun> = Vec::new();
    for column in 0..rows_and_columns(screen).1 {
        let Some(cell) = screen.cell(row, column) else { continue };
        let x = column * WIDTH;
        let mut colours = [cell.fgcolor(), cell.bgcolor()];
        colours.rotate_left(cell.inverse().into());
        let [ink, ground] = colours.map(hex);
        let outline = |path: &mut String, [left, top, width, height]: Shape| {
            let _ = write!(path, "M{} {}h{width}v{height}H{}", x + left, y + top, x + left);
        };
        outline(grounds.entry(ground).or_default(), [0, 0, WIDTH, HEIGHT]);
        let character = cell.contents().chars().next().unwrap_or(' ');
        match shapes_of(character) {
            Some(parts) => {
                for part in parts {
                    outline(shapes.entry(ink.clone()).or_default(), part);
                }
            }
            None => {
                let weight = if cell.bold() { " font-weight='bold'" } else { "" };
                add_letter(&mut runs, format!("fill='{ink}'{weight}"), x, character);
            }
        }
    }
    grounds.remove(&hex(paper(screen)));
    let mut svg = String::new();
    for (fill, path) in grounds.iter().chain(&shapes) {
        let _ = write!(svg, "<path fill='{fill}' d='{path}' shape-rendering='crispEdges'/>");
    }
    for TextRun { style, places, letters } in runs {
        let places = Vec::from_iter(places.iter().map(u16::to_string)).join(" ");
        let letters = letters.replace('&', "&amp;").replace('<', "&lt;");
        let _ = write!(svg, "<text {style} x='{places}' y='{}'>{letters}</text>", y + 12);
    }
    svg
}

fn add_letter(runs: &mut Vec<TextRun>, style: String, x: u16, letter: char) {
    match runs.last_mut() {
        Some(run)
            if run.style == style && run.places.last().map(|last| last + WIDTH) == Some(x) =>
        {
            run.places.push(x);
            run.letters.push(letter);
        }
        _ => runs.push(TextRun { style, places: vec![x], letters: letter.into() }),
    }
}

/// The rectangles that make up `character`, or `None` if it is left to the font.
fn shapes_of(character: char) -> Option<Vec<Shape>> {
    Some(match character {
        ' ' => Vec::new(),
        '▀' => vec![[0, 0, WIDTH, HEIGHT / 2]],
        '▌' => vec![[0, 0, WIDTH / 2, HEIGHT]],
        '▐' => vec![[WIDTH / 2, 0, WIDTH / 2, HEIGHT]],
        '▁'..='█' => {
            let height = (character as u16 - '▀' as u16) * HEIGHT / 8;
            vec![[0, HEIGHT - height, WIDTH, height]]
        }
        '⠀'..='⣿' => {
            let dots = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
            let raised =
                dots.into_iter().enumerate().filter(|(bit, _)| character as u16 >> bit & 1 == 1);
            raised.map(|(_, (across, down))| [1 + 4 * across, 1 + 4 * down, 2, 2]).collect()
        }
        _ => return None,
    })
}

fn rows_and_columns(screen: &Screen) -> (u16, u16) {
    let (rows, columns) = screen.size();
    (rows.into(), columns.into())
}

/// The background of the screen's last corner, which no board reaches.
fn paper(screen: &Screen) -> Color {
    let (rows, _) = rows_and_columns(screen);
    screen.cell(rows - 1, 0).map_or(Color::Default, vt100::Cell::bgcolor)
}

fn hex(colour: Color) -> String {
    match colour {
        Color::Rgb(r, g, b) => format!("#{r:02x}{g:02x}{b:02x}"),
        _ => "none".to_owned(),
    }
}
