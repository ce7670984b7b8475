//! Plays pairs of games of most lines, one with each colour, and prints a row of the
//! table in docs/engine.md:
//!
//! ```sh
//! cargo build --release && cargo run --release --example pairs -- BOARD LEVEL LEVEL PAIRS
//! ```

use std::{env, error::Error, process::Command};

use inarow::{Board, Mark, Position};

fn main() -> Result<(), Box<dyn Error>> {
    let [board, first, second, pairs] =
        <[String; 4]>::try_from(Vec::from_iter(env::args().skip(1)))
            .map_err(|_| "give a board, two levels and a number of pairs")?;
    let (as_x, as_o) =
        (margins(&board, &first, &second, &pairs)?, margins(&board, &second, &first, &pairs)?);
    let totals = Vec::from_iter(as_x.iter().zip(&as_o).map(|(own, other)| (own - other).signum()));
    let [won, drawn, lost] = [1, 0, -1].map(|sign| totals.iter().filter(|&&it| it == sign).count());
    let edge = f64::from(as_x.iter().chain(&as_o).sum::<i32>()) / (2 * totals.len()) as f64;
    println!("| `{board}` | `{first}` | `{second}` | {won}–{drawn}–{lost} | {edge:+.1} |");
    Ok(())
}

/// X's lines less O's, in each game of a match.
fn margins(name: &str, x: &str, o: &str, games: &str) -> Result<Vec<i32>, Box<dyn Error>> {
    let program =
        env::current_exe()?.with_file_name("../inarow").with_extension(env::consts::EXE_EXTENSION);
    let args =
        ["match", "--json", "--seed", "2", "--board", name, "--x", x, "--o", o, "--games", games];
    let (board, output): (Board, _) = (name.parse()?, Command::new(program).args(args).output()?);
    let margin = |game: &str| {
        let game: serde_json::Value = serde_json::from_str(game)?;
        let moves: Vec<String> = serde_json::from_value(game["moves"].clone())?;
        let end = Position::from_moves(board, &moves.join(" "))?;
        let lines = |mark| {
            board.lines().filter(|line| line.cells().all(|it| end.mark(it) == Some(mark))).count()
                as i32
        };
        Ok(lines(Mark::X) - lines(Mark::O))
    };
    String::from_utf8(output.stdout)?.lines().map(margin).collect()
}
