//! A problem from someone's book, which may come with its solution.
//!
//! The book's main line is right, and so is any move that the book marks as good. Other moves are
//! left to the engine, since a problem often has more wins than its author gives.

use super::{
    goal::Goal,
    judgement::{Judgement, TryResult},
};
use crate::{
    coach::{Reason, Voice},
    engine::{Cancel, ForcedWin, Halt, Limits, Prospect, WinKind, defences, forced_win},
    game::{Cell, Game, MoveQuality, Node, Outcome, Position},
    text::excerpt_of,
};

/// The most characters of a book's comment that are shown.
const LONGEST_COMMENT: usize = 2000;

#[derive(Clone, Debug)]
pub struct Problem {
    /// The book's tree, with the cursor at the position in question.
    pub game: Game,
    /// What the problem is known to be about. A book can ask for more than the engine can prove.
    pub goal: Option<Goal>,
}

impl Problem {
    /// The problem of a `game` as it was read. If stones are set up, they are the problem, and the
    /// moves are its solution. Otherwise the moves lead up to it. A problem without a solution gets
    /// the engine's. The error says why there is nothing to ask.
    pub fn of(mut game: Game, cancel: &Cancel) -> Result<Problem, &'static str> {
        if game.start().ply() > 0 {
            game.go_to(Node::START);
        }
        let side = game.position().to_move().ok_or("Its game is over")?;
        let start = game.cursor();
        let main_end = game.line_from(start).last().unwrap_or(start);
        if main_end == start {
            let (goal, solution) = solve(game.position(), cancel)?;
            return Ok(Problem { game, goal: Some(goal) }.with_solution(&solution));
        }
        let is_won = game.position_at(main_end).outcome() == Some(Outcome::Win(side))
            || matches!(
                forced_win(game.position(), WinKind::Any, &Limits::brief(cancel)),
                ForcedWin::Found(_)
            );
        Ok(Problem { game, goal: is_won.then_some(Goal::AnyWin) })
    }

    fn with_solution(self, moves: &[Cell]) -> Problem {
        let mut solved = self.after(moves);
        solved.game.go_to(self.game.cursor());
        solved
    }

    /// What the problem asks for: the book's own words, or else the program's.
    pub fn task(&self) -> String {
        self.comment(self.game.cursor()).unwrap_or_else(|| {
            match self.goal {
                Some(Goal::Hold) => "Find a move that holds.",
                Some(_) => "Find the forced win.",
                None => "Find the book's move.",
            }
            .to_owned()
        })
    }

    /// The problem after `moves`, which are legal. If the book lacks them, it has no more to say.
    pub fn after(&self, moves: &[Cell]) -> Problem {
        let mut game = self.game.clone();
        for &cell in moves {
            game.explore(cell).expect("the moves were checked before");
        }
        Problem { game, goal: self.goal }
    }

    /// The move that the book gives here.
    pub fn answer(&self) -> Option<Cell> {
        self.game.cell(self.right_moves().next()?)
    }

    /// Judges `cell`, which must be a legal move.
    pub fn judge(&self, cell: Cell, voice: Voice, cancel: &Cancel) -> Result<Judgement, Halt> {
        let position = self.game.position();
        let next = self.after(&[cell]);
        let mut judgement = if self.right_moves().any(|node| node == next.game.cursor()) {
            let reply = next.game.next_move();
            let goes_on = reply.is_some_and(|reply| next.after(&[reply]).answer().is_some());
            let result = if goes_on { TryResult::GoesOn } else { TryResult::Solved };
            Judgement::of_right_move(position, cell, reply, result, voice, cancel)
        } else {
            self.goal.unwrap_or(Goal::AnyWin).judge(position, cell, 0, voice, cancel)?
        };
        if (self.goal, judgement.result) == (Some(Goal::Hold), TryResult::Solved)
            && let Some(block) = block_after_delay(position, cell, cancel)?
        {
            let (name, answer) = (voice.cell(cell), voice.cell(block));
            let words = format!("{name} is blocked at {answer}, and the threat is still there.");
            judgement = Judgement {
                result: TryResult::GoesOn,
                reply: Some(block),
                reason: Reason::plain(words),
            };
        }
        if judgement.result == TryResult::Wrong && self.goal.is_none() && self.answer().is_some() {
            judgement.reason = Reason::plain("The book has another move.");
            judgement.reply = None;
        }
        let replied = judgement.reply.map(|reply| next.after(&[reply]));
        for played in [Some(next), replied].into_iter().flatten() {
            let comment = played.comment(played.game.cursor());
            judgement.reason.sentence.extend(comment.map(|text| format!(" The book: {text}")));
        }
        Ok(judgement)
    }

    fn right_moves(&self) -> impl Iterator<Item = Node> {
        let is_right = |&(index, node): &(usize, Node)| match self.game.quality(node) {
            Some(MoveQuality::Good | MoveQuality::Brilliant) => true,
            Some(MoveQuality::Bad | MoveQuality::Blunder | MoveQuality::Dubious) => false,
            Some(MoveQuality::Interesting) | None => index == 0,
        };
        self.game.children(self.game.cursor()).enumerate().filter(is_right).map(|(_, node)| node)
    }

    /// The comment at `node`, as one paragraph that is fit for a screen.
    fn comment(&self, node: Node) -> Option<String> {
        let comment = self.game.comment(node)?;
        let words: Vec<&str> = comment.split_whitespace().take(LONGEST_COMMENT).collect();
        (!words.is_empty()).then(|| excerpt_of(&words.join(" "), LONGEST_COMMENT))
    }
}

/// The goal and the solution that the engine finds for `position`: a win, or else a defence.
fn solve(position: &Position, cancel: &Cancel) -> Result<(Goal, Vec<Cell>), &'static str> {
    let limits = Limits::of_work(Limits::LONG_WORK, cancel);
    if let ForcedWin::Found(line) = forced_win(position, WinKind::Any, &limits) {
        return Ok((Goal::AnyWin, line));
    }
    let Ok(Some(defences)) = defences(position, &Limits::usual(cancel)) else {
        return Err("The book gives no answer, and the engine finds no win and no threat");
    };
    match defences.stops.first() {
        Some(best) if !matches!(best.prospect, Prospect::Loses(_)) => {
            Ok((Goal::Hold, vec![best.cell]))
        }
        _ => Err(
            "The book gives no answer, and it looks lost: the engine finds no win and no defence",
        ),
    }
}

/// The block that `cell` forces, if that move only puts the other side's threat off.
fn block_after_delay(
    position: &Position,
    cell: Cell,
    cancel: &Cancel,
) -> Result<Option<Cell>, Halt> {
    let Some(&block) = position.after(&[cell]).blocks().first() else {
        return Ok(None);
    };
    let found = defences(position, &Limits::usual(cancel))?;
    Ok(found.is_some_and(|it| it.delays.contains(&cell)).then_some(block))
}
