//! The engine's entry point, which picks the method that suits a board and keeps its tables.

use super::{
    analysis::{self, Analysis, Progress},
    budget::{Budget, Halt},
    cancel::Cancel,
    large_board::LargeBoardSearch,
    levels::{self, Level, Skill},
    limits::Limits,
    ranked_move::RankedMove,
    rng::seeded_rng,
    solver::Solver,
    thought::NodeCount,
    value::Value,
};
use crate::game::{Board, Cell, Mark, Position, Rule};

/// An engine for one board. An engine that is kept for a whole game remembers what it has proved.
pub struct Engine {
    method: SearchMethod,
}

enum SearchMethod {
    Solver(Box<Solver>),
    /// The tables are allocated when they are first needed.
    LargeBoard(Option<Box<LargeBoardSearch>>),
    MostLines,
}

impl Engine {
    pub fn new(board: Board) -> Engine {
        let method = match board.rule() {
            Rule::Freestyle | Rule::Exact | Rule::Renju | Rule::Caro => match Solver::new(board) {
                Some(solver) => SearchMethod::Solver(Box::new(solver)),
                None => SearchMethod::LargeBoard(None),
            },
            Rule::MostLines => SearchMethod::MostLines,
        };
        Engine { method }
    }

    /// The move that `skill` plays, or `None` if the game is over. A search that is stopped
    /// early still gives a move.
    pub fn choose(
        &mut self,
        skill: impl Into<Skill>,
        position: &Position,
        seed: u64,
        limits: &Limits,
    ) -> Option<Cell> {
        position.to_move()?;
        let rng = &mut seeded_rng(seed, position.ply() as u64);
        // Most levels bound their own work, so only the deadline or a cancel stops them.
        let unlimited = &mut Budget::unlimited(&limits.cancel).with_deadline(limits.deadline);
        let chosen = match (skill.into(), &mut self.method) {
            (Skill::Level(Level::Random), _) => Ok(levels::random(position, rng)),
            (Skill::Level(Level::Easy), _) => Ok(levels::easy(position, rng)),
            (Skill::Level(Level::Classic) | Skill::EvenRival, _) => {
                Ok(levels::classic(position, rng))
            }
            (Skill::Level(Level::Hard), SearchMethod::MostLines) => {
                levels::most_lines::hard(position, rng, unlimited)
            }
            (Skill::Level(Level::Hard), _) => levels::hard(position, rng, unlimited),
            (Skill::Level(Level::Master), SearchMethod::Solver(solver)) => {
                levels::master_by_solver(solver, position, rng, unlimited)
            }
            (Skill::Level(Level::Master), SearchMethod::LargeBoard(kept)) => {
                let search = reuse_or_create(kept, position, limits);
                let threads = limits.usable_threads();
                let budget = &mut limits.budget();
                Ok(Some(levels::master_by_search(search, position, threads, rng, budget)))
            }
            (Skill::Level(Level::Master), SearchMethod::MostLines) => {
                Ok(levels::most_lines::master(position, rng, limits))
            }
            (Skill::Rival(step), SearchMethod::MostLines) => {
                levels::most_lines::rival(step, position, rng, unlimited)
            }
            (Skill::Rival(step), _) => levels::rival(step, position, seed, rng, unlimited),
        };
        self.clear_if_cancelled(limits);
        match chosen {
            Ok(Some(cell)) => Some(cell),
            Ok(None) | Err(Halt) => levels::classic(position, rng),
        }
    }

    /// The value of every move. A solved board is analysed exactly, whatever the limits.
    /// On a larger board, the move in `focus` gets a search of its own.
    pub fn analyse(
        &mut self,
        position: &Position,
        focus: Option<Cell>,
        limits: &Limits,
    ) -> Result<Analysis, Halt> {
        let analysis = if position.outcome().is_some() {
            Ok(Analysis::GAME_OVER)
        } else {
            match &mut self.method {
                SearchMethod::Solver(solver) => {
                    let budget = &mut Budget::unlimited(&limits.cancel);
                    analysis::of_solved_board(solver, position, limits.top, budget)
                }
                SearchMethod::LargeBoard(kept) => {
                    let search = reuse_or_create(kept, position, limits);
                    Ok(analysis::of_large_board(search, position, focus, limits))
                }
                SearchMethod::MostLines => Ok(analysis::of_most_lines(position, limits)),
            }
        };
        self.clear_if_cancelled(limits);
        if limits.cancel.is_cancelled() { Err(Halt) } else { analysis }
    }

