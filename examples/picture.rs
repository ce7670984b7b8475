//! Remakes the picture in `assets/` from the real program's output:
//!
//! ```sh
//! cargo build && cargo run --example picture
//! ```

#[path = "../tests/support/mod.rs"]
mod support;

use std::{fmt::Write, fs, path::Path};

use support::{Home, Pty};
use vt100::{Color, Screen};

/// The size of a character, in pixels.
const WIDTH: f32 = 8.0;
const HEIGHT: f32 = 17.0;
const MARGIN: f32 = 12.0;

fn main() -> std::io::Result<()> {
    let mut home = Home::with_config("display.theme = \"dark\"");
    let examples = std::env::current_exe()?;
    home.program =
        examples.with_file_name("../inarow").with_extension(std::env::consts::EXE_EXTENSION);
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");

    let mut cube =
        Pty::spawn(home.builder(&home.program, "play --board 3x3x3 --moves '14 1 2 26'"), 112, 28);
    cube.until("X to move").send("hhhc").until("two threats").settle();
    fs::write(assets.join("cube.svg"), svg(cube.screen()))
}

fn svg(screen: &Screen) -> String {
    let (rows, cols) = (screen.size().0.get(), screen.size().1.get());
    let (width, height) =
        (f32::from(cols) * WIDTH + 2.0 * MARGIN, f32::from(rows) * HEIGHT + 2.0 * MARGIN);
    let paper = screen.cell(0, 0).map_or(Color::Default, vt100::Cell::bgcolor);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='13.3' text-anchor='middle'>\n\
         <rect width='100%' height='100%' rx='8' fill='{}'/>\n",
        hex(paper)
    );
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let Some(cell) = screen.cell(row, col) else { continue };
        let (x, y) = (MARGIN + f32::from(col) * WIDTH, MARGIN + f32::from(row) * HEIGHT);
        let (ink, ground) = if cell.inverse() {
            (cell.bgcolor(), cell.fgcolor())
        } else {
            (cell.fgcolor(), cell.bgcolor())
        };
        let block = |top: f32, part: f32, colour: Color| {
            let (y, height, fill) = (y + top * HEIGHT, part * HEIGHT, hex(colour));
            format!(
                "<path d='M{x} {y}h{WIDTH}v{height}H{x}' fill='{fill}' shape-rendering='crispEdges'/>\n"
            )
        };
        if ground != paper {
            svg += &block(0.0, 1.0, ground);
        }
        match cell.contents() {
            "" | " " => {}
            "█" => svg += &block(0.0, 1.0, ink),
            "▀" => svg += &block(0.0, 0.5, ink),
            "▄" => svg += &block(0.5, 0.5, ink),
            text => {
                let weight = if cell.bold() { " font-weight='bold'" } else { "" };
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                let _ = writeln!(
                    svg,
                    "<text x='{}' y='{}' fill='{}'{weight}>{text}</text>",
                    x + WIDTH / 2.0,
                    y + 13.0,
                    hex(ink)
                );
            }
        }
    }
    svg + "</svg>\n"
}

fn hex(colour: Color) -> String {
    match colour {
        Color::Rgb(r, g, b) => format!("#{r:02x}{g:02x}{b:02x}"),
        _ => "none".to_owned(),
    }
}
