//! What an exercise asks for, and how a try is judged.

use std::str::FromStr;

use super::{Reason, Voice, explain, idea::Idea};
use crate::{
    engine::{Cancel, Engine, Halt, Limits, ShortWins, Solver, Value, margins},
    game::{Cell, Position},
    text::{capitalised, counted},
};

/// Where a board is not solved, a move holds if the other side has no win this short.
const HORIZON: u16 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Force a line within this many moves.
    Win(u16),
    /// Any move that does not lose.
    Hold,
    Threat,
    OpenThree,
    /// A cell on the most live lines.
    Richest,
    /// A cell on a line that can still be completed.
    Live,
    /// In a game of most lines, any move that keeps the best margin.
    Margin,
}

/// What became of a try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The other side's answer, if the exercise goes on or the try is refuted by one.
    pub reply: Option<Cell>,
    /// Why the try is wrong, if it is.
    pub refutation: Option<Reason>,
}

impl Goal {
    /// To follow `X to move`.
    pub fn phrase(self) -> String {
        match self {
            Goal::Win(moves) => format!(" and win in {moves}"),
            Goal::Hold => " and hold".to_owned(),
            _ => String::new(),
        }
    }

    /// `cell` is a legal move.
    pub fn accepts(self, position: &Position, cell: Cell, cancel: &Cancel) -> Result<bool, Halt> {
        let (idea, next) = (Idea::of(position, cell), position.after(&[cell]));
        Ok(match (self, Solver::new(position.board())) {
            (Goal::Win(moves), _) => ShortWins::new(position, cancel).wins_by(cell, moves)?,
            (Goal::Hold, _) if next.outcome().is_some() => true,
            (Goal::Hold, Some(mut solver)) => !matches!(solver.solve(&next, cancel), Value::Win(_)),
            (Goal::Hold, None) => ShortWins::new(&next, cancel).depth(HORIZON)?.is_none(),
            (Goal::Threat, _) => !idea.threats().is_empty(),
            (Goal::OpenThree, _) => {
                matches!(idea, Idea::OpenThree(_) | Idea::DoubleThree(_) | Idea::FourThree(..))
            }
            (Goal::Richest, _) => {
                Some(live_lines(position, cell))
                    == position.legal_moves().map(|it| live_lines(position, it)).max()
            }
            (Goal::Margin, _) => shortfall(position, cell, cancel)? == 0,
            (Goal::Live, _) => live_lines(position, cell) > 0,
        })
    }

