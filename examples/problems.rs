//! Runs `inarow solve` on the renju problems of <https://github.com/lfz084/renju>, names each one
//! that it does not prove in time, and prints rows of the table in docs/strength.md:
//!
//! ```sh
//! cargo build --release && cargo run --release --example problems -- FOLDER vcf|vct SECONDS
//! ```
//!
//! `FOLDER` is that repository's `puzzle/json`.

use std::{env, error::Error, fs, path::Path, process::Command, time::Instant};

use inarow::Board;
use serde_json::Value;

/// Every problem names its points as on a board of this side. A smaller one is its top left corner.
const SIDE: usize = 15;

struct Problem {
    name: String,
    board: String,
    diagram: String,
    /// 0 for X, and 1 for O.
    side: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [folder, kind, seconds] = &args[..] else {
        return Err("give a folder, vcf or vct, and the seconds for each problem".into());
    };
    let (mode, flags) = match kind.as_str() {
        "vcf" => (32, vec!["--fours", "--time", seconds]),
        "vct" => (64, vec!["--time", seconds]),
        _ => return Err("the kind of problem is vcf or vct".into()),
    };
    let mut files: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    files.sort();
    let (mut counts, mut proved) = ([0; 2], [0; 2]);
    for file in files {
        for problem in problems_in(&file, mode)? {
            let began = Instant::now();
            let outcome = solve(&problem, &flags)?;
            let time = began.elapsed().as_secs_f64();
            counts[problem.side] += 1;
            if outcome == "win" && time <= seconds.parse()? {
                proved[problem.side] += 1;
            } else {
                println!("{}: {outcome} after {time:.2} s", problem.name);
            }
        }
    }
    for (side, name) in ["X", "O"].into_iter().enumerate() {
        println!("| {name} | {} | {} |", counts[side], proved[side]);
    }
    Ok(())
}

/// The problems of `file` that have this `mode`.
fn problems_in(file: &Path, mode: u64) -> Result<Vec<Problem>, Box<dyn Error>> {
    let book: Value = serde_json::from_str(&fs::read_to_string(file)?)?;
    let mut problems = Vec::new();
    for (entry, number) in book["puzzles"].as_array().into_iter().flatten().zip(1..) {
        let field = |key| entry.get(key).unwrap_or(&book["defaultSettings"][key]);
        if field("mode") != mode {
            continue;
        }
        let mut rows = vec![vec!['.'; SIDE]; SIDE];
        for (key, marks) in [("stones", "XO"), ("blackStones", "X"), ("whiteStones", "O")] {
            let points = field(key).as_str().unwrap_or_default();
            for (index, mark) in indexes(points)?.into_iter().zip(marks.chars().cycle()) {
                rows[index / SIDE][index % SIDE] = mark;
            }
        }
        let size = field("size").as_u64().ok_or("a problem has no size")? as usize;
        let rows = rows[..size].iter().map(|row| String::from_iter(&row[..size]));
        problems.push(Problem {
            name: format!("{}, problem {number}", file.display()),
            board: format!("{size}x{size}+renju"),
            diagram: Vec::from_iter(rows).join("/"),
            side: usize::from(field("side") == 2),
        });
    }
    Ok(problems)
}

/// The index of each point of a list such as `H8I9`.
fn indexes(points: &str) -> Result<Vec<usize>, Box<dyn Error>> {
    let board: Board = format!("{SIDE}x{SIDE}").parse()?;
    let columns = points.matches(char::is_alphabetic);
    let rows = points.split(char::is_alphabetic).skip(1);
    let index = |(column, row)| Ok(board.parse_cell(&format!("{column}{row}"))?.index());
    columns.zip(rows).map(index).collect()
}

/// The `outcome` that `inarow solve` gives, or else its error.
fn solve(problem: &Problem, flags: &[&str]) -> Result<String, Box<dyn Error>> {
    let program =
        env::current_exe()?.with_file_name("../inarow").with_extension(env::consts::EXE_EXTENSION);
    let output = Command::new(program)
        .args(["solve", "--json", "--board", &problem.board, "--diagram", &problem.diagram])
        .args(["--to-move", ["x", "o"][problem.side]])
        .args(flags)
        .output()?;
    if !output.status.success() {
        return Ok(String::from_utf8(output.stderr)?.trim().to_owned());
    }
    let answer: Value = serde_json::from_slice(&output.stdout)?;
    Ok(answer["outcome"].as_str().unwrap_or_default().to_owned())
}
