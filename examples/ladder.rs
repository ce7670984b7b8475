//! Plays the steps of the rival and the levels against each other, prints the table
//! for docs/strength.md, and writes their ratings to `assets/anchors.toml`:
//!
//! ```sh
//! cargo build --release && cargo run --release --example ladder
//! ```

use std::{collections::BTreeMap, env, error::Error, fmt::Write, fs, path::Path, process::Command};

/// Each board, and how many games two neighbouring steps play with each colour. Draws bring the
/// steps close on `5x5:4`, so it takes more games to tell them apart.
const BOARDS: [(&str, u32); 6] = [
    ("5x5:3+most", 100),
    ("5x5:4", 600),
    ("4x4x4", 100),
    ("15x15", 100),
    ("5x5", 100),
    ("3x3x3", 100),
];
/// Each level, the steps that it is measured against, and the games with each colour. `master`
/// plays fewer games, because it is slow.
const LEVELS: [(&str, &[u32], u32); 5] = [
    ("random", &[1], 60),
    ("easy", &[1, 2], 60),
    ("classic", &[1, 3], 60),
    ("hard", &[5, 7], 60),
    ("master", &[10], 10),
];
/// The step that is rated 1500. A new player starts at 1500, and so meets this step first.
const AT_1500: &str = "rival:4";

/// The result of all the games between two players.
struct Pairing {
    first: String,
    second: String,
    /// The first player's points: 1 for a win, and a half for a draw.
    points: f64,
    games: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut anchors = String::from(
        "# The ratings of the computer's levels. examples/ladder.rs writes this file.\n",
    );
    for (board, games) in BOARDS {
        let mut pairings = Vec::new();
        let mut row = format!("| `{board}` |");
        for step in 2..=10 {
            let pairing = play(board, rival(step), rival(step - 1), games)?;
            write!(row, " {:.0}% |", 100.0 * pairing.points / pairing.games)?;
            pairings.push(pairing);
        }
        println!("{row}");
        for (level, steps, games) in LEVELS {
            for &step in steps {
                pairings.push(play(board, level.to_owned(), rival(step), games)?);
            }
        }
        writeln!(anchors, "\n[\"{board}\"]")?;
        for (name, rating) in fit_ratings(&pairings) {
            writeln!(anchors, "\"{name}\" = {rating:.0}.0")?;
        }
    }
    fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/anchors.toml"), anchors)?;
    Ok(())
}

fn rival(step: u32) -> String {
    format!("rival:{step}")
}

/// Plays `games` with each colour.
fn play(board: &str, first: String, second: String, games: u32) -> Result<Pairing, Box<dyn Error>> {
    let program =
        env::current_exe()?.with_file_name("../inarow").with_extension(env::consts::EXE_EXTENSION);
    let mut points = 0.0;
    for (x, o, first_wins) in [(&first, &second, "x_wins"), (&second, &first, "o_wins")] {
        let output = Command::new(&program)
            .args(["match", "--json", "--seed", "2", "--board", board])
            .args(["--x", x, "--o", o, "--games", &games.to_string()])
            .output()?;
        for line in String::from_utf8(output.stdout)?.lines() {
            let game: serde_json::Value = line.parse()?;
            if game["result"] == first_wins {
                points += 1.0;
            } else if game["result"] == "draw" {
                points += 0.5;
            }
        }
    }
    Ok(Pairing { first, second, points, games: f64::from(2 * games) })
}

/// The Elo ratings that best explain the pairings, found by gradient ascent on the likelihood.
/// One draw is added to each pairing, so that a whitewash gives a finite gap.
fn fit_ratings(pairings: &[Pairing]) -> BTreeMap<String, f64> {
    let players = pairings.iter().flat_map(|pairing| [&pairing.first, &pairing.second]);
    let mut ratings: BTreeMap<String, f64> = players.map(|name| (name.clone(), 0.0)).collect();
    for _ in 0..50_000 {
        for Pairing { first, second, points, games } in pairings {
            let expected = 1.0 / (1.0 + 10f64.powf((ratings[second] - ratings[first]) / 400.0));
            let correction = 0.2 * (points + 0.5 - (games + 1.0) * expected);
            ratings.entry(first.clone()).and_modify(|rating| *rating += correction);
            ratings.entry(second.clone()).and_modify(|rating| *rating -= correction);
        }
    }
    let shift = 1500.0 - ratings[AT_1500];
    ratings.into_iter().map(|(name, rating)| (name, rating + shift)).collect()
}
