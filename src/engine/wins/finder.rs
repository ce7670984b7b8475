//! Looks only for a forced win by the side to move, with the method that suits the board.

use crate::{
    engine::{
        analysis::of_most_lines,
        budget::{Budget, Halt},
        large_board::LargeBoardSearch,
        limits::Limits,
        proof::{ShortWins, ThreatSearch},
        solver::Solver,
        value::Value,
    },
    game::{Cell, Position, Rule},
};

/// The work that goes into showing that the side to move loses, before its win is looked for.
const QUICK_LOSS_WORK: u64 = 20_000;
/// With this many empty cells or fewer, every way of filling the board is tried.
const FEW_CELLS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinKind {
    /// A VCF: every move is a threat.
    Fours,
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ForcedWin {
    /// The moves of both sides up to the winning mark, against the longest defence that was found.
    Found(Vec<Cell>),
    /// It is proved that there is no such win.
    None,
    /// The search has nothing more to try, which does not prove that there is no win.
    GivenUp,
    /// The search was stopped.
    Unknown,
}

/// Keeps its tables from one position of a board to the next.
pub(super) struct WinFinder {
    limits: Limits,
    fours: Option<ThreatSearch>,
    solver: Option<Solver>,
    large_board: Option<LargeBoardSearch>,
}

pub fn forced_win(position: &Position, kind: WinKind, limits: &Limits) -> ForcedWin {
    WinFinder::new(position, limits).find(position, kind, &mut limits.budget())
}

impl WinFinder {
    pub fn new(position: &Position, limits: &Limits) -> WinFinder {
        let solver = Solver::new(position.board());
        WinFinder { limits: limits.clone(), fours: None, solver, large_board: None }
    }

    pub fn find(&mut self, position: &Position, kind: WinKind, budget: &mut Budget) -> ForcedWin {
        if position.outcome().is_some() || !position.can_win(position.side()) {
            return ForcedWin::None;
        }
        let is_scored = match position.board().rule() {
            Rule::Freestyle | Rule::Exact | Rule::Renju | Rule::Caro => false,
            Rule::MostLines => true,
        };
        let found = match (is_scored, kind, &mut self.solver) {
            // No move threatens to win, since no line ends the game.
            (true, WinKind::Fours, _) => Ok(ForcedWin::None),
            (true, WinKind::Any, _) => Ok(by_margin(position, &self.limits)),
            (false, WinKind::Fours, _) => self.by_fours(position, budget),
            (false, WinKind::Any, Some(solver)) => {
                // As in an analysis, a solved board takes the work that it needs.
                let budget = Budget::unlimited(&self.limits.cancel);
                by_solver(solver, position, &mut budget.with_deadline(self.limits.deadline))
            }
            (false, WinKind::Any, None) => self.by_prover(position, budget),
        };
        found.unwrap_or(ForcedWin::Unknown)
    }

    fn by_fours(&mut self, position: &Position, budget: &mut Budget) -> Result<ForcedWin, Halt> {
        let search =
            self.fours.get_or_insert_with(|| ThreatSearch::new(position, self.limits.bytes / 2));
        search.set_position(position);
        Ok(search.any_vcf(budget)?.map_or(ForcedWin::None, ForcedWin::Found))
    }

    fn by_prover(&mut self, position: &Position, budget: &mut Budget) -> Result<ForcedWin, Halt> {
        let search = self
            .large_board
            .get_or_insert_with(|| LargeBoardSearch::new(position, self.limits.bytes));
        search.prover.set_position(position);
        if budget.capped(QUICK_LOSS_WORK, |budget| search.prover.proves_loss(budget)) {
            return Ok(ForcedWin::None);
        }
        let failure = match budget.fraction(31, 32, |budget| search.prove_win(position, budget)) {
            Ok(Some(win)) => return Ok(ForcedWin::Found(win)),
            Ok(None) => ForcedWin::GivenUp,
            Err(Halt) => ForcedWin::Unknown,
        };
        // The prover can miss a win, so its failure proves nothing.
        let is_ruled_out = if position.board().cell_count() - position.ply() <= FEW_CELLS {
            ShortWins::new(position, &self.limits.cancel).depth(FEW_CELLS as u16 / 2)?.is_none()
        } else {
            search.prover.proves_loss(budget)
        };
        Ok(if is_ruled_out { ForcedWin::None } else { failure })
    }
}

fn by_solver(
    solver: &mut Solver,
    position: &Position,
    budget: &mut Budget,
) -> Result<ForcedWin, Halt> {
    match solver.solve_within(position, budget) {
        Value::Win(_) => {}
        Value::Draw | Value::Loss(_) => return Ok(ForcedWin::None),
        Value::Unknown => return Err(Halt),
    }
    let values = solver.move_values(position, budget)?.into_iter();
    let (cell, value) = values.rev().max_by_key(|(_, value)| value.merit()).ok_or(Halt)?;
    Ok(ForcedWin::Found(solver.principal_variation(position, cell, value, budget)?))
}

/// A game of most lines is won only once the board is full, so the line is the best play until then.
fn by_margin(position: &Position, limits: &Limits) -> ForcedWin {
    let limits = &Limits { top: 1, ..limits.clone() };
    match of_most_lines(position, limits).value() {
        Value::Win(_) => {}
        Value::Draw | Value::Loss(_) => return ForcedWin::None,
        Value::Unknown => return ForcedWin::Unknown,
    }
    let mut line = Vec::new();
    while position.after(&line).outcome().is_none() {
        let analysis = of_most_lines(&position.after(&line), limits);
        match analysis.best {
            Some(best) if analysis.exact => line.push(best),
            _ => return ForcedWin::Unknown,
        }
    }
    ForcedWin::Found(line)
}
