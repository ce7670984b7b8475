//! `master` on a board too large to solve.

use std::cmp::Reverse;

use rand::RngExt;

use crate::{
    engine::{
        Dice,
        budget::{Budget, Halt},
        search::Searcher,
    },
    game::Cell,
};

/// How many moves are weighed.
const WIDTH: usize = 24;
const DEEPEST: i16 = 100;
/// The most that chance adds to a move's score, so that games vary.
const WHIM: i32 = 24;
/// What is added for a trap: enough to settle a close choice, and no more.
const TRAP: i32 = 100;

/// The moves still in the running, the favourite first, each with its bonus.
type Shortlist = Vec<(Cell, i32)>;

/// A proved win if there is one in reach, and else the lookahead's favourite
/// among the moves that are not proved to lose. It has a move however soon the
/// budget ends, unless the board is full.
pub fn strongest(searcher: &mut Searcher, dice: &mut Dice, budget: &mut Budget) -> Option<Cell> {
    let us = searcher.counts.side();
    if let Some(cell) = searcher.counts.threats(us).first().or(searcher.counts.threats(!us).first())
    {
        return Some(cell);
    }
    match budget.part(4, |budget| searcher.forced_win(budget)) {
        Ok(Some(play)) => Some(play[0]),
        _ => favourite(searcher, dice, budget),
    }
}

/// The best move that the lookahead finds, leaning towards traps and leaving
/// out the moves that are proved to lose.
fn favourite(searcher: &mut Searcher, dice: &mut Dice, budget: &mut Budget) -> Option<Cell> {
    let threat =
        budget.part(10, |budget| searcher.after_pass(|next| next.shortest_chain(12, budget)));
    let cells = match threat {
        Ok(Some(chain)) => searcher.defences(&chain),
        _ => searcher.counts.promising_moves(WIDTH),
    };
    let mut shortlist: Shortlist =
        cells.into_iter().map(|cell| (cell, dice.random_range(0..WHIM))).collect();
    let traps = budget.part(4, |budget| find_traps(searcher, &mut shortlist, budget));
    shortlist.iter_mut().take(traps.max(1)).for_each(|(_, bonus)| *bonus += TRAP);
    let mut lost = Vec::new();
    let _ = deepen(searcher, &mut shortlist, &mut lost, budget);
    if shortlist.is_empty() {
        // Every move loses to best play, so a trap is all that is left.
        lost.sort_by_key(|&(_, plies)| Reverse(plies));
        shortlist.extend(lost.into_iter().map(|(cell, _)| (cell, 0)));
        find_traps(searcher, &mut shortlist, budget);
    }
    shortlist.first().map(|&(cell, _)| cell)
}

/// Looks ever further ahead. Each favourite is then attacked as the opponent
/// would attack it, and if that wins, it moves to `lost` with the length of the win.
fn deepen(
    searcher: &mut Searcher,
    shortlist: &mut Shortlist,
    lost: &mut Vec<(Cell, usize)>,
    budget: &mut Budget,
) -> Result<(), Halt> {
    let start = budget.spent();
    for depth in (0..DEEPEST).step_by(2) {
        while !shortlist.is_empty() {
            rank(searcher, shortlist, depth, budget)?;
            let (cell, _) = shortlist[0];
            let effort = (budget.spent() - start) / 6;
            match budget
                .capped(effort, |budget| searcher.after(cell, |next| next.forced_win(budget)))
            {
                Ok(Some(play)) => lost.push((shortlist.remove(0).0, play.len())),
                _ => break,
            }
        }
    }
    Ok(())
}

/// Searches against obvious replies. The moves that win against them come to the
/// front, the fastest first, and the best of the rest follows. Returns how many win.
fn find_traps(searcher: &mut Searcher, shortlist: &mut Shortlist, budget: &mut Budget) -> usize {
    let mut traps = 0;
    let _ = searcher.against_obvious_replies(|searcher| {
        (0..DEEPEST).step_by(2).try_for_each(|depth| {
            while rank(searcher, &mut shortlist[traps..], depth, budget)? >= Searcher::WON {
                traps += 1;
            }
            Ok::<(), Halt>(())
        })
    });
    traps
}

/// Brings the move with the best score to the front, and returns that score.
fn rank(
    searcher: &mut Searcher,
    shortlist: &mut [(Cell, i32)],
    depth: i16,
    budget: &mut Budget,
) -> Result<i32, Halt> {
    let mut best = -Searcher::INFINITE;
    for rank in 0..shortlist.len() {
        let (cell, bonus) = shortlist[rank];
        let score = bonus
            + searcher.score_move(cell, rank, depth, [best - bonus, Searcher::INFINITE], budget)?;
        if score > best {
            best = score;
            shortlist[..=rank].rotate_right(1);
        }
    }
    Ok(best)
}
