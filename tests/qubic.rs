//! Checks that `assets/qubic.strategy` wins against every defence. The check uses nothing of
//! the crate: it has its own lines, its own symmetries and its own VCF search.
//!
//! Each entry claims that X, to move, wins within so many plies. The claim holds if, after the
//! entry's move and any reply, O has no line, and either an entry with fewer plies applies or
//! X wins in time by a VCF, which means by threats alone. By induction every entry then holds.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

const FILE: &[u8] = include_bytes!("../assets/qubic.strategy");

/// X's and O's cells, as bit sets.
type Marks = (u64, u64);
/// For each position, X's move and the most plies to the end.
type StrategyMap = HashMap<Marks, (u8, u8)>;
/// The cell to which a symmetry sends each cell.
type Symmetry = Vec<usize>;

fn read(file: &[u8]) -> StrategyMap {
    let word = |bytes: &[u8]| u64::from_be_bytes(bytes.try_into().unwrap());
    let parse = |entry: &[u8]| ((word(&entry[..8]), word(&entry[8..16])), (entry[16], entry[17]));
    file.chunks(18).map(parse).collect()
}

fn cells(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let cell = set.trailing_zeros() as usize;
        set ^= 1 << cell;
        Some(cell)
    })
}

/// Every set of four cells that follow each other by equal steps.
fn lines() -> Vec<u64> {
    let coordinates = |cell: i32| [cell % 4, cell / 4 % 4, cell / 16];
    let mut lines = Vec::new();
    for second in 0..64 {
        for first in 0..second {
            let mut axes = coordinates(first).into_iter().zip(coordinates(second));
            let fourth_is_inside =
                axes.all(|(from, to)| (0..4).contains(&(from + 3 * (to - from))));
            if fourth_is_inside {
                lines.push((0..4).map(|step| 1 << (first + step * (second - first))).sum());
            }
        }
    }
    lines
}

fn image(set: u64, symmetry: &[usize]) -> u64 {
    cells(set).map(|cell| 1 << symmetry[cell]).sum()
}

/// Every order of the numbers under `count`.
fn permutations(count: usize) -> Vec<Vec<usize>> {
    let digits = |code: usize| -> Vec<usize> {
        (0..count as u32).map(|place| code / count.pow(place) % count).collect()
    };
    let has_every_number = |digits: &Vec<usize>| (0..count).all(|number| digits.contains(&number));
    (0..count.pow(count as u32)).map(digits).filter(has_every_number).collect()
}

/// Of all the ways to reorder the axes and the slices along each axis, those that keep every line.
fn symmetries(lines: &[u64]) -> Vec<Symmetry> {
    let axis_orders = permutations(3);
    let slice_orders = permutations(4);
    // The digits of `code` choose an order of the axes, and an order of the slices for each axis.
    let reordering = |code: usize| -> Symmetry {
        let axes = &axis_orders[code % 6];
        let slices = [6, 6 * 24, 6 * 24 * 24].map(|unit| &slice_orders[code / unit % 24]);
        let moved = |cell: usize| {
            (0..3).map(|axis| slices[axis][cell >> (2 * axes[axis]) & 3] << (2 * axis)).sum()
        };
        (0..64).map(moved).collect()
    };
    let keeps_lines = |map: &Symmetry| lines.iter().all(|&line| lines.contains(&image(line, map)));
    (0..6 * 24 * 24 * 24).map(reordering).filter(keeps_lines).collect()
}

/// The empty cells of each line that holds `count` marks of `own`, and none of `other`.
fn gaps(lines: &[u64], own: u64, other: u64, count: u32) -> impl Iterator<Item = u64> {
    let open =
        lines.iter().filter(move |&line| line & other == 0 && (line & own).count_ones() == count);
    open.map(move |line| line & !own)
}

