//! The engine for games of most lines. No line ends such a game, so nothing that the
//! solver or the search says about threats holds. This plays for the final margin.

mod field;
mod search;
#[cfg(test)]
mod tests;

use std::{cmp::Reverse, time::Instant};

use rand::{RngExt, seq::SliceRandom};

use self::{
    field::LINE,
    search::{INFINITE, Search},
};
use super::{
    Analysis, Cancel, Limits, SeededRng, Value, Verdict,
    analysis::{Candidate, chances},
    budget::{Budget, Halt},
};
use crate::game::{Cell, Position};

/// With this many empty cells or fewer, the search is exact whatever work that takes.
const ALWAYS_EXACT: usize = 16;
/// With up to this many, it tries to be.
const MAYBE_EXACT: usize = 19;
/// How many moves are weighed where it is not.
const WIDTH: usize = 27;

/// Moves with their scores, the best first. Past the best few, a score is an upper bound.
type Ranking = Vec<(Cell, i32)>;

/// `master`'s move. Of moves that look alike at first, `rng` pick.
pub fn strongest(position: &Position, rng: &mut SeededRng, limits: &Limits) -> Option<Cell> {
    let search = &mut Search::new(position, limits.bytes);
    let mut cells = search.field.empty.clone();
    cells.shuffle(rng);
    cells.sort_by_key(|&cell| Reverse(search.field.gain(cell)));
    let budget = &mut exact_budget(cells.len(), limits, limits.deadline);
    let exact = rank(search, &cells, cells.len(), 1, budget);
    let ranking = exact.unwrap_or_else(|Halt| deepen(search, &cells, 1, limits));
    ranking.first().map(|&(cell, _)| cell)
}

/// The move of a player of this `step`, from 1 to 10, who looks further ahead and
/// judges less roughly the higher it is.
pub fn rough(
    position: &Position,
    step: u8,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Result<Option<Cell>, Halt> {
    let (search, step) = (&mut Search::new(position, 1 << 16), usize::from(step));
    let (depth, roughness) =
        (step.saturating_sub(3) * 3 / 4, LINE / 16 * (11 - step as i32).pow(2) / 2);
    let mut scored = Vec::new();
    for cell in search.field.by_gain().into_iter().take(10) {
        let score = search.score_move(cell, depth, [-INFINITE, INFINITE], budget)?;
        scored.push((score + rng.random_range(0..roughness), cell));
    }
    Ok(scored.into_iter().max().map(|(_, cell)| cell))
}

/// Every move, with the lines by which its player ends ahead under best play.
/// It is for positions with few empty cells.
pub fn margins(position: &Position, cancel: &Cancel) -> Result<Vec<(Cell, i32)>, Halt> {
    let bytes = Limits::brief(cancel).bytes;
    let ranking = exact_ranking(position, bytes, &mut Budget::unlimited(cancel))?;
    Ok(ranking.into_iter().map(|(cell, score)| (cell, score / LINE)).collect())
}

/// Every move with its exact score, found with a table of at most `bytes`.
pub fn exact_ranking(
    position: &Position,
    bytes: usize,
    budget: &mut Budget,
) -> Result<Ranking, Halt> {
    let search = &mut Search::new(position, bytes);
    let cells = search.field.by_gain();
    rank(search, &cells, cells.len(), cells.len(), budget)
}

/// Either every outcome is known, or none is.
pub fn analyse(position: &Position, limits: &Limits) -> Analysis {
    let search = &mut Search::new(position, limits.bytes);
    let (cells, top) = (search.field.by_gain(), limits.top);
    let budget = &mut exact_budget(cells.len(), limits, None);
    let solved = rank(search, &cells, cells.len(), top, budget).and_then(|ranking| {
        let sign = |(cell, _)| Ok((cell, search.score_move(cell, cells.len(), [-1, 1], budget)?));
        ranking.into_iter().map(sign).collect::<Result<Ranking, Halt>>()
    });
    let exact = solved.is_ok();
    let ranking = solved.unwrap_or_else(|Halt| deepen(search, &cells, top, limits));
    let plies = cells.len() as u16;
    let value = |cell| match ranking.iter().find(|it| exact && it.0 == cell) {
        Some((_, 1..)) => Value::Win(plies),
        Some((_, 0)) => Value::Draw,
        Some(_) => Value::Loss(plies),
        None => Value::Unknown,
    };
    let candidates = Vec::from_iter(ranking.iter().take(top).map(|&(cell, score)| Candidate {
        cell,
        // A rule of thumb: a lead of one line makes the odds e to 1.
        chances: value(cell).score().unwrap_or_else(|| chances(score, LINE.into())),
        line: search.expected_line(cell),
    }));
    let verdict = |cell| Verdict { cell, value: value(cell), play: vec![cell] };
    let moves = position.legal_moves().map(verdict).collect();
    Analysis { exact, best: candidates.first().map(|best| best.cell), moves, candidates }
}

/// Only `flag`, the end of a clock, can stop the search that must be exact.
fn exact_budget(empty: usize, limits: &Limits, flag: Option<Instant>) -> Budget {
    match empty {
        _ if empty <= ALWAYS_EXACT => Budget::unlimited(&limits.cancel).until(flag),
        _ if empty <= MAYBE_EXACT || limits.work > Limits::USUAL_WORK && empty <= WIDTH => {
            limits.budget().part(2, |half| half.clone())
        }
        _ => Budget::of_work(0, &limits.cancel),
    }
}

/// Looks ever further ahead, for half of the work.
fn deepen(search: &mut Search, cells: &[Cell], top: usize, limits: &Limits) -> Ranking {
    let budget = &mut Budget::of_work(limits.work / 2, &limits.cancel).until(limits.deadline);
    let at_a_glance = |&cell: &Cell| (cell, search.field.lead + search.field.gain(cell));
    let mut ranking: Ranking = cells.iter().take(WIDTH.max(top)).map(at_a_glance).collect();
    for depth in 0..cells.len() - 1 {
        let order = Vec::from_iter(ranking.iter().map(|&(cell, _)| cell));
        match rank(search, &order, depth, top, budget) {
            Ok(deeper) => ranking = deeper,
            Err(Halt) => break,
        }
    }
    ranking
}

fn rank(
    search: &mut Search,
    cells: &[Cell],
    depth: usize,
    top: usize,
    budget: &mut Budget,
) -> Result<Ranking, Halt> {
    let mut ranking = Ranking::new();
    for &cell in cells {
        let score = match ranking.get(top - 1) {
            Some(&(_, floor)) => search.score_rival(cell, depth, [floor, INFINITE], budget)?,
            None => search.score_move(cell, depth, [-INFINITE, INFINITE], budget)?,
        };
        ranking.insert(ranking.partition_point(|&(_, other)| other >= score), (cell, score));
    }
    Ok(ranking)
}
