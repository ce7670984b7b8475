//! What a study prints at the prompt.

use std::io;

use crate::{
    game::{Game, Node, Notation},
    plain::Console,
    session::{Findings, InfoField, Markup, Study, TreeMove, wording},
    text::{listed, printable},
};

/// The most lines that one outline of the tree takes.
const LONGEST_OUTLINE: usize = 200;
/// The most moves of a line that a listener is told.
const LONGEST_SPOKEN: usize = 4;

/// Prints what the tree holds at the cursor: a judgement, a comment, labels and other moves.
pub fn show_notes(console: &Console, study: &Study) -> io::Result<()> {
    let game = study.game();
    let notation = console.notation(game.board());
    let markup = Markup::at(game, game.cursor());
    if let Some(name) = markup.name() {
        console.say(format!("Named: {name}"))?;
    }
    if let Some(quality) = game.quality(game.cursor()) {
        console.say(format!("Judged {}, {}.", quality.sign(), quality.in_words()))?;
    }
    for line in game.comment(game.cursor()).unwrap_or_default().lines() {
        console.say(wording::comment(line))?;
    }
    let tried = notation.cells(game.cells(&study.variations()));
    if tried.len() > 1 {
        console.say(format!("Variations here: {}.", listed(&tried)))?;
    }
    let names = |moves: &[TreeMove]| {
        moves.iter().map(|it| it.name(notation)).collect::<Vec<_>>().join(", ")
    };
    let next = TreeMove::all_at(game, game.cursor());
    if next.len() > 1 || next.iter().any(|it| it.label.is_some()) {
        console.say(format!("Next: {}.", names(&next)))?;
    }
    let marked = markup.in_words(&next, notation);
    if !marked.is_empty() {
        console.say(format!("Marked: {}.", marked.join(", ")))?;
    }
    if let count @ 1.. = study.transposition_count() {
        console.say(format!("{} Type find to go there.", wording::transpositions(count)))?;
    }
    match &TreeMove::elsewhere(game)[..] {
        [] => Ok(()),
        moves => console.say(format!("Tried there: {}.", names(moves))),
    }
}

pub fn show_information(console: &Console, study: &Study) -> io::Result<()> {
    for field in InfoField::all() {
        let value = printable(&field.value(study.record()).replace('\n', " "));
        console.say(format!("  {:10} {value}", field.word()).trim_end())?;
    }
    Ok(())
}

pub fn show_findings(console: &Console, findings: &Findings, notation: Notation) -> io::Result<()> {
    console.say(&findings.headline)?;
    for (row, number) in findings.rows.iter().zip(1..) {
        let [first, worth, mut rest] = row.parts(notation);
        if console.is_spoken && row.line.len() > LONGEST_SPOKEN {
            let start = notation.cells(row.line[1..LONGEST_SPOKEN].iter().copied());
            rest = format!("{}, and so on", start.join(" "));
        }
        let then = if rest.is_empty() { "" } else { ", then " };
        console.say(format!("{number}. {first} {worth}{then}{rest}"))?;
    }
    findings.footnote.iter().try_for_each(|footnote| console.say(footnote))
}

/// Prints the moves after the cursor, down to `depth`. Moves that have no alternative share a line.
pub fn show_tree(console: &Console, game: &Game, depth: usize) -> io::Result<()> {
    let mut lines = Vec::new();
    outline(game, game.cursor(), [0, depth], console.notation(game.board()), &mut lines);
    if lines.is_empty() {
        lines.push("No move follows.".to_owned());
    } else if lines.len() > LONGEST_OUTLINE {
        lines.truncate(LONGEST_OUTLINE);
        lines.push("There is more: ask for less depth, or go further in.".to_owned());
    }
    console.say(lines.join("\n"))
}

/// Adds a line for each move at `node`. `level` forks lie above it, and `depth` may be shown.
fn outline(
    game: &Game,
    node: Node,
    [level, depth]: [usize; 2],
    notation: Notation,
    lines: &mut Vec<String>,
) {
    for first in TreeMove::all_at(game, node) {
        if lines.len() > LONGEST_OUTLINE {
            return;
        }
        let number = game.path_to(first.node).len();
        let mut names = vec![first.name(notation)];
        let mut last = first;
        while let Ok([only]) = <[TreeMove; 1]>::try_from(TreeMove::all_at(game, last.node)) {
            names.push(only.name(notation));
            last = only;
        }
        let is_cut = last.goes_on && level + 1 == depth;
        let more = if is_cut { ", and variations" } else { "" };
        lines.push(format!("{}{number}. {}{more}", "  ".repeat(level), names.join(", ")));
        if !is_cut {
            outline(game, last.node, [level + 1, depth], notation, lines);
        }
    }
}
