//! Checks that `assets/qubic.strategy` wins against every defence. It uses nothing of
//! the crate: the lines, the symmetries and the search for chains are its own.
//!
//! Each entry claims that X, to move, wins within so many plies. That holds if, after
//! its move and any reply, O has no line, and either an entry with fewer plies applies
//! or X wins in time by threats alone. So by induction every entry holds.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

const FILE: &[u8] = include_bytes!("../assets/qubic.strategy");

/// X's and O's marks, to X's move and the plies.
type Strategy = HashMap<(u64, u64), (u8, u8)>;

fn read(file: &[u8]) -> Strategy {
    let marks = |bytes: &[u8]| u64::from_be_bytes(bytes.try_into().unwrap());
    file.chunks(18).map(|it| ((marks(&it[..8]), marks(&it[8..16])), (it[16], it[17]))).collect()
}

fn cells(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set ^= 1 << cell;
        Some(cell)
    })
}

/// Any four cells that follow each other by equal steps.
fn lines() -> Vec<u64> {
    let place = |cell: i32| [cell % 4, cell / 4 % 4, cell / 16];
    let line = |(first, second): (i32, i32)| {
        let on_axis = |step, axis: usize| {
            place(first)[axis] + step * (place(second)[axis] - place(first)[axis])
        };
        let fits = (0..3).all(|axis| (0..4).contains(&on_axis(3, axis)));
        fits.then(|| (0..4).map(|step| 1 << (first + step * (second - first))).sum())
    };
    (0..64)
        .flat_map(|second| (0..second).map(move |first| (first, second)))
        .filter_map(line)
        .collect()
}

fn image(set: u64, map: &[usize]) -> u64 {
    cells(set).map(|cell| 1 << map[cell]).sum()
}

/// Of the ways to reorder the axes, and the slices along each, those that keep every line.
fn symmetries(lines: &[u64]) -> Vec<Vec<usize>> {
    let orders = |of: usize| {
        let digits =
            move |code: usize| Vec::from_iter((0..of as u32).map(|at| code / of.pow(at) % of));
        Vec::from_iter(
            (0..of.pow(of as u32)).map(digits).filter(|it| (0..of).all(|n| it.contains(&n))),
        )
    };
    let (axes, slices) = (orders(3), orders(4));
    let map = |code: usize| {
        let (axes, slices) =
            (&axes[code % 6], [6, 144, 3456].map(|unit| &slices[code / unit % 24]));
        let moved =
            |cell: usize| (0..3).map(|it| slices[it][cell >> (2 * axes[it]) & 3] << (2 * it)).sum();
        Vec::from_iter((0..64).map(moved))
    };
    let keeps_lines =
        |map: &Vec<usize>| lines.iter().all(|&line| lines.contains(&image(line, map)));
    (0..6 * 24 * 24 * 24).map(map).filter(keeps_lines).collect()
}

/// The empty cells of each line that has this many marks of `own`, and none of `other`.
fn gaps(lines: &[u64], own: u64, other: u64, marks: u32) -> impl Iterator<Item = u64> {
    let open =
        lines.iter().filter(move |&line| line & other == 0 && (line & own).count_ones() == marks);
    open.map(move |line| line & !own)
}

/// The cells by which X, playing only threats on `allowed` cells, wins within `plies`.
fn chain(
    lines: &[u64],
    x: u64,
    o: u64,
    allowed: u64,
    plies: u8,
    seen: &mut HashSet<(u64, u64)>,
) -> Option<u64> {
    if let Some(win) = gaps(lines, x, o, 3).next() {
        return (plies >= 1).then_some(win);
    }
    if plies < 3 || !seen.insert((x, o)) {
        return None;
    }
    // A move must block every threat of O's. O must then block, and has no line to complete.
    let blocking = gaps(lines, o, x, 3).fold(allowed, |allowed, threat| allowed & threat);
    gaps(lines, x, o, 2).find_map(|pair| {
        cells(pair & blocking).map(|cell| 1 << cell).find_map(|threat| {
            Some(threat | chain(lines, x | threat, o | (pair ^ threat), allowed, plies - 2, seen)?)
        })
    })
}

/// The entries that do not hold.
fn faults(strategy: &Strategy, entries: &[(u64, u64)]) -> Vec<(u64, u64)> {
    let lines = &lines();
    let symmetries = symmetries(lines);
    assert_eq!((lines.len(), symmetries.len()), (76, 192));
    let holds = |&(x, o): &(u64, u64)| {
        let (cell, plies) = strategy[&(x, o)];
        let is_legal = (x | o) >> cell & 1 == 0 && x & o == 0;
        let (x, mut chains) = (x | 1 << cell, Vec::new());
        let images =
            Vec::from_iter(symmetries.iter().map(|map| (image(x, map), image(o, map), map)));
        let is_answered = |reply: usize| {
            let least = images.iter().map(|&(x, o, map)| (x, o | 1 << map[reply])).min().unwrap();
            if let Some(&(_, later)) = strategy.get(&least) {
                return later + 2 <= plies;
            }
            // The chains that beat other replies are tried first, and then short ones.
            let chain = |allowed, plies| {
                chain(lines, x, o | 1 << reply, allowed, plies, &mut HashSet::new())
            };
            chains.iter().any(|&allowed| chain(allowed, plies - 2).is_some())
                || (1..=plies - 2)
                    .step_by(2)
                    .find_map(|plies| chain(!0, plies))
                    .map(|it| chains.push(it))
                    .is_some()
        };
        let is_open = plies >= 3 && x | o != !0 && gaps(lines, o, x, 3).next().is_none();
        is_legal && is_open && cells(!(x | o)).all(is_answered)
    };
    entries.par_iter().copied().filter(|entry| !holds(entry)).collect()
}

#[test]
fn the_strategy_wins_qubic_for_x_against_every_defence() {
    let strategy = read(FILE);
    assert!(FILE.len() < 300_000 && strategy.contains_key(&(0, 0)));
    assert_eq!(faults(&strategy, &Vec::from_iter(strategy.keys().copied())), []);
}

#[test]
fn a_missing_entry_a_wrong_move_and_a_false_distance_are_each_caught() {
    let (whole, root) = (read(FILE), (0, 0));
    let (cell, plies) = whole[&root];
    let mut gapped = whole.clone();
    gapped.remove(whole.keys().filter(|(x, _)| x.count_ones() == 1).min().unwrap());
    assert_eq!(faults(&gapped, &[root]), [root]);
    // Cell 1 lies on four lines, and the strategy's first move on seven.
    for wrong in [(1, plies), (cell, plies - 2)] {
        let mut strategy = whole.clone();
        strategy.insert(root, wrong);
        assert_eq!(faults(&strategy, &[root]), [root]);
    }
}
