//! Judges a try at an exercise: finds the other side's reply, and says what the try did.

use super::goal::{Goal, analyse, margin_lost, value_of};
use crate::{
    coach::{
        Reason, Voice, explain,
        idea::Idea,
        reason::{most_live_lines, result_in_words},
    },
    engine::{Cancel, Engine, Halt, Limits, ShortWins, Skill, Solver, Value},
    game::{Cell, Outcome, Position},
    text::counted,
};

/// The coach's response to one move that a player tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub result: TryResult,
    /// The other side's reply, if it makes one.
    pub reply: Option<Cell>,
    /// What the try and the reply did, or why the try is wrong.
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TryResult {
    /// The try is right, and there is more to do.
    GoesOn,
    Solved,
    Wrong,
}

/// A move that is being judged.
struct Try<'a> {
    position: &'a Position,
    cell: Cell,
    /// The position after the move.
    next: Position,
    voice: Voice,
    cancel: &'a Cancel,
}

impl Judgement {
    /// The words on a move that is known to be right, and on any `reply` to it.
    pub(super) fn of_right_move(
        position: &Position,
        cell: Cell,
        reply: Option<Cell>,
        result: TryResult,
        voice: Voice,
        cancel: &Cancel,
    ) -> Judgement {
        let tried = Try { position, cell, next: position.after(&[cell]), voice, cancel };
        match reply {
            Some(reply) => Judgement { result, ..tried.goes_on_with(reply) },
            None => {
                let reason = Reason::plain(format!("Right: {}.", tried.action()));
                Judgement {
                    result,
                    reply,
                    reason: Reason { lines: tried.idea().lines(), ..reason },
                }
            }
        }
    }
}

impl Goal {
    /// Judges `cell`, which must be a legal move, as a try at this goal. A level that the game is
    /// played out against has `seed`.
    pub fn judge(
        self,
        position: &Position,
        cell: Cell,
        seed: u64,
        voice: Voice,
        cancel: &Cancel,
    ) -> Result<Judgement, Halt> {
        let tried = Try { position, cell, next: position.after(&[cell]), voice, cancel };
        if let Some(level) = self.opponent() {
            return Ok(tried.in_a_game(self, level, seed));
        }
        let goes_on = tried.next.outcome().is_none();
        match self {
            Goal::Win(moves) if goes_on => tried.at_a_short_win(moves),
            Goal::AnyWin if goes_on => tried.at_any_win(),
            _ if self.accepts(position, cell, cancel)? => tried.solves(self),
            _ => tried.fails(self),
        }
    }
}

