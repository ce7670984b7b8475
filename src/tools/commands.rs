//! The command line of the `workshop` program, and its two smallest commands.

use std::{
    error::Error,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Parser;
use rayon::prelude::*;

use super::{
    flags::network_board,
    ladder,
    openings::balanced_opening,
    problems::{self, ProblemsArgs},
    qubic,
    samples::{self, SamplesArgs},
    selfplay::{self, SelfPlayArgs},
    sprt::{self, SprtArgs},
    tune::{self, TuneArgs},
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
pub enum WorkshopCommand {
    /// Search fixed positions, and print the bench count and the speed
    Bench,
    /// Play games of the search against itself, for the trainer
    Selfplay(SelfPlayArgs),
    /// Write the positions of self-play games as the trainer reads them. The trainer runs this itself
    Samples(SamplesArgs),
    /// Play new weights or search parameters against the last, until a sequential test decides
    Test(SprtArgs),
    /// Tune the search's parameters by play, and print them for `test --set`
    Tune(TuneArgs),
    /// Print random openings that the search finds level, for `inarow match --openings`
    Openings {
        #[arg(value_parser = network_board)]
        board: Board,
        count: u64,
        seed: u64,
    },
    /// Play the levels and the rival's steps against each other, and write their ratings
    Ladder {
        file: PathBuf,
        /// Measure only this board
        #[arg(long)]
        board: Option<Board>,
    },
    /// Count the problems of a book that are proved, and check some of the proofs
    Problems(ProblemsArgs),
    /// Prove that X wins Qubic, and write the strategy
    Qubic { file: PathBuf },
    /// Count the positions of Patashnik's Qubic dictionary that are proved won
    Dictionary { file: PathBuf },
}

/// Runs the workshop on the process's arguments.
pub fn workshop() -> Result<(), Box<dyn Error>> {
    WorkshopCommand::parse().run()
}

impl WorkshopCommand {
    pub fn run(self) -> Result<(), Box<dyn Error>> {
        match self {
            WorkshopCommand::Bench => print_bench(),
            WorkshopCommand::Selfplay(args) => selfplay::run(&args)?,
            WorkshopCommand::Samples(args) => samples::run(&args)?,
            WorkshopCommand::Tune(args) => tune::run(&args)?,
            WorkshopCommand::Test(args) => sprt::run(&args)?,
            WorkshopCommand::Openings { board, count, seed } => print_openings(board, count, seed),
            WorkshopCommand::Ladder { file, board } => ladder::write_anchors(&file, board)?,
            WorkshopCommand::Problems(args) => problems::run(&args)?,
            WorkshopCommand::Qubic { file } => qubic::write_strategy(&file)?,
            WorkshopCommand::Dictionary { file } => {
                qubic::check_dictionary(&file, DICTIONARY_TIME)?
            }
        }
        Ok(())
    }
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
