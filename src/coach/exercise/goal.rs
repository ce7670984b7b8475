//! What an exercise asks for, and which moves achieve it.

use std::str::FromStr;

use crate::{
    coach::{idea::Idea, reason::most_live_lines},
    engine::{Analysis, Cancel, Engine, Halt, Limits, ShortWins, Skill, Solver, Value, margins},
    game::{Cell, Position},
};

/// A win within this many moves is looked for exactly, before the engine is asked for a proof.
const SHORT_WIN: u16 = 3;

/// The most moves that are tried for an answer, where each try costs an analysis.
const MOST_TRIED: usize = 8;

/// What the player must do in a puzzle, or in one step of a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Force a line within this many moves.
    Win(u16),
    /// Play any move that is proved to win, and go on for as long as the moves are threats.
    AnyWin,
    /// Play any move that is not proved to lose.
    Hold,
    /// Threaten to complete a line.
    Threat,
    /// Make an open three.
    OpenThree,
    /// Take a cell that lies on the most live lines.
    MostLiveLines,
    /// Take a cell on a line that the player can still complete.
    AnyLiveLine,
    /// In a game of most lines, play any move that keeps the best final margin.
    BestMargin,
    /// Play the game out against this level, and win.
    Beat(Skill),
    /// Play the game out against this level, and do not lose.
    Survive(Skill),
}

impl Goal {
    /// The words that follow `X to move` in a prompt. For most goals there are none.
    pub fn phrase(self) -> String {
        match self {
            Goal::Win(moves) => format!(" and win in {moves}"),
            Goal::AnyWin => " and win".to_owned(),
            Goal::Hold => " and hold".to_owned(),
            Goal::Beat(level) => format!(" and beat {}", level.title()),
            Goal::Survive(level) => format!(" and hold {}", level.title()),
            _ => String::new(),
        }
    }

    /// The level that the game is played out against, if it is played out.
    pub fn opponent(self) -> Option<Skill> {
        match self {
            Goal::Beat(level) | Goal::Survive(level) => Some(level),
            _ => None,
        }
    }

    /// Whether the empty `cell` is a right answer. In a game that is played
    /// out, only the result is right or wrong.
    pub fn accepts(self, position: &Position, cell: Cell, cancel: &Cancel) -> Result<bool, Halt> {
        let live_lines = || position.live_lines(cell, position.side()).count();
        Ok(match self {
            _ if !position.is_legal(cell) => false,
            Goal::Win(moves) => ShortWins::new(position, cancel).wins_by(cell, moves)?,
            Goal::AnyWin => {
                ShortWins::new(position, cancel).begins_run(cell)?
                    || matches!(value_of(position, cell, cancel)?, Value::Win(_))
            }
            Goal::Hold => holds(position, cell, cancel)?,
            Goal::Threat => !Idea::of(position, cell).threats().is_empty(),
            Goal::OpenThree => {
                let idea = Idea::of(position, cell);
                idea.is_a_three() || matches!(idea, Idea::FourThree { .. })
            }
            Goal::MostLiveLines => live_lines() == most_live_lines(position),
            Goal::AnyLiveLine => live_lines() > 0,
            Goal::BestMargin => margin_lost(position, cell, cancel)? == 0,
            Goal::Beat(_) | Goal::Survive(_) => true,
        })
    }

    /// The most promising of the right answers, for a hint. Returns `None` if none is found.
    pub fn answer(self, position: &Position, cancel: &Cancel) -> Result<Option<Cell>, Halt> {
        let mut search = ShortWins::new(position, cancel);
        if self == Goal::AnyWin
            && let Some(run) = search.run_of_threats()?
        {
            return Ok(Some(run[0]));
        }
        let mut cells = search.promising_moves(position.board().cell_count());
        // To ask the engine about every move would take too long, so only a few are tried.
        if matches!(self, Goal::AnyWin | Goal::Hold | Goal::Beat(_) | Goal::Survive(_)) {
            let analysis = analyse(position, None, cancel)?;
            let is_open = |cell| {
                analysis.of(cell).is_some_and(|verdict| !matches!(verdict.value, Value::Loss(_)))
            };
            let others = cells.into_iter().filter(|&cell| self == Goal::Hold && is_open(cell));
            let favourites = analysis.candidates.iter().map(|candidate| candidate.cell);
            cells = favourites.chain(others).take(MOST_TRIED).collect();
        }
        for cell in cells {
            if self.accepts(position, cell, cancel)? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}

/// A brief analysis by a new engine, so that the same try always gets the same answer.
pub(super) fn analyse(
    position: &Position,
    focus: Option<Cell>,
    cancel: &Cancel,
) -> Result<Analysis, Halt> {
    Engine::new(position.board()).analyse(position, focus, &Limits::brief(cancel))
}

/// What is proved of the move `cell`.
pub(super) fn value_of(position: &Position, cell: Cell, cancel: &Cancel) -> Result<Value, Halt> {
    Ok(match Solver::new(position.board()) {
        Some(mut solver) => solver.solve(&position.after(&[cell]), cancel).for_previous_move(),
        None => {
            let analysis = analyse(position, Some(cell), cancel)?;
            analysis.of(cell).map_or(Value::Unknown, |verdict| verdict.value)
        }
    })
}

/// Whether playing `cell` leaves the other side without a proved win.
fn holds(position: &Position, cell: Cell, cancel: &Cancel) -> Result<bool, Halt> {
    let next = position.after(&[cell]);
    if next.outcome().is_some() {
        return Ok(true);
    }
    let mut search = ShortWins::new(&next, cancel);
    if search.run_of_threats()?.is_some() || search.depth(SHORT_WIN)?.is_some() {
        return Ok(false);
    }
    Ok(!matches!(value_of(position, cell, cancel)?, Value::Loss(_)))
}

/// In a game of most lines, how many lines worse than the best move `cell` ends, with best play.
pub(super) fn margin_lost(position: &Position, cell: Cell, cancel: &Cancel) -> Result<usize, Halt> {
    let margins = margins(position, cancel)?;
    let Some(&(_, own)) = margins.iter().find(|&&(other, _)| other == cell) else { return Ok(0) };
    let (_, best) = margins[0];
    Ok(best.abs_diff(own) as usize)
}

impl FromStr for Goal {
    type Err = String;

    /// Reads a goal as the files in `assets/lessons` write it.
    fn from_str(text: &str) -> Result<Goal, String> {
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let goal = match word {
            "win" => rest.parse().ok().map(Goal::Win),
            "run" => Some(Goal::AnyWin),
            "hold" => Some(Goal::Hold),
            "threat" => Some(Goal::Threat),
            "three" => Some(Goal::OpenThree),
            "richest" => Some(Goal::MostLiveLines),
            "live" => Some(Goal::AnyLiveLine),
            "margin" => Some(Goal::BestMargin),
            "beat" => rest.parse().ok().map(Goal::Beat),
            "draw" => rest.parse().ok().map(Goal::Survive),
            _ => None,
        };
        goal.ok_or_else(|| format!("\"{text}\" is no goal"))
    }
}
