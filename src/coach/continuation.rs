//! Tells how a proved line of play goes on after its first move: move by move if the line is
//! short, by its plan if it is long, and by the first reply alone if it has no simple plan.

use super::{
    Voice,
    idea::{Idea, wording::AttackKind},
    plan::{MOST_PLIES_FOLLOWED, Plan},
};
use crate::game::{Cell, Mark, Position};

/// The most moves that are named when a line is told move by move.
const MOST_MOVES_NAMED: usize = 3;

/// One move of a line of play.
struct PlayedMove {
    side: Mark,
    cell: Cell,
    idea: Idea,
}

/// A clause on what follows the first move of `play`, which leads from `start` to a win for one
/// side. Returns `None` if nothing follows that a person could use.
pub fn describe_continuation(start: &Position, play: &[Cell], voice: Voice) -> Option<String> {
    let board = start.board();
    if play.len() < 2 || board.is_scored() {
        return None;
    }
    let mut moves = moves_after_the_first(start, play);
    // A fork or a trap decides the game, so the reply and the winning move after it are left out.
    if matches!(&moves[..], [.., decisive, _, _] if decisive.idea.is_unstoppable()) {
        moves.truncate(moves.len() - 2);
    }
    if play.len() < MOST_PLIES_FOLLOWED && moves.len() <= MOST_MOVES_NAMED {
        return Some(move_by_move(&moves, voice));
    }
    let is_first_move_a_win = play.len() % 2 == 1;
    // This is the ply of the winner's next move.
    let next = if is_first_move_a_win { 2 } else { 1 };
    let PlayedMove { side, cell, idea } = &moves[next - 1];
    let cell = voice.cell(*cell);
    match Plan::of(&start.after(&play[..next]), &play[next..]) {
        Plan::Quiet if is_first_move_a_win => None,
        Plan::Quiet => {
            let idea = idea.describe(*side, voice);
            Some(format!("{} {cell}, which {idea}", voice.does(*side, "answer")))
        }
        plan => {
            Some(format!("{} with {} from {cell}", voice.does(*side, "follow"), plan.name(board)))
        }
    }
}

fn moves_after_the_first(start: &Position, play: &[Cell]) -> Vec<PlayedMove> {
    let played = |ply: usize| {
        let position = start.after(&play[..ply]);
        PlayedMove { side: position.side(), cell: play[ply], idea: Idea::of(&position, play[ply]) }
    };
    (1..play.len()).map(played).collect()
}

/// Names every one of `moves`: `X plays 1,1, you must block at 3,3, and X forks at 2,1`.
fn move_by_move(moves: &[PlayedMove], voice: Voice) -> String {
    let mut clauses = Vec::new();
    for (index, played) in moves.iter().enumerate() {
        let is_last = index + 1 == moves.len();
        let clause = played.clause(is_last, voice);
        clauses.push(if is_last && index > 0 { format!("and {clause}") } else { clause });
    }
    clauses.join(", ")
}

impl PlayedMove {
    fn clause(&self, is_last: bool, voice: Voice) -> String {
        let cell = voice.cell(self.cell);
        let does = |verb| voice.does(self.side, verb);
        if is_last && let Some(trap) = self.idea.trap() {
            let (victim, point) = (voice.who(!self.side), voice.cell(trap.cell));
            return format!(
                "{} {cell}, which {victim} cannot block at the forbidden {point}",
                does("play")
            );
        }
        match (&self.idea, self.idea.attack_kind(voice.notation.board)) {
            (Idea::Wins(_), _) => format!("{} a line at {cell}", does("complete")),
            (_, AttackKind::Fork) if is_last => format!("{} at {cell}", does("fork")),
            (_, AttackKind::OpenFour) if is_last => {
                format!("{} an open four at {cell}", does("make"))
            }
            (Idea::Blocks { .. }, _) => format!("{} must block at {cell}", voice.who(self.side)),
            _ => format!("{} {cell}", does("play")),
        }
    }
}