impl Try<'_> {
    fn idea(&self) -> Idea {
        Idea::of(self.position, self.cell)
    }

    /// What the move does, with its name.
    fn action(&self) -> String {
        let action = self.idea().describe(self.position.side(), self.voice);
        format!("{} {action}", self.voice.cell(self.cell))
    }

    /// The other side's `reply` in a sentence, with the lines that it is about.
    fn describe_reply(&self, reply: Cell) -> Reason {
        let them = self.next.side();
        let idea = Idea::of(&self.next, reply);
        let name = self.voice.cell(reply);
        let sentence = match &idea {
            _ if self.next.forbidden_block().is_some() && self.next.is_legal(reply) => {
                format!("{them} cannot block, and plays {name}.")
            }
            Idea::Blocks { threats, .. } if threats.is_empty() => {
                format!("{them} blocks at {name}.")
            }
            _ => format!("{them} plays {name}, which {}.", idea.describe(them, self.voice)),
        };
        Reason {
            lines: if idea.is_forcing() { idea.lines() } else { Vec::new() },
            ..Reason::plain(sentence)
        }
    }

    fn goes_on_with(&self, reply: Cell) -> Judgement {
        let answer = self.describe_reply(reply);
        let sentence = format!("Right: {}. {}", self.action(), answer.sentence);
        Judgement {
            result: TryResult::GoesOn,
            reply: Some(reply),
            reason: Reason { sentence, ..answer },
        }
    }

    fn solves(&self, goal: Goal) -> Result<Judgement, Halt> {
        let Try { position, cell, voice, cancel, .. } = *self;
        let lines = match goal {
            Goal::MostLiveLines | Goal::AnyLiveLine => {
                position.live_lines(cell, position.side()).collect()
            }
            _ => self.idea().lines(),
        };
        let sentence =
            format!("Right: {} {}.", voice.cell(cell), goal.effect(position, cell, voice, cancel)?);
        Ok(Judgement {
            result: TryResult::Solved,
            reply: None,
            reason: Reason { lines, ..Reason::plain(sentence) },
        })
    }

    fn at_a_short_win(&self, moves: u16) -> Result<Judgement, Halt> {
        let is_right = Goal::Win(moves).accepts(self.position, self.cell, self.cancel)?;
        let Some(reply) = longest_defence(&self.next, moves - 1, self.cancel)? else {
            return self.fails(Goal::Win(moves));
        };
        if is_right {
            return Ok(self.goes_on_with(reply));
        }
        let is_solved = Solver::fits(self.position.board());
        let value = if is_solved {
            value_of(self.position, self.cell, self.cancel)?
        } else {
            Value::Unknown
        };
        // A reply that only stops the short win may not be the one that shows the try's value.
        let reply = match value {
            Value::Draw | Value::Loss(_) => {
                analyse(&self.next, None, self.cancel)?.best.unwrap_or(reply)
            }
            Value::Win(_) | Value::Unknown => reply,
        };
        let reason = explain_defence(&self.next, reply, value, moves, self.voice);
        Ok(Judgement { result: TryResult::Wrong, reply: Some(reply), reason })
    }

    /// A move that is proved to win, but not by a run of threats, ends the exercise. The rest of
    /// such a win can be too deep for anyone to find.
    fn at_any_win(&self) -> Result<Judgement, Halt> {
        let block = self.next.answers_to_threats().first().copied();
        let block = block.or_else(|| ShortWins::new(&self.next, self.cancel).answer_to_threat());
        if let Some(block) = block
            && ShortWins::new(self.position, self.cancel).begins_run(self.cell)?
        {
            return Ok(self.goes_on_with(block));
        }
        let flaw = match value_of(self.position, self.cell, self.cancel)? {
            Value::Win(_) => {
                let mut judgement = self.solves(Goal::AnyWin)?;
                judgement.reason.sentence += " The engine proves that it wins.";
                return Ok(judgement);
            }
            Value::Loss(_) => return self.fails(Goal::Hold),
            Value::Draw => "the win is gone",
            Value::Unknown => "the engine finds no win any more",
        };
        let sentence = match block {
            Some(block) => format!("{} Then {flaw}.", self.describe_reply(block).sentence),
            None => format!("That makes no threat, and {flaw}."),
        };
        Ok(Judgement { result: TryResult::Wrong, reply: block, reason: Reason::plain(sentence) })
    }

    fn in_a_game(&self, goal: Goal, level: Skill, seed: u64) -> Judgement {
        let us = self.position.side();
        let limits = Limits::brief(self.cancel);
        let reply = Engine::new(self.next.board()).choose(level, &self.next, seed, &limits);
        let end = self.next.after(reply.as_slice());
        let outcome = end.outcome().or(end.is_dead().then_some(Outcome::Draw));
        let (result, ending) = match outcome {
            None => (TryResult::GoesOn, ""),
            Some(Outcome::Win(winner)) if winner == us => (TryResult::Solved, "You win."),
            Some(Outcome::Win(_)) => (TryResult::Wrong, "You lose."),
            Some(Outcome::Draw) if goal == Goal::Survive(level) => {
                (TryResult::Solved, "You have held the draw.")
            }
            Some(Outcome::Draw) => (TryResult::Wrong, "That is only a draw."),
        };
        // The reply is not explained, since to read it is the point of playing the game out.
        let played = reply.map(|cell| format!("{} played {}.", !us, self.voice.cell(cell)));
        let sentence = format!("{} {ending}", played.unwrap_or_default());
        Judgement { result, reply, reason: Reason::plain(sentence.trim()) }
    }

    fn fails(&self, goal: Goal) -> Result<Judgement, Halt> {
        let Try { position, cell, voice, cancel, .. } = *self;
        let falls_short = |flaw: &str| {
            let idea = self.idea();
            let sentence = format!("That {}, but {flaw}.", idea.describe(position.side(), voice));
            Reason { lines: idea.lines(), ..Reason::plain(sentence) }
        };
        let reason = match goal {
            Goal::Hold => explain_loss(position, cell, voice, cancel)?,
            Goal::OpenThree if self.idea().is_quiet() => Reason::plain("That makes no open three."),
            Goal::Threat => falls_short("makes no threat"),
            Goal::OpenThree => falls_short("makes no open three"),
            Goal::MostLiveLines => {
                let own = counted(position.live_lines(cell, position.side()).count(), "live line");
                let most = most_live_lines(position);
                Reason::plain(format!("That cell lies on {own}, and another on {most}."))
            }
            Goal::AnyLiveLine => Reason::plain("No line through that cell can be yours any more."),
            Goal::BestMargin => {
                let lines = counted(margin_lost(position, cell, cancel)?, "line");
                falls_short(&format!("another move ends {lines} better"))
            }
            // A try at a win fails here only if it has ended the game.
            _ => Reason::plain("That fills the board without a line."),
        };
        // A refutation's line of play, if it has one, starts with the try and then the reply.
        Ok(Judgement { result: TryResult::Wrong, reply: reason.play.get(1).copied(), reason })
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
    let analysis = analyse(position, Some(cell), cancel)?;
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
    if let Some(block) = search.answer_to_threat() {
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

/// Why `reply`, played in `position`, stops a win that the exercise wanted in `moves`. `value` is
/// that of the try.
fn explain_defence(
    position: &Position,
    reply: Cell,
    value: Value,
    moves: u16,
    voice: Voice,
) -> Reason {
    let idea = Idea::of(position, reply);
    let verb = if matches!(idea, Idea::Blocks { .. }) { "blocks at" } else { "answers" };
    let defence = format!("{} {verb} {}", position.side(), voice.cell(reply));
    let sentence = if matches!(idea, Idea::Wins(_)) {
        format!("That loses: {defence} and wins.")
    } else {
        match (value, value.moves()) {
            (Value::Win(_), Some(more)) => {
                format!("Too slow: {defence}, and the win takes {more} moves, not {moves}.")
            }
            (Value::Loss(_), _) => {
                let result = result_in_words(value.for_next_move(), true, position.board());
                format!("That loses: {defence} and {result}.")
            }
            (Value::Draw, _) => format!("{defence}, and the win is gone: best play now draws."),
            _ => format!("{defence}, and there is no win in {moves}."),
        }
    };
    let lines = if idea.is_quiet() { Vec::new() } else { idea.lines() };
    Reason { lines, ..Reason::plain(sentence) }
}
