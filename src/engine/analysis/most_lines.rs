//! The analysis of a game of most lines, where either every outcome is known or none is.

use super::{moves::MoveVerdict, report::Analysis};
use crate::{
    engine::{
        budget::Halt,
        limits::Limits,
        most_lines::{LINE_WORTH, MarginRanking, MarginSearch, exact_search_budget},
        ranked_move::{RankedMove, chances},
        value::Value,
    },
    game::{Cell, Position},
};

/// Analyses a game in progress.
pub fn of_most_lines(position: &Position, limits: &Limits) -> Analysis {
    let mut search = MarginSearch::new(position, limits.bytes);
    let moves = search.board.moves_by_gain();
    let outcomes = exact_outcomes(&mut search, &moves, limits);
    let is_exact = outcomes.is_ok();
    let ranking = match outcomes {
        Ok(outcomes) => outcomes,
        Err(Halt) => search.iterative_deepening(&moves, limits.top, limits),
    };

    // The game always lasts until the board is full.
    let plies = moves.len() as u16;
    let value_of = |cell| {
        if !is_exact {
            return Value::Unknown;
        }
        match ranking.iter().find(|&&(ranked, _)| ranked == cell) {
            Some((_, 1..)) => Value::Win(plies),
            Some((_, 0)) => Value::Draw,
            Some((_, ..0)) => Value::Loss(plies),
            None => Value::Unknown,
        }
    };
    let ranked_move = |&(cell, score): &(Cell, i32)| RankedMove {
        cell,
        // As a rule of thumb, a lead of one line makes the odds e to 1.
        chances: value_of(cell).score().unwrap_or_else(|| chances(score, LINE_WORTH)),
        line: search.principal_variation(cell),
    };
    let candidates = ranking.iter().take(limits.top).map(ranked_move).collect();
    let verdict = |cell| MoveVerdict { cell, value: value_of(cell), play: vec![cell] };
    Analysis::new(is_exact, position.legal_moves().map(verdict).collect(), candidates)
}

/// All of `moves`, the best first. Each has a score whose sign is that of its final margin.
fn exact_outcomes(
    search: &mut MarginSearch,
    moves: &[Cell],
    limits: &Limits,
) -> Result<MarginRanking, Halt> {
    let budget = &mut exact_search_budget(moves.len(), limits, None);
    let mut ranking = search.rank(moves, moves.len(), limits.top, budget)?;
    // Most of those scores are only upper bounds. A window around zero settles each sign.
    for (cell, score) in &mut ranking {
        *score = search.search_move(*cell, moves.len(), [-1, 1], budget)?;
    }
    Ok(ranking)
}
