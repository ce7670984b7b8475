//! `workshop qubic` and `workshop dictionary`: making the Qubic strategy, and checking the prover.

use std::{
    error::Error,
    fs,
    path::Path,
    time::{Duration, Instant},
};

use rayon::prelude::*;

use crate::{
    engine::{
        Cancel, Limits,
        for_tools::{generate_qubic_strategy, proves_win},
    },
    game::{Board, Mark, Position},
};

/// The most memory for the proof of the empty cube.
const PROOF_BYTES: usize = 3 << 30;
const CELL_COUNT: usize = 64;

/// Proves from scratch that X wins, and writes the strategy to `path`.
pub fn write_strategy(path: &Path) -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let strategy = generate_qubic_strategy(PROOF_BYTES)?.ok_or("the empty cube is not won")?;
    fs::write(path, &strategy.file)?;
    println!(
        "X wins within {} plies. {} positions of {} searched, {} bytes, {:.0?}.",
        strategy.plies,
        strategy.positions_stored,
        strategy.positions_searched,
        strategy.file.len(),
        start.elapsed()
    );
    Ok(())
}

/// Counts the positions of Patashnik's dictionary that `master` proves won with its usual work.
/// Each of the others then gets `extra_time`, as it would from `analyze --time`.
pub fn check_dictionary(path: &Path, extra_time: Duration) -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(path)?;
    let lines = text.lines().skip_while(|line| !line.starts_with("---")).skip(1);
    let positions: Vec<Position> =
        lines.map(parse_position).collect::<Option<_>>().ok_or("a line is no position")?;

    let cancel = &Cancel::new();
    let usual_times: Vec<Option<Duration>> =
        positions.par_iter().map(|position| time_proof(position, &Limits::usual(cancel))).collect();
    let extra_times: Vec<Option<Duration>> = positions
        .par_iter()
        .zip(&usual_times)
        .filter(|(_, time)| time.is_none())
        .map(|(position, _)| time_proof(position, &Limits::timed(extra_time, cancel)))
        .collect();
    print_times("the usual work", &usual_times);
    print_times(&format!("{extra_time:?}"), &extra_times);
    Ok(())
}

/// How long it takes to prove `position` won, or `None` if no proof is found within `limits`.
fn time_proof(position: &Position, limits: &Limits) -> Option<Duration> {
    let start = Instant::now();
    proves_win(position, limits).then(|| start.elapsed())
}

fn print_times(limit: &str, times: &[Option<Duration>]) {
    if times.is_empty() {
        return;
    }
    let mut proved: Vec<Duration> = times.iter().flatten().copied().collect();
    proved.sort();
    let median = proved.get(proved.len() / 2).copied().unwrap_or_default();
    let slowest = proved.last().copied().unwrap_or_default();
    println!(
        "{} of {} are proved within {limit}: median {median:.1?}, slowest {slowest:.1?}.",
        proved.len(),
        times.len()
    );
}

/// Reads a line of the dictionary. Its first word gives the cells in order: `x` and `o` for
/// marks, and a number for each run of empty cells. A move follows, which is not used.
fn parse_position(line: &str) -> Option<Position> {
    let (cells, _) = line.split_once(' ')?;
    let mut marks = Vec::new();
    for piece in cells.split_inclusive(['x', 'o']) {
        let digits = piece.trim_end_matches(['x', 'o']);
        let empty_cells: usize = if digits.is_empty() { 0 } else { digits.parse().ok()? };
        if empty_cells > CELL_COUNT {
            return None;
        }
        marks.resize(marks.len() + empty_cells, None);
        if let Some(mark) = Mark::BOTH.into_iter().find(|mark| piece.ends_with(mark.key())) {
            marks.push(Some(mark));
        }
    }
    if marks.len() > CELL_COUNT {
        return None;
    }
    marks.resize(CELL_COUNT, None);
    Some(Position::arranged(Board::QUBIC, marks, Mark::X))
}