/// X's cells in a VCF of at most `plies`, in which X makes threats only on `allowed` cells.
fn vcf(
    lines: &[u64],
    (x, o): Marks,
    allowed: u64,
    plies: u8,
    seen: &mut HashSet<Marks>,
) -> Option<u64> {
    if let Some(win) = gaps(lines, x, o, 3).next() {
        return (plies >= 1).then_some(win);
    }
    if plies < 3 || !seen.insert((x, o)) {
        return None;
    }
    // X's move must block every threat of O's. O then has no line to complete, and must block.
    let playable = gaps(lines, o, x, 3).fold(allowed, |playable, threat| playable & threat);
    for pair in gaps(lines, x, o, 2) {
        for cell in cells(pair & playable) {
            let threat = 1 << cell;
            let block = pair ^ threat;
            if let Some(rest) = vcf(lines, (x | threat, o | block), allowed, plies - 2, seen) {
                return Some(threat | rest);
            }
        }
    }
    None
}

/// Whether X has a VCF of at most `plies`. For speed, the cells of the VCFs in `known` are tried
/// first, and then short VCFs before long ones. A VCF that is found is added to `known`.
fn has_vcf(lines: &[u64], marks: Marks, plies: u8, known: &mut Vec<u64>) -> bool {
    let search = |allowed, plies| vcf(lines, marks, allowed, plies, &mut HashSet::new());
    if known.iter().any(|&allowed| search(allowed, plies).is_some()) {
        return true;
    }
    let Some(found) = (1..=plies).step_by(2).find_map(|fewer| search(!0, fewer)) else {
        return false;
    };
    known.push(found);
    true
}

/// Whether the claim of the entry for `(x, o)` holds, given the entries with fewer plies.
fn holds(strategy: &StrategyMap, lines: &[u64], symmetries: &[Symmetry], (x, o): Marks) -> bool {
    let (cell, plies) = strategy[&(x, o)];
    let is_legal = (x | o) >> cell & 1 == 0 && x & o == 0;
    let x = x | 1 << cell;
    let is_full = x | o == !0;
    let o_wins_at_once = gaps(lines, o, x, 3).next().is_some();
    if !is_legal || plies < 3 || is_full || o_wins_at_once {
        return false;
    }
    let images: Vec<_> = symmetries.iter().map(|map| (image(x, map), image(o, map), map)).collect();
    let mut known_vcfs = Vec::new();
    cells(!(x | o)).all(|reply| {
        let canonical = images.iter().map(|&(x, o, map)| (x, o | 1 << map[reply])).min().unwrap();
        match strategy.get(&canonical) {
            Some(&(_, later_plies)) => later_plies + 2 <= plies,
            None => has_vcf(lines, (x, o | 1 << reply), plies - 2, &mut known_vcfs),
        }
    })
}

/// Those of `entries` whose claim does not hold.
fn faults(strategy: &StrategyMap, entries: &[Marks]) -> Vec<Marks> {
    let lines = lines();
    let symmetries = symmetries(&lines);
    assert_eq!((lines.len(), symmetries.len()), (76, 192));
    let is_faulty = |&entry: &Marks| !holds(strategy, &lines, &symmetries, entry);
    entries.par_iter().copied().filter(is_faulty).collect()
}

#[test]
fn the_strategy_wins_qubic_for_x_against_every_defence() {
    let strategy = read(FILE);
    assert!(FILE.len() < 300_000 && strategy.contains_key(&(0, 0)));
    let entries: Vec<Marks> = strategy.keys().copied().collect();
    assert_eq!(faults(&strategy, &entries), []);
}

#[test]
fn a_missing_entry_a_wrong_move_and_a_false_distance_are_each_caught() {
    let whole = read(FILE);
    let root = (0, 0);
    let (cell, plies) = whole[&root];
    let mut incomplete = whole.clone();
    incomplete.remove(whole.keys().filter(|(x, _)| x.count_ones() == 1).min().unwrap());
    assert_eq!(faults(&incomplete, &[root]), [root]);
    // Cell 1 lies on four lines, and the strategy's first move on seven.
    for wrong in [(1, plies), (cell, plies - 2)] {
        let mut strategy = whole.clone();
        strategy.insert(root, wrong);
        assert_eq!(faults(&strategy, &[root]), [root]);
    }
}
