//! One sentence for one move.

use super::effects::Effects;
use crate::{
    engine::{Value, Verdict},
    game::{Cell, Line, Position},
    text::{capitalised, counted, listed},
};

/// A win or loss of more plies than this is shown as a list of moves.
const LONGEST_STORY: u16 = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    pub sentence: String,
    /// The lines that the sentence means.
    pub lines: Vec<Line>,
}

/// Why the move of `verdict` has its value. "You" is the side to move. Unless
/// the verdict is `exact`, its distance is only an upper bound.
pub fn explain(position: &Position, verdict: &Verdict, exact: bool) -> Reason {
    let mut teller = Teller { lines: Vec::new() };
    let sentence = match verdict.value {
        Value::Win(plies @ 4..) | Value::Loss(plies) => {
            let headline = headline(verdict.value, exact);
            if plies <= LONGEST_STORY {
                format!("{headline}: {}", teller.story(position, &verdict.play))
            } else {
                teller.lines = position.after(&verdict.play).winning_lines();
                let play = position.board().cell_names(verdict.play.iter().copied()).join(" ");
                format!("{headline}, by this line of play: {play}")
            }
        }
        _ => teller.at_once(position, verdict.cell),
    };
    Reason { sentence: capitalised(&sentence) + ".", lines: teller.lines }
}

/// `wins in 4`, or `wins in at most 4` where a faster win is not ruled out.
pub(super) fn headline(value: Value, exact: bool) -> String {
    let text = value.to_string();
    if exact || value.moves() < Some(3) { text } else { text.replace(" in ", " in at most ") }
}

/// Writes clauses, and notes each line that they speak of.
struct Teller {
    lines: Vec<Line>,
}

impl Teller {
    /// What `cell` does at once.
    fn at_once(&mut self, position: &Position, cell: Cell) -> String {
        let (board, them) = (position.board(), !position.side());
        let effects = Effects::new(position, cell);
        if let Some(line) = effects.completes {
            self.lines.push(line);
            return format!(
                "completes {} and wins",
                crate::game::Notation::numbers(board).phrase(line)
            );
        }
        let mut clauses = Vec::new();
        if let Some(line) = effects.blocks {
            self.lines.push(line);
            clauses.push(format!(
                "blocks {them}'s {}",
                crate::game::Notation::numbers(board).phrase(line)
            ));
        } else if effects.stops_fork() && !effects.is_fork() {
            self.lines.extend(effects.denied.iter().map(|&(_, line)| line));
            clauses.push(format!("takes the cell where {them} would fork"));
        }
        self.lines.extend(effects.threats.iter().map(|&(_, line)| line));
        let cells = listed(&board.cell_names(effects.threats.iter().map(|&(cell, _)| cell)));
        match effects.threats.len() {
            0 => {}
            1 => clauses.push(format!("threatens to win at {cells}")),
            2 => clauses.push(format!("makes two threats, at {cells}; {them} can stop only one")),
            count => {
                clauses.push(format!("makes {count} threats, at {cells}; {them} can stop only one"))
            }
        }
        if clauses.is_empty() { self.quiet(position, &effects) } else { clauses.join(" and ") }
    }

    /// A move that neither makes nor meets a threat: the best lines that it is on.
    fn quiet(&mut self, position: &Position, effects: &Effects) -> String {
        let (board, us) = (position.board(), position.side());
        let begun = |lines: &[Line], mark| {
            lines.first().copied().filter(|&line| position.need(line, mark) < Some(board.run()))
        };
        let (ours, theirs) = (begun(&effects.builds, us), begun(&effects.spoils, !us));
        self.lines.extend(ours.into_iter().chain(theirs));
        let ours = ours.map(|line| {
            format!("extends your {}", crate::game::Notation::numbers(board).phrase(line))
        });
        let theirs = theirs.map(|line| {
            format!("spoils {}'s {}", !us, crate::game::Notation::numbers(board).phrase(line))
        });
        let clauses: Vec<String> = ours.into_iter().chain(theirs).collect();
        if !clauses.is_empty() {
            clauses.join(" and ")
        } else if !effects.builds.is_empty() {
            self.lines.extend(&effects.builds);
            format!("starts {}", counted(effects.builds.len(), "open line"))
        } else if let Some(&line) = effects.spoils.first() {
            self.lines.push(line);
            format!("keeps {} out of {}", !us, crate::game::Notation::numbers(board).phrase(line))
        } else {
            "lies on no line that can still be completed".to_owned()
        }
    }

    /// The moves after the first of `play`, up to the fork or the line that ends it.
    fn story(&mut self, start: &Position, play: &[Cell]) -> String {
        let board = start.board();
        let mut clauses = Vec::new();
        for (ply, &cell) in play.iter().enumerate().skip(1) {
            let position = start.after(&play[..ply]);
            let (effects, name) = (Effects::new(&position, cell), board.cell_name(cell));
            let (who, s) = match position.side() {
                side if side == start.side() => ("you".to_owned(), ""),
                side => (side.to_string(), "s"),
            };
            if let Some(line) = effects.completes {
                self.lines.push(line);
                clauses.push(format!(
                    "{who} complete{s} {} at {name}",
                    crate::game::Notation::numbers(board).phrase(line)
                ));
                break;
            }
            if effects.is_fork() && ply + 3 == play.len() {
                self.lines.extend(effects.threats.iter().map(|&(_, line)| line));
                clauses.push(format!("{who} fork{s} at {name}"));
                break;
            }
            self.lines.extend(effects.blocks);
            clauses.push(match effects.blocks {
                Some(_) => format!("{who} must block at {name}"),
                None => format!("{who} play{s} {name}"),
            });
        }
        match clauses.split_last() {
            Some((last, earlier @ [_, ..])) => format!("{}, and {last}", earlier.join(", ")),
            _ => clauses.concat(),
        }
    }
}
