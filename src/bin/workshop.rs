//! The `workshop` program, which makes the engine's assets. See docs/training.md.

use std::process::ExitCode;

fn main() -> ExitCode {
    match inarow::workshop() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("workshop: {error}");
            ExitCode::FAILURE
        }
    }
}
