//! Remakes the README's animation, `assets/game.svg`, by playing the real program:
//!
//! ```sh
//! cargo build && cargo run --example picture
//! ```

#[path = "../tests/support/mod.rs"]
mod support;

use std::{
    collections::BTreeMap,
    fmt::Write,
    fs,
    path::Path,
    time::{Duration, Instant},
};

use support::{Home, Pty};
use vt100::{Color, Screen};

const SIZE: (u16, u16) = (80, 24);
/// The size of a character, in pixels.
const WIDTH: u16 = 8;
const HEIGHT: u16 = 16;
const MARGIN: u16 = 12;

/// Keys, and the milliseconds for which to watch what follows: the cube won from
/// the centre against `classic`, and then turned.
#[rustfmt::skip]
const SCRIPT: &[(&str, u64)] = &[
    ("", 900), ("\r", 1100), ("k", 200), ("h", 200), ("h", 200), ("h", 300), ("\r", 1100),
    ("c", 900), ("l", 300), ("l", 300), ("l", 2200), ("c\r", 1200),
    ("20\r", 1800), ("l", 200), ("l", 200), ("l", 200), ("l", 2000),
];

fn main() -> std::io::Result<()> {
    let mut home = Home::with_config("display.theme = 'dark'\ngame.pause_ms = 500");
    let examples = std::env::current_exe()?;
    home.program =
        examples.with_file_name("../inarow").with_extension(std::env::consts::EXE_EXTENSION);
    let mut game =
        Pty::spawn(home.builder(&home.program, "play --board 3x3x3 --seed 1"), SIZE.0, SIZE.1);
    game.until("help");

    // Each distinct row of the screen, with the moments at which it comes and goes.
    let mut rows: BTreeMap<String, Vec<f32>> = BTreeMap::new();
    let (start, mut shown) = (Instant::now(), vec![String::new(); SIZE.1.into()]);
    for &(keys, watch) in SCRIPT {
        let end = Instant::now() + Duration::from_millis(watch);
        game.send(keys);
        while Instant::now() < end {
            std::thread::sleep(Duration::from_millis(40));
            while game.read(Duration::from_millis(5)) {}
            let now = start.elapsed().as_secs_f32();
            for (row, old) in (0..).zip(&mut shown) {
                let new = draw_row(game.screen(), row);
                if new != *old {
                    rows.entry(std::mem::replace(old, new.clone())).or_default().push(now);
                    rows.entry(new).or_default().push(now);
                }
            }
        }
    }
    assert!(game.screen().contents().contains("X wins"), "{}", game.screen().contents());
    rows.remove("");
    let svg = animation(&rows, start.elapsed().as_secs_f32(), paper(game.screen()));
    fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/game.svg"), svg)
}

/// A viewer that does not animate shows the last frame.
fn animation(rows: &BTreeMap<String, Vec<f32>>, length: f32, paper: Color) -> String {
    let (width, height) = (SIZE.0 * WIDTH + 2 * MARGIN, SIZE.1 * HEIGHT + 2 * MARGIN);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-{MARGIN} -{MARGIN} {width} {height}' \
         width='{width}' font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='13.3'>\n\
         <rect x='-{MARGIN}' y='-{MARGIN}' width='100%' height='100%' rx='8' fill='{}'/>\n",
        hex(paper)
    );
    for (row, moments) in rows {
        let times: String =
            moments.iter().map(|moment| format!(";{:.3}", moment / length)).collect();
        let values: String = [";1", ";0"].into_iter().cycle().take(moments.len()).collect();
        let _ = writeln!(
            svg,
            "<g opacity='{}'><animate attributeName='opacity' calcMode='discrete' dur='{length:.1}s' \
             repeatCount='indefinite' keyTimes='0{times}' values='0{values}'/>{row}</g>",
            moments.len() % 2
        );
    }
    svg + "</svg>\n"
}

fn draw_row(screen: &Screen, row: u16) -> String {
    let mut shapes: BTreeMap<String, String> = BTreeMap::new();
    // Runs of text: the style, the place of each letter, and the letters.
    let mut texts: Vec<(String, Vec<u16>, String)> = Vec::new();
    for (col, cell) in (0..SIZE.0).filter_map(|col| Some((col, screen.cell(row, col)?))) {
        let (x, y) = (col * WIDTH, row * HEIGHT);
        let mut colours = [cell.fgcolor(), cell.bgcolor()];
        colours.rotate_left(cell.inverse().into());
        let [ink, ground] = colours;
        let mut block = |colour, top: u16, height: u16| {
            let _ = write!(
                shapes.entry(hex(colour)).or_default(),
                "M{x} {}h{WIDTH}v{height}H{x}",
                y + top
            );
        };
        match cell.contents() {
            "█" => block(ink, 0, HEIGHT),
            half @ ("▀" | "▄") => {
                let top = if half == "▀" { 0 } else { HEIGHT / 2 };
                block(ink, top, HEIGHT / 2);
                block(ground, HEIGHT / 2 - top, HEIGHT / 2);
            }
            text => {
                block(ground, 0, HEIGHT);
                if !text.trim().is_empty() {
                    let weight = if cell.bold() { "' font-weight='bold" } else { "" };
                    let style = hex(ink) + weight;
                    let goes_on = |(last, places, _): &mut (String, Vec<u16>, String)| {
                        *last == style && places.last() == x.checked_sub(WIDTH).as_ref()
                    };
                    let (style, mut places, mut letters) =
                        texts.pop_if(goes_on).unwrap_or((style.clone(), Vec::new(), String::new()));
                    places.push(x);
                    letters += &text.replace('&', "&amp;").replace('<', "&lt;");
                    texts.push((style, places, letters));
                }
            }
        }
    }
    shapes.remove(&hex(paper(screen)));
    let shapes = shapes
        .iter()
        .map(|(fill, d)| format!("<path fill='{fill}' d='{d}' shape-rendering='crispEdges'/>"));
    let texts = texts.iter().map(|(fill, places, letters)| {
        let places = Vec::from_iter(places.iter().map(u16::to_string)).join(" ");
        format!("<text fill='{fill}' x='{}' y='{}'>{letters}</text>", places, row * HEIGHT + 12)
    });
    shapes.chain(texts).collect()
}

fn paper(screen: &Screen) -> Color {
    screen.cell(0, 0).map_or(Color::Default, vt100::Cell::bgcolor)
}

fn hex(colour: Color) -> String {
    match colour {
        Color::Rgb(r, g, b) => format!("#{r:02x}{g:02x}{b:02x}"),
        _ => "none".to_owned(),
    }
}
