//! `workshop qubic` and `workshop dictionary`.

use std::{
    collections::BTreeMap,
    error::Error,
    fs,
    path::Path,
    time::{Duration, Instant},
};

use rayon::prelude::*;

use crate::engine::{
    Cancel, Limits,
    bits::members,
    budget::{Budget, Halt},
    qubic::{ProofSearch, cube::Cube, strategy::Strategy, symmetry::canonical},
    search::Search,
};
use crate::game::{Board, Mark, Position};

const BYTES: usize = 3 << 30;

/// Proves the empty cube won, knowing nothing, and writes the strategy to `path`.
pub fn prove(path: &Path) -> Result<(), Box<dyn Error>> {
    let (start, budget) = (Instant::now(), &mut Budget::unlimited(&Cancel::new()));
    let mut prover = ProofSearch::new(Strategy(&[]), BYTES);
    let play = prover.win(&Cube::default(), budget)?.ok_or("the empty cube is not won")?;
    let mut entries = BTreeMap::new();
    collect(&mut prover, [0, 0], &mut entries, budget)?;
    let bytes = Vec::from_iter(entries.values().flatten().copied());
    fs::write(path, &bytes)?;
    println!(
        "X wins within {} plies. {} positions of {} searched, {} bytes, {:.0?}.",
        play.len(),
        entries.len(),
        prover.graph.nodes.len(),
        bytes.len(),
        start.elapsed()
    );
    Ok(())
}

/// Adds the position `key`, with X to move, and all that can follow it, unless a chain wins it.
fn collect(
    prover: &mut ProofSearch,
    key: [u64; 2],
    entries: &mut BTreeMap<[u64; 2], Vec<u8>>,
    budget: &mut Budget,
) -> Result<(), Halt> {
    let cube = Cube::of(key);
    if entries.contains_key(&key) || prover.sure_moves(&cube, budget)? != 0 {
        return Ok(());
    }
    let (cell, plies) = prover.plan(&cube, budget)?;
    entries.insert(key, Strategy::entry(key, cell, plies));
    let next = cube.after(cell);
    members(next.empty())
        .try_for_each(|it| collect(prover, canonical(next.after(it).marks()), entries, budget))
}

/// Counts the positions of Patashnik's dictionary that `master` proves won with its usual
/// work, and gives each of the rest `patience` as `analyze --time` would.
pub fn check(dictionary: &Path, patience: Duration) -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(dictionary)?;
    let entries = text.lines().skip_while(|line| !line.starts_with("---")).skip(1);
    let positions: Vec<Position> =
        entries.map(position).collect::<Option<_>>().ok_or("a line is no position")?;
    let proves = |position: &Position, limits: Limits| {
        let start = Instant::now();
        let proof = Search::new(position, limits.bytes).win(1, &mut limits.budget());
        matches!(proof, Ok(Some(_))).then(|| start.elapsed())
    };
    let cancel = &Cancel::new();
    let usual: Vec<_> = positions.par_iter().map(|it| proves(it, Limits::usual(cancel))).collect();
    let rest = Vec::from_iter(positions.iter().zip(&usual).filter(|(_, time)| time.is_none()));
    let longer: Vec<_> =
        rest.par_iter().map(|(it, _)| proves(it, Limits::timed(patience, cancel))).collect();
    for (limit, times) in
        [("the usual work".to_owned(), usual.clone()), (format!("{patience:?}"), longer)]
    {
        if times.is_empty() {
            continue;
        }
        let mut proved = Vec::from_iter(times.iter().flatten());
        proved.sort();
        let [median, slowest] = [proved.get(proved.len() / 2), proved.last()]
            .map(|it| it.map_or(Duration::ZERO, |it| **it));
        println!(
            "{} of {} are proved within {limit}: median {median:.1?}, slowest {slowest:.1?}.",
            proved.len(),
            times.len()
        );
    }
    Ok(())
}

/// A line has marks, with numbers for runs of empty cells, and then a move that is not used.
fn position(line: &str) -> Option<Position> {
    let mut marks = Vec::new();
    for piece in line.split_once(' ')?.0.split_inclusive(['x', 'o']) {
        let gap = piece.trim_end_matches(['x', 'o']);
        marks.resize(
            marks.len()
                + if gap.is_empty() { 0 } else { gap.parse().ok().filter(|&it| it <= 64)? },
            None,
        );
        marks.extend(Mark::BOTH.into_iter().filter(|mark| piece.ends_with(mark.key())).map(Some));
    }
    marks.resize(Some(64).filter(|&cells| marks.len() <= cells)?, None);
    Some(Position::arranged(Board::QUBIC, marks, Mark::X))
}
