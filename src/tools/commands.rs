//! The command line of the `workshop` program, and its two smallest commands.

use std::{
    error::Error,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Parser;
use rayon::prelude::*;

use super::{
    ladder, qubic,
    selfplay::balanced_opening,
    train::{self, TrainArgs},
};
use crate::{
    engine::{
        for_tools::{BENCH_COUNT, LOGIT, Searcher, bench},
        seeded_rng,
    },
    game::Board,
};

/// The work of the search that judges whether an opening is balanced.
const OPENING_WORK: u64 = 200_000;
/// The time for each position of the dictionary that the usual work does not prove.
const DICTIONARY_TIME: Duration = Duration::from_secs(10);

#[derive(Parser)]
#[command(about = "Makes the assets of inarow's engine")]
enum WorkshopCommand {
    /// Search fixed positions, and print the bench count and the speed
    Bench,
    /// Fit a network to games of the search against itself
    Train(TrainArgs),
    /// Print random openings that the search finds level, for `inarow match --openings`
    Openings { board: Board, count: u64, seed: u64 },
    /// Play the levels and the rival's steps against each other, and write their ratings
    Ladder { file: PathBuf },
    /// Prove that X wins Qubic, and write the strategy
    Qubic { file: PathBuf },
    /// Count the positions of Patashnik's Qubic dictionary that are proved won
    Dictionary { file: PathBuf },
}

/// Runs the workshop on the process's arguments.
pub fn workshop() -> Result<(), Box<dyn Error>> {
    match WorkshopCommand::parse() {
        WorkshopCommand::Bench => print_bench(),
        WorkshopCommand::Train(args) => train::run(&args)?,
        WorkshopCommand::Openings { board, count, seed } => print_openings(board, count, seed),
        WorkshopCommand::Ladder { file } => ladder::write_anchors(&file)?,
        WorkshopCommand::Qubic { file } => qubic::write_strategy(&file)?,
        WorkshopCommand::Dictionary { file } => qubic::check_dictionary(&file, DICTIONARY_TIME)?,
    }
    Ok(())
}

fn print_bench() {
    let start = Instant::now();
    let mut count = 0;
    for (job, work) in bench() {
        println!("{work:>9}  {job}");
        count += work;
    }
    let speed = count as f64 / start.elapsed().as_secs_f64();
    println!("bench {count}, where the tests expect {BENCH_COUNT}; {speed:.0} a second");
}

fn print_openings(board: Board, count: u64, seed: u64) {
    let opening = |number| {
        let searcher = &mut Searcher::new(board, 1 << 20);
        let rng = &mut seeded_rng(seed, 1 << 32 | number);
        let moves = balanced_opening(searcher, board, OPENING_WORK, LOGIT / 2, rng);
        board.cell_names(moves).join(" ")
    };
    let openings: Vec<String> = (0..count).into_par_iter().map(opening).collect();
    println!("{}", openings.join("\n"));
}
