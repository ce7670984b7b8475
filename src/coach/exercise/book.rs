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
    engine::{Cancel, ForcedWin, Halt, Limits, WinKind, defences, forced_win},
    game::{Cell, Game, MoveQuality, Node, Outcome},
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
    /// the engine's. Returns `None` if the game is over in the position in question.
    pub fn of(mut game: Game, cancel: &Cancel) -> Option<Problem> {
        if game.start().ply() > 0 {
            game.go_to(Node::START);
        }
        let side = game.position().to_move()?;
        let start = game.cursor();
        let main_end = game.line_from(start).last().unwrap_or(start);
        if game.position_at(main_end).outcome() == Some(Outcome::Win(side)) {
            return Some(Problem { game, goal: Some(Goal::AnyWin) });
        }
        let has_solution = main_end != start;
        let limits = if has_solution { Limits::brief(cancel) } else { Limits::usual(cancel) };
        let goal = match forced_win(game.position(), WinKind::Any, &limits) {
            ForcedWin::Found(line) => {
                if !has_solution {
                    line.into_iter().try_for_each(|cell| game.explore(cell)).ok()?;
                    game.go_to(start);
                }
                Some(Goal::AnyWin)
            }
            _ if has_solution => None,
            _ => matches!(defences(game.position(), &limits), Ok(Some(_))).then_some(Goal::Hold),
        };
        Some(Problem { game, goal })
    }

    /// What the problem asks for: the book's own words, or else the program's.
    pub fn task(&self) -> String {
        self.comment(self.game.cursor()).unwrap_or_else(|| {
            match (self.goal, self.game.next_move()) {
                (Some(Goal::Hold), _) => "Find a move that holds.",
                (Some(_), _) => "Find the forced win.",
                (None, Some(_)) => "Find the book's move.",
                (None, None) => "The book gives no answer here, and the engine has found no win.",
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
