//! Holds the engine's chances against the results of its own games:
//!
//! ```sh
//! cargo build --release && cargo run --release --example chances -- gomoku 200
//! ```
//!
//! Each game opens with a few random moves near the centre, and then both sides
//! play the best move of `analyze`.

use std::{
    error::Error,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use inarow::{Board, Cell};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

/// The chances that were given, and the score that followed.
type Sample = (f64, f64);

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [board, games, rest @ ..] = &args[..] else {
        return Err("give a board, a number of games and maybe a seed".into());
    };
    let seed = rest.first().map_or(Ok(1), |seed| seed.parse())?;
    let samples = play(board.parse()?, games.parse()?, seed)?;

    println!("| Chances | Positions | Mean given | Mean score |");
    for fifth in 0..5 {
        let within: Vec<&Sample> =
            samples.iter().filter(|(given, _)| (given * 5.0) as usize == fifth).collect();
        let mean = |part: fn(&Sample) -> f64| {
            100.0 * within.iter().map(|it| part(it)).sum::<f64>() / within.len() as f64
        };
        println!(
            "| {}–{}% | {} | {:.0}% | {:.0}% |",
            20 * fifth,
            20 * fifth + 20,
            within.len(),
            mean(|it| it.0),
            mean(|it| it.1)
        );
    }
    // The squared error, if the odds were raised to this power.
    let error = |power: f64| {
        let bent = |given: f64| 1.0 / (1.0 + (1.0 / given - 1.0).powf(power));
        samples.iter().map(|&(given, score)| (bent(given) - score).powi(2)).sum::<f64>()
            / samples.len() as f64
    };
    let best =
        (1..100).map(|step| f64::from(step) / 20.0).min_by(|a, b| error(*a).total_cmp(&error(*b)));
    println!("Squared error {:.3}, or {:.3} for always saying 50%.", error(1.0), error(0.0));
    println!("It would be least with the scale divided by {:.2}.", best.unwrap_or(1.0));
    Ok(())
}

fn play(board: Board, games: usize, seed: u64) -> Result<Vec<Sample>, Box<dyn Error>> {
    let program = std::env::current_exe()?
        .with_file_name("../inarow")
        .with_extension(std::env::consts::EXE_EXTENSION);
    let mut engine = Command::new(program)
        .args(["analyze", "--stdin", "--time", "0.04", "--board", &board.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut questions, answers) =
        engine.stdin.take().zip(engine.stdout.take()).ok_or("no pipes")?;
    let (mut answers, mut rng) = (BufReader::new(answers).lines(), ChaCha8Rng::seed_from_u64(seed));
    let is_central = |cell: &Cell| {
        let near = |place: usize, side: usize| board.layers() > 1 || place.abs_diff(side / 2) <= 3;
        near(cell.index() / board.cols(), board.rows())
            && near(cell.index() % board.cols(), board.cols())
    };
    let (mut cells, mut samples) = (Vec::from_iter(board.cells().filter(is_central)), Vec::new());
    for _ in 0..games {
        cells.shuffle(&mut rng);
        let mut moves = Vec::from_iter(
            cells[..rng.random_range(3..=6)].iter().map(|&cell| board.cell_name(cell)),
        );
        let mut given: Vec<(usize, f64)> = Vec::new();
        let for_x = loop {
            writeln!(questions, "{}", moves.join(" "))?;
            let report: serde_json::Value = answers.next().ok_or("the engine quit")??.parse()?;
            let Some(best) = report["best"].as_str() else {
                break [("x_wins", 1.0), ("o_wins", 0.0)]
                    .into_iter()
                    .find(|it| report["status"] == it.0)
                    .map_or(0.5, |it| it.1);
            };
            let is_opinion = report["moves"]
                .as_array()
                .into_iter()
                .flatten()
                .any(|it| it["move"] == best && it["outcome"] == "unknown");
            given.extend(
                report["candidates"][0]["chances"]
                    .as_f64()
                    .filter(|_| is_opinion)
                    .map(|it| (moves.len(), it)),
            );
            moves.push(best.to_owned());
        };
        samples.extend(
            given
                .into_iter()
                .map(|(ply, given)| (given, if ply % 2 == 0 { for_x } else { 1.0 - for_x })),
        );
    }
    drop(questions);
    engine.wait()?;
    Ok(samples)
}