    /// A right move, for a hint.
    pub fn answer(self, position: &Position, cancel: &Cancel) -> Result<Option<Cell>, Halt> {
        for cell in ShortWins::new(position, cancel).promising_moves(position.board().cell_count())
        {
            if self.accepts(position, cell, cancel)? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    pub fn judge(
        self,
        position: &Position,
        cell: Cell,
        voice: Voice,
        cancel: &Cancel,
    ) -> Result<Judgement, Halt> {
        let (next, us) = (position.after(&[cell]), position.side());
        let is_right = self.accepts(position, cell, cancel)?;
        let wrong = |reply, reason| Judgement { reply, refutation: Some(reason) };
        Ok(match self {
            Goal::Win(moves) if next.outcome().is_none() => {
                let reply = longest_defence(&next, moves - 1, cancel)?;
                let refutation = reply
                    .filter(|_| !is_right)
                    .map(|reply| refute(&next, reply, moves, voice, cancel));
                Judgement { reply, refutation }
            }
            _ if is_right => Judgement { reply: None, refutation: None },
            Goal::Win(_) => wrong(None, Reason::plain("That fills the board without a line.")),
            Goal::Hold => {
                let analysis = Engine::new(position.board()).analyse(
                    position,
                    Some(cell),
                    &Limits::brief(cancel),
                )?;
                let verdict = analysis.of(cell).filter(|it| matches!(it.value, Value::Loss(_)));
                let reason = verdict.map(|it| explain(position, it, analysis.exact, voice));
                let reason = reason.unwrap_or(Reason::plain(format!("Now {} wins by force.", !us)));
                wrong(reason.play.get(1).copied(), reason)
            }
            Goal::Richest => {
                let most =
                    position.legal_moves().map(|it| live_lines(position, it)).max().unwrap_or(0);
                let own = counted(live_lines(position, cell), "live line");
                wrong(
                    None,
                    Reason::plain(format!("That cell lies on {own}, and another on {most}.")),
                )
            }
            Goal::Margin => {
                let (idea, lines) = (Idea::of(position, cell), shortfall(position, cell, cancel)?);
                let sentence = format!(
                    "That {}, but another move ends {} better.",
                    idea.told(us, voice),
                    counted(lines, "line")
                );
                wrong(None, Reason { lines: idea.lines(), ..Reason::plain(sentence) })
            }
            Goal::Live => {
                wrong(None, Reason::plain("No line through that cell can be yours any more."))
            }
            Goal::Threat | Goal::OpenThree => {
                let (idea, wanted) = (
                    Idea::of(position, cell),
                    if self == Goal::Threat { "threat" } else { "open three" },
                );
                let sentence = format!("That {}, but makes no {wanted}.", idea.told(us, voice));
                wrong(None, Reason { lines: idea.lines(), ..Reason::plain(sentence) })
            }
        })
    }
}

/// How many lines of margin `cell` gives away, against best play.
fn shortfall(position: &Position, cell: Cell, cancel: &Cancel) -> Result<usize, Halt> {
    let margins = margins(position, cancel)?;
    Ok(margins
        .iter()
        .find(|it| it.0 == cell)
        .map_or(0, |own| margins[0].1.abs_diff(own.1) as usize))
}

fn live_lines(position: &Position, cell: Cell) -> usize {
    position
        .board()
        .lines_through(cell)
        .filter(|&line| position.is_live(line, position.side()))
        .count()
}

/// The move that best holds off a win within `moves`. Of equals, the most natural.
fn longest_defence(position: &Position, moves: u16, cancel: &Cancel) -> Result<Option<Cell>, Halt> {
    if let Some(&win) = position.winning_cells(position.side()).first() {
        return Ok(Some(win));
    }
    let (mut short, mut best) = (ShortWins::new(position, cancel), None);
    for cell in
        short.block().into_iter().chain(short.promising_moves(position.board().cell_count()))
    {
        let Some(depth) = short.depth_after(cell, moves)? else { return Ok(Some(cell)) };
        best = best.filter(|&(longest, _)| longest >= depth).or(Some((depth, cell)));
    }
    Ok(best.map(|(_, cell)| cell))
}

/// Why `reply` stops a win that was due in `moves`.
fn refute(position: &Position, reply: Cell, moves: u16, voice: Voice, cancel: &Cancel) -> Reason {
    let (idea, after) = (Idea::of(position, reply), position.after(&[reply]));
    let answer = format!(
        "{} {}",
        position.side(),
        if matches!(idea, Idea::Blocks(..)) { "blocks at" } else { "answers" }
    );
    let answer = format!("{answer} {}", voice.cell(reply));
    let value = Solver::new(position.board())
        .map_or(Value::Unknown, |mut solver| solver.solve(&after, cancel));
    let sentence = match (value, value.moves()) {
        _ if matches!(idea, Idea::Wins(_)) => format!("That loses: {answer} and wins."),
        (Value::Win(_), Some(more)) => {
            format!("Too slow: {answer}, and the win takes {} moves, not {moves}.", more + 1)
        }
        (Value::Loss(_), _) => format!("That loses: {answer} and {}.", value.for_previous_move()),
        (Value::Draw, _) => format!("{answer}, and the win is gone: best play now draws."),
        _ => capitalised(&format!("{answer}, and there is no win in {moves}.")),
    };
    Reason {
        lines: if idea.is_quiet() { Vec::new() } else { idea.lines() },
        ..Reason::plain(sentence)
    }
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Goal, String> {
        Ok(match text {
            "hold" => Goal::Hold,
            "threat" => Goal::Threat,
            "three" => Goal::OpenThree,
            "richest" => Goal::Richest,
            "live" => Goal::Live,
            "margin" => Goal::Margin,
            _ => Goal::Win(
                text.strip_prefix("win ")
                    .and_then(|it| it.parse().ok())
                    .ok_or(format!("\"{text}\" is no goal"))?,
            ),
        })
    }
}
