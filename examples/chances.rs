//! Measures the calibration of the engine's chances against the results of its own games:
//!
//! ```sh
//! cargo build --release && cargo run --release --example chances -- gomoku 200
//! ```
//!
//! Each game opens with a few random moves near the centre, and then both sides
//! play the best move of `analyze`.

use std::{
    env,
    error::Error,
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use inarow::{Board, Cell};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

/// The chances that the engine gave the side to move, and the points that this side then scored.
struct Forecast {
    chances: f64,
    points: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [board, games, rest @ ..] = &args[..] else {
        return Err("give a board, a number of games and maybe a seed".into());
    };
    let seed = match rest.first() {
        Some(seed) => seed.parse()?,
        None => 1,
    };
    let forecasts = play_games(board.parse()?, games.parse()?, seed)?;
    print_table(&forecasts);

    let error = |power: f64| mean_squared_error(&forecasts, power);
    let powers = (1..100).map(|step| f64::from(step) / 20.0);
    let best_power = powers.min_by(|&first, &second| error(first).total_cmp(&error(second)));
    println!("Squared error {:.3}, or {:.3} for always saying 50%.", error(1.0), error(0.0));
    println!("It would be least with the scale divided by {:.2}.", best_power.unwrap_or(1.0));
    Ok(())
}

/// Prints the mean chances and the mean points for each fifth of the range of chances.
fn print_table(forecasts: &[Forecast]) {
    println!("| Chances | Positions | Mean given | Mean score |");
    for fifth in 0..5 {
        let is_within = |forecast: &&Forecast| (forecast.chances * 5.0) as usize == fifth;
        let within: Vec<&Forecast> = forecasts.iter().filter(is_within).collect();
        let mean_percent = |sum: f64| 100.0 * sum / within.len() as f64;
        println!(
            "| {}–{}% | {} | {:.0}% | {:.0}% |",
            20 * fifth,
            20 * fifth + 20,
            within.len(),
            mean_percent(within.iter().map(|forecast| forecast.chances).sum()),
            mean_percent(within.iter().map(|forecast| forecast.points).sum())
        );
    }
}

/// The mean squared error that the forecasts would have if their odds were raised to `power`.
fn mean_squared_error(forecasts: &[Forecast], power: f64) -> f64 {
    let squared_error = |forecast: &Forecast| {
        let adjusted = 1.0 / (1.0 + (1.0 / forecast.chances - 1.0).powf(power));
        (adjusted - forecast.points).powi(2)
    };
    forecasts.iter().map(squared_error).sum::<f64>() / forecasts.len() as f64
}

fn play_games(board: Board, games: usize, seed: u64) -> Result<Vec<Forecast>, Box<dyn Error>> {
    let mut analyser = Analyser::start(board)?;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut cells: Vec<Cell> = board.cells().filter(|&cell| is_central(board, cell)).collect();
    let mut forecasts = Vec::new();
    for _ in 0..games {
        cells.shuffle(&mut rng);
        let opening = &cells[..rng.random_range(3..=6)];
        let moves = opening.iter().map(|&cell| board.cell_name(cell)).collect();
        forecasts.extend(play_game(&mut analyser, moves)?);
    }
    analyser.stop()?;
    Ok(forecasts)
}

/// Whether `cell` is within three rows and columns of the centre. On a cube every cell counts.
fn is_central(board: Board, cell: Cell) -> bool {
    let is_near = |place: usize, side: usize| place.abs_diff(side / 2) <= 3;
    let row = cell.index() / board.cols();
    let col = cell.index() % board.cols();
    board.layers() > 1 || is_near(row, board.rows()) && is_near(col, board.cols())
}

/// Plays on from `moves` to the end. Each position whose best move is unproved gives a forecast.
fn play_game(
    analyser: &mut Analyser,
    mut moves: Vec<String>,
) -> Result<Vec<Forecast>, Box<dyn Error>> {
    let mut chances_by_ply = Vec::new();
    let mut report = analyser.analyse(&moves)?;
    while let Some(best) = report["best"].as_str() {
        let is_unproved_best = |verdict: &serde_json::Value| {
            verdict["move"] == best && verdict["outcome"] == "unknown"
        };
        if report["moves"].as_array().is_some_and(|all| all.iter().any(is_unproved_best))
            && let Some(chances) = report["candidates"][0]["chances"].as_f64()
        {
            chances_by_ply.push((moves.len(), chances));
        }
        moves.push(best.to_owned());
        report = analyser.analyse(&moves)?;
    }
    let x_points = match report["status"].as_str() {
        Some("x_wins") => 1.0,
        Some("o_wins") => 0.0,
        _ => 0.5,
    };
    let forecast = |(ply, chances): (usize, f64)| Forecast {
        chances,
        points: if ply % 2 == 0 { x_points } else { 1.0 - x_points },
    };
    Ok(chances_by_ply.into_iter().map(forecast).collect())
}

/// A running `inarow analyze --stdin`.
struct Analyser {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Analyser {
    fn start(board: Board) -> Result<Analyser, Box<dyn Error>> {
        let program = env::current_exe()?
            .with_file_name("../inarow")
            .with_extension(env::consts::EXE_EXTENSION);
        let mut process = Command::new(program)
            .args(["analyze", "--stdin", "--time", "0.04", "--board", &board.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let input = process.stdin.take().ok_or("no pipes")?;
        let output = BufReader::new(process.stdout.take().ok_or("no pipes")?).lines();
        Ok(Analyser { process, input, output })
    }

    fn analyse(&mut self, moves: &[String]) -> Result<serde_json::Value, Box<dyn Error>> {
        writeln!(self.input, "{}", moves.join(" "))?;
        Ok(self.output.next().ok_or("the engine quit")??.parse()?)
    }

    fn stop(mut self) -> Result<(), Box<dyn Error>> {
        drop(self.input);
        self.process.wait()?;
        Ok(())
    }
}
