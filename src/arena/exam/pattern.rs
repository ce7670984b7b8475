//! Names what a seat's mistakes have in common, so that its author knows where to look.

use std::collections::BTreeSet;

use super::{
    answer::{Answer, Marked},
    questions::Question,
    skill::Skill,
};
use crate::{
    game::{Board, Coords, Line},
    text::listed,
};

/// A way to sort questions into groups, each with a name that can end a sentence.
struct Facet {
    /// The word before the groups' names.
    preposition: &'static str,
    /// More groups than this are no pattern.
    most_groups: usize,
    group: fn(Board, &Question) -> Option<String>,
}

/// Fewer failures than this could have something in common by chance.
const ENOUGH_FAILURES: usize = 5;

/// The more general come first, and win a tie.
const FACETS: [Facet; 10] = [
    Facet { preposition: "on", most_groups: 5, group: kind_of_line },
    Facet { preposition: "when", most_groups: 1, group: threat_against },
    Facet { preposition: "when", most_groups: 2, group: place_of_gap },
    Facet { preposition: "when", most_groups: 1, group: overline },
    Facet { preposition: "on", most_groups: 1, group: layer_of_line },
    Facet { preposition: "on", most_groups: 1, group: reaches_last_row },
    Facet { preposition: "on", most_groups: 1, group: reaches_last_column },
    Facet { preposition: "on", most_groups: 1, group: reaches_last_row_or_column },
    Facet { preposition: "on", most_groups: 4, group: name_of_line },
    Facet { preposition: "at", most_groups: 1, group: name_of_gap },
];

