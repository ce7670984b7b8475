//! A sentence or two for one move: its idea, and what is proved to follow.

use super::{
    Voice,
    idea::{Idea, has_threes},
};
use crate::{
    engine::{Value, Verdict},
    game::{Board, Cell, Line, Position},
    text::capitalised,
};

/// A line of play of up to this many moves is told move by move.
const LONGEST_STORY: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    pub sentence: String,
    /// The lines that the sentence means.
    pub lines: Vec<Line>,
    /// The line of play that it means, from the move that it is about.
    pub play: Vec<Cell>,
}

impl Reason {
    pub fn plain(sentence: impl Into<String>) -> Reason {
        Reason { sentence: sentence.into(), ..Reason::default() }
    }
}

/// Why the move of `verdict` has its value. Unless the verdict is `exact`, its
/// distance is only an upper bound.
pub fn explain(position: &Position, verdict: &Verdict, exact: bool, voice: Voice) -> Reason {
    let idea = Idea::of(position, verdict.cell);
    // What a quiet move builds is beside the point if it loses.
    let is_moot = idea.is_quiet() && matches!(verdict.value, Value::Loss(_));
    explain_by(Some(&idea).filter(|_| !is_moot), position, verdict, exact, voice)
}

pub(super) fn explain_by(
    idea: Option<&Idea>,
    position: &Position,
    verdict: &Verdict,
    exact: bool,
    voice: Voice,
) -> Reason {
    let (us, play) = (position.side(), verdict.play.clone());
    let told = idea.map(|idea| idea.told(us, voice));
    let result =
        || headline(verdict.value, exact, position.board()) + &sequel(position, verdict, voice);
    let sentence = match (told, verdict.value) {
        (Some(told), Value::Win(_)) if position.board().is_scored() => {
            format!("{told}, and {}", result())
        }
        (Some(told), Value::Win(3)) => format!("{told}; {} can stop only one", voice.who(!us)),
        (Some(told), Value::Win(4..)) => format!("{told}. {}", capitalised(&result())),
        (Some(told), Value::Loss(_)) => format!("{told}, but {}", result()),
        (Some(told), _) => told,
        (None, _) => result(),
    };
    let lines = idea.map(Idea::lines).unwrap_or_default();
    Reason { sentence: capitalised(&sentence) + ".", lines, play }
}

/// A comment on each move of a line of play.
pub fn walk(start: &Position, play: &[Cell], voice: Voice) -> Vec<Reason> {
    let step = |(ply, &cell): (usize, &Cell)| {
        let position = start.after(&play[..ply]);
        let (idea, side) = (Idea::of(&position, cell), position.side());
        let (who, what) = (capitalised(&voice.does(side, "play")), idea.told(side, voice));
        let sentence = format!("{who} {}, which {what}.", voice.cell(cell));
        Reason { sentence, lines: idea.lines(), play: play.to_vec() }
    };
    play.iter().enumerate().map(step).collect()
}

/// `wins in 4`, or `wins in at most 4` where a faster win is not ruled out.
pub fn headline(value: Value, exact: bool, board: Board) -> String {
    match value {
        Value::Win(_) if board.is_scored() => return "wins on lines".to_owned(),
        Value::Loss(_) if board.is_scored() => return "loses on lines".to_owned(),
        _ => {}
    }
    let (text, cannot_be_faster) = (value.to_string(), value.moves() < Some(2));
    if exact || cannot_be_faster { text } else { text.replace(" in ", " in at most ") }
}

/// What the line of play does after its first move, with the punctuation in front.
fn sequel(start: &Position, verdict: &Verdict, voice: Voice) -> String {
    let play = &verdict.play;
    let ideas =
        Vec::from_iter((0..play.len()).map(|ply| Idea::of(&start.after(&play[..ply]), play[ply])));
    let side = |ply: usize| if ply.is_multiple_of(2) { start.side() } else { !start.side() };
    if play.len() < 2 || start.board().is_scored() {
        return String::new();
    }
    let fork = play.len().checked_sub(3).filter(|&ply| ply > 0 && ideas[ply].threats().len() > 1);
    let last = fork.unwrap_or(play.len() - 1);
    if play.len() <= LONGEST_STORY && last <= 3 {
        let clause = |ply: usize| match (&ideas[ply], voice.cell(play[ply])) {
            (Idea::Wins(_), at) => format!("{} a line at {at}", voice.does(side(ply), "complete")),
            (_, at) if Some(ply) == fork => format!("{} at {at}", voice.does(side(ply), "fork")),
            (Idea::Blocks(..), at) => format!("{} must block at {at}", voice.who(side(ply))),
            (_, at) => format!("{} {at}", voice.does(side(ply), "play")),
        };
        let and = if last > 1 { "and " } else { "" };
        return format!(
            ": {}{and}{}",
            String::from_iter((1..last).map(|ply| clause(ply) + ", ")),
            clause(last)
        );
    }
    // The winner's moves after this one, up to the last that matters.
    let attack: Vec<&Idea> = (1..=last).rev().step_by(2).map(|ply| &ideas[ply]).collect();
    let is_forcing = |idea: &&Idea| !idea.threats().is_empty() || matches!(idea, Idea::Wins(_));
    let is_three = |idea: &&Idea| matches!(idea, Idea::OpenThree(_) | Idea::DoubleThree(_));
    let means = match (attack.iter().all(is_forcing), has_threes(start.board())) {
        (true, false) => "a run of threats",
        (true, true) => "a run of fours",
        (false, true) if attack.iter().all(|idea| is_forcing(idea) || is_three(idea)) => {
            "threes and fours"
        }
        (false, _) => "an attack",
    };
    let goal = if fork.is_some() { ideas[last].name(start.board()) } else { "a line" };
    let winner = side(last);
    let first = if winner == start.side() { 2 } else { 1 };
    let [from, to] = [first, last].map(|ply| voice.cell(play[ply]));
    format!(": {} with {means} from {from}, up to {goal} at {to}", voice.does(winner, "follow"))
}
