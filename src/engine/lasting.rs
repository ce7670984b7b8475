//! The one way in to the solver and the search.

use super::{
    Analysis, Cancel, Halt, Level, Limits, Skill, Solver, Value,
    analysis::{self, Candidate},
    budget::Budget,
    margin, players,
    search::Search,
    seeded_rng,
};
use crate::game::{Board, Cell, Line, Mark, Position};

/// In a game of most lines, `hard` plays as this step of the rival.
const HARD_STEP: u8 = 6;

/// An engine for one board. Kept for a game, it remembers what it has proved.
pub struct Engine {
    method: Method,
}

enum Method {
    Solve(Box<Solver>),
    /// Its tables are made when they are first needed.
    Search(Option<Box<Search>>),
    /// For a game of most lines.
    Margin,
}

impl Engine {
    pub fn new(board: Board) -> Engine {
        let solver = Solver::new(board).map(Box::new);
        let other = if board.is_scored() { Method::Margin } else { Method::Search(None) };
        Engine { method: solver.map_or(other, Method::Solve) }
    }

    /// The move of `skill`, unless the game is over. However soon the search is
    /// stopped, there is a move.
    pub fn choose(
        &mut self,
        skill: impl Into<Skill>,
        position: &Position,
        seed: u64,
        limits: &Limits,
    ) -> Option<Cell> {
        position.to_move()?;
        let rng = &mut seeded_rng(seed, position.ply() as u64);
        let to_the_end = &mut Budget::unlimited(&limits.cancel).until(limits.deadline);
        let cell = match (skill.into(), &mut self.method) {
            (Skill::Rival(step), Method::Margin) => {
                margin::rough(position, step, rng, to_the_end).unwrap_or_default()
            }
            (Skill::Level(Level::Hard), Method::Margin) => {
                margin::rough(position, HARD_STEP, rng, to_the_end).unwrap_or_default()
            }
            (Skill::Level(Level::Master), Method::Margin) => {
                margin::strongest(position, rng, limits)
            }
            (Skill::Rival(step), _) => {
                players::rival(step, position, seed, rng, to_the_end).unwrap_or_default()
            }
            (Skill::EvenRival, _) => None,
            (Skill::Level(Level::Random), _) => players::random(position, rng),
            (Skill::Level(Level::Easy), _) => players::easy(position, rng),
            (Skill::Level(Level::Classic), _) => players::classic(position, rng),
            (Skill::Level(Level::Hard), _) => {
                players::hard(position, rng, to_the_end).unwrap_or_default()
            }
            (Skill::Level(Level::Master), Method::Solve(solver)) => {
                players::perfect(solver, position, rng, to_the_end).unwrap_or_default()
            }
            (Skill::Level(Level::Master), Method::Search(kept)) => {
                let (search, threads) = (search(kept, position, limits), limits.usable_threads());
                Some(players::strongest(search, position, threads, rng, &mut limits.budget()))
            }
        };
        self.forget_if_cancelled(limits);
        cell.or_else(|| players::classic(position, rng))
    }

    /// The value of every move. A solved board is analysed exactly, whatever the
    /// limits. On another, the move in `focus` gets a search of its own.
    pub fn analyse(
        &mut self,
        position: &Position,
        focus: Option<Cell>,
        limits: &Limits,
    ) -> Result<Analysis, Halt> {
        let analysis = match &mut self.method {
            _ if position.outcome().is_some() => Ok(Analysis::OVER),
            Method::Solve(solver) => analysis::solved(
                solver,
                position,
                limits.top,
                &mut Budget::unlimited(&limits.cancel),
            ),
            Method::Margin => Ok(margin::analyse(position, limits)),
            Method::Search(kept) => {
                Ok(analysis::bounded(search(kept, position, limits), position, focus, limits))
            }
        };
        self.forget_if_cancelled(limits);
        if limits.cancel.is_cancelled() { Err(Halt) } else { analysis }
    }

    /// The best few moves, the best first. However soon the search is stopped, there are
    /// some, unless the game is over.
    pub fn best_moves(&mut self, position: &Position, limits: &Limits) -> Vec<Candidate> {
        let found = match &mut self.method {
            Method::Search(kept) if position.outcome().is_none() => {
                // Proofs of every move would take all the time that a limit on depth is to save.
                let work = if limits.depth.is_some() {
                    limits.work.min(Limits::USUAL_WORK)
                } else {
                    limits.work
                };
                let limits = &Limits { work, ..limits.clone() };
                Ok(analysis::bounded(search(kept, position, limits), position, None, limits))
            }
            _ => self.analyse(position, None, &Limits { cancel: Cancel::new(), ..limits.clone() }),
        };
        self.forget_if_cancelled(limits);
        found.map(|analysis| analysis.candidates).unwrap_or_default()
    }

    /// The side that is proved to lose, if that can be done within the limits.
    pub fn proved_loser(&mut self, position: &Position, limits: &Limits) -> Option<Mark> {
        let value = match &mut self.method {
            Method::Solve(solver) => solver.solve_within(position, &mut limits.budget()),
            _ => self.analyse(position, None, limits).ok()?.value(),
        };
        match value {
            Value::Win(_) => Some(!position.side()),
            Value::Loss(_) => Some(position.side()),
            Value::Draw | Value::Unknown => None,
        }
    }

    /// Whether `mark` has a win in sight, or could still be let off with a fork.
    /// A lone threat is no hope, since anyone blocks it.
    pub fn hopes_to_win(&mut self, position: &Position, mark: Mark, limits: &Limits) -> bool {
        let brief = Limits { work: limits.work / 4, ..limits.clone() };
        let value = self.analyse(position, None, &brief).map_or(Value::Unknown, |it| it.value());
        let is_live = |&line: &Line| position.is_live(line, mark);
        let could_fork = |cell| position.board().lines_through(cell).filter(is_live).count() > 1;
        match value {
            Value::Win(_) => position.side() == mark,
            Value::Loss(_) => position.side() != mark,
            _ if position.board().is_scored() => position.can_win(mark),
            Value::Draw | Value::Unknown => position.legal_moves().any(could_fork),
        }
    }

    /// How far a cancelled search got is chance, and must not sway the next.
    fn forget_if_cancelled(&mut self, limits: &Limits) {
        if let Method::Search(kept) = &mut self.method {
            kept.take_if(|_| limits.cancel.is_cancelled());
        }
    }
}

/// The kept search on `position`, or a new one if its tables are of quite another size.
fn search<'a>(
    kept: &'a mut Option<Box<Search>>,
    position: &Position,
    limits: &Limits,
) -> &'a mut Search {
    kept.take_if(|search| !(limits.bytes / 8..=limits.bytes).contains(&search.bytes));
    kept.iter_mut().for_each(|search| search.prover.set(position));
    kept.get_or_insert_with(|| Box::new(Search::new(position, limits.bytes)))
}
