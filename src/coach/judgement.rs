//! Judges a try at an exercise: finds the other side's reply, and says why a wrong try fails.

use super::{
    Goal, Reason, Voice, explain,
    goal::{live_lines, margin_lost, most_live_lines},
    idea::Idea,
};
use crate::{
    engine::{Cancel, Engine, Halt, Limits, ShortWins, Solver, Value},
    game::{Cell, Position},
    text::counted,
};

/// The coach's response to one move that a player tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The other side's reply, if the exercise goes on or if that reply refutes the try.
    pub reply: Option<Cell>,
    /// Why the try is wrong, or `None` if the try is right.
    pub refutation: Option<Reason>,
}

impl Goal {
    /// Judges `cell`, which must be a legal move, as a try at this goal.
    pub fn judge(
        self,
        position: &Position,
        cell: Cell,
        voice: Voice,
        cancel: &Cancel,
    ) -> Result<Judgement, Halt> {
        let is_right = self.accepts(position, cell, cancel)?;
        let next = position.after(&[cell]);
        if let Goal::Win(moves) = self
            && next.outcome().is_none()
        {
            // The defender replies to a right try too, since the win has still to be played out.
            let reply = longest_defence(&next, moves - 1, cancel)?;
            let refutation = match reply {
                Some(reply) if !is_right => {
                    Some(explain_defence(&next, reply, moves, voice, cancel))
                }
                _ => None,
            };
            return Ok(Judgement { reply, refutation });
        }
        if is_right {
            return Ok(Judgement { reply: None, refutation: None });
        }
        let refutation = self.explain_failure(position, cell, voice, cancel)?;
        // A refutation's line of play, if it has one, starts with the try and then the reply.
        Ok(Judgement { reply: refutation.play.get(1).copied(), refutation: Some(refutation) })
    }

    /// Why `cell` misses the goal. For [`Goal::Win`], `cell` is a move that ends the game.
    fn explain_failure(
        self,
        position: &Position,
        cell: Cell,
        voice: Voice,
        cancel: &Cancel,
    ) -> Result<Reason, Halt> {
        let idea_falls_short = |flaw: &str| {
            let idea = Idea::of(position, cell);
            let sentence = format!("That {}, but {flaw}.", idea.describe(position.side(), voice));
            Reason { lines: idea.lines(), ..Reason::plain(sentence) }
        };
        Ok(match self {
            Goal::Win(_) => Reason::plain("That fills the board without a line."),
            Goal::Hold => explain_loss(position, cell, voice, cancel)?,
            Goal::Threat => idea_falls_short("makes no threat"),
            Goal::OpenThree => idea_falls_short("makes no open three"),
            Goal::MostLiveLines => {
                let own = counted(live_lines(position, cell), "live line");
                let most = most_live_lines(position);
                Reason::plain(format!("That cell lies on {own}, and another on {most}."))
            }
            Goal::AnyLiveLine => Reason::plain("No line through that cell can be yours any more."),
            Goal::BestMargin => {
                let lines = counted(margin_lost(position, cell, cancel)?, "line");
                idea_falls_short(&format!("another move ends {lines} better"))
            }
        })
    }
}

/// Why `cell`, which is known to lose, does so. The reason has a line of play only if a brief
/// analysis finds one.
fn explain_loss(
    position: &Position,
    cell: Cell,
    voice: Voice,
    cancel: &Cancel,
) -> Result<Reason, Halt> {
    let analysis =
        Engine::new(position.board()).analyse(position, Some(cell), &Limits::brief(cancel))?;
    Ok(match analysis.of(cell) {
        Some(verdict) if matches!(verdict.value, Value::Loss(_)) => {
            explain(position, verdict, analysis.exact, voice)
        }
        _ => Reason::plain(format!("Now {} wins by force.", !position.side())),
    })
}

/// The move with which the side to move holds out longest against a win within `moves`. Of
/// moves that hold out equally long, the most natural one is chosen.
fn longest_defence(position: &Position, moves: u16, cancel: &Cancel) -> Result<Option<Cell>, Halt> {
    if let Some(&win) = position.winning_cells(position.side()).first() {
        return Ok(Some(win));
    }
    let mut search = ShortWins::new(position, cancel);
    let mut defences = search.promising_moves(position.board().cell_count());
    if let Some(block) = search.block() {
        defences.insert(0, block);
    }
    let mut best = None;
    let mut longest = 0;
    for cell in defences {
        let Some(depth) = search.depth_after(cell, moves)? else { return Ok(Some(cell)) };
        if depth > longest {
            longest = depth;
            best = Some(cell);
        }
    }
    Ok(best)
}

/// Why `reply`, played in `position`, stops a win that the exercise wanted in `moves`.
fn explain_defence(
    position: &Position,
    reply: Cell,
    moves: u16,
    voice: Voice,
    cancel: &Cancel,
) -> Reason {
    let idea = Idea::of(position, reply);
    let verb = if matches!(idea, Idea::Blocks { .. }) { "blocks at" } else { "answers" };
    let defence = format!("{} {verb} {}", position.side(), voice.cell(reply));
    let sentence = if matches!(idea, Idea::Wins(_)) {
        format!("That loses: {defence} and wins.")
    } else {
        // The value is for the player who made the try, and who is to move again.
        let value = match Solver::new(position.board()) {
            Some(mut solver) => solver.solve(&position.after(&[reply]), cancel),
            None => Value::Unknown,
        };
        match (value, value.moves()) {
            (Value::Win(_), Some(more)) => {
                format!("Too slow: {defence}, and the win takes {} moves, not {moves}.", more + 1)
            }
            (Value::Loss(_), _) => {
                format!("That loses: {defence} and {}.", value.for_previous_move())
            }
            (Value::Draw, _) => format!("{defence}, and the win is gone: best play now draws."),
            _ => format!("{defence}, and there is no win in {moves}."),
        }
    };
    let lines = if idea.is_quiet() { Vec::new() } else { idea.lines() };
    Reason { lines, ..Reason::plain(sentence) }
}
