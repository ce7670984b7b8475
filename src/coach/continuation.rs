//! Tells how a proved line of play goes on after its first move: move by move if the line is
//! short, and in outline if it is long.

use super::{Voice, idea::Idea, threes::has_threes};
use crate::game::{Board, Cell, Mark, Position};

/// The most moves that a line of play can have and still be told move by move.
const LONGEST_LINE_TOLD_IN_FULL: usize = 6;
/// The most moves that are named when a line is told move by move.
const MOST_MOVES_NAMED: usize = 3;

/// One move of a line of play.
struct PlayedMove {
    side: Mark,
    cell: Cell,
    idea: Idea,
}

/// A clause on what follows the first move of `play`, which leads from `start` to a win for one
/// side. Returns `None` if nothing follows, or if no single line decides the game.
pub fn describe_continuation(start: &Position, play: &[Cell], voice: Voice) -> Option<String> {
    if play.len() < 2 || start.board().is_scored() {
        return None;
    }
    let mut moves = moves_after_the_first(start, play);
    // A fork decides the game, so the block and the winning move after it are left out.
    let ends_in_fork = matches!(&moves[..], [.., fork, _, _] if fork.idea.threats().len() > 1);
    if ends_in_fork {
        moves.truncate(moves.len() - 2);
    }
    if play.len() <= LONGEST_LINE_TOLD_IN_FULL && moves.len() <= MOST_MOVES_NAMED {
        Some(move_by_move(&moves, ends_in_fork, voice))
    } else {
        Some(in_outline(&moves, ends_in_fork, start.board(), voice))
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
fn move_by_move(moves: &[PlayedMove], ends_in_fork: bool, voice: Voice) -> String {
    let mut clauses = Vec::new();
    for (index, PlayedMove { side, cell, idea }) in moves.iter().enumerate() {
        let is_last = index + 1 == moves.len();
        let cell = voice.cell(*cell);
        let clause = if is_last && ends_in_fork {
            format!("{} at {cell}", voice.does(*side, "fork"))
        } else {
            match idea {
                Idea::Wins(_) => format!("{} a line at {cell}", voice.does(*side, "complete")),
                Idea::Blocks { .. } => format!("{} must block at {cell}", voice.who(*side)),
                _ => format!("{} {cell}", voice.does(*side, "play")),
            }
        };
        clauses.push(if is_last && index > 0 { format!("and {clause}") } else { clause });
    }
    clauses.join(", ")
}

/// Names only the winner's first and last move among `moves`:
/// `X follows with a run of fours from h8, up to an open four at k9`.
fn in_outline(moves: &[PlayedMove], ends_in_fork: bool, board: Board, voice: Voice) -> String {
    let last = &moves[moves.len() - 1];
    let attack: Vec<&PlayedMove> = moves.iter().filter(|played| played.side == last.side).collect();
    let finish =
        if ends_in_fork { last.idea.attack_kind(board).to_string() } else { "a line".to_owned() };
    format!(
        "{} with {} from {}, up to {finish} at {}",
        voice.does(last.side, "follow"),
        name_of_attack(&attack, board),
        voice.cell(attack[0].cell),
        voice.cell(last.cell)
    )
}

/// What the winner's moves have in common, as players would put it.
fn name_of_attack(attack: &[&PlayedMove], board: Board) -> &'static str {
    let is_forcing = |idea: &Idea| !idea.threats().is_empty() || matches!(idea, Idea::Wins(_));
    let is_three = |idea: &Idea| matches!(idea, Idea::OpenThree(_) | Idea::DoubleThree(_));
    if attack.iter().all(|played| is_forcing(&played.idea)) {
        if has_threes(board) { "a run of fours" } else { "a run of threats" }
    } else if attack.iter().all(|played| is_forcing(&played.idea) || is_three(&played.idea)) {
        "threes and fours"
    } else {
        "an attack"
    }
}
