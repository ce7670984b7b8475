//! Plays pairs of games of most lines, one with each colour, and prints a row of the
//! table in docs/strength.md:
//!
//! ```sh
//! cargo build --release && cargo run --release --example pairs -- BOARD LEVEL LEVEL PAIRS
//! ```

use std::{cmp::Ordering, env, error::Error, process::Command};

use inarow::{Board, Line, Mark, Position};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [board, first, second, pairs] = &args[..] else {
        return Err("give a board, two levels and a number of pairs".into());
    };
    let first_as_x = margins(board, first, second, pairs)?;
    let second_as_x = margins(board, second, first, pairs)?;

    // A pair is won by the level that had the greater margin as X.
    let results: Vec<Ordering> =
        first_as_x.iter().zip(&second_as_x).map(|(own, other)| own.cmp(other)).collect();
    let count = |wanted| results.iter().filter(|&&result| result == wanted).count();
    let [won, drawn, lost] = [Ordering::Greater, Ordering::Equal, Ordering::Less].map(count);
    let total_margin: i32 = first_as_x.iter().chain(&second_as_x).sum();
    let edge = f64::from(total_margin) / (2 * results.len()) as f64;
    println!("| `{board}` | `{first}` | `{second}` | {won}–{drawn}–{lost} | {edge:+.1} |");
    Ok(())
}

/// Plays a match, and returns X's lines less O's for each game.
fn margins(board_name: &str, x: &str, o: &str, games: &str) -> Result<Vec<i32>, Box<dyn Error>> {
    let board: Board = board_name.parse()?;
    let program =
        env::current_exe()?.with_file_name("../inarow").with_extension(env::consts::EXE_EXTENSION);
    let output = Command::new(program)
        .args(["match", "--json", "--seed", "2", "--board", board_name])
        .args(["--x", x, "--o", o, "--games", games])
        .output()?;
    String::from_utf8(output.stdout)?.lines().map(|game| margin(board, game)).collect()
}

/// X's lines less O's at the end of `game`, which is one line of the match's JSON.
fn margin(board: Board, game: &str) -> Result<i32, Box<dyn Error>> {
    let game: serde_json::Value = serde_json::from_str(game)?;
    let moves: Vec<String> = serde_json::from_value(game["moves"].clone())?;
    let end = Position::from_moves(board, &moves.join(" "))?;
    let lines_of = |mark| {
        let is_complete = |line: &Line| line.cells().all(|cell| end.mark(cell) == Some(mark));
        board.lines().filter(is_complete).count() as i32
    };
    Ok(lines_of(Mark::X) - lines_of(Mark::O))
}
