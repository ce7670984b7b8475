//! A sentence or two for one move: its idea, and what is proved to follow.

use super::{Voice, continuation::describe_continuation, idea::Idea, plan::MOST_PLIES_FOLLOWED};
use crate::{
    engine::{MoveVerdict, Value},
    game::{Board, Cell, Line, Position},
    text::capitalised,
};

/// Something that the coach says, with what a screen should show beside the words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    pub sentence: String,
    /// The lines on the board that the sentence refers to.
    pub lines: Vec<Line>,
    /// The line of play that the sentence refers to, starting with the move that it explains.
    pub play: Vec<Cell>,
}

impl Reason {
    /// A sentence that refers to nothing on the board.
    pub fn plain(sentence: impl Into<String>) -> Reason {
        Reason { sentence: sentence.into(), ..Reason::default() }
    }
}

/// Why the move of `verdict` has its value. Unless the verdict is `exact`, its
/// distance is only an upper bound.
pub fn explain(position: &Position, verdict: &MoveVerdict, exact: bool, voice: Voice) -> Reason {
    let idea = Idea::of(position, verdict.cell);
    // What a quiet move builds is beside the point if the move loses.
    if idea.is_quiet() && matches!(verdict.value, Value::Loss(_)) {
        let result = describe_result(position, verdict, exact, voice);
        return Reason { play: verdict.play.clone(), ..Reason::plain(as_sentence(&result)) };
    }
    explain_with_idea(&idea, position, verdict, exact, voice)
}

/// Like [`explain`], but the sentence always begins with the move's `idea`.
pub(super) fn explain_with_idea(
    idea: &Idea,
    position: &Position,
    verdict: &MoveVerdict,
    exact: bool,
    voice: Voice,
) -> Reason {
    let us = position.side();
    let action = describe_move(idea, position, voice);
    let result = || describe_result(position, verdict, exact, voice);
    let text = match verdict.value {
        Value::Win(_) if position.board().is_scored() => format!("{action}, and {}", result()),
        Value::Win(0..=2) => action,
        Value::Win(3) if idea.trap().is_some() => action,
        Value::Win(3) if idea.threats().len() > 1 => {
            format!("{action}; {} can stop only one", voice.who(!us))
        }
        Value::Win(3..) => format!("{action}. {}", capitalised(&result())),
        Value::Loss(_) => format!("{action}, but {}", result()),
        Value::Draw | Value::Unknown => action,
    };
    Reason { sentence: as_sentence(&text), lines: idea.lines(), play: verdict.play.clone() }
}

/// What a move with this `idea` does in `position`, as a phrase that follows the move's name.
pub(super) fn describe_move(idea: &Idea, position: &Position, voice: Voice) -> String {
    let action = idea.describe(position.side(), voice);
    match *idea {
        Idea::Starts(lines) if lines == most_live_lines(position) => {
            format!("{action}, the most that any cell does")
        }
        _ => action,
    }
}

/// The most live lines of the side to move that any legal move lies on.
pub(super) fn most_live_lines(position: &Position) -> usize {
    let count = |cell| position.live_lines(cell, position.side()).count();
    position.legal_moves().map(count).max().unwrap_or(0)
}

/// A comment on each move of a line of play.
pub fn comment_on_play(start: &Position, play: &[Cell], voice: Voice) -> Vec<Reason> {
    let comment = |(ply, &cell): (usize, &Cell)| {
        let position = start.after(&play[..ply]);
        let side = position.side();
        let idea = Idea::of(&position, cell);
        let sentence = format!(
            "{} {}, which {}.",
            capitalised(&voice.does(side, "play")),
            voice.cell(cell),
            idea.describe(side, voice)
        );
        Reason { sentence, lines: idea.lines(), play: play.to_vec() }
    };
    play.iter().enumerate().map(comment).collect()
}

/// A value in a few words: `wins in 4`, or `wins in at most 4` where the value is not `exact`
/// and a faster win is not ruled out.
pub fn headline(value: Value, exact: bool, board: Board) -> String {
    let verb = match value {
        Value::Win(_) => "wins",
        Value::Loss(_) => "loses",
        Value::Draw | Value::Unknown => return value.to_string(),
    };
    if board.is_scored() {
        return format!("{verb} on lines");
    }
    match value.moves() {
        Some(moves @ 2..) if !exact => format!("{verb} in at most {moves}"),
        _ => value.to_string(),
    }
}

/// Like [`headline`], but without a distance that no person could follow.
pub fn result_in_words(value: Value, exact: bool, board: Board) -> String {
    let is_far = |plies: u16| usize::from(plies) > MOST_PLIES_FOLLOWED && !board.is_scored();
    match value {
        Value::Win(plies) if is_far(plies) => "wins with best play".to_owned(),
        Value::Loss(plies) if is_far(plies) => "loses against best play".to_owned(),
        _ => headline(value, exact, board),
    }
}

/// The result of a verdict, followed by how the play goes on if there is more to tell.
fn describe_result(
    position: &Position,
    verdict: &MoveVerdict,
    exact: bool,
    voice: Voice,
) -> String {
    let headline = result_in_words(verdict.value, exact, position.board());
    match describe_continuation(position, &verdict.play, voice) {
        Some(continuation) => format!("{headline}: {continuation}"),
        None => headline,
    }
}

/// What the side to move is told in a lost position.
pub(super) fn when_lost(position: &Position) -> String {
    if position.forbidden_block().is_some() {
        return "The one block is forbidden, so nothing stops the five.".to_owned();
    }
    format!("{} can force a win, so make that as hard as you can.", !position.side())
}

pub(super) fn as_sentence(text: &str) -> String {
    capitalised(text) + "."
}
