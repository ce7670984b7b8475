//! Remakes the README's pictures in `assets/pictures/`, by playing the real program:
//!
//! ```sh
//! cargo build && cargo run --example pictures
//! ```

mod animation;
mod gallery;
#[path = "../../tests/support/mod.rs"]
mod support;
mod svg;

use std::{env, fs, io, path::Path};

use support::Home;

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/pictures");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("game.svg"), animation::record(&home("dark")?))?;
    for shot in gallery::SHOTS {
        fs::write(folder.join(format!("{}.svg", shot.name)), shot.take(&home(shot.theme)?))?;
    }
    Ok(())
}

/// An empty home with `theme`, for the program that was built beside this example.
fn home(theme: &str) -> io::Result<Home> {
    let mut home = Home::with_config(format!("display.theme = '{theme}'\ngame.pause_ms = 500"));
    home.program =
        env::current_exe()?.with_file_name("../inarow").with_extension(env::consts::EXE_EXTENSION);
    Ok(home)
}
