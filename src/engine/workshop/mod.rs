//! The tools that make the engine's assets, and measure what the program cannot show.
//! They are no part of the game: `cargo run --release --features workshop --bin workshop`.

mod fit;
mod qubic;
mod selfplay;
#[cfg(test)]
mod tests;
mod train;

use std::{
    error::Error,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Parser;
use rayon::prelude::*;

use super::{
    bench,
    lookahead::{Lookahead, network::LOGIT},
    seeded_rng,
};
use crate::game::Board;

/// The work with which an opening is judged level.
const JUDGING: u64 = 200_000;

#[derive(Parser)]
#[command(about = "Makes the assets of inarow's engine")]
enum Command {
    /// Search fixed positions, and print the bench count and the speed
    Bench,
    /// Fit a network to games of the lookahead against itself
    Train(train::Args),
    /// Print random openings that the lookahead finds level, for `inarow match --openings`
    Openings { board: Board, count: u64, seed: u64 },
    /// Prove that X wins Qubic, and write the strategy
    Qubic { file: PathBuf },
    /// Count the positions of Patashnik's Qubic dictionary that are proved won
    Dictionary { file: PathBuf },
}

/// Runs the workshop on the process's arguments.
pub fn workshop() -> Result<(), Box<dyn Error>> {
    match Command::parse() {
        Command::Bench => {
            let (start, mut count) = (Instant::now(), 0);
            for (job, work) in bench::bench() {
                println!("{work:>9}  {job}");
                count += work;
            }
            let speed = count as f64 / start.elapsed().as_secs_f64();
            println!("bench {count}, where the tests expect {}; {speed:.0} a second", bench::COUNT);
            Ok(())
        }
        Command::Train(args) => train::run(args),
        Command::Openings { board, count, seed } => {
            let opening = |number| {
                let (lookahead, rng) =
                    (&mut Lookahead::new(board, 1 << 20), &mut seeded_rng(seed, 1 << 32 | number));
                board
                    .cell_names(selfplay::opening(lookahead, board, JUDGING, LOGIT / 2, rng))
                    .join(" ")
            };
            let openings: Vec<String> = (0..count).into_par_iter().map(opening).collect();
            println!("{}", openings.join("\n"));
            Ok(())
        }
        Command::Qubic { file } => qubic::prove(&file),
        Command::Dictionary { file } => qubic::check(&file, Duration::from_secs(10)),
    }
}
