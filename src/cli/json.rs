//! What the `--json` outputs share.

use std::io::{self, Write};

use serde::Serialize;

use crate::game::{Mark, Outcome};

/// Writes one object on one line, at once, so that a script can wait for it.
pub fn print(object: &impl Serialize) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{}", serde_json::to_string(object)?)?;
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