    /// Analyses a game in progress until the analysis is cancelled or has nothing more to find,
    /// and calls `report` whenever there is news.
    pub fn run_analysis(position: &Position, limits: &Limits, report: impl Fn(Progress)) {
        let mut engine = Engine::new(position.board());
        if matches!(engine.method, SearchMethod::LargeBoard(_)) {
            return analysis::run_on_large_board(position, limits, report);
        }
        // The other searches cannot be watched, so each is run anew with four times the work.
        let mut work = Limits::BRIEF_WORK;
        while let Ok(analysis) = engine.analyse(position, None, &Limits { work, ..limits.clone() })
        {
            let is_last = analysis.exact || work >= limits.cancel.max_work();
            report(Progress { analysis, depth: 0, nodes: 0 });
            if is_last {
                return;
            }
            work = work.saturating_mul(4);
        }
    }

    /// The best few moves, the best first. The list is empty only if the game is over, however
    /// early the search is stopped.
    pub fn best_moves(&mut self, position: &Position, limits: &Limits) -> Vec<RankedMove> {
        let analysis = match &mut self.method {
            SearchMethod::LargeBoard(kept) if position.outcome().is_none() => {
                let mut limits = limits.clone();
                // Proofs of every move would take all the time that a limit on depth should save.
                if limits.depth.is_some() {
                    limits.work = limits.work.min(Limits::USUAL_WORK);
                }
                let search = reuse_or_create(kept, position, &limits);
                Ok(analysis::of_large_board(search, position, None, &limits))
            }
            // A cancelled analysis has no moves, so the caller's switch is left out.
            _ => self.analyse(position, None, &Limits { cancel: Cancel::new(), ..limits.clone() }),
        };
        self.clear_if_cancelled(limits);
        analysis.map(|analysis| analysis.candidates).unwrap_or_default()
    }

    /// The side that loses, if that can be proved within the limits.
    pub fn proved_loser(&mut self, position: &Position, limits: &Limits) -> Option<Mark> {
        let value = match &mut self.method {
            SearchMethod::Solver(solver) => solver.solve_within(position, &mut limits.budget()),
            _ => self.analyse(position, None, limits).ok()?.value(),
        };
        match value {
            Value::Win(_) => Some(!position.side()),
            Value::Loss(_) => Some(position.side()),
            Value::Draw | Value::Unknown => None,
        }
    }

    /// Whether `mark` has a proved win, or could still win if the other side made a mistake.
    pub fn hopes_to_win(&mut self, position: &Position, mark: Mark, limits: &Limits) -> bool {
        let brief = Limits { work: limits.work / 4, ..limits.clone() };
        let analysis = self.analyse(position, None, &brief);
        match analysis.map_or(Value::Unknown, |analysis| analysis.value()) {
            Value::Win(_) => position.side() == mark,
            Value::Loss(_) => position.side() != mark,
            Value::Draw | Value::Unknown => match position.board().rule() {
                // A single threat gives no hope, since anyone blocks it.
                Rule::Freestyle | Rule::Exact | Rule::Caro => could_fork(position, mark),
                // Under renju a block may be forbidden, so one threat can be enough.
                Rule::MostLines | Rule::Renju => position.can_win(mark),
            },
        }
    }

    /// Drops the tables of a cancelled search. How far that search got depends on timing,
    /// which must not affect the next search.
    fn clear_if_cancelled(&mut self, limits: &Limits) {
        if let SearchMethod::LargeBoard(kept) = &mut self.method
            && limits.cancel.is_cancelled()
        {
            *kept = None;
        }
    }
}

impl Level {
    /// This level's move, or `None` if the game is over or `cancel` was used.
    ///
    /// The same position and `seed` give the same move on every machine.
    pub fn choose(self, position: &Position, seed: u64, cancel: &Cancel) -> Option<Cell> {
        let limits = Limits::usual(cancel);
        let cell = Engine::new(position.board()).choose(self, position, seed, &limits);
        if cancel.is_cancelled() { None } else { cell }
    }
}

/// Whether some empty cell lies on two lines that `mark` can still complete.
fn could_fork(position: &Position, mark: Mark) -> bool {
    position.legal_moves().any(|cell| position.live_lines(cell, mark).count() > 1)
}

/// The kept search, set to `position`. A new search replaces one whose tables are larger
/// than `limits` allow, or under an eighth of that size.
fn reuse_or_create<'a>(
    kept: &'a mut Option<Box<LargeBoardSearch>>,
    position: &Position,
    limits: &Limits,
) -> &'a mut LargeBoardSearch {
    let usable_sizes = limits.bytes / 8..=limits.bytes;
    match kept {
        Some(search) if usable_sizes.contains(&search.bytes) => {
            search.prover.set_position(position);
        }
        _ => *kept = None,
    }
    let search =
        kept.get_or_insert_with(|| Box::new(LargeBoardSearch::new(position, limits.bytes)));
    search.searcher.observer = limits.observer.clone();
    search.searcher.nodes = NodeCount::default();
    search
}
