//! Plays the steps of the rival and the levels against each other, prints the table
//! for docs/engine.md, and writes their ratings to `assets/anchors.toml`:
//!
//! ```sh
//! cargo build --release && cargo run --release --example ladder
//! ```

use std::{collections::BTreeMap, error::Error, fmt::Write, path::Path, process::Command};

/// Each board, and the games with each colour between two steps. Draws bring the
/// steps close on `5x5:4`, so it takes more games to tell them apart.
const BOARDS: [(&str, u32); 6] = [
    ("5x5:3+most", 100),
    ("5x5:4", 600),
    ("4x4x4", 100),
    ("15x15", 100),
    ("5x5", 100),
    ("3x3x3", 100),
];
/// Games with each colour for a level, and for `master`, who is slow.
const GAMES: [u32; 2] = [60, 10];
/// Each level, and the steps that it is measured against.
const LEVELS: [(&str, &[u32]); 5] = [
    ("random", &[1]),
    ("easy", &[1, 2]),
    ("classic", &[1, 3]),
    ("hard", &[5, 7]),
    ("master", &[10]),
];
/// A new player starts at 1500, and so meets this step first.
const AT_1500: &str = "rival:4";

/// Two players, the score of the first, and the number of games.
type Meeting = (String, String, f64, f64);

fn main() -> Result<(), Box<dyn Error>> {
    let mut anchors = String::from(
        "# The ratings of the computer's levels. examples/ladder.rs writes this file.\n",
    );
    for (board, games) in BOARDS {
        let step = |n: u32| format!("rival:{n}");
        let mut meetings = (2..=10)
            .map(|n| meet(board, step(n), step(n - 1), games))
            .collect::<Result<Vec<_>, _>>()?;
        let scores =
            meetings.iter().map(|(.., score, games)| format!(" {:.0}% |", 100.0 * score / games));
        println!("| `{board}` |{}", String::from_iter(scores));
        for (level, steps) in LEVELS {
            for &n in steps {
                meetings.push(meet(
                    board,
                    level.to_owned(),
                    step(n),
                    GAMES[usize::from(level == "master")],
                )?);
            }
        }
        writeln!(anchors, "\n[\"{board}\"]")?;
        for (name, rating) in fit(&meetings) {
            writeln!(anchors, "\"{name}\" = {rating:.0}.0")?;
        }
    }
    Ok(std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/anchors.toml"), anchors)?)
}

fn meet(board: &str, first: String, second: String, games: u32) -> Result<Meeting, Box<dyn Error>> {
    let program = std::env::current_exe()?
        .with_file_name("../inarow")
        .with_extension(std::env::consts::EXE_EXTENSION);
    let mut score = 0.0;
    for (x, o, win) in [(&first, &second, "x_wins"), (&second, &first, "o_wins")] {
        let args = [
            "match",
            "--json",
            "--seed",
            "2",
            "--board",
            board,
            "--x",
            x,
            "--o",
            o,
            "--games",
            &games.to_string(),
        ];
        let text = String::from_utf8(Command::new(&program).args(args).output()?.stdout)?;
        score += text.matches(win).count() as f64 + text.matches("draw").count() as f64 / 2.0;
    }
    Ok((first, second, score, f64::from(2 * games)))
}

/// The Elo ratings that best explain the meetings. One draw is added to each, so
/// that a whitewash gives a finite gap.
fn fit(meetings: &[Meeting]) -> BTreeMap<String, f64> {
    let mut ratings: BTreeMap<String, f64> =
        meetings.iter().flat_map(|it| [(it.0.clone(), 0.0), (it.1.clone(), 0.0)]).collect();
    for _ in 0..50_000 {
        for (first, second, score, games) in meetings {
            let expected = 1.0 / (1.0 + 10f64.powf((ratings[second] - ratings[first]) / 400.0));
            let surprise = 0.2 * (score + 0.5 - (games + 1.0) * expected);
            ratings.entry(first.clone()).and_modify(|rating| *rating += surprise);
            ratings.entry(second.clone()).and_modify(|rating| *rating -= surprise);
        }
    }
    let shift = 1500.0 - ratings[AT_1500];
    ratings.into_iter().map(|(name, rating)| (name, rating + shift)).collect()
}