/// Such as "misses wins on diagonals across layers", if the failures have anything in common.
pub fn name(skill: Skill, board: Board, marked: &[Marked<'_>]) -> Option<String> {
    if let Some(misnumbering) = misnumbering(skill, board, marked) {
        return Some(misnumbering.to_owned());
    }
    // A failure to move says nothing about any skill but the first.
    let is_telling = |marked: &&Marked<'_>| match skill {
        Skill::Legal => marked.was_asked(),
        _ => matches!(marked.answer, Answer::Move(_)),
    };
    let mut marked: Vec<&Marked<'_>> = marked.iter().filter(is_telling).collect();
    // Any move is on an empty cell, so a move that fails this skill is a forbidden one.
    let is_foul = |it: &&Marked<'_>| !it.is_right && matches!(it.answer, Answer::Move(_));
    if skill == Skill::Legal && marked.iter().any(is_foul) {
        return Some("plays on forbidden points".to_owned());
    }
    let side = |marked: &Marked<'_>| marked.question.game.position().side();
    let failing_side = side(marked.iter().find(|marked| !marked.is_right)?);
    let (own, other): (Vec<_>, Vec<_>) = marked.iter().partition(|it| side(it) == failing_side);
    let is_one_sided = other.iter().all(|it: &&Marked<'_>| it.is_right)
        && !other.is_empty()
        && own.iter().filter(|it| !it.is_right).count() >= ENOUGH_FAILURES;
    if is_one_sided {
        marked = own;
    }

    let explanations = FACETS.iter().filter_map(|facet| facet.explain(board, &marked));
    let place = match skill {
        Skill::Wins | Skill::Blocks => explanations.min_by_key(|(_, covered)| *covered),
        Skill::Legal | Skill::Forks | Skill::Best => None,
    };
    let mut words: Vec<String> = place.map(|(place, _)| place).into_iter().collect();
    if is_one_sided && (!words.is_empty() || is_mostly_wrong(&marked)) {
        words.push(format!("as {failing_side}"));
    }
    if words.is_empty() && matches!(skill, Skill::Wins | Skill::Blocks) && is_mostly_wrong(&marked)
    {
        words.push("on every kind of line".to_owned());
    }
    let fault = match skill {
        Skill::Legal => "fails to move",
        Skill::Wins => "misses wins",
        Skill::Blocks => "misses blocks",
        Skill::Forks => "misses forks",
        Skill::Best => "gives value away",
    };
    (!words.is_empty()).then(|| format!("{fault} {}", words.join(", ")))
}

/// The mistake in writing moves, if there is one, that would make every answer right if undone.
fn misnumbering(skill: Skill, board: Board, marked: &[Marked<'_>]) -> Option<&'static str> {
    let answered: Vec<(&Marked<'_>, String)> =
        marked.iter().filter_map(|it| Some((it, it.answer.text(board)?))).collect();
    if answered.iter().filter(|(marked, _)| !marked.is_right).count() < ENOUGH_FAILURES {
        return None;
    }
    let mistakes = [
        (0, true, "seems to swap row and column"),
        (1, false, "seems to count from 0, and not from 1"),
        (1, true, "seems to count from 0, and to swap row and column"),
    ];
    let found = mistakes.into_iter().find(|&(offset, is_swapped, _)| {
        answered.iter().all(|(marked, text)| {
            let meant = corrected(text, offset, is_swapped);
            let cell = meant.and_then(|meant| board.parse_cell(&meant).ok());
            cell.is_some_and(|cell| marked.question.is_passed_by(cell, skill))
        })
    });
    found.map(|(.., name)| name)
}

/// The numbers of a move, each raised by `offset`, and in the other order if `is_swapped`.
fn corrected(text: &str, offset: u32, is_swapped: bool) -> Option<String> {
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let raised =
        numbers.map(|digits| Some(digits.parse::<u32>().ok()?.checked_add(offset)?.to_string()));
    let mut raised: Vec<String> = raised.collect::<Option<_>>()?;
    if is_swapped {
        raised.reverse();
    }
    Some(raised.join(","))
}

impl Facet {
    /// The groups that hold all the failures, and how many questions those groups cover. They
    /// explain nothing if they are all the groups, or if the seat mostly passes within one.
    fn explain(&self, board: Board, marked: &[&Marked<'_>]) -> Option<(String, usize)> {
        let groups: Vec<_> = marked.iter().map(|it| (self.group)(board, it.question)).collect();
        let failures = marked.iter().zip(&groups).filter(|(marked, _)| !marked.is_right);
        let failing: BTreeSet<&String> =
            failures.map(|(_, group)| group.as_ref()).collect::<Option<_>>()?;
        if failing.len() > self.most_groups {
            return None;
        }
        let mut covered = 0;
        for &name in &failing {
            let members =
                marked.iter().zip(&groups).filter(|(_, group)| group.as_ref() == Some(name));
            let members: Vec<&Marked<'_>> = members.map(|(marked, _)| *marked).collect();
            if !is_mostly_wrong(&members) {
                return None;
            }
            covered += members.len();
        }
        let names: Vec<String> = failing.into_iter().cloned().collect();
        (covered < marked.len())
            .then(|| (format!("{} {}", self.preposition, listed(&names)), covered))
    }
}

/// A seat that overlooks something is still right by luck now and then, so a third is enough.
fn is_mostly_wrong(marked: &[&Marked<'_>]) -> bool {
    3 * marked.iter().filter(|marked| !marked.is_right).count() >= marked.len()
}

fn kind_of_line(board: Board, question: &Question) -> Option<String> {
    let Coords { layer, row, col } = question.line?.direction();
    let kind = match (layer, row, col) {
        (0, 0, _) => "rows",
        (0, _, 0) => "columns",
        (0, ..) if board.is_layered() => "diagonals within a layer",
        (0, _, 1) => "diagonals that fall to the right",
        (0, ..) => "diagonals that rise to the right",
        (_, 0, 0) => "lines straight through the layers",
        _ => "diagonals across layers",
    };
    Some(kind.to_owned())
}

fn threat_against(_: Board, question: &Question) -> Option<String> {
    let position = question.game.position();
    let threatens = position.threats(!position.side()).next();
    threatens.map(|_| "there is also a threat to block".to_owned())
}

fn place_of_gap(_: Board, question: &Question) -> Option<String> {
    let [first, last] = question.line.map(Line::ends)?;
    let place = match *question.right.first()? {
        gap if gap == first => "the gap is the line's first cell",
        gap if gap == last => "the gap is the line's last cell",
        _ => "the gap is inside the line",
    };
    Some(place.to_owned())
}

fn name_of_line(board: Board, question: &Question) -> Option<String> {
    Some(format!("the line {}", board.line_name(question.line?)))
}

fn name_of_gap(board: Board, question: &Question) -> Option<String> {
    Some(format!("the cell {}", board.cell_name(*question.right.first()?)))
}

fn overline(board: Board, question: &Question) -> Option<String> {
    question.has_overline.then(|| format!("a move would make more than {} in a row", board.run()))
}

fn layer_of_line(board: Board, question: &Question) -> Option<String> {
    let [first, last] = question.line?.ends().map(|end| board.coords(end).layer);
    (first == last).then(|| format!("lines within layer {}", first + 1))
}

// A loop that stops one short leaves out the lines of these three.

fn reaches_last_row(board: Board, question: &Question) -> Option<String> {
    let reaches =
        question.line?.cells().any(|cell| board.coords(cell).row as usize + 1 == board.rows());
    reaches.then(|| "lines that reach the last row".to_owned())
}

fn reaches_last_column(board: Board, question: &Question) -> Option<String> {
    let reaches =
        question.line?.cells().any(|cell| board.coords(cell).col as usize + 1 == board.cols());
    reaches.then(|| "lines that reach the last column".to_owned())
}

fn reaches_last_row_or_column(board: Board, question: &Question) -> Option<String> {
    let reaches = reaches_last_row(board, question).or(reaches_last_column(board, question));
    reaches.map(|_| "lines that reach the last row or column".to_owned())
}
