//! What the `--json` outputs share.

use std::io::{self, Write};

use serde::Serialize;

use crate::{
    game::{Mark, Outcome},
    text::is_unprintable,
};

/// Writes one object on one line, at once, so that a script can wait for it.
pub fn print(object: &impl Serialize) -> io::Result<()> {
    let mut line = String::new();
    // JSON lets some characters stand that a terminal would obey. An escape reads back the same.
    for c in serde_json::to_string(object)?.chars() {
        if is_unprintable(c) {
            line += &format!("\\u{:04x}", u32::from(c));
        } else {
            line.push(c);
        }
    }
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{line}")?;
    stdout.flush()
}

pub fn status(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        None => "playing",
        Some(Outcome::Win(Mark::X)) => "x_wins",
        Some(Outcome::Win(Mark::O)) => "o_wins",
        Some(Outcome::Draw) => "draw",
    }
}
