//! An idea in words: as a description of a move, and as advice.

use std::fmt;

use super::{Idea, Threat};
use crate::{
    coach::{Voice, threes::has_threes},
    game::{Board, Line, Mark},
    text::{counted, listed},
};

/// What players call an attacking move. `Display` writes the name with its article.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackKind {
    Threat,
    /// A single threat, on a board where players speak of threes and fours.
    Four,
    /// A four whose block is forbidden.
    Trap,
    Fork,
    /// A fork that is four marks in a row, with both ends empty.
    OpenFour,
    FourThree,
    DoubleThree,
    OpenThree,
}

impl fmt::Display for AttackKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            AttackKind::Threat => "a threat",
            AttackKind::Four => "a four",
            AttackKind::Trap => "a four that X cannot block",
            AttackKind::Fork => "a fork",
            AttackKind::OpenFour => "an open four",
            AttackKind::FourThree => "a four-three",
            AttackKind::DoubleThree => "a double three",
            AttackKind::OpenThree => "an open three",
        })
    }
}

impl Idea {
    /// What the move of `us` does, as a phrase that follows the move's name: `blocks O's row 3`.
    pub fn describe(&self, us: Mark, voice: Voice) -> String {
        let them = !us;
        match self {
            Idea::Forbidden(foul) => format!("is forbidden, as {}", voice.notation.foul(foul)),
            Idea::Scoring { made, denied, prepared } => describe_scoring(made, denied, prepared),
            Idea::Wins(line) => format!("completes {} and wins", voice.notation.phrase(*line)),
            Idea::Blocks { line, shuts, threats } => {
                let block = if *shuts {
                    format!("stops {} four by shutting a five at both ends", voice.whose(them))
                } else if has_threes(voice.notation.board) {
                    format!("blocks {} four", voice.whose(them))
                } else {
                    format!("blocks {}", voice.line_of(them, *line))
                };
                if threats.is_empty() {
                    block
                } else {
                    format!("{block} and {}", describe_threats(threats, voice))
                }
            }
            Idea::Fork(_) | Idea::Threatens(_) => describe_threats(self.threats(), voice),
            Idea::FourThree { four, .. } => {
                format!(
                    "makes a four-three: a threat at {}, and an open three",
                    voice.cell(four.cell)
                )
            }
            Idea::BlocksThree { made, .. } => {
                let also = if made.is_some() { " and makes an open three" } else { "" };
                format!("blocks {} open three{also}", voice.whose(them))
            }
            Idea::DoubleThree(_) => "makes a double three".to_owned(),
            Idea::OpenThree(_) => "makes an open three".to_owned(),
            Idea::StopsFork(_) => format!("takes the cell where {} would fork", voice.who(them)),
            Idea::FillsVoid(line) => {
                format!(
                    "fills {}, which does not count under this rule",
                    voice.notation.line(*line)
                )
            }
            Idea::Extends(line) => format!("extends {}", voice.line_of(us, *line)),
            Idea::Spoils(line) => format!("spoils {}", voice.line_of(them, *line)),
            Idea::Starts(lines) => format!("starts {}", counted(*lines, "live line")),
            Idea::Idle => "lies on no line that can still be completed".to_owned(),
        }
    }

    /// The idea as advice to `us`, in a sentence that does not give away where to play.
    pub fn advice(&self, us: Mark, voice: Voice) -> String {
        let them = !us;
        let attack = self.attack_kind(voice.notation.board);
        match self {
            Idea::Forbidden(_) => "Keep off the forbidden points.".to_owned(),
            Idea::Scoring { made, .. } if !made.is_empty() => "Score a line.".to_owned(),
            Idea::Scoring { denied, .. } if !denied.is_empty() => format!("Deny {them} a line."),
            Idea::Scoring { .. } => "Bring a line within one mark.".to_owned(),
            Idea::Wins(_) => "Complete a line.".to_owned(),
            Idea::Blocks { .. } => format!("{them} threatens to win, so block."),
            Idea::Fork(_) => format!("Make {attack}: two threats at once."),
            Idea::Threatens(Threat { foul: Some(_), .. }) => {
                format!("Make a four that forces {them} onto a forbidden point.")
            }
            Idea::Threatens(_) => format!("Make {attack} that {them} must block."),
            Idea::FourThree { .. } | Idea::DoubleThree(_) | Idea::OpenThree(_) => {
                format!("Make {attack}.")
            }
            Idea::BlocksThree { .. } => format!("Block {them}'s open three."),
            Idea::StopsFork(_) => format!("Take away {them}'s fork."),
            Idea::FillsVoid(_) | Idea::Extends(_) => "Extend one of your lines.".to_owned(),
            Idea::Spoils(_) => format!("Spoil one of {them}'s lines."),
            Idea::Starts(_) => "Start on a cell where live lines meet.".to_owned(),
            Idea::Idle => "A cell on no live line will do.".to_owned(),
        }
    }

    /// The kind of attack that the move makes. The answer means nothing for a move that makes
    /// neither a threat nor an open three.
    pub fn attack_kind(&self, board: Board) -> AttackKind {
        match self {
            Idea::FourThree { .. } => AttackKind::FourThree,
            Idea::DoubleThree(_) => AttackKind::DoubleThree,
            Idea::OpenThree(_) => AttackKind::OpenThree,
            _ => kind_of_threats(self.threats(), board),
        }
    }
}

/// The kind of attack that the `threats` of one move add up to.
fn kind_of_threats(threats: &[Threat], board: Board) -> AttackKind {
    match *threats {
        [lower, upper] if has_threes(board) && is_open_four(lower, upper) => AttackKind::OpenFour,
        [_, _, ..] => AttackKind::Fork,
        [Threat { foul: Some(_), .. }] => AttackKind::Trap,
        _ if has_threes(board) => AttackKind::Four,
        _ => AttackKind::Threat,
    }
}

/// Whether two threats on lines of five are the two ends of the same four marks in a row.
/// `lower` is the threat whose empty cell comes first on the board.
fn is_open_four(lower: Threat, upper: Threat) -> bool {
    lower.line.direction() == upper.line.direction()
        && lower.cell == lower.line.ends()[0]
        && upper.cell == upper.line.ends()[1]
        && upper.line.cells().nth(3).is_some_and(|last_mark| lower.line.contains(last_mark))
}

/// Describes the `threats` of one move, of which there is at least one.
fn describe_threats(threats: &[Threat], voice: Voice) -> String {
    let cells = listed(&voice.notation.cells(threats.iter().map(|threat| threat.cell)));
    if let [Threat { foul: Some(foul), .. }] = threats {
        let x = voice.who(Mark::X);
        return format!("makes a four that forces {x} onto a forbidden point: {cells} is {foul}");
    }
    match kind_of_threats(threats, voice.notation.board) {
        AttackKind::Threat => format!("threatens to win at {cells}"),
        AttackKind::Four => format!("makes a four, which threatens to win at {cells}"),
        AttackKind::OpenFour => format!("makes an open four, which wins at {cells}"),
        _ if threats.len() == 2 => format!("forks with two threats, at {cells}"),
        _ => format!("forks with {} threats", threats.len()),
    }
}

/// Describes a move in a game of most lines: `makes 1 line and denies 2 lines`.
fn describe_scoring(made: &[Line], denied: &[Line], prepared: &[Line]) -> String {
    let mut clauses = Vec::new();
    for (verb, lines) in [("makes", made), ("denies", denied), ("prepares", prepared)] {
        if !lines.is_empty() {
            clauses.push(format!("{verb} {}", counted(lines.len(), "line")));
        }
    }
    listed(&clauses)
}
