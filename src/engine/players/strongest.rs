//! `master` on a board too large to solve.

use rand::RngExt;

use crate::{
    engine::{
        SeededRng,
        budget::Budget,
        lookahead::{DECIDED, Lookahead, Ranked, Wish},
        search::Search,
    },
    game::{Cell, Position},
};

/// The most that chance adds to a move's score, so that games vary.
const WHIM: i32 = 24;
/// By this many marks games have varied enough.
const OPENING: usize = 8;
/// The lookahead finds most wins sooner than threat-space search proves them, so that gets one such part.
const PROOF_PARTS: u32 = 50;
/// What is added to the score of the best move against obvious replies, and to one that beats them.
const TRAP: [i32; 2] = [100, 400];
/// How many favourites a thorough prover may refute.
const TRIES: u32 = 5;

/// A proved win if there is one in reach, and else the lookahead's favourite. It has
/// a move however soon the budget ends.
pub fn strongest(
    search: &mut Search,
    position: &Position,
    threads: usize,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Cell {
    if let Some(cell) = search.prover.sure_move(rng, budget) {
        return cell;
    }
    let mut moves = shortlist(&mut search.lookahead, position, rng);
    if moves.len() > 1
        && let Ok(Some(play)) = search.win(PROOF_PARTS, budget)
    {
        return play[0];
    }
    match search.prover.is_thorough() {
        true => unrefuted(search, position, moves, threads, budget),
        false => favourite(&mut search.lookahead, position, &mut moves, threads, budget),
    }
}

/// The first favourite that is not proved to lose, leaning towards a trap. If several
/// are, the game is lost to best play, and the trap is the best try.
fn unrefuted(
    search: &mut Search,
    position: &Position,
    mut moves: Vec<Ranked>,
    threads: usize,
    budget: &mut Budget,
) -> Cell {
    let trap =
        budget.part(3, |budget| trap(&mut search.lookahead, position, &moves, threads, budget));
    if let Some(trap) = trap {
        let bonus = TRAP[usize::from(trap.score >= DECIDED)];
        moves.iter_mut().filter(|it| it.cell == trap.cell).for_each(|it| it.bonus += bonus);
    }
    let mut first = None;
    for left in (1..=TRIES).rev().take(moves.len()) {
        let cell = budget.part(3, |budget| {
            favourite(&mut search.lookahead, position, &mut moves, threads, budget)
        });
        first.get_or_insert(cell);
        let loss = budget.part(left.min(2), |budget| search.prover.loss_by(cell, budget));
        if !matches!(loss, Ok(Some(_))) {
            return cell;
        }
        moves.retain(|it| it.cell != cell);
    }
    trap.map(|it| it.cell).or(first).unwrap_or_else(|| moves[0].cell)
}

/// The moves worth a search, the likeliest first. There is at least one.
pub fn shortlist(
    lookahead: &mut Lookahead,
    position: &Position,
    rng: &mut SeededRng,
) -> Vec<Ranked> {
    let (mut moves, worthy) = lookahead.glance(position);
    moves.truncate(worthy);
    if position.ply() < OPENING {
        moves.iter_mut().for_each(|it| it.bonus = rng.random_range(0..WHIM));
    }
    moves
}

/// The best of `moves`. If they all seem to lose, it is a trap if there is one,
/// since the slowest loss is seldom the best chance.
pub fn favourite(
    lookahead: &mut Lookahead,
    position: &Position,
    moves: &mut [Ranked],
    threads: usize,
    budget: &mut Budget,
) -> Cell {
    if moves.len() > 1 {
        lookahead.rank(position, moves, Wish { threads, ..Wish::BEST }, budget);
    }
    let is_lost = moves[0].score <= -DECIDED;
    let trap =
        is_lost.then(|| budget.part(2, |budget| trap(lookahead, position, moves, threads, budget)));
    trap.flatten().unwrap_or(moves[0]).cell
}

/// The best of `moves` against obvious replies, unless even those beat it.
fn trap(
    lookahead: &mut Lookahead,
    position: &Position,
    moves: &[Ranked],
    threads: usize,
    budget: &mut Budget,
) -> Option<Ranked> {
    let mut moves = Vec::from_iter(moves.iter().map(|&it| Ranked { score: 0, ..it }));
    lookahead.rank(position, &mut moves, Wish { threads, sets_traps: true, top: 1 }, budget);
    (moves[0].score > -DECIDED).then_some(moves[0])
}
